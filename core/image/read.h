/* Reading a host's picture, in strips, so that no full-size copy is ever made. */
#pragma once

#include "pixel.h"

typedef struct
{
  char *digest;
  MotleyRect visible, middle;
  Tensor *small;  /* the visible rectangle */
  Tensor *detail; /* the middle, at full size */
} Reduced;

struct MotleyPicture
{
  char *name;
  int width, height;
  MotleyReadFunc read;
  gpointer data;
  GDestroyNotify free_data;
  MotleyRect whole;       /* where the picture that it was cut from lies, or else itself */
  MotleyStencil *guide;   /* NULL, or a reference; `data` is then the picture without it */
  gboolean is_threadsafe; /* read() cannot fail, and may run on several threads at once */

  /* NULL, or all that is kept of a picture whose pixels have been let go; see reduced.h. Not a reference. */
  const Reduced *reduced;
};

static inline MotleyPicture *
picture_unguided (const MotleyPicture *picture)
{
  return picture->guide != NULL ? picture->data : (MotleyPicture *) picture;
}

/* A point that is given as shares of a crop's sides becomes shares of the whole picture's. */
static inline void
picture_place_in_whole (const MotleyPicture *picture, double shares[2])
{
  shares[0] = (shares[0] * picture->width - picture->whole.x) / picture->whole.width;
  shares[1] = (shares[1] * picture->height - picture->whole.y) / picture->whole.height;
}

/* The pixels as the host gave them. */
Tensor *picture_read (Job *job, const MotleyPicture *picture, MotleyRect rect);

/* The rows of the rectangle from `top` on: as many as make a strip of a size to work on. */
Tensor *picture_read_strip (Job *job, const MotleyPicture *picture, MotleyRect rect, int top);

/* Gets a few rows, the first of which is row `top` of the rectangle. It runs on any thread, and may change
 * them. */
typedef void (*RowsFunc) (Pixel *rows, int top, int count, gpointer data);
/* Hands over all the rows from `top` on that make a strip, and returns how many that is. */
int picture_scan_strip (Job *job, const MotleyPicture *picture, MotleyRect rect, int top, RowsFunc take,
                        gpointer data);
int picture_count_strip_rows (const MotleyPicture *picture, MotleyRect rect);

/* The smallest rectangle round all that is not transparent. Fails for an empty picture. */
MotleyRect picture_visible_bounds (Job *job, const MotleyPicture *picture);

/* A rectangle at a new size, in 0-1. Colour hidden by transparency is replaced by the visible colours near
 * it. Channel 3 is alpha, as a share of the highest, which goes to `opacity` unless that is NULL. Fails for
 * an empty picture. */
Tensor *picture_read_scaled (Job *job, const MotleyPicture *picture, MotleyRect rect, int width, int height,
                             float *opacity);

/* A MotleyReadFunc whose data is a picture's tensor. */
gboolean read_tensor (const MotleyRect *rect, float *pixels, gpointer tensor, GError **error);
