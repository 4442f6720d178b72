#include "read.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "resample.h"

#define STRIP_PIXELS (1 << 18)
/* The threads of a scan read their own rows where they may. Those stay in the cache, so the strip can be
 * larger. */
#define SHARED_STRIP_ROWS 128

Tensor *
picture_read (Job *job, const MotleyPicture *picture, MotleyRect rect)
{
  SCOPED Tensor *pixels = picture_new (job, rect.width, rect.height, FALSE);
  if (pixels != NULL)
    job_check_callback (job, picture->read (&rect, pixels->values, picture->data, &job->error));
  return job_stopped (job) ? NULL : g_steal_pointer (&pixels);
}

Tensor *
picture_read_strip (Job *job, const MotleyPicture *picture, MotleyRect rect, int top)
{
  int height = MIN (divide_up (STRIP_PIXELS, rect.width), rect.height - top);
  return picture_read (job, picture, (MotleyRect){ rect.x, rect.y + top, rect.width, height });
}

int
picture_count_strip_rows (const MotleyPicture *picture, MotleyRect rect)
{
  return MIN (rect.height,
              MAX (divide_up (STRIP_PIXELS, rect.width), picture->is_threadsafe ? SHARED_STRIP_ROWS : 1));
}

int
picture_scan_strip (Job *job, const MotleyPicture *picture, MotleyRect rect, int top, RowsFunc take,
                    gpointer data)
{
  int height = MIN (picture_count_strip_rows (picture, rect), rect.height - top);
  SCOPED Tensor *pixels =
      picture->is_threadsafe
          ? picture_new (job, rect.width, ROWS_AT_ONCE * job->threads, FALSE)
          : picture_read (job, picture, (MotleyRect){ rect.x, rect.y + top, rect.width, height });
  if (pixels == NULL)
    return height;
  PARALLEL_FOR
  for (int y = 0; y < height; y += ROWS_AT_ONCE)
    {
      MotleyRect piece = { rect.x, rect.y + top + y, rect.width, MIN (ROWS_AT_ONCE, height - y) };
      Pixel *rows = pixel_row (pixels, picture->is_threadsafe ? ROWS_AT_ONCE * omp_get_thread_num () : y);
      if (picture->is_threadsafe)
        picture->read (&piece, (float *) rows, picture->data, NULL);
      take (rows, top + y, piece.height, data);
    }
  return height;
}

static void
refuse_empty (Job *job, const MotleyPicture *picture)
{
  if (!job_stopped (job))
    g_set_error (&job->error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
                 _ ("“%s” is empty: all of it is transparent."), picture->name);
}

MotleyRect
picture_visible_bounds (Job *job, const MotleyPicture *picture)
{
  if (picture_unguided (picture)->reduced != NULL)
    return picture_unguided (picture)->reduced->visible;
  MotleyRect whole = { 0, 0, picture->width, picture->height };
  int left = whole.width, right = 0, top = whole.height, bottom = 0;
  for (int y = 0; y < whole.height;)
    {
      SCOPED Tensor *strip = picture_read_strip (job, picture, whole, y);
      if (strip == NULL)
        return whole;
      for (int row = 0; row < strip->height; row++, y++)
        {
          const Pixel *pixels = pixel_row (strip, row);
          int first = 0, end = whole.width;
          while (first < end && !(pixels[first][3] > 0))
            first++;
          while (first < end && !(pixels[end - 1][3] > 0))
            end--;
          if (first == end)
            continue;
          left = MIN (left, first);
          right = MAX (right, end);
          top = MIN (top, y);
          bottom = y + 1;
        }
    }
  if (bottom > 0)
    return (MotleyRect){ left, top, right - left, bottom - top };
  refuse_empty (job, picture);
  return whole;
}

typedef struct
{
  Scaler scaler;
  int width, top; /* of the strip */
  Tensor *narrow;
} Scaling;

/* With alpha multiplied in. */
static void
narrow_rows (Pixel *rows, int top, int count, gpointer data)
{
  const Scaling *scaling = data;
  for (Pixel *pixel = rows, *end = pixel + (gsize) count * scaling->width; pixel < end; pixel++)
    {
      Pixel clean = pixel_clamp (*pixel);
      *pixel = clean * (Pixel){ clean[3], clean[3], clean[3], 1 };
    }
  scaler_narrow (&scaling->scaler, rows, scaling->width, count, scaling->narrow, top - scaling->top);
}

