/* Statistics and patch operations against their definitions. */
#include <math.h>

#include "base/random.h"
#include "image/resample.h"
#include "match/diversify.h"
#include "match/readout.h"
#include "match/search.h"
#include "match/vote.h"
#include "support.h"

static Tensor *
all_patches (Job *job, const Tensor *style, int size)
{
  SCOPED Tensor *cells = constant_tensor (job, style->width, style->height, 1, 1);
  return patch_weights_new (job, cells, size);
}

static Search
exact_search (const Tensor *query, const Tensor *style, const Tensor *norms, int size,
              const ScoreTable *scores)
{
  return (Search){ query, .style = { size, style->width, style, norms, .scores = scores } };
}

static double
patch_product (const Tensor *a, int a_patch, const Tensor *b, int b_patch, int size)
{
  double total = 0;
  for (int dy = -size / 2; dy <= size / 2; dy++)
    for (int dx = -size / 2; dx <= size / 2; dx++)
      for (int c = 0; c < a->channels; c++)
        total += tensor_near (a, a_patch % a->width + dx, a_patch / a->width + dy)[c]
                 * tensor_near (b, b_patch % b->width + dx, b_patch / b->width + dy)[c];
  return total;
}

/* Eq. 1, read literally: the style patch s with the highest <q, s / (|s| + sigma)>. */
static void
assert_equation_1 (const Matches *matches, const Tensor *query, const Tensor *style, int size, double range,
                   int seed)
{
  int reach = size / 2, count = 0;
  g_autofree int *patches = g_new (int, tensor_positions (style));
  g_autofree double *norms = g_new (double, tensor_positions (style));
  double total = 0;
  for (int y = reach; y < style->height - reach; y++)
    for (int x = reach; x < style->width - reach; x++, count++)
      {
        patches[count] = y * style->width + x;
        total += norms[count] = sqrt (patch_product (style, patches[count], style, patches[count], size));
      }
  for (int position = 0; position < tensor_positions (query); position++)
    {
      double best = -INFINITY, chosen = NAN;
      for (int i = 0; i < count; i++)
        {
          double sigma = range * total / count * random_uniform (seed, RANDOM_SIGMA, patches[i]);
          double score = patch_product (query, position, style, patches[i], size) / (norms[i] + sigma);
          best = MAX (best, score);
          chosen = patches[i] == matches->patches[position] ? score : chosen;
        }
      g_assert_cmpfloat_with_epsilon (chosen, best, 1e-5 * fabs (best) + 1e-7);
    }
}

static void
test_ssn_is_equation_1 (void)
{
  for (int trial = 0; trial < 30; trial++)
    {
      Job job = job_start (1 + trial % 4, NULL);
      int size = 1 + trial % 5 * 2;
      double range = trial % 3 * 10;
      SCOPED Tensor *query =
          random_tensor (&job, g_test_rand_int_range (1, 36), g_test_rand_int_range (1, 12), 16);
      SCOPED Tensor *style = random_tensor (&job, size + g_test_rand_int_range (1, 12),
                                            size + g_test_rand_int_range (1, 12), 16);
      query->wraps = g_test_rand_int_range (0, (WRAPS_ACROSS | WRAPS_DOWN) + 1);
      SCOPED Tensor *weights = all_patches (&job, style, size);
      SCOPED Tensor *norms = exact_patch_norms (&job, style, weights, size);
      Diversity diversity = { MOTLEY_DIVERSIFIER_SSN, range, .draws.seed = trial };
      SCOPED Matches *matches =
          diverse_match (&job, exact_search (query, style, norms, size, NULL), &diversity);
      assert_equation_1 (matches, query, style, size, range, trial);
      SCOPED ScoreTable *table = score_table_new (&job, query, style, norms, size);
      SCOPED Matches *from_table =
          diverse_match (&job, exact_search (query, style, norms, size, table), &diversity);
      gsize length = sizeof (gint32) * tensor_positions (query);
      g_assert_nonnull (table);
      g_assert_cmpmem (from_table->patches, length, matches->patches, length);
    }
}

/* Real features have long tails and near ties, which random ones lack. */
static void
test_bytes_find_the_best_of_real_patches (void)
{
  Job job = job_start (0, NULL);
  g_autoptr (Model) model = model_load (&job, WEIGHTS_PATH);
  SCOPED Tensor *content = fixture (&job, "content", 128, 96, 4),
                *painting = fixture (&job, "style", 112, 128, 4);
  SCOPED Tensor *query = model_encode (&job, model, content, 0, 4),
                *style = model_encode (&job, model, painting, 0, 4);
  SCOPED Tensor *weights = all_patches (&job, style, 3);
  SCOPED Tensor *norms = exact_patch_norms (&job, style, weights, 3);
  for (int range = 0; range <= 20; range += 20)
    {
      SCOPED Matches *matches =
          diverse_match (&job, exact_search (query, style, norms, 3, NULL),
                         &(Diversity){ MOTLEY_DIVERSIFIER_SSN, range, .draws.seed = 1 });
      assert_equation_1 (matches, query, style, 3, range, 1);
    }
}

