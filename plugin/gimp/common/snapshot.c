#include "snapshot.h"

#include "colors.h"
#include "pixbufs.h"

/* All buffers have the drawable's size and coordinates. */
typedef struct
{
  GeglBuffer *pixels;
  ImageColors *colors;
  GeglBuffer *mask;      /* may be NULL */
  GeglBuffer *selection; /* NULL unless it counts as alpha */
} Snapshot;

static void
snapshot_clear (gpointer data)
{
  Snapshot *snapshot = data;
  g_clear_object (&snapshot->pixels);
  g_clear_object (&snapshot->mask);
  g_clear_object (&snapshot->selection);
  g_clear_pointer (&snapshot->colors, image_colors_free);
}

static void
snapshot_unref (gpointer snapshot)
{
  g_atomic_rc_box_release_full (snapshot, snapshot_clear);
}

/* Copies a rectangle as the drawable's live filters show it. What lies outside the drawable is zero. */
static GeglBuffer *
copy_rectangle (HostItem drawable, const GeglRectangle *rect)
{
  HostItem seen = host_apply_filters (drawable);
  GeglBuffer *original = gimp_drawable_get_buffer (seen);
  const Babl *format = gegl_buffer_get_format (original);
  if (babl_format_is_palette (format))
    format = babl_format_with_space ("R'G'B'A u8", format);

  GeglBuffer *copy = gegl_buffer_new (GEGL_RECTANGLE (0, 0, rect->width, rect->height), format);
  gegl_buffer_copy (original, rect, GEGL_ABYSS_NONE, copy, gegl_buffer_get_extent (copy));
  g_object_unref (original);
  if (seen != drawable)
    {
      HostImage scratch = gimp_item_get_image (seen);
      gimp_item_delete (seen);
      gimp_image_delete (scratch);
    }

  /* The copy is labelled sRGB, or babl might take its numbers through the curve and back just to make floats
   * of them. colors.h converts them, by the image's profile. */
  if (!(babl_get_model_flags (format) & BABL_MODEL_FLAG_PERCEPTUAL))
    gegl_buffer_set_format (copy, babl_format (babl_format_get_encoding (format)));
  return copy;
}

static GeglBuffer *
copy_mask (HostItem drawable, const GeglRectangle *extent)
{
  HostItem mask = gimp_item_is_layer (drawable) ? gimp_layer_get_mask (drawable) : HOST_NONE;
  return mask != HOST_NONE && gimp_layer_get_apply_mask (drawable) ? copy_rectangle (mask, extent) : NULL;
}

static GeglBuffer *
copy_selection (HostItem drawable, GeglRectangle extent)
{
  HostImage image = gimp_item_get_image (drawable);
  if (gimp_selection_is_empty (image))
    return NULL;

  gimp_drawable_get_offsets (drawable, &extent.x, &extent.y);
  return copy_rectangle (gimp_image_get_selection (image), &extent);
}

static void
multiply_alpha (float *pixels, GeglBuffer *mask, gboolean inverted, const GeglRectangle *rect, double scale)
{
  if (mask == NULL)
    return;

  gsize count = (gsize) rect->width * rect->height;
  g_autofree float *cover = g_new (float, count);
  gegl_buffer_get (mask, rect, scale, babl_format ("Y float"), cover, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_CLAMP);
  for (gsize i = 0; i < count; i++)
    pixels[4 * i + 3] *= inverted ? 1 - cover[i] : cover[i];
}

static void
read_scaled (const Snapshot *snapshot, const GeglRectangle *rect, double scale, float *pixels)
{
  image_colors_read (snapshot->colors, snapshot->pixels, rect, scale, pixels);
  multiply_alpha (pixels, snapshot->mask, FALSE, rect, scale);
  multiply_alpha (pixels, snapshot->selection, FALSE, rect, scale);
}

static gboolean
read_rectangle (const MotleyRect *rect, float *pixels, gpointer data, G_GNUC_UNUSED GError **error)
{
  read_scaled (data, GEGL_RECTANGLE (rect->x, rect->y, rect->width, rect->height), 1, pixels);
  return TRUE;
}

