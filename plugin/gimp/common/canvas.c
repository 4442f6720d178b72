#include "canvas.h"

#include <glib/gi18n-lib.h>

#include "colors.h"
#include "files.h"
#include "results.h"
#include "snapshot.h"
#include "target.h"

/* The loaded file of a content. The result takes the place of its layers, and so has its depth and profile.
 */
typedef struct
{
  HostImage image;
  gboolean is_opaque;
} ContentImage;

typedef struct
{
  HostImage image;
  HostItem layer;
  Source *content; /* a reference; NULL if the image is the canvas's own */
  GeglBuffer *pixels;
  ImageColors *colors;
} Canvas;

static void
content_image_free (gpointer data)
{
  gimp_image_delete (((ContentImage *) data)->image);
  g_free (data);
}

Source *
canvas_open_content (const RequestHost *host G_GNUC_UNUSED, const char *path, GError **error)
{
  HostImage image = load_image (path, error);
  if (image == HOST_NONE)
    return NULL;
  gimp_selection_none (image);
  if (gimp_image_get_base_type (image) == GIMP_INDEXED)
    gimp_image_convert_rgb (image);

  g_autoptr (GArray) layers = host_layers (image, HOST_NONE);
  ContentImage file = { image,
                        layers->len == 1 && !gimp_drawable_has_alpha (g_array_index (layers, HostItem, 0)) };
  g_autoptr (Source) source = source_new ();
  *source = (Source){ .origin.path = g_intern_string (path),
                      .name = g_filename_display_basename (path),
                      .file = g_memdup2 (&file, sizeof file),
                      .free_file = content_image_free };
  return snapshot_take_composite (source, image, 0, error) ? g_steal_pointer (&source) : NULL;
}

gpointer
canvas_new (const Source *content, const char *path G_GNUC_UNUSED, int width, int height,
            GError **error G_GNUC_UNUSED)
{
  Canvas canvas = { content != NULL ? ((ContentImage *) content->file)->image
                                    : gimp_image_new (width, height, GIMP_RGB),
                    .content = content != NULL ? source_ref ((Source *) content) : NULL };
  g_autoptr (GArray) old_layers = host_layers (canvas.image, HOST_NONE);
  gimp_image_resize (canvas.image, width, height, 0, 0);
  canvas.layer = result_layer_new (canvas.image, _ ("Heat map"), width, height);
  gimp_image_insert_layer (canvas.image, canvas.layer, HOST_NONE, 0);
  for (guint i = 0; i < old_layers->len; i++)
    gimp_image_remove_layer (canvas.image, g_array_index (old_layers, HostItem, i));
  canvas.pixels = gimp_drawable_get_buffer (canvas.layer);
  canvas.colors = image_colors_new (canvas.image, gimp_drawable_get_format (canvas.layer));
  return g_memdup2 (&canvas, sizeof canvas);
}

gboolean
canvas_write (const MotleyRect *rect, const float *pixels, gpointer data, GError **error G_GNUC_UNUSED)
{
  const Canvas *canvas = data;
  image_colors_write (canvas->colors, canvas->pixels,
                      GEGL_RECTANGLE (rect->x, rect->y, rect->width, rect->height), pixels);
  return TRUE;
}

gboolean
canvas_save (gpointer data, NewFile *file, const MotleyRecipe *recipe, GError **error)
{
  Canvas *canvas = data;
  g_clear_object (&canvas->pixels); /* sends them to GIMP */
  if (canvas->content == NULL)
    return export_image (canvas->image, file, NULL, recipe, error);
  result_mark (canvas->layer, recipe);
  g_autofree char *name = result_name (recipe);
  gimp_item_set_name (canvas->layer, name);
  if (((ContentImage *) canvas->content->file)->is_opaque)
    gimp_layer_flatten (canvas->layer);
  return export_image (canvas->image, file, canvas->content->origin.path, recipe, error);
}

void
canvas_free (gpointer data)
{
  Canvas *canvas = data;
  g_clear_object (&canvas->pixels);
  image_colors_free (canvas->colors);
  if (canvas->content == NULL)
    gimp_image_delete (canvas->image);
  g_clear_pointer (&canvas->content, source_unref);
  g_free (canvas);
}
