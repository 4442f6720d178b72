#include "lock-mask.h"

#include <glib/gi18n-lib.h>

#include "snapshot.h"
#include "sources.h"

typedef struct
{
  GeglBuffer *buffer;
  const Babl *format;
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
  gegl_buffer_get (view->buffer, GEGL_RECTANGLE (rect->x, rect->y, rect->width, rect->height), 1,
                   view->format, pixels, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
  return TRUE;
}

MotleyPicture *
motley_lock_mask_from_item (HostItem item, HostItem content, GError **error)
{
  int item_x, item_y, x, y;
  gimp_drawable_get_offsets (item, &item_x, &item_y);
  gimp_drawable_get_offsets (content, &x, &y);

  /* A channel's stored numbers are shares of the lock, so they are read through no curve. */
  gboolean is_linear = !gimp_item_is_layer (item)
                       && (babl_get_model_flags (gimp_drawable_get_format (item)) & BABL_MODEL_FLAG_LINEAR);
  GeglRectangle rect = { x - item_x, y - item_y, gimp_drawable_get_width (content),
                         gimp_drawable_get_height (content) };
  View *view = g_new (View, 1);
  *view =
      (View){ motley_copy_drawable (item, &rect), babl_format (is_linear ? "RGBA float" : "R'G'B'A float") };
  return motley_picture_new ("lock-mask", rect.width, rect.height, read_view, view, view_free, error);
}
