/* Registers Motley's procedures with GIMP 3. */
#include "arguments.h"
#include "base/leave.h"
#include "procedures.h"

G_DECLARE_FINAL_TYPE (MotleyPlugIn, motley_plug_in, MOTLEY, PLUG_IN, GimpPlugIn)

struct _MotleyPlugIn
{
  GimpPlugIn parent;
};

G_DEFINE_TYPE (MotleyPlugIn, motley_plug_in, GIMP_TYPE_PLUG_IN)

#ifdef G_OS_WIN32
/* libgimp calls exit() once GIMP has the results. */
static void
leave (void)
{
  leave_at_once (EXIT_SUCCESS);
}
#endif

static void
start (GimpProcedure *procedure)
{
#ifdef G_OS_WIN32
  atexit (leave);
#endif
  motley_bind_translations ();
  start_gegl ();
  /* A failed call then returns to us, and puts up no message of its own. */
  gimp_plug_in_set_pdb_error_handler (gimp_procedure_get_plug_in (procedure), GIMP_PDB_ERROR_HANDLER_PLUGIN);
}

/* Success, for no error. */
static GimpValueArray *
finish (GimpProcedure *procedure, const GError *error)
{
  gegl_exit ();
  if (error == NULL)
    return gimp_procedure_new_return_values (procedure, GIMP_PDB_SUCCESS, NULL);
  g_autofree char *message = g_utf8_make_valid (error->message, -1);
  GimpPDBStatusType status = status_of (error);
  return gimp_procedure_new_return_values (
      procedure, status,
      status != GIMP_PDB_CANCEL ? g_error_new_literal (error->domain, error->code, message) : NULL);
}

static GimpValueArray *
run_image (GimpProcedure *procedure, GimpRunMode mode, GimpImage *image, GimpDrawable **drawables,
           GimpProcedureConfig *config, G_GNUC_UNUSED gpointer data)
{
  start (procedure);
  gsize count = drawables != NULL ? gimp_core_object_array_get_length ((GObject **) drawables) : 0;
  g_autoptr (GStringChunk) strings = g_string_chunk_new (256);
  LayerCall call = { mode, image, count > 0 ? drawables[0] : NULL, arguments_read (config, strings) };

  g_autoptr (GError) error = NULL;
  if (count > 1)
    g_set_error_literal (&error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
                         _ ("Motley paints one layer at a time. Choose one, or put them in a group."));
  g_autoptr (GArray) layers = error == NULL ? procedure_run (&call, &error) : NULL;
  GimpValueArray *values = finish (procedure, error);
  if (layers != NULL)
    g_value_set_boxed (gimp_value_array_index (values, 1),
                       g_array_append_vals (layers, &(HostItem){ NULL }, 1)->data);
  return values;
}

static GimpValueArray *
run_batch (GimpProcedure *procedure, GimpProcedureConfig *config, G_GNUC_UNUSED gpointer data)
{
  start (procedure);
  g_autoptr (GStringChunk) strings = g_string_chunk_new (256);
  BatchCall batch = { .content_folder = arguments_text (config, "content-folder", strings),
                      .output_folder = arguments_text (config, "output-folder", strings),
                      .extension = arguments_text (config, "extension", strings),
                      .script = arguments_read (config, strings) };
  g_object_get (config, "resume", &batch.resume, NULL);

  g_autoptr (GString) failures = g_string_new (NULL);
  BatchReport report = { .failures = failures };
  g_autoptr (GError) error = NULL;
  gboolean finished = procedure_run_batch (&batch, &report, &error);
  GimpValueArray *values = finish (procedure, error);
  if (finished)
    {
      GIMP_VALUES_SET_INT (values, 1, report.counts.painted);
      GIMP_VALUES_SET_INT (values, 2, report.counts.kept);
      GIMP_VALUES_SET_INT (values, 3, report.counts.failed);
      GIMP_VALUES_TAKE_STRING (values, 4, g_utf8_make_valid (failures->str, -1));
    }
  return values;
}

