#include "render.h"

#include <math.h>

#include "drawing.h"

static cairo_surface_t *
surface_from_pixels (const float *pixels, int width, int height, gboolean grey)
{
  g_autoptr (GdkPixbuf) pixbuf = motley_pixbuf_from_pixels (pixels, width, height, grey);
  return gdk_cairo_surface_create_from_pixbuf (pixbuf, 1, NULL);
}

static cairo_rectangle_t
extent_of (cairo_surface_t *picture)
{
  return (cairo_rectangle_t){ 0, 0, cairo_image_surface_get_width (picture),
                              cairo_image_surface_get_height (picture) };
}

cairo_surface_t *
motley_render_draft (const float *pixels, int width, int height, const MotleySource *content)
{
  cairo_surface_t *picture = surface_from_pixels (pixels, width, height, content->grey);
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

typedef struct
{
  const MotleyRect *region;
  gboolean grey;
  cairo_surface_t *picture;
} Detail;

static gboolean
write_detail (const MotleyRect *rect, const float *pixels, gpointer data, G_GNUC_UNUSED GError **error)
{
  const Detail *detail = data;
  g_autoptr (cairo_surface_t) tile = surface_from_pixels (pixels, rect->width, rect->height, detail->grey);
  g_autoptr (cairo_t) cr = cairo_create (detail->picture);
  cairo_set_source_surface (cr, tile, rect->x - detail->region->x, rect->y - detail->region->y);
  cairo_paint (cr);
  return TRUE;
}

/* In strips, so that the region is never held as floats. */
static gboolean
read_content (Detail *detail, const MotleySource *content, GCancellable *cancellable, GError **error)
{
  enum
  {
    STRIP = 64
  };
  const MotleyRect *region = detail->region;
  g_autofree float *pixels = g_new (float, (gsize) region->width *STRIP * 4);
  for (int y = 0; y < region->height; y += STRIP)
    {
      MotleyRect strip = { region->x, region->y + y, region->width, MIN (STRIP, region->height - y) };
      if (g_cancellable_set_error_if_cancelled (cancellable, error)
          || !motley_picture_read (content->picture, &strip, pixels, error))
        return FALSE;
      write_detail (&strip, pixels, detail, NULL);
    }
  return TRUE;
}

static gboolean
render_detail (GPtrArray *pictures, const MotleyWish *wish, MotleyPair *pair, const MotleySource *content,
               const MotleyMonitor *monitor, GError **error)
{
  const MotleyRect *region = &wish->region;
  for (int i = 0; i < 2; i++)
    g_ptr_array_add (pictures,
                     cairo_image_surface_create (CAIRO_FORMAT_ARGB32, region->width, region->height));
  Detail after = { region, content->grey, pictures->pdata[0] },
         before = { region, FALSE, pictures->pdata[1] };
  if (!motley_pair_render (pair, &wish->variation->params, region, write_detail, &after, monitor, error)
      || !read_content (&before, content, monitor->cancellable, error))
    return FALSE;

  if (content->unselected != NULL)
    {
      g_autoptr (cairo_surface_t) kept = gdk_cairo_surface_create_from_pixbuf (content->unselected, 1, NULL);
      g_autoptr (cairo_pattern_t) mask = motley_pattern_stretched (
          kept, (cairo_rectangle_t){ -region->x, -region->y, content->width, content->height });
      g_autoptr (cairo_t) cr = cairo_create (after.picture);
      cairo_set_source_surface (cr, before.picture, 0, 0);
      cairo_mask (cr, mask);
    }
  return TRUE;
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
    return render_detail (pictures, wish, pair, content, monitor, error) ? g_steal_pointer (&pictures) : NULL;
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
    g_ptr_array_add (pictures, surface_from_pixels (pixels, width, height, FALSE));
  else
    {
      g_ptr_array_add (pictures, motley_render_draft (pixels, width, height, content));
      g_ptr_array_add (pictures, new_thumbnail (pictures->pdata[0], content, screen_scale));
    }
  return g_steal_pointer (&pictures);
}