/* The same. */
static Tensor *
scale (Job *job, const MotleyPicture *picture, MotleyRect rect, int width, int height)
{
  TIMED_PASS ("reading", sizeof (Pixel) * ((double) rect.width * rect.height + 2.0 * width * height));
  SCOPED Tensor *scaled = picture_new (job, width, height, FALSE),
                *narrow = picture_new (job, width, picture_count_strip_rows (picture, rect), FALSE);
  g_auto (Scaler) scaler = scaler_new (job, rect.width, rect.height, width, height, FALSE);
  for (int top = 0; top < rect.height && !job_stopped (job); top += narrow->height)
    {
      narrow->height = picture_scan_strip (job, picture, rect, top, narrow_rows,
                                           &(Scaling){ scaler, rect.width, top, narrow });
      scaler_add (job, &scaler, scaled, narrow, top);
    }
  return job_stopped (job) ? NULL : g_steal_pointer (&scaled);
}

gboolean
read_tensor (const MotleyRect *rect, float *pixels, gpointer tensor, GError **error G_GNUC_UNUSED)
{
  for (gsize y = 0; y < (gsize) rect->height; y++)
    memcpy (pixels + 4 * y * rect->width, tensor_at (tensor, rect->x, rect->y + (int) y),
            sizeof (Pixel) * rect->width);
  return TRUE;
}

/* Divides by alpha. Where there is too little of it, the colour comes from a smaller copy treated alike. */
static void
unpremultiply (Job *job, Tensor *picture)
{
  if (job_stopped (job))
    return;
  const float enough = 1.0f / 16;
  float lowest = G_MAXFLOAT, highest = G_MINFLOAT;
  for (int i = 0; i < tensor_positions (picture); i++)
    {
      lowest = MIN (lowest, pixel_row (picture, 0)[i][3]);
      highest = MAX (highest, pixel_row (picture, 0)[i][3]);
    }
  SCOPED Tensor *around = NULL;
  if (lowest < enough * highest && tensor_positions (picture) > 1)
    {
      SCOPED Tensor *half =
          resample_to (job, picture, divide_up (picture->width, 2), divide_up (picture->height, 2));
      unpremultiply (job, half);
      around = resample_to (job, half, picture->width, picture->height);
    }
  PARALLEL_FOR
  for (int y = 0; y < picture->height; y++)
    for (int x = 0; x < picture->width; x++)
      {
        Pixel pixel = pixel_row (picture, y)[x], colour = pixel / MAX (pixel[3], 1e-6f * highest);
        float alpha = pixel[3] / highest;
        if (around != NULL && alpha < enough)
          colour += (pixel_row (around, y)[x] - colour) * (1 - MAX (alpha, 0) / enough);
        colour[3] = alpha;
        pixel_row (picture, y)[x] = pixel_clamp (colour);
      }
}

Tensor *
picture_read_scaled (Job *job, const MotleyPicture *picture, MotleyRect rect, int width, int height,
                     float *opacity)
{
  const Reduced *reduced = picture_unguided (picture)->reduced;
  if (reduced != NULL && memcmp (&rect, &reduced->visible, sizeof rect) == 0)
    {
      MotleyPicture small = { picture->name, reduced->small->width, reduced->small->height,
                              read_tensor,   reduced->small,        .is_threadsafe = TRUE };
      return picture_read_scaled (job, &small, (MotleyRect){ 0, 0, small.width, small.height }, width, height,
                                  opacity);
    }
  SCOPED Tensor *scaled = scale (job, picture, rect, width, height);
  if (scaled == NULL)
    return NULL;
  float highest = 0;
  for (int i = 0; i < width * height; i++)
    highest = MAX (highest, pixel_row (scaled, 0)[i][3]);
  if (opacity != NULL)
    *opacity = highest;
  if (highest == 0)
    refuse_empty (job, picture);
  unpremultiply (job, scaled);
  return job_stopped (job) ? NULL : g_steal_pointer (&scaled);
}