static GimpProcedure *
new_image_procedure (GimpPlugIn *plug_in)
{
  GimpProcedure *procedure =
      gimp_image_procedure_new (plug_in, MOTLEY_PROCEDURE, GIMP_PDB_PROC_TYPE_PLUGIN, run_image, NULL, NULL);
  /* Any image type: a message with the remedy helps more than a greyed-out entry. */
  gimp_procedure_set_image_types (procedure, "*");
  gimp_procedure_set_menu_label (procedure, _ (MOTLEY_MENU_LABEL));
  gimp_procedure_add_menu_path (procedure, MOTLEY_MENU);
  gimp_procedure_set_documentation (procedure, _ (MOTLEY_BLURB), MOTLEY_HELP, NULL);
  gimp_procedure_add_core_object_array_return_value (
      procedure, "layers", "layers", "The new layers, in seed order", GIMP_TYPE_LAYER, G_PARAM_READWRITE);
  return procedure;
}

static GimpProcedure *
new_batch_procedure (GimpPlugIn *plug_in)
{
  GParamFlags flags = G_PARAM_READWRITE;
  GimpProcedure *procedure =
      gimp_procedure_new (plug_in, MOTLEY_BATCH_PROCEDURE, GIMP_PDB_PROC_TYPE_PLUGIN, run_batch, NULL, NULL);
  gimp_procedure_set_documentation (procedure, MOTLEY_BATCH_BLURB, MOTLEY_BATCH_HELP, NULL);
  gimp_procedure_add_enum_argument (procedure, "run-mode", "run-mode", "There is no dialog in any mode",
                                    GIMP_TYPE_RUN_MODE, GIMP_RUN_NONINTERACTIVE, flags);
  gimp_procedure_add_string_argument (procedure, "content-folder", "content-folder",
                                      MOTLEY_CONTENT_FOLDER_HELP, "", flags);
  gimp_procedure_add_string_argument (procedure, "output-folder", "output-folder", MOTLEY_OUTPUT_FOLDER_HELP,
                                      "", flags);
  gimp_procedure_add_string_argument (procedure, "extension", "extension", MOTLEY_EXTENSION_HELP, "png",
                                      flags);
  gimp_procedure_add_boolean_argument (procedure, "resume", "resume", MOTLEY_RESUME_HELP, FALSE, flags);

  gimp_procedure_add_int_return_value (procedure, "painted", "painted", MOTLEY_PAINTED_HELP, 0, G_MAXINT, 0,
                                       flags);
  gimp_procedure_add_int_return_value (procedure, "kept", "kept", MOTLEY_KEPT_HELP, 0, G_MAXINT, 0, flags);
  gimp_procedure_add_int_return_value (procedure, "failed", "failed", MOTLEY_FAILED_HELP, 0, G_MAXINT, 0,
                                       flags);
  gimp_procedure_add_string_return_value (procedure, "failures", "failures", MOTLEY_FAILURES_HELP, "", flags);
  return procedure;
}

static GimpProcedure *
create_procedure (GimpPlugIn *plug_in, const char *name)
{
  motley_bind_translations ();
  GimpProcedure *procedure =
      g_str_equal (name, MOTLEY_PROCEDURE) ? new_image_procedure (plug_in) : new_batch_procedure (plug_in);
  gimp_procedure_set_attribution (procedure, MOTLEY_AUTHORS, MOTLEY_LICENCE, MOTLEY_YEAR);
  arguments_declare (procedure);
  return procedure;
}

static GList *
query_procedures (G_GNUC_UNUSED GimpPlugIn *plug_in)
{
  return g_list_append (g_list_append (NULL, g_strdup (MOTLEY_PROCEDURE)), g_strdup (MOTLEY_BATCH_PROCEDURE));
}

/* libgimp would take catalogues only from inside the plug-in's folder. */
static gboolean
leave_translations_to_us (G_GNUC_UNUSED GimpPlugIn *plug_in, G_GNUC_UNUSED const char *procedure,
                          G_GNUC_UNUSED char **domain, G_GNUC_UNUSED char **folder)
{
  return FALSE;
}

static void
motley_plug_in_class_init (MotleyPlugInClass *class)
{
  GIMP_PLUG_IN_CLASS (class)->query_procedures = query_procedures;
  GIMP_PLUG_IN_CLASS (class)->create_procedure = create_procedure;
  GIMP_PLUG_IN_CLASS (class)->set_i18n = leave_translations_to_us;
}

static void
motley_plug_in_init (G_GNUC_UNUSED MotleyPlugIn *plug_in)
{
}

GIMP_MAIN (motley_plug_in_get_type ())
