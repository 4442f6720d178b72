#include "preview-image.h"

#include <math.h>

/* The content is read in blocks of this size. */
#define BLOCK_WIDTH 4096
#define BLOCK_HEIGHT 64

struct Renderer
{
  Source *content;
  int screen_scale;
  /* With a selection: the content's thumbnail, and a mask of its size that is opaque where it stays. */
  cairo_surface_t *original, *unselected;
  MotleyPair *pair;
  GPtrArray *pair_styles;
};

/* Brings a part down to about the screen's size as its pixels arrive. */
typedef struct
{
  const Part *part;
  gboolean grey;
  int width, height;
  guint16 *values; /* the sums of cairo's four premultiplied bytes, for each pixel of the picture */
} Sums;

/* The host gives what stays with the content's own alpha in it, which is divided out here. */
static cairo_surface_t *
new_unselected_mask (const Source *content, cairo_surface_t *original)
{
  cairo_surface_t *mask = surface_from_pixbuf (content->unselected);
  guint32 *kept = (guint32 *) cairo_image_surface_get_data (mask);
  const guint32 *whole = (guint32 *) cairo_image_surface_get_data (original);
  for (int i = 0; i < cairo_image_surface_get_width (mask) * cairo_image_surface_get_height (mask); i++)
    kept[i] = MIN (255, 255 * (kept[i] >> 24) / MAX (1, whole[i] >> 24)) << 24;
  cairo_surface_mark_dirty (mask);
  return mask;
}

Renderer *
renderer_new (Source *content, int screen_scale)
{
  Renderer *renderer = g_new (Renderer, 1);
  *renderer = (Renderer){ source_ref (content), .screen_scale = screen_scale };
  if (content->unselected != NULL)
    {
      renderer->original = surface_from_pixbuf (content->thumbnail);
      renderer->unselected = new_unselected_mask (content, renderer->original);
    }
  return renderer;
}

void
renderer_free (Renderer *renderer)
{
  g_clear_pointer (&renderer->pair, motley_pair_free);
  set_array (&renderer->pair_styles, NULL);
  cairo_surface_destroy (renderer->original);
  cairo_surface_destroy (renderer->unselected);
  source_unref (renderer->content);
  g_free (renderer);
}

/* Outside the selection, `before` replaces `after`. The bounds are where the whole content lies on `after`.
 */
static void
restore_unselected (const Renderer *renderer, cairo_surface_t *after, cairo_surface_t *before, Bounds bounds)
{
  if (renderer->unselected == NULL)
    return;
  g_autoptr (cairo_pattern_t) mask = pattern_stretched (renderer->unselected, bounds);
  g_autoptr (cairo_pattern_t) source = pattern_stretched (before, surface_bounds (after));
  g_autoptr (cairo_t) cr = cairo_create (after);
  cairo_set_operator (cr, CAIRO_OPERATOR_SOURCE);
  cairo_set_source (cr, source);
  cairo_mask (cr, mask);
}

cairo_surface_t *
renderer_draft (const Renderer *renderer, const float *pixels, int width, int height)
{
  cairo_surface_t *picture = surface_from_pixels (pixels, width, height, renderer->content->grey);
  restore_unselected (renderer, picture, renderer->original, surface_bounds (picture));
  return picture;
}

static gboolean
add_rectangle (const MotleyRect *rect, const float *pixels, gpointer data, G_GNUC_UNUSED GError **error)
{
  const Sums *sums = data;
  gsize count = (gsize) rect->width * rect->height;
  g_autofree guint8 *bytes = g_malloc (4 * count);
  pixels_to_cairo (pixels, count, sums->grey, bytes);
  const guint8 *byte = bytes;
  int left = rect->x - sums->part->region.x, top = rect->y - sums->part->region.y,
      shrink = sums->part->shrink;
  for (int y = top; y < top + rect->height; y++)
    for (int x = left; x < left + rect->width; x++)
      {
        guint16 *sum = sums->values + 4 * ((gsize) (y / shrink) * sums->width + x / shrink);
        for (int c = 0; c < 4; c++)
          sum[c] += *byte++;
      }
  return TRUE;
}

/* Leaves the sums at zero. */
static cairo_surface_t *
take_means (const Sums *sums)
{
  cairo_surface_t *picture = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, sums->width, sums->height);
  guint8 *bytes = cairo_image_surface_get_data (picture);
  guint16 *sum = sums->values;
  const MotleyRect *region = &sums->part->region;
  int shrink = sums->part->shrink;
  for (int y = 0; y < region->height; y += shrink)
    for (int x = 0; x < region->width; x += shrink)
      for (int c = 0, count = MIN (shrink, region->width - x) * MIN (shrink, region->height - y); c < 4; c++)
        {
          *bytes++ = (*sum + count / 2) / count;
          *sum++ = 0;
        }
  cairo_surface_mark_dirty (picture);
  return picture;
}

static gboolean
add_content (Sums *sums, const Source *content, GCancellable *cancellable, GError **error)
{
  const MotleyRect *region = &sums->part->region;
  g_autofree float *pixels = g_new (float, (gsize) MIN (BLOCK_WIDTH, region->width) * BLOCK_HEIGHT * 4);
  for (int y = 0; y < region->height; y += BLOCK_HEIGHT)
    for (int x = 0; x < region->width; x += BLOCK_WIDTH)
      {
        MotleyRect block = { region->x + x, region->y + y, MIN (BLOCK_WIDTH, region->width - x),
                             MIN (BLOCK_HEIGHT, region->height - y) };
        if (g_cancellable_set_error_if_cancelled (cancellable, error)
            || !motley_picture_read (content->picture, &block, pixels, error))
          return FALSE;
        add_rectangle (&block, pixels, sums, NULL);
      }
  return TRUE;
}

