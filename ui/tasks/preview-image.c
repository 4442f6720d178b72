#include "preview-image.h"

#include <math.h>

#include "image/enlarged.h"
#include "image/stencil.h"

/* The content is read in blocks of this size. */
#define BLOCK_WIDTH 4096
#define BLOCK_HEIGHT 64

struct Renderer
{
  Subject subject;
  int screen_scale;
  cairo_surface_t *original; /* the content's thumbnail, or NULL */
  MotleyPair *pair;
};

/* Brings a part down to about the screen's size as its pixels arrive. */
typedef struct
{
  const Part *part;
  gboolean grey;
  int width, height;
  guint16 *values; /* the sums of cairo's four premultiplied bytes, for each pixel of the picture */
} Sums;

Renderer *
renderer_new (const Subject *subject, int screen_scale)
{
  const Source *content = subject->content;
  Renderer *renderer = g_new (Renderer, 1);
  *renderer = (Renderer){ subject_copy (subject), screen_scale,
                          content->thumbnail != NULL ? surface_from_pixbuf (content->thumbnail) : NULL,
                          motley_pair_new (content->picture, NULL, 0) };
  subject_apply (subject, renderer->pair);
  return renderer;
}

void
renderer_read_content (Renderer *renderer, const MotleyParams *params, GCancellable *cancellable)
{
  motley_pair_read_content (renderer->pair, params, cancellable);
}

void
renderer_free (Renderer *renderer)
{
  motley_pair_free (renderer->pair);
  cairo_surface_destroy (renderer->original);
  subject_clear (&renderer->subject);
  g_free (renderer);
}

/* Outside the selection, `before` replaces `after`. `whole` has the place of `after` in the picture, and the
 * picture's size. */
static void
restore_unselected (const MotleyStencil *selection, cairo_surface_t *after, cairo_surface_t *before,
                    MotleyRect whole)
{
  if (selection == NULL)
    return;
  MotleyRect row = { whole.x, whole.y, cairo_image_surface_get_width (after), 1 };
  int height = cairo_image_surface_get_height (after);
  g_autoptr (cairo_surface_t) unselected = cairo_image_surface_create (CAIRO_FORMAT_A8, row.width, height);
  g_autofree float *shares = g_new (float, row.width);
  guint8 *bytes = cairo_image_surface_get_data (unselected);
  for (; row.y < whole.y + height; row.y++, bytes += cairo_image_surface_get_stride (unselected))
    {
      stencil_read (selection, row, whole.width, whole.height, shares);
      for (int x = 0; x < row.width; x++)
        bytes[x] = (guint8) (255.5f - 255 * shares[x]);
    }
  cairo_surface_mark_dirty (unselected);
  g_autoptr (cairo_pattern_t) source = pattern_stretched (before, surface_bounds (after));
  g_autoptr (cairo_t) cr = cairo_create (after);
  cairo_set_operator (cr, CAIRO_OPERATOR_SOURCE);
  cairo_set_source (cr, source);
  cairo_mask_surface (cr, unselected, 0, 0);
}

