#include "shares.h"

#include <math.h>
#include <stdlib.h>

/* Parts that have shares compete by their mean misfit over a square this many times smaller than the map. */
#define AREAS_A_SIDE 12
#define PRICING_ROUNDS 12
/* Where the parts fit alike, as on a plain ground, this much sorts them from the top down. */
#define TIE_BREAK 1e-3f

/* Each value becomes the mean of those within `reach` of it along one axis. */
static void
smooth_along (Job *job, Tensor **map, int reach, int dx, int dy)
{
  if (*map == NULL)
    return;
  SCOPED Tensor *before = *map;
  Tensor *after = *map = tensor_new_like (job, before);
  for (int y = 0; after != NULL && y < after->height; y++)
    for (int x = 0; x < after->width; x++)
      {
        float total = 0;
        for (int i = -reach; i <= reach; i++)
          total += *tensor_near (before, x + i * dx, y + i * dy);
        *tensor_at (after, x, y) = total / (2 * reach + 1);
      }
}

const Offer *
cheapest_offer (const Offer *offers, int count, int position, const Offer *left_out)
{
  const Offer *best = NULL;
  for (const Offer *offer = offers; offer < offers + count; offer++)
    if (offer != left_out
        && (best == NULL
            || offer->costs->values[position] + offer->price < best->costs->values[position] + best->price))
      best = offer;
  return best;
}

static int
compare_falling (const void *a, const void *b)
{
  return (*(const float *) a < *(const float *) b) - (*(const float *) a > *(const float *) b);
}

/* Each part in turn takes the price at which it wins its share of the positions. Two parts need one step. */
static void
set_prices (Job *job, Offer *offers, int count, int positions)
{
  SCOPED float *leads = job_alloc (job, positions, sizeof (float));
  float total = 1e-30f;
  for (int k = 0; k < count; k++)
    total += offers[k].share;
  for (int step = 0; step < (count == 2 ? 1 : PRICING_ROUNDS * count) && !job_stopped (job); step++)
    {
      Offer *offer = &offers[step % count];
      for (int i = 0; i < positions; i++)
        {
          const Offer *rival = cheapest_offer (offers, count, i, offer);
          leads[i] = rival->costs->values[i] + rival->price - offer->costs->values[i];
        }
      qsort (leads, positions, sizeof (float), compare_falling);
      int won = (int) lroundf (positions * offer->share / total);
      offer->price = won == 0           ? leads[0] + 1
                     : won == positions ? leads[won - 1] - 1
                                        : (leads[won - 1] + leads[won]) / 2;
    }
}

void
price_offers (Job *job, Offer *offers, int count)
{
  int positions = tensor_positions (offers[0].costs),
      reach = (int) lround (sqrt (positions) / AREAS_A_SIDE / 2);
  for (int k = 0; k < count; k++)
    {
      for (int pass = 0; pass < 4; pass++)
        smooth_along (job, &offers[k].costs, reach, pass % 2, 1 - pass % 2);
      for (int i = 0; offers[k].costs != NULL && i < positions; i++)
        offers[k].costs->values[i] += TIE_BREAK * k * (1 - (float) i / positions);
    }
  set_prices (job, offers, count, positions);
}
