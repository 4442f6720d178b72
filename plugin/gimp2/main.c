/* Registers plug-in-motley with GIMP 2.10. */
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

  /* GIMP translates the menu entry itself, from our catalogue. */
  start_translating ();
  gimp_plugin_domain_register (GETTEXT_PACKAGE, bindtextdomain (GETTEXT_PACKAGE, NULL));

  /* Any image type: a message with the remedy helps more than a greyed-out entry. */
  gimp_install_procedure (MOTLEY_PROCEDURE, MOTLEY_BLURB, MOTLEY_HELP, MOTLEY_AUTHORS, MOTLEY_LICENCE,
                          MOTLEY_YEAR, MOTLEY_MENU_LABEL, "*", GIMP_PLUGIN, MOTLEY_ARG_TOTAL,
                          G_N_ELEMENTS (results), motley_arguments, results);
  gimp_plugin_menu_register (MOTLEY_PROCEDURE, MOTLEY_MENU);
}

/* GIMP pads a short answer with the declared array, takes the message before it for the array's length, and
 * crashes the calling script. So a failure has as many values as a success. */
static void
report_failure (GimpParam *values, const GError *error)
{
  values[0] = (GimpParam){ GIMP_PDB_STATUS, { .d_status = motley_status_of (error) } };
  values[1] = (GimpParam){ GIMP_PDB_STRING, { .d_string = g_utf8_make_valid (error->message, -1) } };
  values[2] = (GimpParam){ GIMP_PDB_INT32, { .d_int32 = 0 } };
}

static void
report_layers (GimpParam *values, GArray *layers)
{
  values[0] = (GimpParam){ GIMP_PDB_STATUS, { .d_status = GIMP_PDB_SUCCESS } };
  values[1] = (GimpParam){ GIMP_PDB_INT32, { .d_int32 = (gint32) layers->len } };
  values[2] = (GimpParam){ GIMP_PDB_INT32ARRAY, { .d_int32array = g_array_steal (layers, NULL) } };
}

static void
run (G_GNUC_UNUSED const char *name, int arg_count, const GimpParam *args, int *result_count,
     GimpParam **results)
{
  /* libgimp reads these after run() returns, and then the process ends. */
  static GimpParam values[3];
  *results = values;
  *result_count = G_N_ELEMENTS (values);

  start_translating ();
  /* Only GEGL's buffers are used, and loading its operations would take longer than a small painting. */
  g_setenv ("GEGL_PATH", "", TRUE);
  gegl_init (NULL, NULL);
  /* A failed call then returns to us, and puts up no message of its own. */
  gimp_plugin_set_pdb_error_handler (GIMP_PDB_ERROR_HANDLER_PLUGIN);

  g_autoptr (GError) error = NULL;
  MotleyCall call;
  g_autoptr (GArray) layers =
      motley_arguments_read (args, arg_count, &call, &error) ? motley_run (&call, &error) : NULL;
  if (layers != NULL)
    report_layers (values, layers);
  else
    report_failure (values, error);
  gegl_exit ();
}

const GimpPlugInInfo PLUG_IN_INFO = { .query_proc = query, .run_proc = run };

MAIN ()
