#include "seam.h"

#include <math.h>

#include "resample.h"

/* Pixels from the held part. The margin covers the line's softness and the reach of resampling. */
#define MARGIN 5
#define LINE_BAND 22
#define COLOUR_BAND 56

#define FAR 1e9f

/* One row of a sweep, which goes right and down for a way of 1, and left and up for -1. */
static void
spread_row (Tensor *distances, const float *costs, int y, int way)
{
  int width = distances->width;
  float *row = tensor_at (distances, 0, y);
  const float *behind = tensor_near (distances, 0, y - way);
  for (int x = way > 0 ? 0 : width - 1; (unsigned) x < (unsigned) width; x += way)
    if (row[x] > 0)
      {
        int before = inside (x - way, width, distances->wraps & WRAPS_ACROSS),
            after = inside (x + way, width, distances->wraps & WRAPS_ACROSS);
        float cost = costs != NULL ? costs[x] : 1,
              above = MIN (behind[x] + cost, MIN (behind[before], behind[after]) + cost * (float) G_SQRT2);
        row[x] = MIN (MIN (row[x], above), row[before] + cost);
      }
}

/* Lowers each distance to the cheapest way from any other. A step costs its length times the pixel's cost,
 * which is 1 if there are no costs. */
static void
spread (Tensor *distances, const Tensor *costs)
{
  for (int sweep = 0; sweep < (costs != NULL || distances->wraps ? 4 : 2); sweep++)
    for (int i = 0; i < distances->height; i++)
      {
        int y = sweep % 2 ? distances->height - 1 - i : i;
        spread_row (distances, costs != NULL ? tensor_at (costs, 0, y) : NULL, y, sweep % 2 ? -1 : 1);
      }
}

Tensor *
seam_distances (Job *job, const guint8 *mask, int width, int height, const Tensor *picture)
{
  Tensor *distances =
      job_stopped (job) ? NULL : tensor_new (job, picture->width, picture->height, 1, picture->wraps);
  if (distances == NULL)
    return NULL;
  PARALLEL_FOR
  for (int y = 0; y < picture->height; y++)
    {
      guint8 columns[MOTLEY_LONGEST_STENCIL_SIDE] = { 0 };
      for (int v = y * height / picture->height; v < divide_up ((y + 1) * height, picture->height); v++)
        for (int u = 0; u < width; u++)
          columns[u] |= mask[v * width + u];
      for (int x = 0; x < picture->width; x++)
        {
          guint8 held = 0;
          for (int u = x * width / picture->width; u * picture->width < (x + 1) * width; u++)
            held |= columns[u];
          *tensor_at (distances, x, y) = held ? 0 : FAR;
        }
    }
  spread (distances, NULL);
  return distances;
}

/* From 1 at the margin to 0 at the end of the band. */
static inline float
nearness (float distance, float band)
{
  float way = CLAMP ((band - distance) / (band - MARGIN), 0, 1);
  return way * way * (3 - 2 * way);
}

Tensor *
seam_guide (Job *job, const Tensor *held, const Tensor *distances)
{
  Tensor *guide = tensor_copy (job, held);
  for (int i = 0; guide != NULL && i < tensor_positions (guide); i++)
    pixel_row (guide, 0)[i][3] = nearness (distances->values[i], COLOUR_BAND);
  return guide;
}

/* Two fronts start from the sides of the band. They are slow where the pictures agree, so they meet there.
 * Channel 3 becomes 1 on the held side of that line, and 0 on the other. */
static void
draw_line (Job *job, Tensor *gaps, const Tensor *distances)
{
  SCOPED Tensor *costs = tensor_new_like (job, distances);
  SCOPED Tensor *from_held = tensor_new_like (job, distances);
  SCOPED Tensor *from_fresh = tensor_new_like (job, distances);
  if (from_fresh == NULL)
    return;
  for (int i = 0; i < tensor_positions (gaps); i++)
    {
      costs->values[i] = 1 / (pixel_energy (pixel_row (gaps, 0)[i]) + 2e-4f);
      from_held->values[i] = distances->values[i] <= MARGIN ? 0 : FAR;
      from_fresh->values[i] = distances->values[i] >= LINE_BAND ? 0 : FAR;
    }
  PARALLEL_FOR
  for (int side = 0; side < 2; side++)
    spread (side == 0 ? from_held : from_fresh, costs);
  for (int i = 0; i < tensor_positions (gaps); i++)
    pixel_row (gaps, 0)[i][3] = from_held->values[i] < from_fresh->values[i];
}

Tensor *
seam_new (Job *job, const Tensor *fresh, const Tensor *held, const Tensor *distances)
{
  SCOPED Tensor *gaps = tensor_copy (job, held);
  tensor_combine (job, gaps, 1, fresh, -1);
  SCOPED Tensor *middle = resample_blur (job, gaps, 8);
  SCOPED Tensor *seam = resample_blur (job, gaps, 24);
  if (seam == NULL)
    return NULL;
  for (int i = 0; i < tensor_positions (seam); i++)
    {
      Pixel *shift = &pixel_row (seam, 0)[i];
      *shift = *shift * nearness (distances->values[i], COLOUR_BAND)
               + (pixel_row (middle, 0)[i] - *shift) * nearness (distances->values[i], 1.5f * LINE_BAND);
      pixel_row (gaps, 0)[i] -= *shift;
    }
  draw_line (job, gaps, distances);
  if (job_stopped (job))
    return NULL;
  PARALLEL_FOR
  for (int y = 0; y < seam->height; y++)
    for (int x = 0; x < seam->width; x++)
      {
        float held_neighbours = 0;
        for (int k = 0; k < 9; k++)
          held_neighbours += tensor_near (gaps, x + k % 3 - 1, y + k / 3 - 1)[3];
        pixel_row (seam, y)[x][3] = (held_neighbours - 1) / 7;
      }
  return g_steal_pointer (&seam);
}

void
seam_survey (const Tensor *seam, gboolean *shows_fresh, gboolean *shows_held)
{
  *shows_fresh = *shows_held = FALSE;
  for (int i = 0; i < tensor_positions (seam); i++)
    {
      *shows_fresh |= pixel_row (seam, 0)[i][3] < 1;
      *shows_held |= pixel_row (seam, 0)[i][3] > 0;
    }
}

/* What a wide colour has outside 0-1, where that is finite. */
static inline Pixel
excess (Pixel pixel)
{
  Pixel beyond = pixel - pixel_clamp (pixel);
  return (Pixel) ((PixelMask) beyond & (beyond * 0 == 0));
}

void
seam_apply (Job *job, const Tensor *seam, Tensor *fresh, const Tensor *held)
{
  if (job_stopped (job))
    return;
  PARALLEL_FOR
  for (int y = 0; y < fresh->height; y++)
    for (int x = 0; x < fresh->width; x++)
      {
        Pixel shift = pixel_row (seam, y)[x], *pixel = &pixel_row (fresh, y)[x];
        float share = shift[3];
        shift[3] = 0;
        if (share >= 1)
          *pixel = pixel_row (held, y)[x];
        else if (pixel_energy (shift) > 0 || share > 0)
          {
            /* The shift may not push a colour out of 0-1, but one that is already wide stays so. */
            Pixel beyond = excess (*pixel);
            *pixel = pixel_clamp (pixel_clamp (*pixel) + shift) + beyond;
            if (share > 0)
              *pixel +=
                  (pixel_clamp (pixel_row (held, y)[x]) + excess (pixel_row (held, y)[x]) - *pixel) * share;
          }
      }
}
