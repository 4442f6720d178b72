#include "flow.h"

#define STRONGEST_LINK 0.96f
#define EDGE_STEP 0.06f /* the difference in colour that halves a link */

Tensor *
flow_links (Job *job, const Tensor *picture)
{
  Tensor *links =
      job_stopped (job) ? NULL : tensor_new (job, picture->width, picture->height, 2, picture->wraps);
  for (int y = 0; links != NULL && y < picture->height; y++)
    for (int x = 0; x < picture->width; x++)
      for (int down = 0; down < 2; down++)
        {
          Pixel step =
              pixel_row (picture, y)[x] - *(const Pixel *) tensor_near (picture, x + !down, y + down);
          tensor_at (links, x, y)[down] =
              STRONGEST_LINK / (1 + 3 * pixel_energy (step) / (EDGE_STEP * EDGE_STEP));
        }
  return links;
}

static inline void
pull (float *own, const float *other, float link, int channels)
{
  for (int c = 0; c < channels; c += 4)
    *(Pixel *) (own + c) += (*(const Pixel *) (other + c) - *(Pixel *) (own + c)) * link;
}

/* A recursive filter, there and back, along `lines` rows or columns from `first` on. A map that wraps is gone
 * round half as far again. */
static void
flow_along (Tensor *map, const Tensor *links, int first, int lines, int down)
{
  int length = down ? map->height : map->width,
      steps = wraps_along (map->wraps, down) ? length * 3 / 2 : length - 1;
  gsize along = down ? map->width : 1, across = down ? 1 : map->width;
  for (int i = 0; i < 2 * steps; i++)
    {
      gboolean returns = i >= steps;
      int before = inside (returns ? 2 * steps - 1 - i : i, length, TRUE),
          after = inside (before + 1, length, TRUE);
      for (int line = first; line < first + lines; line++)
        {
          float *ends[] = { map->values + (line * across + before * along) * map->channels,
                            map->values + (line * across + after * along) * map->channels };
          pull (ends[!returns], ends[returns], links->values[2 * (line * across + before * along) + down],
                map->channels);
        }
    }
}

void
flow (Job *job, Tensor *map, const Tensor *links, int rounds)
{
  for (int pass = 0; pass < 2 * rounds && !job_stopped (job); pass++)
    {
      int down = pass % 2, lines = down ? map->width : map->height;
      PARALLEL_FOR
      for (int first = 0; first < lines; first += ROWS_A_PIECE)
        flow_along (map, links, first, MIN (ROWS_A_PIECE, lines - first), down);
    }
}
