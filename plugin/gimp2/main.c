/* Registers plug-in-motley, and runs it in each of GIMP's three modes. */
#include <glib/gi18n-lib.h>
#include <locale.h>

#include "arguments.h"
#include "dialog.h"
#include "interactive.h"
#include "paint.h"
#include "session.h"
#include "sources.h"

#define PROCEDURE "plug-in-motley"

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
  gimp_install_procedure (PROCEDURE, N_ ("Repaint the layer with pieces of another picture"),
                          "Repaints a layer with patches of a style, differently for each seed. Each result "
                          "is a new layer above the content, which is not changed.",
                          "The Motley authors", "GPL-3.0-or-later", "2026", N_ ("_Motley Style Transfer..."),
                          "*", GIMP_PLUGIN, MOTLEY_ARG_TOTAL, G_N_ELEMENTS (results), motley_arguments,
                          results);
  gimp_plugin_menu_register (PROCEDURE, "<Image>/Filters/Artistic");
}

static GArray *
open_and_paint (const MotleyTarget *target, const MotleyOrigin *origins, guint style_count,
                const MotleyParams *params, GError **error)
{
  g_autoptr (GPtrArray) styles = motley_open_styles (origins, style_count, target->image, error);
  if (styles == NULL)
    return NULL;

  g_autoptr (MotleySource) content = motley_open_content (target->content, 0, error);
  return content != NULL ? motley_paint (target, content, styles, params, error) : NULL;
}

static GArray *
run_script (const MotleyTarget *target, const GimpParam *args, int arg_count, GError **error)
{
  MotleyParams params = motley_session_defaults ();
  g_autoptr (GArray) styles = motley_arguments_parse (args, arg_count, &params, error);
  if (styles == NULL)
    return NULL;
  return open_and_paint (target, &g_array_index (styles, MotleyOrigin, 0), styles->len, &params, error);
}

static GArray *
run_again (const MotleyTarget *target, GError **error)
{
  MotleyParams params;
  MotleyOrigin style;
  if (!motley_session_load (&params, &style))
    {
      g_set_error_literal (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
                           _ ("There is nothing to repeat yet. Choose a style in Motley's dialog first."));
      return NULL;
    }

  gboolean seeds_left = params.seed + 2 * (gint64) params.count - 1 <= G_MAXINT32;
  params.seed = seeds_left ? params.seed + params.count : 1;

  GArray *layers = open_and_paint (target, &style, 1, &params, error);
  if (layers != NULL)
    motley_session_save (&params, style);
  return layers;
}

static GArray *
run_dialog (const MotleyTarget *target, GError **error)
{
  MotleyParams params;
  MotleyOrigin first_style;
  motley_session_load (&params, &first_style);
  if (first_style.path == NULL && !gimp_item_is_valid (first_style.layer))
    first_style = motley_suggest_style (target->image);

  g_autoptr (MotleySource) content =
      motley_open_content (target->content, MOTLEY_CONTENT_THUMBNAIL_SIZE, error);
  if (content == NULL)
    return NULL;

  MotleySource *style = motley_ask_user (target->image, content, first_style, &params, error);
  if (style == NULL)
    return NULL;

  /* Saved before the render, so that the settings outlive a cancelled one. */
  motley_session_save (&params, style->origin);
  g_autoptr (GPtrArray) styles = g_ptr_array_new_with_free_func ((GDestroyNotify) motley_source_unref);
  g_ptr_array_add (styles, style);
  return motley_paint (target, content, styles, &params, error);
}

static GArray *
run_in_mode (const GimpParam *args, int arg_count, GError **error)
{
  /* The menu passes three arguments. A caller in C may pass fewer still. */
  GimpRunMode mode = arg_count > 0 ? args[MOTLEY_ARG_RUN_MODE].data.d_int32 : GIMP_RUN_NONINTERACTIVE;
  gint32 image = arg_count > MOTLEY_ARG_IMAGE ? args[MOTLEY_ARG_IMAGE].data.d_image : -1;
  gint32 drawable = arg_count > MOTLEY_ARG_DRAWABLE ? args[MOTLEY_ARG_DRAWABLE].data.d_drawable : -1;

  MotleyTarget target;
  MotleyRect region;
  if (!motley_target_find (&target, image, drawable, error))
    return NULL;
  if (mode != GIMP_RUN_NONINTERACTIVE)
    motley_session_trace_content (&target);
  if (!motley_target_check (&target, &region, error))
    return NULL;

  GArray *layers = mode == GIMP_RUN_INTERACTIVE      ? run_dialog (&target, error)
                   : mode == GIMP_RUN_WITH_LAST_VALS ? run_again (&target, error)
                                                     : run_script (&target, args, arg_count, error);
  if (layers != NULL)
    motley_session_note_results (&target, layers);
  if (layers != NULL && mode != GIMP_RUN_NONINTERACTIVE)
    gimp_displays_flush ();
  return layers;
}

/* GIMP pads a short answer with the declared array, takes the message before it for the array's length, and
 * crashes the calling script. So a failure has as many values as a success. */
static void
report_failure (GimpParam *values, const GError *error)
{
  GimpPDBStatusType status = GIMP_PDB_EXECUTION_ERROR;
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    status = GIMP_PDB_CANCEL;
  else if (g_error_matches (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PARAM))
    status = GIMP_PDB_CALLING_ERROR;

  values[0] = (GimpParam){ GIMP_PDB_STATUS, { .d_status = status } };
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
  g_autoptr (GArray) layers = run_in_mode (args, arg_count, &error);
  if (layers != NULL)
    report_layers (values, layers);
  else
    report_failure (values, error);
  gegl_exit ();
}

const GimpPlugInInfo PLUG_IN_INFO = { .query_proc = query, .run_proc = run };

MAIN ()