static gboolean
render_detail (const Renderer *renderer, GPtrArray *pictures, const MotleyParams *params, const Part *part,
               const MotleyMonitor *monitor, GError **error)
{
  const Source *content = renderer->content;
  int width = (part->region.width - 1) / part->shrink + 1,
      height = (part->region.height - 1) / part->shrink + 1;
  g_autofree guint16 *values = g_new0 (guint16, (gsize) width * height * 4);
  Sums sums = { part, content->grey, width, height, values };
  if (!motley_pair_render (renderer->pair, params, &part->region, add_rectangle, &sums, monitor, error))
    return FALSE;
  g_ptr_array_add (pictures, take_means (&sums));

  if (!add_content (&sums, content, monitor->cancellable, error))
    return FALSE;
  g_ptr_array_add (pictures, take_means (&sums));
  double scale = 1.0 / part->shrink;
  restore_unselected (renderer, pictures->pdata[0], pictures->pdata[1],
                      (Bounds){ -part->region.x * scale, -part->region.y * scale, content->width * scale,
                                content->height * scale });
  return TRUE;
}

/* A small content would look finer in the engine's preview than it will be, and its final pixels cost no
 * more. */
static gboolean
render_preview (const Renderer *renderer, GPtrArray *pictures, const MotleyParams *params,
                const MotleyMonitor *monitor, GError **error)
{
  int width = renderer->content->width, height = renderer->content->height, scale = renderer->screen_scale;
  Bounds shape =
      bounds_fit (width, height, (Bounds){ 0, 0, scale * THUMBNAIL_WIDTH, scale * THUMBNAIL_HEIGHT });
  if ((double) width * height < PREVIEW_PIXELS)
    {
      Part whole = { { 0, 0, width, height }, least_shrink (width, height) };
      if (!render_detail (renderer, pictures, params, &whole, monitor, error))
        return FALSE;
      g_ptr_array_set_size (pictures, 1);
    }
  else
    {
      g_autofree float *pixels =
          motley_pair_preview (renderer->pair, params, &width, &height, monitor, error);
      if (pixels == NULL)
        return FALSE;
      g_ptr_array_add (pictures, renderer_draft (renderer, pixels, width, height));
    }

  cairo_surface_t *thumbnail =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, (int) shape.width, (int) shape.height);
  g_autoptr (cairo_t) cr = cairo_create (thumbnail);
  paint_stretched (cr, pictures->pdata[0], surface_bounds (thumbnail));
  g_ptr_array_add (pictures, thumbnail);
  return TRUE;
}

static gboolean
render_usage (const Renderer *renderer, GPtrArray *masks, const MotleyParams *params,
              const MotleyMonitor *monitor, GError **error)
{
  for (guint picture = 0; picture < renderer->pair_styles->len; picture++)
    {
      int width, height;
      g_autofree float *usage =
          motley_pair_usage (renderer->pair, params, picture, &width, &height, monitor, error);
      if (usage == NULL)
        return FALSE;
      g_autofree float *pixels = g_new0 (float, (gsize) width *height * 4);
      for (int i = 0; i < width * height; i++)
        pixels[4 * i + 3] = 1 - sqrtf (usage[i]);
      g_ptr_array_add (masks, surface_from_pixels (pixels, width, height, FALSE));
    }
  return TRUE;
}

static gboolean
render_heat_map (const Renderer *renderer, GPtrArray *pictures, const MotleyParams *params,
                 const MotleyMonitor *monitor, GError **error)
{
  int width, height;
  g_autofree float *pixels = motley_pair_heat_map (renderer->pair, params, &width, &height, monitor, error);
  if (pixels != NULL)
    g_ptr_array_add (pictures, surface_from_pixels (pixels, width, height, FALSE));
  return pixels != NULL;
}

GPtrArray *
renderer_render (Renderer *renderer, const RenderRequest *request, const MotleyMonitor *monitor,
                 GError **error)
{
  const Variation *variation = request->variation;
  if (renderer->pair == NULL || !styles_equal (variation->styles, renderer->pair_styles))
    {
      g_clear_pointer (&renderer->pair, motley_pair_free);
      renderer->pair = source_new_pair (renderer->content, variation->styles);
      set_array (&renderer->pair_styles, variation->styles);
    }
  motley_pair_set_lock (renderer->pair, variation->lock);

  g_autoptr (GPtrArray) pictures = g_ptr_array_new_with_free_func ((GDestroyNotify) cairo_surface_destroy);
  const MotleyParams *params = &variation->params;
  RenderKind kind = request->kind;
  gboolean rendered = kind == RENDER_PREVIEW ? render_preview (renderer, pictures, params, monitor, error)
                      : kind == RENDER_DETAIL
                          ? render_detail (renderer, pictures, params, &request->part, monitor, error)
                      : kind == RENDER_USAGE ? render_usage (renderer, pictures, params, monitor, error)
                                             : render_heat_map (renderer, pictures, params, monitor, error);
  return rendered ? g_steal_pointer (&pictures) : NULL;
}
