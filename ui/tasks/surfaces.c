#include "surfaces.h"

#include <babl/babl.h>
#include <string.h>

#include "image/bytes.h"

/* A surface may have 32,767 pixels a side. Scaling one needs room in its 16.16 fixed-point numbers too. */
#define LONGEST_SIDE 16384

int
least_shrink (int width, int height)
{
  return (MAX (width, height) - 1) / LONGEST_SIDE + 1;
}

/* babl takes half a second to set this conversion up. `samples` may be `bytes`. */
static void
premultiply (const guint8 *samples, int bands, gsize count, guint8 *bytes)
{
  for (gsize i = 0; i < count; i++, samples += bands)
    {
      guint32 alpha = bands == 4 ? samples[3] : 255, pixel = alpha;
      for (int c = 0; c < 3; c++)
        pixel = pixel << 8 | (alpha == 255 ? samples[c] : (samples[c] * alpha + 127) / 255);
      memcpy (bytes + 4 * i, &pixel, sizeof pixel);
    }
}

void
pixels_to_cairo (const float *pixels, gsize count, gboolean grey, guint8 *bytes)
{
  if (grey)
    {
      g_autofree float *greys = g_new (float, count * 2);
      babl_process (babl_fish ("R'G'B'A float", "Y'A float"), pixels, greys, (long) count);
      babl_process (babl_fish ("Y'A float", "R'G'B'A u8"), greys, bytes, (long) count);
    }
  else
    pixels_to_bytes (pixels, count, 4, bytes);
  premultiply (bytes, 4, count, bytes);
}

cairo_surface_t *
surface_from_pixels (const float *pixels, int width, int height, gboolean grey)
{
  gsize step = least_shrink (width, height), columns = (width - 1) / step + 1, rows = (height - 1) / step + 1;
  g_autofree float *samples = step > 1 ? g_new (float, 4 * columns * rows) : NULL;
  for (gsize i = 0; samples != NULL && i < columns * rows; i++)
    memcpy (samples + 4 * i, pixels + 4 * step * (i / columns * width + i % columns), 4 * sizeof (float));

  /* Four bytes a pixel leave no padding between the rows. */
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, (int) columns, (int) rows);
  pixels_to_cairo (samples != NULL ? samples : pixels, columns * rows, grey,
                   cairo_image_surface_get_data (surface));
  cairo_surface_mark_dirty (surface);
  return surface;
}

cairo_surface_t *
surface_from_pixbuf (const GdkPixbuf *pixbuf)
{
  int width = gdk_pixbuf_get_width (pixbuf), height = gdk_pixbuf_get_height (pixbuf);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  for (gsize y = 0; y < (gsize) height; y++)
    premultiply (gdk_pixbuf_read_pixels (pixbuf) + y * gdk_pixbuf_get_rowstride (pixbuf),
                 gdk_pixbuf_get_n_channels (pixbuf), width,
                 cairo_image_surface_get_data (surface) + 4 * y * width);
  cairo_surface_mark_dirty (surface);
  return surface;
}

Bounds
surface_bounds (cairo_surface_t *surface)
{
  return (Bounds){ 0, 0, cairo_image_surface_get_width (surface), cairo_image_surface_get_height (surface) };
}

typedef struct
{
  const char *path; /* interned */
  int size;
} ThumbnailRequest;

static void
read_file (GTask *task, G_GNUC_UNUSED gpointer source, gpointer data, GCancellable *cancellable)
{
  const ThumbnailRequest *request = data;
  g_autoptr (GdkPixbuf) stored = NULL;
  if (!g_cancellable_is_cancelled (cancellable) && request->path != NULL
      && g_file_test (request->path, G_FILE_TEST_IS_REGULAR))
    stored = gdk_pixbuf_new_from_file_at_size (request->path, request->size, request->size, NULL);
  g_task_return_pointer (task, stored != NULL ? gdk_pixbuf_apply_embedded_orientation (stored) : NULL,
                         g_object_unref);
}

void
read_thumbnail (const char *path, int size, GCancellable *cancellable, GAsyncReadyCallback done,
                gpointer data)
{
  ThumbnailRequest request = { g_intern_string (path), size };
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, done, data);
  g_task_set_task_data (task, g_memdup2 (&request, sizeof request), g_free);
  g_task_run_in_thread (task, read_file);
}

cairo_pattern_t *
pattern_stretched (cairo_surface_t *image, Bounds bounds)
{
  cairo_matrix_t matrix;
  cairo_matrix_init_scale (&matrix, cairo_image_surface_get_width (image) / bounds.width,
                           cairo_image_surface_get_height (image) / bounds.height);
  cairo_matrix_translate (&matrix, -bounds.x, -bounds.y);
  cairo_pattern_t *pattern = cairo_pattern_create_for_surface (image);
  cairo_pattern_set_matrix (pattern, &matrix);
  cairo_pattern_set_extend (pattern, CAIRO_EXTEND_PAD); /* or the edges would fade */
  return pattern;
}

/* It fills only what shows, since cairo's fixed-point coordinates cannot hold a large picture at a high zoom.
 */
void
fill_bounds (cairo_t *cr, cairo_pattern_t *pattern, Bounds bounds)
{
  double left, top, right, bottom;
  cairo_clip_extents (cr, &left, &top, &right, &bottom);
  left = MAX (left, bounds.x);
  top = MAX (top, bounds.y);
  cairo_rectangle (cr, left, top, MAX (0, MIN (right, bounds.x + bounds.width) - left),
                   MAX (0, MIN (bottom, bounds.y + bounds.height) - top));
  cairo_set_source (cr, pattern);
  cairo_fill (cr);
}

void
paint_stretched (cairo_t *cr, cairo_surface_t *image, Bounds bounds)
{
  g_autoptr (cairo_pattern_t) pattern = pattern_stretched (image, bounds);
  fill_bounds (cr, pattern, bounds);
}

gboolean
set_surface (cairo_surface_t **place, cairo_surface_t *surface)
{
  cairo_surface_t *old = *place;
  *place = cairo_surface_reference (surface);
  gboolean changed = old != surface;
  cairo_surface_destroy (old);
  return changed;
}

gboolean
set_array (GPtrArray **place, GPtrArray *array)
{
  g_autoptr (GPtrArray) old = *place;
  *place = array != NULL ? g_ptr_array_ref (array) : NULL;
  return old != array;
}
