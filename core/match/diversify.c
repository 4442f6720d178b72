#include "diversify.h"

#include <cblas.h>

/* What an amount of 1 means to each option. */
#define NOISE_OVER_SIGNAL 3.0
#define RUNNERS_UP 63
#define RESHUFFLED_SHARE 0.5
#define RANDOM_SHARE 1.0

static double
amount_of (const Diversity *diversity, MotleyDiversifier alone, MotleyDiversifier with_ssn)
{
  return diversity->kind == alone || diversity->kind == with_ssn ? diversity->amount : 0;
}

/* In 0 ... 1, but for the normal distribution's tail. */
static double
sigma_share (const Diversity *diversity, int patch)
{
  switch (diversity->kind)
    {
    case MOTLEY_DIVERSIFIER_SSN:
    case MOTLEY_DIVERSIFIER_SSN_CONTENT_NOISE:
    case MOTLEY_DIVERSIFIER_SSN_TOP_K:
    case MOTLEY_DIVERSIFIER_SSN_RESHUFFLE:
      return draw_uniform (&diversity->draws, RANDOM_SIGMA, patch);
    case MOTLEY_DIVERSIFIER_SSN_NORMAL: /* three deviations either way span the range */
      return fabs (0.5 + draw_normal (&diversity->draws, RANDOM_SIGMA, patch) / 6);
    default:
      return 0;
    }
}

Tensor *
ssn_factors (Job *job, const Tensor *norms, const Diversity *diversity)
{
  Tensor *factors = tensor_new_like (job, norms);
  if (factors == NULL)
    return NULL;
  double total = 0, count = 0;
  for (int i = 0; i < tensor_positions (norms); i++)
    if (norms->values[i] >= 0)
      {
        total += norms->values[i];
        count++;
      }
  TIMED ("ssn", 0);
  double top = diversity->range * total / count;
  for (int i = 0; i < tensor_positions (norms); i++)
    {
      double sigma = top > 0 ? top * sigma_share (diversity, i) : 0;
      factors->values[i] = norms->values[i] < 0 ? 0 : 1 / (norms->values[i] + sigma + 1e-9);
    }
  return factors;
}

/* Option I: uniform noise whose root mean square is `level` times the map's. */
static Tensor *
with_noise (Job *job, const Tensor *query, double level, const Draws *draws)
{
  Tensor *noisy = tensor_new_like (job, query);
  if (noisy == NULL)
    return NULL;
  int length = query->width * query->channels, count = length * query->height;
  double span = level * cblas_snrm2 (count, query->values, 1) * sqrt (12.0 / count);
  PARALLEL_FOR
  for (int y = 0; y < query->height; y++)
    for (int i = y * length; i < (y + 1) * length; i++)
      noisy->values[i] = query->values[i] + span * (draw_uniform (draws, RANDOM_NOISE, i) - 0.5);
  return noisy;
}

/* Option II: at each position, which of the best `choices` patches to take. */
static int *
random_ranks (Job *job, int positions, double choices, const Draws *draws)
{
  int *ranks = job_alloc (job, positions, sizeof (int));
  for (int i = 0; ranks != NULL && i < positions; i++)
    ranks[i] = (int) (MIN (choices, MOST_RANKS) * draw_uniform (draws, RANDOM_RANK, i));
  return ranks;
}

/* A share of the positions take any usable patch of the part that they were matched with. */
static void
randomise (Job *job, Matches *matches, Patches style, double share, const Draws *draws)
{
  SCOPED gint32 *usable =
      job_stopped (job) ? NULL : job_alloc (job, tensor_positions (style.norms), sizeof (gint32));
  for (int part = 0; usable != NULL && part < (style.parts != NULL ? style.parts->count : 1); part++)
    {
      int count = 0;
      for (int i = 0; i < tensor_positions (style.norms); i++)
        if (style.norms->values[i] >= 0 && (style.parts == NULL || style.parts->labels[i] == part))
          usable[count++] = i;
      for (int i = 0; count > 0 && i < matches->width * matches->height; i++)
        if ((style.parts == NULL || style.parts->labels[matches->patches[i]] == part)
            && draw_uniform (draws, RANDOM_RANK, i) < share)
          matches->patches[i] = usable[(int) (count * draw_uniform (draws, RANDOM_PATCH, i))];
    }
}