static gboolean
read_stored (const MotleyRect *rect, float *pixels, gpointer data, G_GNUC_UNUSED GError **error)
{
  const Snapshot *snapshot = data;
  GeglRectangle area = { rect->x, rect->y, rect->width, rect->height };
  image_colors_read_stored (snapshot->colors, snapshot->pixels, &area, 1, pixels);
  multiply_alpha (pixels, snapshot->mask, FALSE, &area, 1);
  multiply_alpha (pixels, snapshot->selection, FALSE, &area, 1);
  return TRUE;
}

static void
make_thumbnails (Source *source, const Snapshot *snapshot, GeglBuffer *painted, int size)
{
  double scale = MIN (1, (double) size / MAX (source->width, source->height));
  GeglRectangle rect = { .width = MAX (1, RINT (source->width * scale)),
                         .height = MAX (1, RINT (source->height * scale)) };

  g_autofree float *pixels = g_new (float, (gsize) rect.width *rect.height * 4);
  read_scaled (snapshot, &rect, scale, pixels);
  source->thumbnail = pixbuf_from_pixels (pixels, rect.width, rect.height);
  if (painted == NULL)
    return;

  multiply_alpha (pixels, painted, TRUE, &rect, scale);
  source->unselected = pixbuf_from_pixels (pixels, rect.width, rect.height);
}

gboolean
snapshot_take (Source *source, HostItem drawable, SelectionRole role, int thumbnail_size, GError **error)
{
  source->width = gimp_drawable_get_width (drawable);
  source->height = gimp_drawable_get_height (drawable);
  source->grey = gimp_drawable_is_gray (drawable);

  /* The picture comes first, so that one past the size limit is refused before it is copied. */
  Snapshot *snapshot = g_atomic_rc_box_new0 (Snapshot);
  source->picture = motley_picture_new (source->name, source->width, source->height, read_rectangle, snapshot,
                                        snapshot_unref, error);
  if (source->picture == NULL)
    return FALSE;
  source->stored = motley_picture_new (source->name, source->width, source->height, read_stored,
                                       g_atomic_rc_box_acquire (snapshot), snapshot_unref, NULL);

  GeglRectangle extent = { 0, 0, source->width, source->height };
  snapshot->pixels = copy_rectangle (drawable, &extent);
  snapshot->mask = copy_mask (drawable, &extent);
  snapshot->colors =
      image_colors_new (gimp_item_get_image (drawable), gegl_buffer_get_format (snapshot->pixels));
  if (role == SELECTION_IS_USED)
    snapshot->selection = copy_selection (drawable, extent);

  if (thumbnail_size > 0)
    {
      GeglBuffer *painted = role == SELECTION_IS_PAINTED ? copy_selection (drawable, extent) : NULL;
      make_thumbnails (source, snapshot, painted, thumbnail_size);
      g_clear_object (&painted);
    }
  return TRUE;
}

typedef struct
{
  GeglBuffer *buffer;
  const Babl *format;
} LockMask;

static void
lock_mask_free (gpointer data)
{
  g_object_unref (((LockMask *) data)->buffer);
  g_free (data);
}

static gboolean
read_lock_mask (const MotleyRect *rect, float *pixels, gpointer data, G_GNUC_UNUSED GError **error)
{
  const LockMask *mask = data;
  gegl_buffer_get (mask->buffer, GEGL_RECTANGLE (rect->x, rect->y, rect->width, rect->height), 1,
                   mask->format, pixels, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
  return TRUE;
}

MotleyPicture *
lock_mask_from_item (HostItem item, HostItem content, GError **error)
{
  int item_x, item_y, x, y;
  gimp_drawable_get_offsets (item, &item_x, &item_y);
  gimp_drawable_get_offsets (content, &x, &y);

  /* A channel's stored numbers are shares of the lock, so they are read through no curve. */
  gboolean is_linear = !gimp_item_is_layer (item)
                       && (babl_get_model_flags (gimp_drawable_get_format (item)) & BABL_MODEL_FLAG_LINEAR);
  GeglRectangle rect = { x - item_x, y - item_y, gimp_drawable_get_width (content),
                         gimp_drawable_get_height (content) };
  LockMask *mask = g_new (LockMask, 1);
  *mask =
      (LockMask){ copy_rectangle (item, &rect), babl_format (is_linear ? "RGBA float" : "R'G'B'A float") };
  return motley_picture_new ("lock-mask", rect.width, rect.height, read_lock_mask, mask, lock_mask_free,
                             error);
}
