#include "detail.h"

#include "drawing.h"

#define STRIP_HEIGHT 64

/* Of cairo's four premultiplied bytes, for each pixel of the picture. */
typedef struct
{
  const MotleyPart *part;
  gboolean grey;
  int width, height;
  guint16 *values;
} Sums;

gboolean
motley_part_covers (const MotleyPart *part, const MotleyPart *other)
{
  const MotleyRect *outer = &part->region, *inner = &other->region;
  return part->shrink <= other->shrink && inner->x >= outer->x
         && inner->x + inner->width <= outer->x + outer->width && inner->y >= outer->y
         && inner->y + inner->height <= outer->y + outer->height;
}

static gboolean
add_rectangle (const MotleyRect *rect, const float *pixels, gpointer data, G_GNUC_UNUSED GError **error)
{
  const Sums *sums = data;
  g_autoptr (cairo_surface_t) tile =
      motley_surface_from_pixels (pixels, rect->width, rect->height, sums->grey);
  const guint8 *bytes = cairo_image_surface_get_data (tile);
  int left = rect->x - sums->part->region.x, top = rect->y - sums->part->region.y,
      shrink = sums->part->shrink;
  for (int y = top; y < top + rect->height; y++)
    for (int x = left; x < left + rect->width; x++)
      {
        guint16 *sum = sums->values + 4 * ((gsize) (y / shrink) * sums->width + x / shrink);
        for (int c = 0; c < 4; c++)
          sum[c] += *bytes++;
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
  g_autofree float *pixels = g_new (float, (gsize) region->width *STRIP_HEIGHT * 4);
  for (int y = 0; y < region->height; y += STRIP_HEIGHT)
    {
      MotleyRect strip = { region->x, region->y + y, region->width, MIN (STRIP_HEIGHT, region->height - y) };
      if (g_cancellable_set_error_if_cancelled (cancellable, error)
          || !motley_picture_read (content->picture, &strip, pixels, error))
        return FALSE;
      add_rectangle (&strip, pixels, sums, NULL);
    }
  return TRUE;
}

static void
restore_unselected (cairo_surface_t *after, cairo_surface_t *before, const MotleyPart *part,
                    const Source *content)
{
  g_autoptr (cairo_surface_t) kept = gdk_cairo_surface_create_from_pixbuf (content->unselected, 1, NULL);
  double scale = 1.0 / part->shrink;
  g_autoptr (cairo_pattern_t) mask =
      motley_pattern_stretched (kept, (cairo_rectangle_t){ -part->region.x * scale, -part->region.y * scale,
                                                           content->width * scale, content->height * scale });
  g_autoptr (cairo_t) cr = cairo_create (after);
  cairo_set_source_surface (cr, before, 0, 0);
  cairo_mask (cr, mask);
}

gboolean
motley_render_detail (GPtrArray *pictures, const MotleyPart *part, MotleyPair *pair,
                      const MotleyParams *params, const Source *content, const MotleyMonitor *monitor,
                      GError **error)
{
  int width = (part->region.width - 1) / part->shrink + 1,
      height = (part->region.height - 1) / part->shrink + 1;
  g_autofree guint16 *values = g_new0 (guint16, (gsize) width * height * 4);
  Sums sums = { part, content->grey, width, height, values };
  if (!motley_pair_render (pair, params, &part->region, add_rectangle, &sums, monitor, error))
    return FALSE;
  g_ptr_array_add (pictures, take_means (&sums));

  if (!add_content (&sums, content, monitor->cancellable, error))
    return FALSE;
  g_ptr_array_add (pictures, take_means (&sums));
  if (content->unselected != NULL)
    restore_unselected (pictures->pdata[0], pictures->pdata[1], part, content);
  return TRUE;
}