Matches *
diverse_match (Job *job, Search search, const Diversity *diversity)
{
  if (job_stopped (job))
    return NULL;
  const Tensor *query = search.query;
  const Draws *draws = &diversity->draws;
  double noise =
      amount_of (diversity, MOTLEY_DIVERSIFIER_CONTENT_NOISE, MOTLEY_DIVERSIFIER_SSN_CONTENT_NOISE);
  double runners_up = amount_of (diversity, MOTLEY_DIVERSIFIER_TOP_K, MOTLEY_DIVERSIFIER_SSN_TOP_K);
  SCOPED Tensor *noisy = noise > 0 ? with_noise (job, query, NOISE_OVER_SIGNAL * noise, draws) : NULL;
  SCOPED int *ranks = runners_up > 0
                          ? random_ranks (job, tensor_positions (query), 1 + RUNNERS_UP * runners_up, draws)
                          : NULL;
  SCOPED Tensor *factors = ssn_factors (job, search.style.norms, diversity);
  if (noisy != NULL)
    {
      search.query = noisy;
      search.style.scores = NULL;
    }
  Matches *matches = search.likely_cosine > 0 && ranks == NULL ? contender_match (job, &search, factors)
                                                               : exact_match (job, &search, factors, ranks);
  if (diversity->kind == MOTLEY_DIVERSIFIER_RANDOM)
    randomise (job, matches, search.style, RANDOM_SHARE * diversity->amount, draws);
  return matches;
}

/* Fisher and Yates's shuffle of 0 ... count - 1. */
static int *
permutation (Job *job, int count, const Draws *draws, RandomPurpose purpose)
{
  int *order = job_alloc0 (job, count, sizeof (int));
  for (int i = 0; order != NULL && i < count; i++)
    {
      int place = (int) ((i + 1) * draw_uniform (draws, purpose, i));
      order[i] = order[place];
      order[place] = i;
    }
  return order;
}

/* Option III: the same matches, with their rows and their columns in a random order. */
static Matches *
reshuffled (Job *job, const Matches *matches, const Draws *draws)
{
  SCOPED int *rows = permutation (job, matches->height, draws, RANDOM_ROWS);
  SCOPED int *columns = permutation (job, matches->width, draws, RANDOM_COLUMNS);
  Matches *moved = matches_copy (job, matches);
  for (int i = 0; moved != NULL && i < matches->width * matches->height; i++)
    moved->patches[i] = matches_near (matches, columns[i % matches->width], rows[i / matches->width]);
  return moved;
}

static Tensor *
paste (Job *job, const Matches *matches, Patches style)
{
  if (job_stopped (job) || style.features->width == style.width)
    return matches_paste (job, matches, style.features, style.size);
  return matches_paste_below (job, matches, style.features, style.size);
}

Tensor *
diverse_paste (Job *job, const Matches *matches, Patches style, const Diversity *diversity)
{
  Tensor *pasted = paste (job, matches, style);
  double amount = amount_of (diversity, MOTLEY_DIVERSIFIER_RESHUFFLE, MOTLEY_DIVERSIFIER_SSN_RESHUFFLE);
  if (amount > 0 && pasted != NULL)
    {
      SCOPED Matches *moved = reshuffled (job, matches, &diversity->draws);
      SCOPED Tensor *other = paste (job, moved, style);
      tensor_mix (job, pasted, other, MIN (1, RESHUFFLED_SHARE * amount));
    }
  return pasted;
}

void
dfp_perturb (Job *job, Tensor **white, double lambda, const Draws *draws)
{
  if (lambda == 0 || job_stopped (job))
    return;
  int size = (*white)->channels;
  SCOPED float *matrix = job_alloc (job, (gsize) size * size, sizeof (float));
  if (matrix == NULL)
    return;
  for (int i = 0; i < size * size; i++)
    matrix[i] = draw_normal (draws, RANDOM_ROTATION, i);
  orthonormalise (matrix, size, size);
  for (int i = 0; i < size * size; i++)
    matrix[i] = lambda * matrix[i] + (1 - lambda) * (i / size == i % size);
  SCOPED Tensor *before = *white;
  *white = features_transform (job, before, NULL, matrix, NULL);
}
