/* Brush's quick ways against the plain ones that they stand for. */
#include <math.h>
#include <string.h>

#include "match/diversify.h"
#include "match/part-moments.h"
#include "methods/brush-query.h"
#include "support.h"

static Parts *
stripes (Job *job, const Tensor *map, int count)
{
  Parts *parts = parts_new (job, map->width, map->height, FALSE, count);
  for (int i = 0; i < tensor_positions (map); i++)
    parts->labels[i] = i % map->width * count / map->width;
  return parts;
}

static Tensor *
norms_of (Job *job, const Tensor *style, int size)
{
  SCOPED Tensor *cells = constant_tensor (job, style->width, style->height, 1, 1);
  SCOPED Tensor *weights = patch_weights_new (job, cells, size);
  return exact_patch_norms (job, style, weights, size);
}

/* Luck moves a score less than a true match stands out from noise. */
static void
test_a_crop_finds_itself_among_contenders (void)
{
  for (int size = 1; size <= LARGEST_PATCH; size += 2)
    {
      Job job = job_start (size % 3 + 1, NULL);
      SCOPED Tensor *style = random_tensor (&job, 26, 24, size < 5 ? 128 : 32),
                    *norms = norms_of (&job, style, size);
      SCOPED Tensor *query = tensor_crop (&job, style, (MotleyRect){ 5, 4, 15, 14 });
      SCOPED Matches *matches =
          diverse_match (&job,
                         (Search){ query, .style = { size, style->width, .features = style, .norms = norms },
                                   .likely_cosine = 2 },
                         &(Diversity){ 0 });
      int found = 0, inner = 0;
      for (int y = size / 2; y < query->height - size / 2; y++)
        for (int x = size / 2; x < query->width - size / 2; x++, inner++)
          found += matches_near (matches, x, y) == (y + 4) * style->width + x + 5;
      g_assert_cmpint (found, >=, size == 1 ? 0.85 * inner : inner);
    }
}

static void
test_contenders_keep_to_costs_and_to_ssn (void)
{
  Job job = job_start (3, NULL);
  SCOPED Tensor *style = random_tensor (&job, 40, 30, 32), *query = random_tensor (&job, 18, 11, 32),
                *norms = norms_of (&job, style, 3), *costs = constant_tensor (&job, 3, 1, 3, 9);
  SCOPED Parts *parts = stripes (&job, style, 3);
  for (int part = 0; part < 3; part++)
    tensor_at (costs, part, 0)[2 - part] = 0;
  Diversity diversity = { MOTLEY_DIVERSIFIER_SSN, .range = 13, .draws = { .seed = 5 } };
  Search search = { query, .style = { 3, style->width, style, norms, .parts = parts }, costs,
                    .likely_cosine = 0.4f };
  SCOPED Tensor *factors = ssn_factors (&job, norms, &diversity);
  SCOPED Matches *matches = diverse_match (&job, search, &diversity);
  for (int i = 0; i < tensor_positions (query); i++)
    {
      int patch = matches->patches[i];
      g_assert_cmpint (parts->labels[patch], ==, 2 - i % query->width / 6);
      g_assert_cmpfloat (norms->values[patch] * factors->values[patch], >, 0.3);
    }
  job.threads = 1;
  SCOPED Matches *again = diverse_match (&job, search, &diversity);
  g_assert_cmpmem (again->patches, sizeof (gint32) * tensor_positions (query), matches->patches,
                   sizeof (gint32) * tensor_positions (query));
}

static void
test_a_smooth_query_does_not_repeat_one_patch (void)
{
  Job job = job_start (1, NULL);
  SCOPED Tensor *style = random_tensor (&job, 40, 30, 32), *query = constant_tensor (&job, 16, 16, 32, 1),
                *norms = norms_of (&job, style, 3);
  SCOPED Matches *matches =
      diverse_match (&job,
                     (Search){ query, .style = { 3, style->width, .features = style, .norms = norms },
                               .likely_cosine = 0.4f },
                     &(Diversity){ MOTLEY_DIVERSIFIER_SSN, .range = 13, .draws = { .seed = 1 } });
  int repeats = 0;
  for (int i = 1; i < tensor_positions (query); i++)
    repeats += matches->patches[i] == matches->patches[i - 1];
  g_assert_cmpint (repeats, <, 0.6 * tensor_positions (query));
}

static void
test_weighed_parts_give_the_weighted_statistics (void)
{
  Job job = job_start (3, NULL);
  SCOPED Tensor *map = random_tensor (&job, 150, 120, 32), *cells = random_tensor (&job, 150, 120, 1),
                *weights = tensor_new_like (&job, cells);
  SCOPED Parts *parts = stripes (&job, map, 4);
  const float gains[] = { 0, 3, 0.2f, 1 };
  for (int i = 0; i < tensor_positions (map); i++)
    {
      cells->values[i] = fabsf (cells->values[i]);
      weights->values[i] = cells->values[i] * gains[parts->labels[i]];
      for (int c = 0; c < map->channels; c++)
        tensor_at (map, i, 0)[c] += (float) (parts->labels[i] * (c % 3));
    }
  SCOPED PartMoments *moments = part_moments_new (&job, map, cells, parts);
  SCOPED Stats *got = part_moments_weigh (&job, moments, gains), *wanted = stats_new (&job, map, weights);
  stats_decompose (&job, got);
  for (int c = 0; c < map->channels; c++)
    {
      g_assert_cmpfloat_with_epsilon (got->mean[c], wanted->mean[c], 1e-3);
      g_assert_cmpfloat_with_epsilon (got->deviation[c], wanted->deviation[c], 1e-3);
      g_assert_cmpfloat_with_epsilon (got->variances[c], wanted->variances[c],
                                      1e-3 * (1 + wanted->variances[c]));
    }
}

