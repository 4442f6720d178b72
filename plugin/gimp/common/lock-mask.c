#include "lock-mask.h"

#include <glib/gi18n-lib.h>

#include "sources.h"

typedef struct
{
  GeglBuffer *buffer;
  const Babl *format;
  int x, y; /* of the content's corner, in the buffer */
} View;

static void
view_free (gpointer data)
{
  g_object_unref (((View *) data)->buffer);
  g_free (data);
}

static gboolean
read_view (const MotleyRect *rect, float *pixels, gpointer data, G_GNUC_UNUSED GError **error)
{
  const View *view = data;
  gegl_buffer_get (view->buffer,
                   GEGL_RECTANGLE (view->x + rect->x, view->y + rect->y, rect->width, rect->height), 1,
                   view->format, pixels, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
  return TRUE;
}

MotleyPicture *
motley_lock_mask_from_item (HostItem item, HostItem content, GError **error)
{
  int item_x, item_y, x, y;
  gimp_drawable_get_offsets (item, &item_x, &item_y);
  gimp_drawable_get_offsets (content, &x, &y);

  /* A channel holds shares, not light, so half of it is the middle. */
  View *view = g_new (View, 1);
  *view = (View){ gimp_drawable_get_buffer (item),
                  babl_format (gimp_item_is_layer (item) ? "R'G'B'A float" : "RGBA float"), x - item_x,
                  y - item_y };
  return motley_picture_new ("lock-mask", gimp_drawable_get_width (content),
                             gimp_drawable_get_height (content), read_view, view, view_free, error);
}

MotleyPicture *
motley_lock_mask_from_file (const char *path, GError **error)
{
  g_autoptr (Source) source = motley_open_file (path, 0, error);
  if (source != NULL)
    return motley_picture_ref (source->picture);
  g_prefix_error (error, "%s", _ ("lock-mask names no channel, layer or picture file. "));
  return NULL;
}
