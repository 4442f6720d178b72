#include "surfaces.h"

#include <babl/babl.h>
#include <string.h>

/* A surface may have 32,767 pixels a side. Scaling one needs room in its 16.16 fixed-point numbers too. */
#define LONGEST_SIDE 16384

int
least_shrink (int width, int height)
{
  return (MAX (width, height) - 1) / LONGEST_SIDE + 1;
}

/* It goes by way of straight bytes, because babl's direct way premultiplies a wide colour without clipping
 * it. */
void
pixels_to_cairo (const float *pixels, gsize count, gboolean grey, guint8 *bytes)
{
  g_autofree float *greys = grey ? g_new (float, count * 2) : NULL;
  g_autofree guint8 *straight = g_malloc (count * 4);
  if (grey)
    babl_process (babl_fish ("R'G'B'A float", "Y'A float"), pixels, greys, (long) count);
  babl_process (babl_fish (grey ? "Y'A float" : "R'G'B'A float", "R'G'B'A u8"), grey ? greys : pixels,
                straight, (long) count);
  babl_process (babl_fish ("R'G'B'A u8", "cairo-ARGB32"), straight, bytes, (long) count);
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
  babl_process_rows (
      babl_fish (gdk_pixbuf_get_has_alpha (pixbuf) ? "R'G'B'A u8" : "R'G'B' u8", "cairo-ARGB32"),
      gdk_pixbuf_read_pixels (pixbuf), gdk_pixbuf_get_rowstride (pixbuf),
      cairo_image_surface_get_data (surface), 4 * width, width, height);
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