static Matches *
random_matches (Job *job, int width, int height, const Tensor *style, Wraps wraps)
{
  Matches *matches = matches_new (job, &(Tensor){ width, height, 0, wraps });
  for (int i = 0; i < width * height; i++)
    matches->patches[i] = g_test_rand_int_range (1, style->height - 1) * style->width
                          + g_test_rand_int_range (1, style->width - 1);
  return matches;
}

static void
test_one_pass_mixes_as_several_do (void)
{
  for (int trial = 0; trial < 8; trial++)
    {
      Job job = job_start (1 + trial % 3, NULL);
      int width = 2 * g_test_rand_int_range (20, 70), height = g_test_rand_int_range (3, 30),
          channels = 32 << trial % 3;
      SCOPED Tensor *style = random_tensor (&job, 30, 30, channels),
                    *content = random_tensor (&job, width, height, channels),
                    *shares = constant_tensor (&job, width / 2, 1, 1, 0.3f),
                    *holds = constant_tensor (&job, 1, 1, 1, 0.2f);
      SCOPED Matches *matches = random_matches (&job, width, height, style, trial % 4);
      SCOPED Tensor *wanted = matches_paste (&job, matches, style, 3), *got = tensor_new_like (&job, wanted),
                    *samples = matches_paste_samples (&job, matches, style, 1);
      SCOPED Stats *stats = stats_new (&job, style, NULL),
                   *own = stats_estimate (&job, samples, STATS_SAMPLES);
      SCOPED Transfer *transfer = transfer_new (&job, own, stats, 1e-2);
      ChannelRange range;
      query_mix (&job, got,
                 &(QueryMix){ matches, style, transfer, shares, content, .holds = holds, content, &range });
      stats_impose (&job, stats, wanted, 1e-2);
      tensor_mix (&job, wanted, content, 1 - 0.7f * 0.8f);
      g_assert_cmpfloat (worst_difference (got, wanted), <, 1e-3);
      ChannelRange measured = channel_range_of (&job, got);
      g_assert_cmpmem (range.lows, sizeof (float) * channels, measured.lows, sizeof (float) * channels);
    }
}

/* The contrast between two positions under one match. */
static float
detail_at (const Tensor *map, int x, int y)
{
  return tensor_at (map, 2 * x, 2 * y)[0] - tensor_at (map, 2 * x + 1, 2 * y + 1)[0];
}

static void
test_only_patches_that_continue_each_other_bring_detail (void)
{
  Job job = job_start (2, NULL);
  SCOPED Tensor *style = random_tensor (&job, 24, 24, 32);
  SCOPED Matches *matches = matches_new (&job, &(Tensor){ 10, 5, 0, FALSE });
  for (int i = 0; i < 50; i++)
    matches->patches[i] = i % 10 < 5 ? (2 + i / 10) * 12 + 3 + i % 10 : 50;
  SCOPED Tensor *pasted = matches_paste_below (&job, matches, style, 3);
  g_assert_cmpfloat_with_epsilon (detail_at (pasted, 2, 2), 0.8 * detail_at (style, 5, 4), 1e-5);
  g_assert_cmpfloat_with_epsilon (detail_at (pasted, 7, 2), 0, 1e-5);
}

static void
test_level_2_is_the_same_without_level_1 (void)
{
  Job job = job_start (3, NULL);
  g_autoptr (Model) model = model_load (&job, WEIGHTS_PATH);
  for (int trial = 0; trial < 12; trial++)
    {
      SCOPED Tensor *pixels =
          sample_picture (&job, 2 * g_test_rand_int_range (1, 60), 2 * g_test_rand_int_range (1, 50), trial);
      pixels->wraps = trial % 4;
      SCOPED Tensor *level1 = model_encode (&job, model, pixels, 0, 1),
                    *wanted = model_encode (&job, model, level1, 1, 2),
                    *got = model_encode (&job, model, pixels, 0, 2);
      g_assert_true (same_bytes (got, wanted));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  motley_init ();
  g_test_add_func ("/a-crop-finds-itself-among-contenders", test_a_crop_finds_itself_among_contenders);
  g_test_add_func ("/contenders-keep-to-costs-and-to-ssn", test_contenders_keep_to_costs_and_to_ssn);
  g_test_add_func ("/a-smooth-query-does-not-repeat-one-patch",
                   test_a_smooth_query_does_not_repeat_one_patch);
  g_test_add_func ("/weighed-parts-give-the-weighted-statistics",
                   test_weighed_parts_give_the_weighted_statistics);
  g_test_add_func ("/one-pass-mixes-as-several-do", test_one_pass_mixes_as_several_do);
  g_test_add_func ("/only-patches-that-continue-each-other-bring-detail",
                   test_only_patches_that_continue_each_other_bring_detail);
  g_test_add_func ("/level-2-is-the-same-without-level-1", test_level_2_is_the_same_without_level_1);
  return g_test_run ();
}
