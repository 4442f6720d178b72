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
motley_render_draft (const float *pixels, int width, int height, const Source *content)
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
new_thumbnail (cairo_surface_t *preview, const Source *content, int scale)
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
render_usage (GPtrArray *veils, const Variation *variation, MotleyPair *pair, const MotleyMonitor *monitor,
              GError **error)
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

/* A small content would look finer in the engine's preview than it will be, and its final pixels cost no
 * more. */
static gboolean
render_preview (GPtrArray *pictures, const MotleyParams *params, MotleyPair *pair, const Source *content,
                const MotleyMonitor *monitor, GError **error)
{
  if ((double) content->width * content->height < MOTLEY_PREVIEW_PIXELS)
    {
      MotleyPart whole = { { 0, 0, content->width, content->height }, 1 };
      gboolean rendered = motley_render_detail (pictures, &whole, pair, params, content, monitor, error);
      g_ptr_array_set_size (pictures, rendered ? 1 : 0);
      return rendered;
    }

  int width, height;
  g_autofree float *pixels = motley_pair_preview (pair, params, &width, &height, monitor, error);
  if (pixels != NULL)
    g_ptr_array_add (pictures, motley_render_draft (pixels, width, height, content));
  return pixels != NULL;
}

static gboolean
render_heat_map (GPtrArray *pictures, const MotleyParams *params, MotleyPair *pair,
                 const MotleyMonitor *monitor, GError **error)
{
  int width, height;
  g_autofree float *pixels = motley_pair_heat_map (pair, params, &width, &height, monitor, error);
  if (pixels != NULL)
    g_ptr_array_add (pictures, motley_surface_from_pixels (pixels, width, height, FALSE));
  return pixels != NULL;
}

GPtrArray *
motley_render_wish (const MotleyWish *wish, MotleyPair *pair, const Source *content, int screen_scale,
                    const MotleyMonitor *monitor, GError **error)
{
  g_autoptr (GPtrArray) pictures = g_ptr_array_new_with_free_func ((GDestroyNotify) cairo_surface_destroy);
  const MotleyParams *params = &wish->variation->params;
  motley_pair_set_lock (pair, wish->variation->lock);

  gboolean rendered = FALSE;
  switch (wish->kind)
    {
    case MOTLEY_WISH_PREVIEW:
      rendered = render_preview (pictures, params, pair, content, monitor, error);
      if (rendered)
        g_ptr_array_add (pictures, new_thumbnail (pictures->pdata[0], content, screen_scale));
      break;
    case MOTLEY_WISH_DETAIL:
      rendered = motley_render_detail (pictures, &wish->part, pair, params, content, monitor, error);
      break;
    case MOTLEY_WISH_USAGE:
      rendered = render_usage (pictures, wish->variation, pair, monitor, error);
      break;
    case MOTLEY_WISH_HEAT_MAP:
      rendered = render_heat_map (pictures, params, pair, monitor, error);
      break;
    }
  return rendered ? g_steal_pointer (&pictures) : NULL;
}
