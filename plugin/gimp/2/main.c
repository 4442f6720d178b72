/* Registers Motley's procedures with GIMP 2.10. */
#include <locale.h>

#include "arguments.h"

static void
start_translating (void)
{
  setlocale (LC_ALL, "");
  motley_bind_translations ();
}

static void
query (void)
{
  static const GimpParamDef results[] = {
    { GIMP_PDB_INT32, "num-layers", "The number of new layers" },
    { GIMP_PDB_INT32ARRAY, "layer-ids", "The new layers, in seed order" },
  };
  static const GimpParamDef report[] = {
    { GIMP_PDB_INT32, "painted", MOTLEY_PAINTED_HELP },
    { GIMP_PDB_INT32, "kept", MOTLEY_KEPT_HELP },
    { GIMP_PDB_INT32, "failed", MOTLEY_FAILED_HELP },
    { GIMP_PDB_STRING, "failures", MOTLEY_FAILURES_HELP },
  };

  /* GIMP translates the menu entry itself, from our catalogue. */
  start_translating ();
  gimp_plugin_domain_register (GETTEXT_PACKAGE, bindtextdomain (GETTEXT_PACKAGE, NULL));

  /* Any image type: a message with the remedy helps more than a greyed-out entry. */
  gimp_install_procedure (MOTLEY_PROCEDURE, MOTLEY_BLURB, MOTLEY_HELP, MOTLEY_AUTHORS, MOTLEY_LICENCE,
                          MOTLEY_YEAR, MOTLEY_MENU_LABEL, "*", GIMP_PLUGIN, ARG_TOTAL, G_N_ELEMENTS (results),
                          layer_arguments, results);
  gimp_plugin_menu_register (MOTLEY_PROCEDURE, MOTLEY_MENU);
  gimp_install_procedure (MOTLEY_BATCH_PROCEDURE, MOTLEY_BATCH_BLURB, MOTLEY_BATCH_HELP, MOTLEY_AUTHORS,
                          MOTLEY_LICENCE, MOTLEY_YEAR, NULL, NULL, GIMP_PLUGIN, BATCH_ARG_TOTAL,
                          G_N_ELEMENTS (report), batch_arguments, report);
}

static GimpParam
integer (int value)
{
  return (GimpParam){ GIMP_PDB_INT32, { .d_int32 = value } };
}

static GimpParam
text (const char *value)
{
  return (GimpParam){ GIMP_PDB_STRING, { .d_string = g_utf8_make_valid (value, -1) } };
}

/* These two fill in the values that follow the status, and return their number, or 0 after a failure. */
static int
run_image (const GimpParam *args, int arg_count, GimpParam *values, GError **error)
{
  LayerCall call;
  g_autoptr (GString) settings = g_string_new (NULL);
  g_autoptr (GArray) layers =
      arguments_read (args, arg_count, settings, &call, error) ? procedure_run (&call, error) : NULL;
  if (layers == NULL)
    return 0;
  values[0] = integer ((int) layers->len);
  values[1] = (GimpParam){ GIMP_PDB_INT32ARRAY, { .d_int32array = g_array_steal (layers, NULL) } };
  return 2;
}

static int
run_batch (const GimpParam *args, int arg_count, GimpParam *values, GError **error)
{
  BatchCall batch;
  g_autoptr (GString) failures = g_string_new (NULL);
  BatchReport report = { .failures = failures };
  if (!arguments_read_batch (args, arg_count, &batch, error) || !procedure_run_batch (&batch, &report, error))
    return 0;
  values[0] = integer (report.counts.painted);
  values[1] = integer (report.counts.kept);
  values[2] = integer (report.counts.failed);
  values[3] = text (failures->str);
  return 4;
}

static void
run (const char *name, int arg_count, const GimpParam *args, int *result_count, GimpParam **results)
{
  start_translating ();
  start_gegl ();
  /* A failed call then returns to us, and puts up no message of its own. */
  gimp_plugin_set_pdb_error_handler (GIMP_PDB_ERROR_HANDLER_PLUGIN);

  /* libgimp reads these after run() returns, and then the process ends. */
  static GimpParam values[5] = { { GIMP_PDB_STATUS, { .d_status = GIMP_PDB_SUCCESS } } };
  g_autoptr (GError) error = NULL;
  *results = values;
  *result_count =
      1
      + (g_str_equal (name, MOTLEY_PROCEDURE) ? run_image : run_batch) (args, arg_count, values + 1, &error);
  if (error != NULL)
    {
      /* GIMP pads a short answer with the declared array, takes the message before it for the array's length,
       * and crashes the calling script. So a number stands in the array's place. */
      values[0].data.d_status = status_of (error);
      values[1] = text (error->message);
      values[2] = integer (0);
      *result_count = 3;
    }
  gegl_exit ();
}

const GimpPlugInInfo PLUG_IN_INFO = { .query_proc = query, .run_proc = run };

MAIN ()
