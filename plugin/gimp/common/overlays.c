#include "overlays.h"

#include "colors.h"
#include "snapshot.h"
#include "stack.h"

typedef struct
{
  GeglBuffer *buffer;
  GeglRectangle covered; /* where the item lies in the buffer */
  ImageColors *colors;   /* a layer's; NULL for a channel */
  const Babl *format;    /* in which a channel is read */
} Overlay;

static void
overlay_free (gpointer data)
{
  Overlay *overlay = data;
  g_object_unref (overlay->buffer);
  g_clear_pointer (&overlay->colors, image_colors_free);
  g_free (overlay);
}

static gboolean
read_overlay (const MotleyRect *rect, float *pixels, gpointer data, G_GNUC_UNUSED GError **error)
{
  const Overlay *overlay = data;
  GeglRectangle area = { rect->x, rect->y, rect->width, rect->height };
  if (overlay->colors != NULL)
    image_colors_read (overlay->colors, overlay->buffer, &area, 1, pixels);
  else
    gegl_buffer_get (overlay->buffer, &area, 1, overlay->format, pixels, GEGL_AUTO_ROWSTRIDE,
                     GEGL_ABYSS_NONE);

  /* Without alpha the copy is black there, and black on a style's guide leaves a part out. */
  if (!gegl_rectangle_contains (&overlay->covered, &area))
    for (int y = area.y; y < area.y + area.height; y++)
      for (int x = area.x; x < area.x + area.width; x++, pixels += 4)
        if (!gegl_rectangle_contains (&overlay->covered, GEGL_RECTANGLE (x, y, 1, 1)))
          pixels[3] = 0;
  return TRUE;
}

MotleyPicture *
overlay_open (HostItem item, const char *name, MotleyRect rect, GError **error)
{
  MotleyRect own = stack_rect (gimp_item_get_image (item), item);
  Overlay *overlay = g_new0 (Overlay, 1);
  overlay->buffer =
      snapshot_copy (item, GEGL_RECTANGLE (rect.x - own.x, rect.y - own.y, rect.width, rect.height));
  overlay->covered = (GeglRectangle){ own.x - rect.x, own.y - rect.y, own.width, own.height };

  /* A channel's stored numbers are shares, so they are read through no curve. */
  gboolean is_linear = (babl_get_model_flags (gimp_drawable_get_format (item)) & BABL_MODEL_FLAG_LINEAR) != 0;
  overlay->format = babl_format (is_linear ? "RGBA float" : "R'G'B'A float");
  if (gimp_item_is_layer (item))
    overlay->colors = image_colors_new (gimp_item_get_image (item), gegl_buffer_get_format (overlay->buffer));
  return motley_picture_new (name, rect.width, rect.height, read_overlay, overlay, overlay_free, error);
}