cairo_surface_t *
renderer_draft (const Renderer *renderer, const Variation *variation, const float *pixels, int width,
                int height)
{
  cairo_surface_t *picture = surface_from_pixels (pixels, width, height, renderer->subject.content->grey);
  restore_unselected (subject_selection (&renderer->subject, variation), picture, renderer->original,
                      (MotleyRect){ 0, 0, cairo_image_surface_get_width (picture),
                                    cairo_image_surface_get_height (picture) });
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
add_picture (Sums *sums, MotleyPicture *picture, GCancellable *cancellable, GError **error)
{
  const MotleyRect *region = &sums->part->region;
  g_autofree float *pixels = g_new (float, (gsize) MIN (BLOCK_WIDTH, region->width) * BLOCK_HEIGHT * 4);
  for (int y = 0; y < region->height; y += BLOCK_HEIGHT)
    for (int x = 0; x < region->width; x += BLOCK_WIDTH)
      {
        MotleyRect block = { region->x + x, region->y + y, MIN (BLOCK_WIDTH, region->width - x),
                             MIN (BLOCK_HEIGHT, region->height - y) };
        if (g_cancellable_set_error_if_cancelled (cancellable, error)
            || !motley_picture_read (picture, &block, pixels, error))
          return FALSE;
        add_rectangle (&block, pixels, sums, NULL);
      }
  return TRUE;
}

cairo_surface_t *
surface_from_picture (MotleyPicture *picture, int width, int height, gboolean grey, GCancellable *cancellable,
                      GError **error)
{
  int shrink =
      MAX (MIN (picture->width / width, MOST_SHRINK), least_shrink (picture->width, picture->height));
  Part whole = { { 0, 0, picture->width, picture->height }, MIN (shrink, MOST_SHRINK) };
  Sums sums = { &whole, grey, (picture->width - 1) / whole.shrink + 1,
                .height = (picture->height - 1) / whole.shrink + 1 };
  g_autofree guint16 *values = g_new0 (guint16, (gsize) sums.width * sums.height * 4);
  sums.values = values;
  if (!add_picture (&sums, picture, cancellable, error))
    return NULL;
  g_autoptr (cairo_surface_t) means = take_means (&sums);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  g_autoptr (cairo_t) cr = cairo_create (surface);
  paint_stretched (cr, means, surface_bounds (surface));
  return surface;
}

static gboolean
render_detail (const Renderer *renderer, GPtrArray *pictures, const Variation *variation, const Part *part,
               const MotleyMonitor *monitor, GError **error)
{
  const Source *content = renderer->subject.content;
  int width = (part->region.width - 1) / part->shrink + 1,
      height = (part->region.height - 1) / part->shrink + 1;
  g_autofree guint16 *values = g_new0 (guint16, (gsize) width * height * 4);
  Sums sums = { part, content->grey, width, height, values };
  if (!motley_pair_render (renderer->pair, &variation->params, &part->region, add_rectangle, &sums, monitor,
                           error))
    return FALSE;
  g_ptr_array_add (pictures, take_means (&sums));

  MotleyRect extent;
  motley_result_extent (content->picture, &variation->params, &extent, NULL);
  g_autoptr (MotleyPicture) full =
      picture_new_enlarged (content->picture, extent.width, extent.height, variation->params.threads);
  if (!add_picture (&sums, full, monitor->cancellable, error))
    return FALSE;
  g_ptr_array_add (pictures, take_means (&sums));
  int shrink = part->shrink;
  restore_unselected (subject_selection (&renderer->subject, variation), pictures->pdata[0],
                      pictures->pdata[1],
                      (MotleyRect){ part->region.x / shrink, part->region.y / shrink,
                                    (extent.width - 1) / shrink + 1, (extent.height - 1) / shrink + 1 });
  return TRUE;
}

/* A small content would look finer in the engine's preview than it will be, and its final pixels cost no
 * more. */
static gboolean
render_preview (const Renderer *renderer, GPtrArray *pictures, const Variation *variation,
                const MotleyMonitor *monitor, GError **error)
{
  MotleyRect extent;
  if (!motley_result_extent (renderer->subject.content->picture, &variation->params, &extent, error))
    return FALSE;
  int width = extent.width, height = extent.height, scale = renderer->screen_scale;
  Bounds shape = bounds_fit (width, height,
                             (Bounds){ 0, 0, scale * GRID_THUMBNAIL_WIDTH, scale * GRID_THUMBNAIL_HEIGHT });
  if ((double) width * height < PREVIEW_PIXELS)
    {
      Part whole = { { 0, 0, width, height }, least_shrink (width, height) };
      if (!render_detail (renderer, pictures, variation, &whole, monitor, error))
        return FALSE;
      g_ptr_array_set_size (pictures, 1);
    }
  else
    {
      g_autofree float *pixels =
          motley_pair_preview (renderer->pair, &variation->params, &width, &height, monitor, error);
      if (pixels == NULL)
        return FALSE;
      g_ptr_array_add (pictures, renderer_draft (renderer, variation, pixels, width, height));
    }

  cairo_surface_t *thumbnail =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, (int) shape.width, (int) shape.height);
  g_autoptr (cairo_t) cr = cairo_create (thumbnail);
  paint_stretched (cr, pictures->pdata[0], surface_bounds (thumbnail));
  g_ptr_array_add (pictures, thumbnail);
  return TRUE;
}

static gboolean
render_usage (const Renderer *renderer, GPtrArray *masks, const Variation *variation,
              const MotleyMonitor *monitor, GError **error)
{
  for (guint picture = 0; picture < variation->styles->len; picture++)
    {
      int width, height;
      g_autofree float *usage =
          motley_pair_usage (renderer->pair, &variation->params, picture, &width, &height, monitor, error);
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
  const MotleyParams *params = &variation->params;
  RenderKind kind = request->kind;
  variation_apply (variation, renderer->pair, FALSE);
  if (kind == RENDER_THINGS)
    return motley_pair_things (renderer->pair, params, monitor, error);
  if (kind == RENDER_PAIRING)
    return motley_pair_pairing (renderer->pair, params, request->things, monitor, error);

  g_autoptr (GPtrArray) pictures = g_ptr_array_new_with_free_func ((GDestroyNotify) cairo_surface_destroy);
  gboolean rendered = kind == RENDER_PREVIEW ? render_preview (renderer, pictures, variation, monitor, error)
                      : kind == RENDER_DETAIL
                          ? render_detail (renderer, pictures, variation, &request->part, monitor, error)
                      : kind == RENDER_USAGE ? render_usage (renderer, pictures, variation, monitor, error)
                                             : render_heat_map (renderer, pictures, params, monitor, error);
  return rendered ? g_steal_pointer (&pictures) : NULL;
}