static void
test_the_readout_gives_the_picture_back (void)
{
  Job job = job_start (0, NULL);
  g_autoptr (Model) model = model_load (&job, WEIGHTS_PATH);
  SCOPED Tensor *pixels = fixture (&job, "style", 112, 128, 4), *half = resample_to (&job, pixels, 56, 64);
  SCOPED Tensor *features = model_encode (&job, model, pixels, 0, 2),
                *weights = all_patches (&job, features, 3);
  SCOPED ByteConv *readout = readout_fit (&job, features, half, weights, 1);
  ChannelRange range = channel_range_of (&job, features);
  SCOPED Tensor *read = byte_conv_apply (&job, readout, features, &range);
  g_assert_cmpfloat (mean_difference (read, half), <, 0.012);
}

static void
test_ranked_matches (void)
{
  Job job = job_start (3, NULL);
  SCOPED Tensor *query = random_tensor (&job, 9, 7, 16);
  SCOPED Tensor *style = random_tensor (&job, 8, 9, 16);
  SCOPED Tensor *usable = all_patches (&job, style, 3);
  int ranks[9 * 7];
  for (int i = 0; i < 9 * 7; i++)
    ranks[i] = i;
  SCOPED Tensor *norms = exact_patch_norms (&job, style, usable, 3);
  Search search = exact_search (query, style, norms, 3, NULL);
  SCOPED Matches *matches = exact_match (&job, &search, usable, ranks);
  for (int i = 0; i < 9 * 7; i++)
    {
      int better = 0;
      for (int patch = 0; patch < 8 * 9; patch++)
        better += usable->values[patch] > 0
                  && patch_product (query, i, style, patch, 3)
                         > patch_product (query, i, style, matches->patches[i], 3);
      g_assert_cmpint (better, ==, MIN (ranks[i], 6 * 7 - 1));
    }
}

static void
test_draws_are_uniform (void)
{
  int bins[10] = { 0 };
  double agreement = 0;
  for (int i = 0; i < 100000; i++)
    {
      double draw = random_uniform (7, RANDOM_SIGMA, i);
      bins[(int) (draw * 10)]++;
      agreement += (draw - 0.5) * (random_uniform (8, RANDOM_SIGMA, i) - 0.5) * 12 / 100000;
    }
  for (int i = 0; i < 10; i++)
    g_assert_cmpint (ABS (bins[i] - 10000), <, 400);
  g_assert_cmpfloat (fabs (agreement), <, 0.015);
}

static double
covariance (const Tensor *features, int a, int b)
{
  double sum_a = 0, sum_b = 0, products = 0, count = tensor_positions (features);
  for (int i = 0; i < count; i++)
    {
      const float *values = tensor_at (features, i, 0);
      sum_a += values[a];
      sum_b += values[b];
      products += values[a] * values[b];
    }
  return products / count - sum_a / count * sum_b / count;
}

static Tensor *
correlated_features (Job *job)
{
  SCOPED Tensor *noise = random_tensor (job, 40, 30, 32);
  SCOPED Tensor *mixing = random_tensor (job, 1, 33, 32);
  for (int c = 0; c < 32; c++)
    tensor_at (mixing, 0, c)[c] += 8;
  return features_transform (job, noise, NULL, mixing->values, tensor_at (mixing, 0, 32));
}

static void
test_whitening_and_colouring (void)
{
  Job job = job_start (0, NULL);
  SCOPED Tensor *content = correlated_features (&job);
  SCOPED Tensor *style = correlated_features (&job);
  SCOPED Stats *stats = stats_new (&job, style, NULL);
  SCOPED Tensor *white = stats_whiten (&job, stats, style, UNDAMPED);
  SCOPED Tensor *back = stats_colour (&job, stats, white);
  SCOPED Tensor *imposed = tensor_copy (&job, content);
  stats_impose (&job, stats, imposed, UNDAMPED);
  ChannelRange range = { .affine = stats_channel_map (&job, stats, content) };
  SCOPED Tensor *mapped = channel_range_apply_affine (&job, &range, content);
  g_assert_cmpfloat (worst_difference (back, style), <, 0.01);
  for (int a = 0; a < 32; a++)
    {
      g_assert_cmpfloat_with_epsilon (covariance (mapped, a, a), covariance (style, a, a), 0.02);
      for (int b = 0; b < 32; b++)
        {
          g_assert_cmpfloat_with_epsilon (covariance (white, a, b), a == b, 1e-3);
          g_assert_cmpfloat_with_epsilon (covariance (imposed, a, b), covariance (style, a, b), 0.02);
        }
    }
}

