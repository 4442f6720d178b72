#include "script.h"

#include <glib/gi18n-lib.h>

#include "earlier.h"
#include "frames.h"
#include "paint.h"
#include "request-host.h"
#include "results.h"
#include "sources.h"

void
script_add_number (GString *arguments, const char *name, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  if (value != -1)
    g_string_append_printf (arguments, "%s=%s ", name, g_ascii_dtostr (text, sizeof text, value));
}

gboolean
script_resolve (const Script *script, Request *request, GError **error)
{
  gboolean has_file = script->style_file[0] != '\0';
  if (script->style_layer != HOST_NONE && has_file)
    return fail_on_usage (error,
                          _ ("Give style-layer or style-file, not both. The option style=FILE adds styles."));
  if (script->style_layer != HOST_NONE)
    g_array_append_vals (request->origins, &(Origin){ .layer = host_item_id (script->style_layer) }, 1);
  if (has_file)
    request_set (request, "style", script->style_file);
  /* Apart, so that a stray quote or sign in the options cannot change an argument. */
  return request_set_options (request, script->arguments, error)
         && request_set_options (request, script->options, error) && request_resolve (request, error);
}

/* A film's recipe may also lend its look to a single picture. */
static gboolean
asks_for_film (const Request *request, HostImage image)
{
  if (request->params.keys != NULL)
    return TRUE;
  return request->params.steady && (request_gives (request, NULL, "steady") || frames_are_several (image));
}

static void
leave_out (GPtrArray *sources, HostImage image, const char *name)
{
  HostItem item = name != NULL ? request_host_find_item (image, name) : HOST_NONE;
  if (item == HOST_NONE)
    return;
  Source *source = source_new ();
  source->origin.layer = host_item_id (item);
  g_ptr_array_add (sources, source);
}

static gboolean
open_script_film (Subject *film, HostImage image, const Request *request, GError **error)
{
  const MotleyParams *params = &request->params;
  if (params->update != NULL || params->heat_map != NULL)
    return fail_on_usage (error, _ ("A film takes neither update nor heat-map."));
  if (!params->steady && request_gives (request, NULL, "steady"))
    return fail_on_usage (error, _ ("keys needs steady to be 1."));
  g_autofree char *keys = g_strdup (params->keys);
  if (keys == NULL && request_has_keys (request)
      && (keys = recipe_find_keys (request->recipe, error)) == NULL)
    return FALSE;

  /* The layers that serve as guides are no frames either. */
  g_autoptr (GPtrArray) left_out = sources_new ();
  for (guint i = 0; i < request->styles->len; i++)
    g_ptr_array_add (left_out, source_ref (request->styles->pdata[i]));
  for (guint i = 0; i < request->style_guides->len; i++)
    leave_out (left_out, image, request->style_guides->pdata[i]);
  leave_out (left_out, image, params->guide);
  leave_out (left_out, image, params->protect);
  leave_out (left_out, image, params->lock_mask);
  return frames_open (film, image, keys, left_out, 0, error);
}

static gboolean
open_script_picture (Subject *subject, const Target *target, const Request *request, GError **error)
{
  const char *name = request->params.update;
  if (request->styles->len == 0)
    return fail_on_usage (error, _ ("The recipe names no style. Give at least one."));
  subject->content = target_open_content (target, 0, error);
  if (subject->content == NULL || name == NULL)
    return subject->content != NULL;
  HostItem layer = request_host_find_item (target->image, name);
  g_autoptr (Source) file = layer == HOST_NONE ? source_open_file (name, 0, error) : NULL;
  if (layer != HOST_NONE)
    subject->earlier = earlier_open_layer (layer, request->earlier, subject->content, error);
  else if (file != NULL)
    subject->earlier = earlier_new (file, request->earlier, subject->content, error);
  return subject->earlier != NULL;
}

/* The result that is updated may be given as the drawable too, and then stands for its content. */
static gboolean
aim_script (Target *target, const Request *request, GError **error)
{
  const char *update = request->params.update;
  target->is_film = asks_for_film (request, target->image);
  target->is_visible = recipe_paints_visible (request->earlier ?: request->recipe);
  if (update == NULL || request_host_find_item (target->image, update) != target->content
      || recipe_is_of_film (request->earlier))
    return target_check (target, error);
  HostItem result = target->content;
  if (target_trace_content (target, request->earlier) && target->content != result)
    return target_check (target, error);
  return fail_on_usage (
      error, _ ("The layer that this result was painted from is not known. Give it as the drawable."));
}

GArray *
script_run (Target *target, const Script *script, GError **error)
{
  GimpHost host = request_host_new (target->image, target->content);
  g_auto (Request) request = request_new (&host.base);
  if (!script_resolve (script, &request, error) || !aim_script (target, &request, error)
      || !request_open (&request, error))
    return NULL;
  host.content = target->is_visible || target->is_film ? HOST_NONE : target->content;
  g_autoptr (Variation) variation = request_variation (&request, NULL, NULL, error);
  const char *heat_map = request.params.heat_map;
  if (variation == NULL || (heat_map != NULL && !outputs_claim (&request.outputs, heat_map, FALSE, error)))
    return NULL;
  g_auto (Subject) subject = { 0 };
  gboolean is_open = target->is_film ? open_script_film (&subject, target->image, &request, error)
                                     : open_script_picture (&subject, target, &request, error);
  return is_open ? paint_one (target, &subject, variation, &request.outputs, error) : NULL;
}
