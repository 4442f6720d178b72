/* Brush swaps patches at levels 4, 3 and 2, and ends by copying the style's own pixels. docs/methods.md
 * walks through it. The numbers were tuned together, on the scores of tests/eval and by eye. */
#include "image/resample.h"
#include "match/dfp.h"
#include "match/vote.h"
#include "method.h"

/* Damped whitening leaves the faintest directions faint, so that noise does not choose the patches. */
#define STYLE_DAMPING 4e-2
#define OWN_DAMPING 2e-3

#define SHAPE_ROUNDS 7
#define READOUT_SHARE 0.8
#define STROKE_CONTRAST 0.45
#define PALETTE_SHARE 0.4

typedef struct
{
  Easel *easel;
  const Tensor *saliency;
  double restraint; /* 0 at full strength, 1 at the default, 4 at strength 0 */
} Brush;

/* How much of the content a step mixes in at the default settings: everywhere, and where it is salient. */
typedef struct
{
  double everywhere, salient;
} Hold;

/* Each of the two maps is first put through its channel map. */
static void
hold_content (Job *job, const Brush *brush, Tensor *query, const ChannelMap *own, const Tensor *content,
              const ChannelMap *other, Hold hold)
{
  SCOPED float *scratch =
      job_stopped (job) ? NULL : job_alloc (job, (gsize) job->threads * query->width, sizeof (float));
  if (scratch == NULL)
    return;
  PROFILED ("blending", 0);
  float free = pow (1 - hold.everywhere, brush->restraint),
        salient = 2 * brush->easel->params->detail * hold.salient;
  const float *const maps[] = { own->gains, own->shifts, other->gains, other->shifts };
  double scale = (double) brush->saliency->width / query->width;
  PARALLEL_FOR
  for (int y = 0; y < query->height; y++)
    {
      const float *saliency = tensor_at (brush->saliency, 0, (int) (y * scale));
      float *shares = scratch + (gsize) omp_get_thread_num () * query->width;
      for (int x = 0; x < query->width; x++)
        shares[x] = 1 - free * MAX (0, 1 - salient * saliency[(int) (x * scale)]);
      job->kernels->blend (tensor_at (query, 0, y), tensor_at (content, 0, y), maps, shares, query->width,
                           query->channels);
    }
}

static Tensor *
deal_colours (Job *job, const Easel *easel)
{
  const MotleyParams *params = easel->params;
  const Draws *draws = &easel->diversity.draws;
  double amount = params->palette_turn * MIN (1, easel->diversity.amount) * (1 - params->keep_colors);
  double turn[3], other[3];
  palette_turn_of_seed (draws->seed, turn);
  palette_turn_of_seed (draws->other_seed, other);
  for (int i = 0; i < 3; i++)
    {
      double way = amount * (other[i] - turn[i]);
      turn[i] = amount * turn[i] + draws->towards * (i == 0 ? remainder (way, 2) : way);
    }
  return palette_deal (job, study_smooth_hues (job, easel->content), study_palette (easel->content),
                       study_palette (easel->style), turn);
}

/* Near a lock the search looks at the held picture, so that its strokes and colours carry on. */
static void
lead_into_held (Job *job, const Easel *easel, Tensor *dealt)
{
  if (easel->held == NULL || job_stopped (job))
    return;
  for (int i = 0; i < tensor_positions (dealt); i++)
    {
      Pixel held = pixel_row (easel->held, 0)[i], *own = &pixel_row (dealt, 0)[i];
      *own += (held - *own) * (float) (held[3] * (1 - easel->params->keep_colors));
    }
}

/* Level 4, the large shapes: the exact swap with SSN, then rounds in which its few patches grow into
 * connected pieces of the style. Patches of one position have no neighbours to grow into. */
static Tensor *
choose_shapes (Job *job, const Brush *brush, const Tensor *content)
{
  const Easel *easel = brush->easel;
  const Stats *stats = study_stats (job, easel->style, 4);
  SCOPED Stats *own = stats_new (job, content, NULL);
  SCOPED Tensor *white = stats_whiten (job, own, content, OWN_DAMPING);
  Patches patches = study_patches (job, easel->style, 4, STYLE_DAMPING, easel->patch_size);
  SCOPED Matches *matches = diverse_match (job, white, patches, &easel->diversity);

  ChannelMap guide = stats_channel_map (job, stats, content);
  for (int round = 0; round < SHAPE_ROUNDS && patches.size > 1; round++)
    {
      SCOPED Tensor *query = matches_paste (job, matches, study_features (job, easel->style, 4), 3);
      ChannelMap restored = stats_channel_map (job, stats, query);
      hold_content (job, brush, query, &restored, content, &guide, (Hold){ 0.23, 0 });
      cohere (job, study_codebook (job, easel->style, 4, easel->patch_size), query, matches,
              (Coherence){ 1, 0.5f, 0.2f });
    }
  Tensor *shapes = diverse_paste (job, matches, patches, &easel->diversity);
  dfp_perturb (job, &shapes, easel->params->dfp, &easel->diversity.draws);
  stats_impose (job, stats, shapes, OWN_DAMPING);
  hold_content (job, brush, shapes, &same_channels, content, &same_channels, (Hold){ 0, 0.5 });
  return shapes;
}

