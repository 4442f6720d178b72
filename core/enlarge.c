#include "enlarge.h"

#include <math.h>
#include <string.h>

#include "picture/resample.h"

#define TILE 768 /* pixels a side, after doubling */
#define MOST_PLAIN_ENLARGEMENT 1.2

/* The part of one octave's picture that is needed. */
typedef struct
{
  MotleyRect rect; /* whole tiles, cut to the picture */
  Tensor *pixels;
} Sheet;

int
enlarge_count_octaves (const Tensor *painting, int width, int height)
{
  double ratio = MAX ((double) width / painting->width, (double) height / painting->height);
  return CLAMP ((int) ceil (log2 (ratio / MOST_PLAIN_ENLARGEMENT)), 0, MOST_OCTAVES);
}

static MotleyRect
intersection (MotleyRect a, MotleyRect b)
{
  int x = MAX (a.x, b.x), y = MAX (a.y, b.y);
  return (MotleyRect){ x, y, MIN (a.x + a.width, b.x + b.width) - x,
                       MIN (a.y + a.height, b.y + b.height) - y };
}

/* The tiles that cover a rectangle of the picture halved so many times. */
static MotleyRect
covering_tiles (const Enlargement *plan, MotleyRect rect, int halvings)
{
  MotleyRect whole = { 0, 0, divide_up (plan->width, 1 << halvings),
                       divide_up (plan->height, 1 << halvings) };
  /* A picture that wraps reads its far side too. */
  if (plan->painting->wraps && halvings > 0)
    return whole;
  rect = intersection (rect, whole);
  int x = rect.x / TILE * TILE, y = rect.y / TILE * TILE;
  MotleyRect tiles = { x, y, round_up (rect.x + rect.width, TILE) - x,
                       round_up (rect.y + rect.height, TILE) - y };
  return intersection (tiles, whole);
}

/* What the doubling of some tiles reads of the octave below. */
static MotleyRect
footprint (MotleyRect tiles)
{
  return (MotleyRect){ tiles.x / 2 - OCTAVE_REACH, tiles.y / 2 - OCTAVE_REACH,
                       round_up (tiles.width, 16) / 2 + 2 * OCTAVE_REACH,
                       round_up (tiles.height, 16) / 2 + 2 * OCTAVE_REACH };
}

/* The painting, resampled to a rectangle of the picture halved so many times. */
static Tensor *
sample_painting (Job *job, const Enlargement *plan, MotleyRect rect, int halvings)
{
  double across = ldexp (plan->painting->width, halvings) / plan->width;
  double down = ldexp (plan->painting->height, halvings) / plan->height;
  Tensor *sampled = resample (job, plan->painting, (Sampling){ rect.x * across, across, rect.width },
                              (Sampling){ rect.y * down, down, rect.height });
  if (sampled != NULL)
    sampled->wraps = FALSE;
  return sampled;
}

/* The `wanted` part of a tile. `below` has no pixels for the first octave. */
static Tensor *
render_tile (Job *job, const Enlargement *plan, int halvings, const Sheet *below, MotleyRect tile,
             MotleyRect wanted)
{
  if (plan->octave_count == 0)
    {
      SCOPED Tensor *plain = sample_painting (job, plan, tile, 0);
      return tensor_crop (job, plain,
                          (MotleyRect){ wanted.x - tile.x, wanted.y - tile.y, wanted.width, wanted.height });
    }
  MotleyRect needed = footprint (tile);
  SCOPED Tensor *small = below->pixels == NULL
                             ? sample_painting (job, plan, needed, halvings + 1)
                             : tensor_crop (job, below->pixels,
                                            (MotleyRect){ needed.x - below->rect.x, needed.y - below->rect.y,
                                                          needed.width, needed.height });
  SCOPED Tensor *doubled = octave_double (job, plan->octaves[plan->octave_count - 1 - halvings], small);
  return tensor_crop (
      job, doubled,
      (MotleyRect){ wanted.x - 2 * needed.x, wanted.y - 2 * needed.y, wanted.width, wanted.height });
}

static void
copy_into (Job *job, Sheet *sheet, const Tensor *pixels, MotleyRect rect)
{
  for (int y = 0; y < rect.height && !job_stopped (job); y++)
    memcpy (tensor_at (sheet->pixels, rect.x - sheet->rect.x, rect.y - sheet->rect.y + y),
            tensor_at (pixels, 0, y), sizeof (Pixel) * rect.width);
}

void
enlarge (Job *job, const Enlargement *plan, MotleyRect region, TileFunc deliver, gpointer data)
{
  Sheet sheets[MOST_OCTAVES + 1] = { 0 }; /* by halvings */
  int sheet_count = MAX (1, plan->octave_count);
  double total_area = 0, done_area = 0;
  for (int halvings = 0; halvings < sheet_count; halvings++)
    {
      MotleyRect needed = halvings == 0 ? region : footprint (sheets[halvings - 1].rect);
      sheets[halvings].rect = covering_tiles (plan, needed, halvings);
      total_area += (double) sheets[halvings].rect.width * sheets[halvings].rect.height;
    }

  for (int halvings = sheet_count - 1; halvings >= 0; halvings--)
    {
      Sheet *sheet = &sheets[halvings], *below = sheet + 1;
      MotleyRect rect = sheet->rect;
      if (halvings > 0)
        sheet->pixels = picture_new (job, rect.width, rect.height, plan->painting->wraps);
      for (int y = rect.y; y < rect.y + rect.height; y += TILE)
        for (int x = rect.x; x < rect.x + rect.width && !job_stopped (job); x += TILE)
          {
            MotleyRect tile = intersection ((MotleyRect){ x, y, TILE, TILE }, rect);
            MotleyRect wanted = halvings > 0 ? tile : intersection (tile, region);
            SCOPED Tensor *pixels = render_tile (job, plan, halvings, below, tile, wanted);
            if (halvings > 0)
              copy_into (job, sheet, pixels, tile);
            else
              deliver (job, pixels, wanted, data);
            done_area += (double) tile.width * tile.height;
            job_progress (job, done_area / total_area);
          }
      block_clear (&below->pixels);
    }
}
