#include "tint.h"

#include <math.h>

#include "resample.h"

#define SAMPLES 900.0
#define PLACES 4000.0
#define NEARNESS 0.07f /* of the picture's side */
#define LIKENESS 0.06f

static Tensor *
reduced (Job *job, const Tensor *picture, double positions)
{
  double scale = MIN (1, sqrt (positions / tensor_positions (picture)));
  return resample_to (job, picture, MAX (1, (int) (picture->width * scale)),
                      MAX (1, (int) (picture->height * scale)));
}

Tensor *
tint_from_gaps (Job *job, const Tensor *content, const Tensor *gaps)
{
  SCOPED Tensor *weighed = tensor_copy (job, gaps);
  if (weighed == NULL)
    return NULL;
  for (Pixel *gap = pixel_row (weighed, 0), *end = gap + tensor_positions (weighed); gap < end; gap++)
    *gap *= (Pixel){ (*gap)[3], (*gap)[3], (*gap)[3], 1 };
  SCOPED Tensor *known = reduced (job, weighed, SAMPLES), *looks = reduced (job, content, SAMPLES),
                *places = reduced (job, content, PLACES);
  Tensor *tint = tensor_new_like (job, places);
  if (tint == NULL)
    return NULL;
  float nearness = NEARNESS * NEARNESS * tensor_positions (known);
  PARALLEL_FOR
  for (int y = 0; y < tint->height; y++)
    for (int x = 0; x < tint->width; x++)
      {
        float across = (x + 0.5f) * known->width / tint->width - 0.5f,
              down = (y + 0.5f) * known->height / tint->height - 0.5f;
        Pixel own = pixel_row (places, y)[x], total = { 0, 0, 0, 1e-3f };
        for (int v = 0; v < known->height; v++)
          for (int u = 0; u < known->width; u++)
            {
              float apart = (1 + ((u - across) * (u - across) + (v - down) * (v - down)) / nearness)
                            * (1 + pixel_energy (pixel_row (looks, v)[u] - own) / (LIKENESS * LIKENESS));
              total +=
                  pixel_row (known, v)[u] * (pixel_row (known, v)[u][3] > 0.02f ? 1 / (apart * apart) : 0);
            }
        pixel_row (tint, y)[x] = total * (Pixel){ 1, 1, 1, 0 } / total[3];
      }
  return tint;
}
