#include "base/random.h"
#include "swatches.h"

#define GUESSES 800 /* for each piece */
#define REACH 9     /* positions from its start */
#define MOST_STEPS (4 * (2 * REACH + 1) * (2 * REACH + 1))
/* These three are in tolerances. */
#define USE_COST 0.08f
#define RIM_COST 0.3f
#define MOST_COST 4
#define ON_BARE_PAPER 8 /* times the misfit, since any mark shows there */
#define HOLD 0.3f       /* of a position's misfit, which a later piece must beat to lie over it */

typedef struct
{
  const Search *search;
  float tolerance;
  Matches *matches; /* -1 where no piece lies yet */
  float *bars;      /* for each position, the misfit that a piece must stay under to take it */
  float *uses;      /* of each of the style's positions */
} Laying;

/* 0 where the query is bare paper, which has no grain, and else 1. */
static inline float
is_marked (const Laying *laying, int x, int y)
{
  Pixel grain = ((const Pixel *) tensor_near (laying->search->query, x, y))[SWATCH_GRAIN];
  return MIN (1, (grain[0] * grain[0] + grain[1] * grain[1]) / (GRAIN_WEIGHT * GRAIN_WEIGHT));
}

/* Marks count for little, or the flattest piece would always win. Lines gain by running the query's way. */
static inline float
misfit_at (const Laying *laying, int x, int y, int patch)
{
  const Pixel *wanted = (const Pixel *) tensor_near (laying->search->query, x, y),
              *own = swatch_at (laying->search->style.features, patch, 0);
  Pixel marks = own[SWATCH_MARKS] - 2 * wanted[SWATCH_MARKS], tone = own[SWATCH_TONE] - wanted[SWATCH_TONE],
        squares = 0.3f * marks * marks + tone * tone
                  + wanted[SWATCH_GRAIN] * (wanted[SWATCH_GRAIN] - 2 * own[SWATCH_GRAIN]);
  return (squares[0] + squares[1] + squares[2] + squares[3])
         * lerp (ON_BARE_PAPER, 1, is_marked (laying, x, y));
}

/* A piece is judged at 25 positions, which lie closest near its start. */
static int
choose_piece (const Laying *laying, int x, int y)
{
  static const int offsets[] = { 0, -1, 1, -4, 4 };
  Patches style = laying->search->style;
  int offered = matches_near (laying->search->earlier, x, y), best = offered;
  guint64 salt = random_scramble ((guint64) (y * laying->matches->width + x) << 32 | offered);
  float lowest = G_MAXFLOAT, tolerance = laying->tolerance,
        use_cost = USE_COST * tolerance * is_marked (laying, x, y);
  for (int i = 0; i < GUESSES; i++)
    {
      int patch = i == 0 ? offered : (int) (random_scramble (salt + i) % tensor_positions (style.norms));
      if (!swatch_may_replace (style, patch, offered))
        continue;
      float cost = 0;
      for (int k = 0; k < 25 && cost < lowest; k++)
        {
          int across = offsets[k % 5], down = offsets[k / 5], other = patch + down * style.width + across;
          float own = swatch_may_replace (style, other, offered)
                          ? lesser (misfit_at (laying, x + across, y + down, other), MOST_COST * tolerance)
                                + use_cost * laying->uses[other]
                          : MOST_COST * tolerance / 2;
          cost += own * (k == 0 ? 4 : ABS (across) + ABS (down) > 2 ? 0.5f : 1);
        }
      best = cost < lowest ? patch : best;
      lowest = MIN (lowest, cost);
    }
  return best;
}

static void
grow_piece (const Laying *laying, int x, int y, int patch)
{
  Matches *matches = laying->matches;
  Patches style = laying->search->style;
  struct
  {
    int across, down;
  } steps[MOST_STEPS] = { { 0, 0 } };
  matches->patches[y * matches->width + x] = patch;
  laying->bars[y * matches->width + x] = -G_MAXFLOAT;
  laying->uses[patch]++;
  for (int next = 0, count = 1; next < count; next++)
    for (int i = 1; i < 9 && count < MOST_STEPS; i += 2)
      {
        int across = steps[next].across + i % 3 - 1, down = steps[next].down + i / 3 - 1,
            other = patch + down * style.width + across,
            u = inside (x + across, matches->width, matches->wraps & WRAPS_ACROSS),
            v = inside (y + down, matches->height, matches->wraps & WRAPS_DOWN),
            position = v * matches->width + u;
        float rim = (float) (across * across + down * down) / (REACH * REACH);
        if (rim > 1 || is_beyond (x + across, y + down, matches->width, matches->height, matches->wraps)
            || matches->patches[position] == other
            || !swatch_may_replace (style, other, laying->search->earlier->patches[position]))
          continue;
        float misfit = misfit_at (laying, u, v, other) + RIM_COST * laying->tolerance * rim;
        if (misfit >= laying->bars[position])
          continue;
        matches->patches[position] = other;
        laying->bars[position] = HOLD * misfit;
        laying->uses[other]++;
        steps[count].across = across;
        steps[count++].down = down;
      }
}

Matches *
swatches_lay_pieces (Job *job, const Search *search, float tolerance)
{
  if (job_stopped (job))
    return NULL;
  TIMED ("coherence", 0);
  int count = tensor_positions (search->query), width = search->query->width;
  SCOPED float *bars = job_alloc (job, count, sizeof (float)),
               *uses = job_alloc0 (job, tensor_positions (search->style.norms), sizeof (float));
  Matches *matches = matches_new (job, search->query);
  if (matches == NULL)
    return NULL;
  for (int i = 0; i < count; i++)
    {
      matches->patches[i] = -1;
      bars[i] = tolerance;
    }
  /* Pieces start at scattered positions, and then at any that is still bare. */
  Laying laying = { search, tolerance, matches, bars, uses };
  for (int i = 0; i < 2 * count; i++)
    {
      int start = i < count ? (int) (random_scramble (i) % count) : i - count;
      if (matches->patches[start] < 0)
        grow_piece (&laying, start % width, start / width,
                    choose_piece (&laying, start % width, start / width));
    }
  return matches;
}