/* A piece of the style must be matched to where it came from, and be pasted back unchanged. */
static void
test_a_crop_finds_itself (void)
{
  Job job = job_start (0, NULL);
  g_autoptr (Model) model = model_load (&job, WEIGHTS_PATH);
  SCOPED Tensor *pixels = sample_picture (&job, 160, 128, 1);
  SCOPED Tensor *style = model_encode (&job, model, pixels, 0, 2);
  SCOPED Tensor *query = tensor_crop (&job, style, (MotleyRect){ 11, 7, 40, 30 });
  SCOPED Tensor *weights = all_patches (&job, style, 3);
  SCOPED Stats *stats = stats_new (&job, style, NULL);
  SCOPED QuantisedMap *map = quantised_map_new (&job, style, stats, weights);
  g_autoptr (Index) index = index_new (&job, style, weights, NULL, FALSE);
  Search search = { query, .style = { 3, style->width, .index = index, .quantised = map } };
  SCOPED Matches *rough = index_match (&job, &search, FALSE);
  search.earlier = rough;
  SCOPED Matches *matches = cohere (&job, &search, (Coherence){ 2, 0.5f, 0.01f });
  int found = 0;
  for (int i = 0; i < 40 * 30; i++)
    {
      int origin = (7 + i / 40) * style->width + 11 + i % 40;
      found += matches->patches[i] == origin;
      matches->patches[i] = origin;
    }
  g_assert_cmpint (found, >, 40 * 30 * 95 / 100);

  SCOPED Tensor *pasted = matches_paste (&job, matches, style, 3);
  g_assert_cmpfloat (worst_difference (pasted, query), <, 1e-4);
  SCOPED Tensor *prepared = vote_prepare (&job, pixels);
  SCOPED Tensor *voted = vote (&job, matches, prepared, 1, 0);
  SCOPED Tensor *wanted = tensor_crop (&job, pixels, (MotleyRect){ 22, 14, 80, 60 });
  g_assert_cmpfloat (mean_difference (voted, wanted), <, 1e-3);
}

/* A style whose upper half is part 0, and a query that is a piece of that half. */
typedef struct
{
  Job job;
  Tensor *style, *query, *norms, *factors;
  Parts *parts;
  Index *index;
  QuantisedMap *quantised;
  Search search;
} Halves;

static void
set_up_halves (Halves *halves, gconstpointer data G_GNUC_UNUSED)
{
  Job *job = &halves->job;
  *job = job_start (0, NULL);
  g_autoptr (Model) model = model_load (job, WEIGHTS_PATH);
  SCOPED Tensor *pixels = sample_picture (job, 96, 128, 1);
  Tensor *style = halves->style = model_encode (job, model, pixels, 0, 2);
  halves->query = tensor_crop (job, style, (MotleyRect){ 4, 3, 40, 24 });
  SCOPED Tensor *weights = all_patches (job, style, 3);
  SCOPED Stats *stats = stats_new (job, style, NULL);
  halves->parts = parts_new (job, 48, 64, FALSE, 2);
  for (int i = 0; i < 48 * 64; i++)
    halves->parts->labels[i] = i >= 48 * 32;
  halves->norms = exact_patch_norms (job, style, weights, 3);
  halves->factors = ssn_factors (job, halves->norms, &(Diversity){ .range = 0 });
  halves->index = index_new (job, style, weights, halves->parts, FALSE);
  halves->quantised = quantised_map_new (job, style, stats, weights);
  halves->search = (Search){ halves->query, .style = { 3, 48, style, halves->norms, NULL, halves->index,
                                                       halves->quantised, halves->parts } };
}

static void
tear_down_halves (Halves *halves, gconstpointer data G_GNUC_UNUSED)
{
  void *blocks[] = { halves->style,   halves->query, halves->norms,
                     halves->factors, halves->parts, halves->quantised };
  for (gsize i = 0; i < G_N_ELEMENTS (blocks); i++)
    block_free (blocks[i]);
  index_free (halves->index);
}

static Matches *
find_by (Halves *halves, const char *way)
{
  Job *job = &halves->job;
  Search search = halves->search;
  SCOPED ScoreTable *table = g_str_equal (way, "table")
                                 ? score_table_new (job, search.query, halves->style, halves->norms, 3)
                                 : NULL;
  search.style.scores = table;
  return g_str_equal (way, "index") ? index_match (job, &search, FALSE)
                                    : exact_match (job, &search, halves->factors, NULL);
}

/* Of the matches in columns `left` to `right` - 1. */
static double
share_of_part_1 (const Halves *halves, const Matches *matches, int left, int right)
{
  int count = 0;
  for (int y = 0; y < matches->height; y++)
    for (int x = left; x < right; x++)
      count += halves->parts->labels[matches_near (matches, x, y)];
  return (double) count / (matches->height * (right - left));
}

