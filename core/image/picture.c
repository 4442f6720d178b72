/* The public side of a picture: its life, its crops and its guide. */
#include <glib/gi18n-lib.h>
#include <math.h>

#include "read.h"

#define LONGEST_SIDE 262144

static gboolean
is_within_limits (int width, int height)
{
  return MIN (width, height) >= 1 && MAX (width, height) <= LONGEST_SIDE
         && (double) width * height <= MOTLEY_MOST_MEGAPIXELS * 1e6;
}

gboolean
motley_result_extent (const MotleyPicture *content, const MotleyParams *params, MotleyRect *extent,
                      GError **error)
{
  MotleyRect scaled = { 0, 0, (int) lround (content->width * params->scale),
                        (int) lround (content->height * params->scale) };
  gboolean fits = is_within_limits (scaled.width, scaled.height);
  *extent = fits ? scaled : (MotleyRect){ 0, 0, content->width, content->height };
  if (!fits)
    g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
                 _ ("At this scale “%s” would be %d × %d pixels. Motley makes up to %d megapixels, and %d "
                    "pixels a side."),
                 content->name, scaled.width, scaled.height, MOTLEY_MOST_MEGAPIXELS, LONGEST_SIDE);
  return fits;
}

MotleyPicture *
motley_picture_new (const char *name, int width, int height, MotleyReadFunc read, gpointer data,
                    GDestroyNotify free_data, GError **error)
{
  MotleyPicture *picture = g_atomic_rc_box_new (MotleyPicture);
  *picture = (MotleyPicture){
    g_strdup (name), width, height, read, data, free_data, .whole = { 0, 0, width, height }
  };
  if (is_within_limits (width, height))
    return picture;
  g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
               _ ("“%s” is %d × %d pixels. Motley takes up to %d megapixels, and %d pixels a side."), name,
               width, height, MOTLEY_MOST_MEGAPIXELS, LONGEST_SIDE);
  motley_picture_unref (picture);
  return NULL;
}

MotleyPicture *
motley_picture_ref (MotleyPicture *picture)
{
  return g_atomic_rc_box_acquire (picture);
}

static void
clear_picture (gpointer data)
{
  MotleyPicture *picture = data;
  g_free (picture->name);
  motley_stencil_unref (picture->guide);
  if (picture->free_data != NULL)
    picture->free_data (picture->data);
}

void
motley_picture_unref (MotleyPicture *picture)
{
  g_atomic_rc_box_release_full (picture, clear_picture);
}

gboolean
motley_picture_read (MotleyPicture *picture, const MotleyRect *rect, float *pixels, GError **error)
{
  return picture->read (rect, pixels, picture->data, error);
}

typedef struct
{
  MotleyPicture *whole;
  int x, y;
} Crop;

static gboolean
read_crop (const MotleyRect *rect, float *pixels, gpointer data, GError **error)
{
  const Crop *crop = data;
  return motley_picture_read (
      crop->whole, &(MotleyRect){ rect->x + crop->x, rect->y + crop->y, rect->width, rect->height }, pixels,
      error);
}

static void
free_crop (gpointer data)
{
  Crop *crop = data;
  motley_picture_unref (crop->whole);
  g_free (crop);
}

MotleyPicture *
motley_picture_new_crop (MotleyPicture *picture, const MotleyRect *rect, GError **error)
{
  if (rect->x < 0 || rect->width < 1 || rect->width > picture->width - rect->x || rect->y < 0
      || rect->height < 1 || rect->height > picture->height - rect->y)
    {
      g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
                   _ ("The crop does not lie inside “%s”, which is %d × %d pixels."), picture->name,
                   picture->width, picture->height);
      return NULL;
    }
  Crop *crop = g_new (Crop, 1);
  *crop = (Crop){ motley_picture_ref (picture), rect->x, rect->y };
  MotleyPicture *part =
      motley_picture_new (picture->name, rect->width, rect->height, read_crop, crop, free_crop, error);
  part->is_threadsafe = picture->is_threadsafe;
  part->whole = picture->whole;
  part->whole.x -= rect->x;
  part->whole.y -= rect->y;
  return part;
}

static gboolean
read_unguided (const MotleyRect *rect, float *pixels, gpointer picture, GError **error)
{
  return motley_picture_read (picture, rect, pixels, error);
}

MotleyPicture *
motley_picture_new_guided (MotleyPicture *style, MotleyStencil *guide)
{
  MotleyPicture *plain = motley_picture_ref (picture_unguided (style));
  if (guide == NULL || guide->colour_count == 0)
    return plain;
  MotleyPicture *guided = motley_picture_new (plain->name, plain->width, plain->height, read_unguided, plain,
                                              (GDestroyNotify) motley_picture_unref, NULL);
  guided->is_threadsafe = plain->is_threadsafe;
  guided->whole = plain->whole;
  guided->guide = motley_stencil_ref (guide);
  return guided;
}
