#include "read.h"

#include <glib/gi18n-lib.h>

#include "resample.h"

#define STRIP_PIXELS (1 << 18)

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

static void
premultiply (Job *job, Tensor *picture)
{
  PARALLEL_FOR
  for (int y = 0; y < picture->height; y++)
    for (Pixel *pixel = pixel_row (picture, y), *end = pixel + picture->width; pixel < end; pixel++)
      {
        Pixel clean = pixel_clamp (*pixel);
        *pixel = clean * (Pixel){ clean[3], clean[3], clean[3], 1 };
      }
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
  SCOPED Tensor *scaled = picture_new (job, width, height, FALSE);
  for (int top = 0; top < rect.height;)
    {
      SCOPED Tensor *strip = picture_read_strip (job, picture, rect, top);
      if (strip == NULL)
        return NULL;
      premultiply (job, strip);
      resample_add_strip (job, scaled, strip, top, rect.height);
      top += strip->height;
    }
  if (job_stopped (job))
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
