#include "session.h"

#define SETTINGS_KEY "motley-last-settings"
#define SETTINGS_FORMAT "(si^ay)" /* options, style layer, style path */

static void
follow_processor_preference (MotleyParams *params)
{
  g_autofree char *processors = gimp_gimprc_query ("num-processors");
  if (processors != NULL)
    motley_params_set_text (params, "threads", processors, NULL);
}

MotleyParams
motley_session_defaults (void)
{
  MotleyParams params = motley_params_default ();
  follow_processor_preference (&params);
  return params;
}

void
motley_session_save (const MotleyParams *params, MotleyOrigin style)
{
  g_autofree char *options = motley_params_to_options (params);
  g_autoptr (GVariant) settings = g_variant_ref_sink (
      g_variant_new (SETTINGS_FORMAT, options, style.layer, style.path != NULL ? style.path : ""));
  gimp_set_data (SETTINGS_KEY, g_variant_get_data (settings), g_variant_get_size (settings));
}

gboolean
motley_session_load (MotleyParams *params, MotleyOrigin *style)
{
  *params = motley_session_defaults ();
  *style = (MotleyOrigin){ 0 };

  int size = gimp_get_data_size (SETTINGS_KEY);
  if (size <= 0)
    return FALSE;

  gpointer bytes = g_malloc0 (size);
  gimp_get_data (SETTINGS_KEY, bytes);
  g_autoptr (GVariant) settings = g_variant_ref_sink (
      g_variant_new_from_data (G_VARIANT_TYPE ("(siay)"), bytes, size, FALSE, g_free, bytes));

  g_autofree char *options = NULL;
  g_autofree char *path = NULL;
  g_variant_get (settings, SETTINGS_FORMAT, &options, &style->layer, &path);
  style->path = path[0] != '\0' ? g_intern_string (path) : NULL;

  g_autoptr (GPtrArray) no_styles = g_ptr_array_new_with_free_func (g_free);
  gboolean parsed = motley_params_parse (params, options, no_styles, NULL);
  follow_processor_preference (params); /* it may have changed since */
  return parsed;
}

/* GIMP never reuses an id, and a duplicate gets its own: so a copy of a result is a content like any other.
 */
static char *
content_key (HostItem result)
{
  return g_strdup_printf ("motley-content-of-%d", result);
}

void
motley_session_note_results (const MotleyTarget *target, const GArray *layers)
{
  for (guint i = 0; i < layers->len; i++)
    {
      g_autofree char *key = content_key (g_array_index (layers, HostItem, i));
      gimp_set_data (key, &target->content, sizeof target->content);
    }
}

void
motley_session_trace_content (MotleyTarget *target)
{
  g_autofree char *key = content_key (target->anchor);
  HostItem content;
  if (gimp_get_data_size (key) == sizeof content && gimp_get_data (key, &content)
      && gimp_item_is_valid (content))
    target->content = content;
}
