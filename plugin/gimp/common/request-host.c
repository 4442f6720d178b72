#include "request-host.h"

#include <glib/gi18n-lib.h>

#include "canvas.h"
#include "overlays.h"
#include "remembered.h"
#include "results.h"
#include "sources.h"
#include "stack.h"

#define GIMP_HOST(host) ((const GimpHost *) (host))

void
add_notice (GString *notices, const char *line)
{
  g_string_append_printf (notices, "%s%s", notices->len > 0 ? "\n" : "", line);
}

static void
tell (const RequestHost *host, const char *notice)
{
  if (GIMP_HOST (host)->notices != NULL)
    add_notice (GIMP_HOST (host)->notices, notice);
  else
    gimp_message (notice);
}

static Source *
open_file (const RequestHost *host, const char *path, GError **error)
{
  return source_open_file (path, GIMP_HOST (host)->thumbnail_size, error);
}

static Source *
open_layer (const RequestHost *host, int layer, GError **error)
{
  return source_open_style_layer (host_item_by_id (layer), GIMP_HOST (host)->image,
                                  GIMP_HOST (host)->thumbnail_size, error);
}

static GArray *
find_style_layers (const RequestHost *host, const MotleyIdentity *style)
{
  HostImage image = GIMP_HOST (host)->image;
  GArray *candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  HostItem seen = style_layer_find (style);
  if (seen != HOST_NONE)
    g_array_append_vals (candidates, &(Candidate){ { .layer = host_item_id (seen) }, TRUE }, 1);

  HostItem marked = style->tattoo != 0 && image != HOST_NONE
                        ? gimp_image_get_layer_by_tattoo (image, style->tattoo)
                        : HOST_NONE;
  if (marked != HOST_NONE)
    {
      g_autofree char *name = gimp_item_get_name (marked);
      gboolean same_name = g_strcmp0 (name, style->name) == 0;
      /* This image's own layer goes before its twin in another copy of the image. */
      g_array_insert_vals (candidates, same_name && !GIMP_HOST (host)->repeats ? 0 : candidates->len,
                           &(Candidate){ { .layer = host_item_id (marked) }, same_name }, 1);
    }

  g_autoptr (GPtrArray) layers = list_layers (0);
  for (guint i = 0; i < layers->len; i++)
    if (g_str_equal (((Source *) layers->pdata[i])->name, style->name))
      g_array_append_vals (candidates, &(Candidate){ ((Source *) layers->pdata[i])->origin, FALSE }, 1);
  return candidates;
}

HostItem
request_host_find_item (HostImage image, const char *name)
{
  if (image == HOST_NONE)
    return HOST_NONE;
  HostItem item = gimp_image_get_channel_by_name (image, name);
  if (item == HOST_NONE)
    item = gimp_image_get_layer_by_name (image, name);
  gint64 id;
  if (item == HOST_NONE && g_ascii_string_to_signed (name, 10, 1, G_MAXINT32, &id, NULL))
    item = host_item_by_id ((int) id);
  return gimp_item_is_valid (item) && gimp_item_is_drawable (item) && gimp_item_get_image (item) == image
             ? item
             : HOST_NONE;
}

static MotleyRecipe *
find_recipe (const RequestHost *host, const char *name, GError **error)
{
  HostItem layer = request_host_find_item (GIMP_HOST (host)->image, name);
  if (layer == HOST_NONE)
    return NULL;
  MotleyRecipe *recipe = result_recipe (layer, error);
  if (recipe == NULL && *error == NULL)
    g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PARAM,
                 _ ("The layer “%s” has no recipe: Motley did not paint it."), name);
  return recipe;
}

/* A style's own image comes first, since the content's guide may have the same name. */
static MotleyPicture *
find_overlay (const RequestHost *host, const char *name, const Source *style, GError **error)
{
  HostImage image = GIMP_HOST (host)->image;
  HostItem under = GIMP_HOST (host)->content;
  if (style != NULL)
    {
      under = host_item_by_id (style->origin.layer);
      image = gimp_item_is_valid (under) ? gimp_item_get_image (under) : HOST_NONE;
    }
  HostItem item = request_host_find_item (image, name);
  if (item != HOST_NONE)
    return overlay_open (item, name, stack_rect (image, under), error);

  image = GIMP_HOST (host)->image;
  item = style != NULL ? request_host_find_item (image, name) : HOST_NONE;
  return item != HOST_NONE ? overlay_open (item, name, stack_rect (image, item), error) : NULL;
}

static GPtrArray *
list_open_files (void)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) images = host_images ();
  for (guint i = 0; i < images->len; i++)
    g_ptr_array_add (paths, host_image_path (g_array_index (images, HostImage, i)));
  return paths;
}

GimpHost
request_host_new (HostImage image, HostItem content)
{
  return (GimpHost){
    .base = { .open_file = open_file,
              .open_content = canvas_open_content,
              .new_canvas = canvas_new,
              .write = canvas_write,
              .save = canvas_save,
              .free_canvas = canvas_free,
              .tell = tell,
              .threads = preferred_threads (),
              .open_layer = open_layer,
              .find_style_layers = find_style_layers,
              .note_style_layer = style_layer_note,
              .find_recipe = find_recipe,
              .find_overlay = find_overlay,
              .list_open_files = list_open_files },
    .image = image,
    .content = content,
  };
}
