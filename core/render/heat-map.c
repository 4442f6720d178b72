#include "heat-map.h"

#include <cblas.h>
#include <math.h>

#include "image/resample.h"

#define LEVEL 4
#define OPACITY 0.6f

/* Channel 0 runs from 0 for the shortest feature vector to 1 for the longest. */
static Tensor *
activations (Job *job, const Tensor *features)
{
  Tensor *heat = job_stopped (job) ? NULL : picture_new (job, features->width, features->height, FALSE);
  if (heat == NULL)
    return NULL;
  Pixel *cells = pixel_row (heat, 0);
  float lowest = G_MAXFLOAT, highest = 0;
  for (int i = 0; i < tensor_positions (heat); i++)
    {
      cells[i] = (Pixel){ cblas_snrm2 (features->channels, tensor_at (features, i, 0), 1) };
      lowest = MIN (lowest, cells[i][0]);
      highest = MAX (highest, cells[i][0]);
    }
  for (int i = 0; i < tensor_positions (heat); i++)
    cells[i][0] = (cells[i][0] - lowest) / (highest - lowest + 1e-3f);
  return heat;
}

Tensor *
heat_map_new (Job *job, Study *style, int width, int height)
{
  SCOPED Tensor *cells = activations (job, study_features (job, style, LEVEL));
  double step = 1.0 / (1 << (LEVEL - 1));
  Tensor *map = resample (job, cells, (Sampling){ 0, step, width }, (Sampling){ 0, step, height });
  for (int y = 0; map != NULL && y < height; y++)
    for (int x = 0; x < width; x++)
      {
        float heat = 4 * pixel_clamp (pixel_row (map, y)[x])[0];
        Pixel colour = pixel_clamp (1.5f - (Pixel){ fabsf (heat - 3), fabsf (heat - 2), fabsf (heat - 1) });
        Pixel under = pixel_row (study_pixels (style), y)[x];
        colour = colour * OPACITY + pixel_luma (under) * (1 - OPACITY);
        colour[3] = under[3] > 0;
        pixel_row (map, y)[x] = colour;
      }
  return map;
}
