#include "run.h"

#include "dialog.h"
#include "interactive.h"
#include "paint.h"
#include "session.h"
#include "sources.h"

static GArray *
refuse (GError **error, const char *message)
{
  g_set_error_literal (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PARAM, message);
  return NULL;
}

static GArray *
parse_call (const MotleyCall *call, MotleyParams *params, GError **error)
{
  if (call->style_layer != HOST_NONE && call->style_file != NULL)
    return refuse (error, _ ("Give style-layer or style-file, not both. The option style=FILE adds styles."));

  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  if (call->style_file != NULL)
    g_ptr_array_add (paths, g_strdup (call->style_file));
  if (!motley_params_parse (params, call->options, paths, error) || !motley_params_check (params, error))
    return NULL;

  g_autoptr (GArray) styles = g_array_new (FALSE, FALSE, sizeof (MotleyOrigin));
  if (call->style_layer != HOST_NONE)
    g_array_append_vals (styles, &(MotleyOrigin){ .layer = host_item_id (call->style_layer) }, 1);
  for (guint i = 0; i < paths->len; i++)
    g_array_append_vals (styles, &(MotleyOrigin){ .path = g_intern_string (paths->pdata[i]) }, 1);

  if (styles->len == 0)
    return refuse (error, _ ("There is no style. Give style-layer or style-file."));
  return g_steal_pointer (&styles);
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
run_script (const MotleyTarget *target, const MotleyCall *call, GError **error)
{
  MotleyParams params = call->settings;
  params.threads = motley_session_defaults ().threads;
  g_autoptr (GArray) styles = parse_call (call, &params, error);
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
  if (first_style.path == NULL && !gimp_item_is_valid (host_item_by_id (first_style.layer)))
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

GArray *
motley_run (const MotleyCall *call, GError **error)
{
  MotleyTarget target;
  MotleyRect region;
  if (!motley_target_find (&target, call->image, call->drawable, error))
    return NULL;
  if (call->mode != GIMP_RUN_NONINTERACTIVE)
    motley_session_trace_content (&target);
  if (!motley_target_check (&target, &region, error))
    return NULL;

  GArray *layers = call->mode == GIMP_RUN_INTERACTIVE      ? run_dialog (&target, error)
                   : call->mode == GIMP_RUN_WITH_LAST_VALS ? run_again (&target, error)
                                                           : run_script (&target, call, error);
  if (layers != NULL)
    motley_session_note_results (&target, layers);
  if (layers != NULL && call->mode != GIMP_RUN_NONINTERACTIVE)
    gimp_displays_flush ();
  return layers;
}

GimpPDBStatusType
motley_status_of (const GError *error)
{
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return GIMP_PDB_CANCEL;
  return g_error_matches (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PARAM) ? GIMP_PDB_CALLING_ERROR
                                                                       : GIMP_PDB_EXECUTION_ERROR;
}
