#include "base/random.h"
#include "swatches.h"

#define GUESSES 4
#define BAD_FIT 10 /* in tolls of one break */

typedef struct
{
  Patches style;
  const Tensor *query; /* with a border of half a patch */
  const Matches *matches;
  float toll; /* of one break, for a whole patch */
} Refining;

typedef struct
{
  int x, y;
  int continuations[4]; /* of its neighbours' patches, or -1 */
  int patch;
  float cost;
} Choice;

static inline void
consider (const Refining *refining, Choice *best, int patch)
{
  Patches style = refining->style;
  if ((patch == best->patch && best->cost < G_MAXFLOAT) || !swatch_may_replace (style, patch, best->patch))
    return;
  float cost = 0;
  for (int i = 0; i < 4; i++)
    cost += patch != best->continuations[i] ? refining->toll : 0;
  int reach = style.size / 2, length = style.size * style.features->channels / 4;
  for (int row = 0; row < style.size && cost < best->cost; row++)
    {
      const Pixel *wanted = swatch_at (refining->query, best->x, best->y + row),
                  *own = swatch_at (style.features, patch + (row - reach) * style.width - reach, 0);
      Pixel squares = { 0 };
      for (int i = 0; i < length; i++)
        squares += (own[i] - wanted[i]) * (own[i] - wanted[i]);
      cost += squares[0] + squares[1] + squares[2] + squares[3];
    }
  if (cost < best->cost)
    {
      best->patch = patch;
      best->cost = cost;
    }
}

static int
best_patch (const Refining *refining, int x, int y, guint64 salt)
{
  static const int ways[4][2] = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } };
  int width = refining->style.width;
  Choice best = { x, y, .patch = matches_near (refining->matches, x, y), G_MAXFLOAT };
  for (int i = 0; i < 4; i++)
    {
      int patch = matches_near (refining->matches, x - ways[i][0], y - ways[i][1]);
      best.continuations[i] = patch < 0 ? -1 : patch + ways[i][1] * width + ways[i][0];
    }
  consider (refining, &best, best.patch);
  for (int i = 0; i < 4; i++)
    consider (refining, &best, best.continuations[i]);
  /* The first guesses may land anywhere, and the others close by. */
  for (int i = 0; i < GUESSES && best.cost > BAD_FIT * refining->toll; i++)
    {
      guint64 bits = random_scramble (salt + i);
      consider (refining, &best,
                i < GUESSES / 2 ? (int) (bits % tensor_positions (refining->style.norms))
                                : best.patch + ((int) (bits % 5) - 2) * width + (int) (bits / 5 % 5) - 2);
    }
  return best.patch;
}

Matches *
swatches_refine (Job *job, const Search *search, float toll, guint64 salt)
{
  if (job_stopped (job))
    return NULL;
  TIMED ("coherence", 0);
  int size = search->style.size;
  SCOPED Tensor *query = tensor_crop (job, search->query,
                                      (MotleyRect){ -size / 2, -size / 2, search->query->width + size - 1,
                                                    search->query->height + size - 1 });
  Matches *matches = matches_copy (job, search->earlier);
  if (matches == NULL)
    return NULL;
  Refining refining = { search->style, query, matches, toll * size * size };
  /* Like a chessboard's squares, each colour looks only at the other, so the order does not matter. */
  for (int colour = 0; colour < 2; colour++)
    {
      PARALLEL_FOR
      for (int top = 0; top < matches->height; top += ROWS_A_PIECE)
        for (int y = top; y < MIN (top + ROWS_A_PIECE, matches->height); y++)
          for (int x = (y + colour) % 2, i = y * matches->width + x; x < matches->width; x += 2, i += 2)
            matches->patches[i] = best_patch (&refining, x, y, (salt << 32) + (guint64) GUESSES * i);
    }
  return matches;
}

Matches *
swatches_doubled (Job *job, const Matches *matches, Patches finer)
{
  static const int wander[] = { 0, 1, 2, 2, 1, 1, 0, -1, -2, -1, 0, 1, 0, -1, -2, -2, -1, 0, 1, 2, 1, 0, -1 };
  SCOPED Matches *square = matches_doubled (job, matches, finer.width / 2);
  Matches *doubled = matches_copy (job, square);
  for (int y = 0; doubled != NULL && y < doubled->height; y++)
    for (int x = 0; x < doubled->width; x++)
      {
        int across = wander[(y + x / 3) % G_N_ELEMENTS (wander)],
            down = wander[(x + y / 3 + 7) % G_N_ELEMENTS (wander)],
            near = matches_near (square, x + across, y + down), patch = near - down * finer.width - across;
        if (near >= 0 && swatch_may_replace (finer, patch, near))
          doubled->patches[y * doubled->width + x] = patch;
      }
  return doubled;
}
