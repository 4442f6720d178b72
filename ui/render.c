#include "render.h"

#include <math.h>

#include "drawing.h"

static cairo_rectangle_t
extent_of (cairo_surface_t *picture)
{
  return (cairo_rectangle_t){ 0, 0, cairo_image_surface_get_width (picture),
                              cairo_image_surface_get_height (picture) };
}

cairo_surface_t *
motley_render_draft (const float *pixels, int width, int height, const MotleySource *content)
{
  cairo_surface_t *picture = motley_surface_from_pixels (pixels, width, height, content->grey);
  if (content->unselected != NULL)
    {
      g_autoptr (cairo_surface_t) kept = gdk_cairo_surface_create_from_pixbuf (content->unselected, 1, NULL);
      g_autoptr (cairo_t) cr = cairo_create (picture);
      motley_paint_stretched (cr, kept, extent_of (picture));
    }
  return picture;
}

static cairo_surface_t *
new_thumbnail (cairo_surface_t *preview, const MotleySource *content, int scale)
{
  cairo_rectangle_t room = { 0, 0, scale * MOTLEY_THUMBNAIL_WIDTH, scale * MOTLEY_THUMBNAIL_HEIGHT };
  cairo_rectangle_t frame = motley_fit (content->width, content->height, room);
  cairo_surface_t *thumbnail =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, (int) frame.width, (int) frame.height);
  g_autoptr (cairo_t) cr = cairo_create (thumbnail);
  motley_paint_stretched (cr, preview, extent_of (thumbnail));
  return thumbnail;
}

static gboolean
render_usage (GPtrArray *veils, const MotleyVariation *variation, MotleyPair *pair,
              const MotleyMonitor *monitor, GError **error)
{
  for (guint i = 0; i < variation->styles->len; i++)
    {
      int width, height;
      g_autofree float *usage =
          motley_pair_usage (pair, &variation->params, i, &width, &height, monitor, error);
      if (usage == NULL)
        return FALSE;

      cairo_surface_t *veil = cairo_image_surface_create (CAIRO_FORMAT_A8, width, height);
      guint8 *row = cairo_image_surface_get_data (veil);
      for (int y = 0; y < height; y++, row += cairo_image_surface_get_stride (veil))
        for (int x = 0; x < width; x++)
          row[x] = (guint8) (255 * (1 - sqrtf (usage[y * width + x])));
      cairo_surface_mark_dirty (veil);
      g_ptr_array_add (veils, veil);
    }
  return TRUE;
}

GPtrArray *
motley_render_wish (const MotleyWish *wish, MotleyPair *pair, const MotleySource *content, int screen_scale,
                    const MotleyMonitor *monitor, GError **error)
{
  g_autoptr (GPtrArray) pictures = g_ptr_array_new_with_free_func ((GDestroyNotify) cairo_surface_destroy);
  motley_pair_set_lock (pair, wish->variation->lock);
  if (wish->kind == MOTLEY_WISH_DETAIL)
    return motley_render_detail (pictures, &wish->part, pair, &wish->variation->params, content, monitor,
                                 error)
               ? g_steal_pointer (&pictures)
               : NULL;
  if (wish->kind == MOTLEY_WISH_USAGE)
    return render_usage (pictures, wish->variation, pair, monitor, error) ? g_steal_pointer (&pictures)
                                                                          : NULL;

  int width, height;
  g_autofree float *pixels =
      (wish->kind == MOTLEY_WISH_HEAT_MAP ? motley_pair_heat_map : motley_pair_preview) (
          pair, &wish->variation->params, &width, &height, monitor, error);
  if (pixels == NULL)
    return NULL;
  if (wish->kind == MOTLEY_WISH_HEAT_MAP)
    g_ptr_array_add (pictures, motley_surface_from_pixels (pixels, width, height, FALSE));
  else
    {
      g_ptr_array_add (pictures, motley_render_draft (pixels, width, height, content));
      g_ptr_array_add (pictures, new_thumbnail (pictures->pdata[0], content, screen_scale));
    }
  return g_steal_pointer (&pictures);
}
