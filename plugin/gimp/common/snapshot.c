#include "snapshot.h"

#include "colors.h"
#include "image/read.h"
#include "pixbufs.h"
#include "stack.h"

/* All buffers have the drawable's size and coordinates. */
typedef struct
{
  GeglBuffer *pixels;
  ImageColors *colors;
  GeglBuffer *mask;      /* may be NULL */
  GeglBuffer *selection; /* NULL unless it counts as alpha */
  MotleyRect place;      /* where the drawable lies in the picture */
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

static GeglBuffer *
copy_pixels (HostItem drawable, const GeglRectangle *rect)
{
  GeglBuffer *original = gimp_drawable_get_buffer (drawable);
  const Babl *format = gegl_buffer_get_format (original);
  if (babl_format_is_palette (format))
    format = babl_format_with_space ("R'G'B'A u8", format);

  GeglBuffer *copy = gegl_buffer_new (GEGL_RECTANGLE (0, 0, rect->width, rect->height), format);
  gegl_buffer_copy (original, rect, GEGL_ABYSS_NONE, copy, gegl_buffer_get_extent (copy));
  g_object_unref (original);

  /* The copy is labelled sRGB, or babl might take its numbers through the curve and back just to make floats
   * of them. colors.h converts them, by the image's profile. */
  if (!(babl_get_model_flags (format) & BABL_MODEL_FLAG_PERCEPTUAL))
    gegl_buffer_set_format (copy, babl_format (babl_format_get_encoding (format)));
  return copy;
}

GeglBuffer *
snapshot_copy (HostItem drawable, const GeglRectangle *rect)
{
  HostItem seen = host_apply_filters (drawable);
  GeglBuffer *copy = copy_pixels (seen, rect);
  if (seen != drawable)
    {
      HostImage scratch = gimp_item_get_image (seen);
      gimp_item_delete (seen);
      gimp_image_delete (scratch);
    }
  return copy;
}

static GeglBuffer *
copy_mask (HostItem drawable, const GeglRectangle *extent)
{
  HostItem mask = gimp_item_is_layer (drawable) ? gimp_layer_get_mask (drawable) : HOST_NONE;
  return mask != HOST_NONE && gimp_layer_get_apply_mask (drawable) ? snapshot_copy (mask, extent) : NULL;
}

static GeglBuffer *
copy_selection (HostItem drawable, GeglRectangle extent)
{
  HostImage image = gimp_item_get_image (drawable);
  if (gimp_selection_is_empty (image))
    return NULL;

  gimp_drawable_get_offsets (drawable, &extent.x, &extent.y);
  return snapshot_copy (gimp_image_get_selection (image), &extent);
}

static void
multiply_alpha (float *pixels, GeglBuffer *mask, const GeglRectangle *rect, double scale)
{
  if (mask == NULL)
    return;

  gsize count = (gsize) rect->width * rect->height;
  g_autofree float *cover = g_new (float, count);
  gegl_buffer_get (mask, rect, scale, babl_format ("Y float"), cover, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_CLAMP);
  /* As in colors.c, rounding makes babl's conversions agree. */
  for (gsize i = 0; i < count; i++)
    pixels[4 * i + 3] *= rintf (cover[i] * G_MAXUINT16) / G_MAXUINT16;
}

typedef void (*ReadColors) (const ImageColors *colors, GeglBuffer *buffer, const GeglRectangle *rect,
                            double scale, float *pixels);

static void
read_scaled (const Snapshot *snapshot, ReadColors read, const GeglRectangle *rect, double scale,
             float *pixels)
{
  const MotleyRect *place = &snapshot->place;
  GeglRectangle own = { rect->x - (int) RINT (place->x * scale), rect->y - (int) RINT (place->y * scale),
                        rect->width, rect->height };
  read (snapshot->colors, snapshot->pixels, &own, scale, pixels);
  multiply_alpha (pixels, snapshot->mask, &own, scale);
  multiply_alpha (pixels, snapshot->selection, &own, scale);

  GeglRectangle covered = { 0, 0, (int) ceil (place->width * scale), (int) ceil (place->height * scale) };
  if (!gegl_rectangle_contains (&covered, &own))
    for (int y = own.y; y < own.y + own.height; y++)
      for (int x = own.x; x < own.x + own.width; x++, pixels += 4)
        if (x < 0 || y < 0 || x >= covered.width || y >= covered.height)
          memset (pixels, 0, sizeof (float[4]));
}

static gboolean
read_rectangle (const MotleyRect *rect, float *pixels, gpointer data, G_GNUC_UNUSED GError **error)
{
  read_scaled (data, image_colors_read, GEGL_RECTANGLE (rect->x, rect->y, rect->width, rect->height), 1,
               pixels);
  return TRUE;
}

static gboolean
read_stored (const MotleyRect *rect, float *pixels, gpointer data, G_GNUC_UNUSED GError **error)
{
  read_scaled (data, image_colors_read_stored, GEGL_RECTANGLE (rect->x, rect->y, rect->width, rect->height),
               1, pixels);
  return TRUE;
}

void
snapshot_make_thumbnail (Source *source, int size)
{
  const Snapshot *snapshot = source->picture->data;
  double scale = MIN (1, (double) size / MAX (source->width, source->height));
  GeglRectangle rect = { .width = MAX (1, RINT (source->width * scale)),
                         .height = MAX (1, RINT (source->height * scale)) };

  g_autofree float *pixels = g_new (float, (gsize) rect.width *rect.height * 4);
  read_scaled (snapshot, image_colors_read, &rect, scale, pixels);
  source->thumbnail = pixbuf_from_pixels (pixels, rect.width, rect.height);
}

/* The picture is a rectangle of the drawable's image. Returns its snapshot, which has the pixels only. */
static Snapshot *
take_pixels (Source *source, HostItem drawable, MotleyRect rect,
             GeglBuffer *(*copy) (HostItem drawable, const GeglRectangle *rect), GError **error)
{
  source->width = rect.width;
  source->height = rect.height;
  source->grey = gimp_drawable_is_gray (drawable);

  /* The picture comes first, so that one past the size limit is refused before it is copied. */
  Snapshot *snapshot = g_atomic_rc_box_new0 (Snapshot);
  source->picture = motley_picture_new (source->name, source->width, source->height, read_rectangle, snapshot,
                                        snapshot_unref, error);
  if (source->picture == NULL)
    return NULL;
  source->stored = motley_picture_new (source->name, source->width, source->height, read_stored,
                                       g_atomic_rc_box_acquire (snapshot), snapshot_unref, NULL);
  source->picture->is_threadsafe = source->stored->is_threadsafe = TRUE;

  HostImage image = gimp_item_get_image (drawable);
  MotleyRect own = stack_rect (image, drawable);
  snapshot->place = (MotleyRect){ own.x - rect.x, own.y - rect.y, own.width, own.height };
  snapshot->pixels = copy (drawable, GEGL_RECTANGLE (0, 0, own.width, own.height));
  snapshot->colors = image_colors_new (image, gegl_buffer_get_format (snapshot->pixels));
  return snapshot;
}

static gboolean
take_as_seen (Source *source, HostItem drawable, MotleyRect rect, SelectionRole role, int thumbnail_size,
              GError **error)
{
  Snapshot *snapshot = take_pixels (source, drawable, rect, snapshot_copy, error);
  if (snapshot == NULL)
    return FALSE;
  const GeglRectangle *extent = gegl_buffer_get_extent (snapshot->pixels);
  snapshot->mask = copy_mask (drawable, extent);
  if (role == SELECTION_IS_USED)
    snapshot->selection = copy_selection (drawable, *extent);
  if (thumbnail_size > 0)
    snapshot_make_thumbnail (source, thumbnail_size);
  return TRUE;
}

gboolean
snapshot_take (Source *source, HostItem drawable, SelectionRole role, int thumbnail_size, GError **error)
{
  return take_as_seen (source, drawable, stack_rect (HOST_NONE, drawable), role, thumbnail_size, error);
}

gboolean
snapshot_take_on_canvas (Source *source, HostItem layer, int thumbnail_size, GError **error)
{
  return take_as_seen (source, layer, stack_rect (gimp_item_get_image (layer), HOST_NONE), SELECTION_IGNORED,
                       thumbnail_size, error);
}

gboolean
snapshot_take_bare (Source *source, HostItem layer, GError **error)
{
  return take_pixels (source, layer, stack_rect (HOST_NONE, layer), copy_pixels, error) != NULL;
}

gboolean
snapshot_take_composite (Source *source, HostImage image, int thumbnail_size, GError **error)
{
  HostItem composite = gimp_layer_new_from_visible (image, image, source->name);
  gboolean taken = snapshot_take (source, composite, SELECTION_IGNORED, thumbnail_size, error);
  gimp_item_delete (composite);
  return taken;
}