/* Level 3, the strokes. */
static Matches *
choose_strokes (Job *job, const Brush *brush, const Tensor *shapes, const Tensor *content)
{
  Study *style = brush->easel->style;
  const Stats *stats = study_stats (job, style, 3);
  const Coherence coherence = { 1, 1.2f, 0.5f };
  Extent extent = extent_of (job, shapes);
  SCOPED Tensor *query = model_run (job, brush->easel->model, shapes, 4, 3, &extent);
  ChannelMap restored = stats_channel_map (job, stats, query),
             guide = stats_channel_map (job, stats, content);
  hold_content (job, brush, query, &restored, content, &guide, (Hold){ 0.13, 0.7 });
  stats_impose (job, stats, query, OWN_DAMPING);
  Matches *matches = index_match (job, study_index (job, style, 3, TRUE), query, TRUE);
  cohere (job, study_codebook (job, style, 3, 3), query, matches, coherence);

  SCOPED Tensor *pasted = matches_paste (job, matches, study_features (job, style, 3), 3);
  hold_content (job, brush, pasted, &same_channels, query, &same_channels, (Hold){ 0.3, 0.5 });
  stats_impose (job, stats, pasted, OWN_DAMPING);
  cohere (job, study_codebook (job, style, 3, 3), pasted, matches, coherence);
  return matches;
}

/* The votes give the finest detail. Below that the half-size picture read off the map joins them smoothly,
 * and the contrast that both average away between strokes is given back. It changes `read`. */
static void
blend_with_readout (Job *job, Tensor *voted, Tensor *read, float read_share)
{
  if (job_stopped (job))
    return;
  SCOPED Tensor *own = resample_to (job, voted, read->width, read->height);
  tensor_mix (job, read, own, 1 - read_share);
  SCOPED Tensor *broad = resample_blur (job, read, 3);
  tensor_mix (job, read, broad, -STROKE_CONTRAST);
  tensor_combine (job, read, 1, own, -1);
  resample_add (job, voted, read);
}

/* Level 2, and then the pixels. */
static Tensor *
lay_strokes (Job *job, const Brush *brush, const Matches *strokes, const Tensor *content)
{
  Study *style = brush->easel->style;

  const Stats *stats = study_stats (job, style, 2);
  SCOPED Matches *matches = matches_doubled (job, strokes, study_width (style, 3));
  SCOPED Tensor *query = matches_paste (job, matches, study_features (job, style, 2), 3);
  stats_impose (job, stats, query, OWN_DAMPING);
  ChannelMap guide = stats_channel_map (job, stats, content);
  hold_content (job, brush, query, &same_channels, content, &guide, (Hold){ 0.335, 0.5 });
  cohere (job, study_codebook (job, style, 2, 3), query, matches, (Coherence){ 1, 0.25f, 0.13f });
  easel_note_matches (job, brush->easel, matches, 2);
  Tensor *voted = vote (job, matches, study_voting_pixels (job, style), 1.42);

  Extent extent = extent_of (job, query);
  SCOPED Tensor *read = byte_conv_apply (job, study_readout (job, style), query, &extent);
  /* At low strength the readout would bring the photograph itself back. */
  blend_with_readout (job, voted, read, READOUT_SHARE / sqrt (MAX (1, brush->restraint)));
  return voted;
}

static Tensor *
paint (Job *job, Easel *easel)
{
  Brush brush = { easel, study_saliency (job, easel->content),
                  (1 - easel->params->strength) / (1 - method_brush.strength) };
  SCOPED Tensor *dealt = deal_colours (job, easel);
  lead_into_held (job, easel, dealt);
  Extent extent = extent_of (job, dealt);
  SCOPED Tensor *content2 = model_run (job, easel->model, dealt, 0, 2, &extent);
  SCOPED Tensor *content3 = model_run (job, easel->model, content2, 2, 3, &extent);
  SCOPED Tensor *content4 = model_run (job, easel->model, content3, 3, 4, &extent);
  job_progress (job, 0.2);
  SCOPED Tensor *shapes = choose_shapes (job, &brush, content4);
  job_progress (job, 0.5);
  SCOPED Matches *strokes = choose_strokes (job, &brush, shapes, content3);
  job_progress (job, 0.7);
  Tensor *painting = lay_strokes (job, &brush, strokes, content2);
  palette_match (job, painting, study_pixels (easel->style), PALETTE_SHARE);
  palette_confine (job, painting, study_palette (easel->style));
  return painting;
}

const Method method_brush = { paint, .working_side = 512, .diversity = 13, .strength = 0.75,
                              .patch_size = 3 };