static Tensor *
costs_against_part_0_on_the_right (Job *job)
{
  Tensor *costs = constant_tensor (job, 2, 1, 2, 0);
  tensor_at (costs, 1, 0)[0] = 100;
  return costs;
}

static void
test_costs_steer_a_search (Halves *halves, gconstpointer way)
{
  SCOPED Matches *unsteered = find_by (halves, way);
  g_assert_cmpfloat (share_of_part_1 (halves, unsteered, 0, 40), <, 0.1);
  SCOPED Tensor *costs = costs_against_part_0_on_the_right (&halves->job);
  halves->search.costs = costs;
  SCOPED Matches *steered = find_by (halves, way);
  g_assert_cmpfloat (share_of_part_1 (halves, steered, 20, 40), ==, 1);
  for (int i = 0; i < 40 * 24; i++)
    g_assert_true (i % 40 >= 20 || steered->patches[i] == unsteered->patches[i]);
}

static void
test_a_search_meets_its_shares (Halves *halves, gconstpointer way)
{
  for (int tenths = 1; tenths < 10; tenths += 4)
    {
      const float shares[] = { 1 - tenths / 10.0f, tenths / 10.0f };
      halves->search.shares = shares;
      SCOPED Matches *matches = find_by (halves, way);
      g_assert_cmpfloat_with_epsilon (share_of_part_1 (halves, matches, 0, 40), shares[1], 0.005);
    }
}

static void
test_a_search_keeps_earlier_matches (Halves *halves, gconstpointer way)
{
  SCOPED Matches *fresh = find_by (halves, way), *earlier = matches_new (&halves->job, halves->query);
  for (int i = 0; i < 40 * 24; i++)
    earlier->patches[i] = i % 3 == 0 ? 50 * 48 + 7 : -1;
  halves->search.earlier = earlier;
  SCOPED Matches *matches = find_by (halves, way);
  for (int i = 0; i < 40 * 24; i++)
    g_assert_cmpint (matches->patches[i], ==, i % 3 == 0 ? earlier->patches[i] : fresh->patches[i]);
}

/* The matches start as a chessboard of the true piece and a piece of the other part. */
static void
test_costs_steer_coherence (Halves *halves, gconstpointer data G_GNUC_UNUSED)
{
  SCOPED Matches *earlier = matches_new (&halves->job, halves->query);
  for (int i = 0; i < 40 * 24; i++)
    earlier->patches[i] = (3 + i / 40 + (i / 2 + i / 80) % 2 * 32) * 48 + 4 + i % 40;
  halves->search.earlier = earlier;
  SCOPED Matches *unsteered = cohere (&halves->job, &halves->search, (Coherence){ 2, 0.5f, 0.01f });
  g_assert_cmpfloat (share_of_part_1 (halves, unsteered, 0, 40), <, 0.05);
  SCOPED Tensor *costs = costs_against_part_0_on_the_right (&halves->job);
  halves->search.costs = costs;
  SCOPED Matches *steered = cohere (&halves->job, &halves->search, (Coherence){ 2, 0.5f, 0.01f });
  g_assert_cmpfloat (share_of_part_1 (halves, steered, 0, 20), <, 0.05);
  g_assert_cmpfloat (share_of_part_1 (halves, steered, 20, 40), >, 0.95);
}

static void
add_steering (const char *name, const char *way, void (*test) (Halves *, gconstpointer))
{
  g_autofree char *path = g_strconcat ("/", name, "/", way, NULL);
  g_test_add (path, Halves, way, set_up_halves, test, tear_down_halves);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  motley_init ();
  g_test_add_func ("/ssn-is-equation-1", test_ssn_is_equation_1);
  g_test_add_func ("/bytes-find-the-best-of-real-patches", test_bytes_find_the_best_of_real_patches);
  g_test_add_func ("/the-readout-gives-the-picture-back", test_the_readout_gives_the_picture_back);
  g_test_add_func ("/ranked-matches", test_ranked_matches);
  g_test_add_func ("/draws-are-uniform", test_draws_are_uniform);
  g_test_add_func ("/whitening-and-colouring", test_whitening_and_colouring);
  g_test_add_func ("/a-crop-finds-itself", test_a_crop_finds_itself);
  static const char *const ways[] = { "exact", "table", "index" };
  for (gsize i = 0; i < G_N_ELEMENTS (ways); i++)
    {
      add_steering ("costs-steer", ways[i], test_costs_steer_a_search);
      add_steering ("shares-are-met", ways[i], test_a_search_meets_its_shares);
      add_steering ("earlier-matches-stay", ways[i], test_a_search_keeps_earlier_matches);
    }
  add_steering ("costs-steer", "coherence", test_costs_steer_coherence);
  return g_test_run ();
}
