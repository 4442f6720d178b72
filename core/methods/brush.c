/* Brush swaps patches at levels 4, 3 and 2, and ends by copying the style's own pixels. docs/methods.md
 * walks through it. The numbers were tuned together, on the scores of tests/eval and by eye. */
#include "image/resample.h"
#include "match/vote.h"
#include "method.h"

/* Damped whitening leaves the faintest directions faint, so that noise does not choose the patches. */
#define STYLE_DAMPING 4e-2
#define OWN_DAMPING 2e-3

#define FINE_ENERGY 1.42
#define READOUT_SHARE 0.8
#define STROKE_CONTRAST 0.45
#define PALETTE_SHARE 0.4

/* How much of the content a step mixes in at the default settings: everywhere, and where it is salient. */
typedef struct
{
  double everywhere, salient;
} Mix;

/* Each step mixes the content into its query, and then makes the matches coherent. */
typedef struct
{
  Mix mix;
  Coherence coherence;
} Step;

static const struct
{
  int shape_rounds;
  Step shapes;                 /* level 4, in each round */
  Mix after_shapes;            /* into the pasted shapes, before they are decoded */
  Step strokes, strokes_again; /* level 3 */
  Step pixels;                 /* level 2 */
} schedule = {
  .shape_rounds = 7,
  .shapes = { { .everywhere = 0.23, .salient = 0 }, { .sweeps = 1, .factor = 0.5f, .toll = 0.2f } },
  .after_shapes = { .everywhere = 0, .salient = 0.5 },
  .strokes = { { .everywhere = 0.13, .salient = 0.7 }, { .sweeps = 1, .factor = 1.2f, .toll = 0.5f } },
  .strokes_again = { { .everywhere = 0.3, .salient = 0.5 }, { .sweeps = 1, .factor = 1.2f, .toll = 0.5f } },
  .pixels = { { .everywhere = 0.335, .salient = 0.5 }, { .sweeps = 1, .factor = 0.25f, .toll = 0.13f } },
};

typedef struct
{
  const Tensor *smooth_hues, *saliency; /* the content's; all below its palette is the style's */
  const Palette *content_palette, *palette;
  const Tensor *pixels, *voting_pixels;
  const ByteConv *readout;
  const float *shares;
  Patches white;      /* at level 4 */
  Patches patches[5]; /* this and the next by level, from 2 */
  const Stats *stats[5];
} Prepared;

static void
prepare (Job *job, const Caches *caches, void *data)
{
  Prepared *prepared = data;
  FeatureCache *style = caches->style;
  prepared->smooth_hues = cache_smooth_hues (job, caches->content);
  prepared->saliency = cache_saliency (job, caches->content);
  prepared->content_palette = cache_palette (caches->content);
  prepared->palette = cache_palette (style);
  prepared->pixels = cache_pixels (style);
  prepared->shares = caches->shares;
  prepared->white = cache_exact_patches (job, style, 4, caches->patch_size, STYLE_DAMPING);
  prepared->patches[4] = cache_coherent_patches (job, style, 4, caches->patch_size);
  prepared->patches[3] = cache_indexed_patches (job, style, 3, TRUE);
  prepared->patches[2] = cache_coherent_patches (job, style, 2, 3);
  for (int level = 2; level <= 4; level++)
    prepared->stats[level] = cache_stats (job, style, level);
  prepared->voting_pixels = cache_voting_pixels (job, style);
  prepared->readout = cache_readout (job, style);
  model_prepare (job, caches->model, 0, 4, TRUE);
  model_prepare (job, caches->model, 4, 3, TRUE);
}

/* One seed in the making. */
typedef struct
{
  const PaintContext *context;
  const Prepared *prepared;
  double restraint; /* 0 at full strength, 1 at the default, 4 at strength 0 */
  Matches *matches; /* the latest */
  Tensor *costs;    /* NULL, or those that keep every search to the parts that the first one chose */
} Brush;

/* Each of the two maps is first put through its channel map. */
static void
mix_in_content (Job *job, const Brush *brush, Tensor *query, const ChannelMap *own, const Tensor *content,
                const ChannelMap *other, Mix mix)
{
  SCOPED float *scratch =
      job_stopped (job) ? NULL : job_alloc (job, (gsize) job->threads * query->width, sizeof (float));
  if (scratch == NULL)
    return;
  TIMED ("blending", 0);
  float free = pow (1 - mix.everywhere, brush->restraint),
        salient = 2 * brush->context->params->detail * mix.salient;
  const float *const maps[] = { own->gains, own->shifts, other->gains, other->shifts };
  double scale = (double) brush->prepared->saliency->width / query->width;
  PARALLEL_FOR
  for (int y = 0; y < query->height; y++)
    {
      const float *saliency = tensor_at (brush->prepared->saliency, 0, (int) (y * scale));
      float *shares = scratch + (gsize) omp_get_thread_num () * query->width;
      for (int x = 0; x < query->width; x++)
        shares[x] = 1 - free * MAX (0, 1 - salient * saliency[(int) (x * scale)]);
      job->kernels->blend (tensor_at (query, 0, y), tensor_at (content, 0, y), maps, shares, query->width,
                           query->channels);
    }
}

/* Takes the matches. */
static void
set_matches (Brush *brush, Matches *matches)
{
  block_free (brush->matches);
  brush->matches = matches;
}

static Search
search_at (const Brush *brush, int level, const Tensor *query)
{
  return (Search){ query, .style = brush->prepared->patches[level], .costs = brush->costs };
}

static void
make_coherent (Job *job, Brush *brush, int level, const Tensor *query, Coherence coherence)
{
  Search search = search_at (brush, level, query);
  search.earlier = brush->matches;
  set_matches (brush, cohere (job, &search, coherence));
}

static Tensor *
paste (Job *job, const Brush *brush, int level)
{
  return matches_paste (job, brush->matches, brush->prepared->patches[level].features, 3);
}

/* The content in the style's colours, which the seed turns. */
static Tensor *
recolour (Job *job, const Brush *brush)
{
  const MotleyParams *params = brush->context->params;
  const Diversity *diversity = &brush->context->diversity;
  double amount = params->palette_turn * MIN (1, diversity->amount) * (1 - params->keep_colors);
  double turn[3], other[3];
  palette_turn_of_seed (diversity->draws.seed, turn);
  palette_turn_of_seed (diversity->draws.other_seed, other);
  for (int i = 0; i < 3; i++)
    {
      double way = amount * (other[i] - turn[i]);
      turn[i] = amount * turn[i] + diversity->draws.towards * (i == 0 ? remainder (way, 2) : way);
    }
  return palette_transfer (job, brush->prepared->smooth_hues, brush->prepared->content_palette,
                           brush->prepared->palette, turn);
}

/* Near a lock the search looks at the held picture, so that its strokes and colours carry on. */
static void
follow_seam_guide (Job *job, const PaintContext *context, Tensor *recoloured)
{
  if (context->seam_guide == NULL || job_stopped (job))
    return;
  for (int i = 0; i < tensor_positions (recoloured); i++)
    {
      Pixel held = pixel_row (context->seam_guide, 0)[i], *own = &pixel_row (recoloured, 0)[i];
      *own += (held - *own) * (float) (held[3] * (1 - context->params->keep_colors));
    }
}

/* Level 4, the large shapes: the exact swap with SSN, then rounds in which its few patches grow into
 * connected pieces of the style. Patches of one position have no neighbours to grow into. */
static Tensor *
choose_shapes (Job *job, Brush *brush, const Tensor *content)
{
  const PaintContext *context = brush->context;
  const Stats *stats = brush->prepared->stats[4];
  Patches patches = brush->prepared->white;
  SCOPED Stats *own = stats_new (job, content, NULL);
  SCOPED Tensor *white = stats_whiten (job, own, content, OWN_DAMPING);
  set_matches (brush,
               diverse_match (job, (Search){ white, .style = patches, .shares = brush->prepared->shares },
                              &context->diversity));
  SCOPED Parts *chosen = matches_parts (job, brush->matches, patches.parts);
  if (chosen != NULL)
    brush->costs = parts_costs (job, chosen, (MotleyRect){ 0, 0, 2 * chosen->width, 2 * chosen->height },
                                2 * chosen->width, 2 * chosen->height);

  ChannelMap guide = stats_channel_map (job, stats, content);
  for (int round = 0; round < schedule.shape_rounds && patches.size > 1; round++)
    {
      SCOPED Tensor *query = paste (job, brush, 4);
      ChannelMap restored = stats_channel_map (job, stats, query);
      mix_in_content (job, brush, query, &restored, content, &guide, schedule.shapes.mix);
      make_coherent (job, brush, 4, query, schedule.shapes.coherence);
    }
  Tensor *shapes = diverse_paste (job, brush->matches, patches, &context->diversity);
  dfp_perturb (job, &shapes, context->params->dfp, &context->diversity.draws);
  stats_impose (job, stats, shapes, OWN_DAMPING);
  mix_in_content (job, brush, shapes, &same_channels, content, &same_channels, schedule.after_shapes);
  return shapes;
}

/* Level 3, the strokes. */
static void
choose_strokes (Job *job, Brush *brush, const Tensor *shapes, const Tensor *content)
{
  const Stats *stats = brush->prepared->stats[3];
  ChannelRange range = channel_range_of (job, shapes);
  SCOPED Tensor *query = model_run (job, brush->context->model, shapes, 4, 3, &range);
  ChannelMap restored = stats_channel_map (job, stats, query),
             guide = stats_channel_map (job, stats, content);
  mix_in_content (job, brush, query, &restored, content, &guide, schedule.strokes.mix);
  stats_impose (job, stats, query, OWN_DAMPING);
  Search search = search_at (brush, 3, query);
  set_matches (brush, index_match (job, &search, TRUE));
  make_coherent (job, brush, 3, query, schedule.strokes.coherence);

  SCOPED Tensor *pasted = paste (job, brush, 3);
  mix_in_content (job, brush, pasted, &same_channels, query, &same_channels, schedule.strokes_again.mix);
  stats_impose (job, stats, pasted, OWN_DAMPING);
  make_coherent (job, brush, 3, pasted, schedule.strokes_again.coherence);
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
lay_strokes (Job *job, Brush *brush, const Tensor *content)
{
  const Prepared *prepared = brush->prepared;
  set_matches (brush, matches_doubled (job, brush->matches, prepared->patches[3].width));
  SCOPED Tensor *query = paste (job, brush, 2);
  stats_impose (job, prepared->stats[2], query, OWN_DAMPING);
  ChannelMap guide = stats_channel_map (job, prepared->stats[2], content);
  mix_in_content (job, brush, query, &same_channels, content, &guide, schedule.pixels.mix);
  make_coherent (job, brush, 2, query, schedule.pixels.coherence);
  Tensor *voted = vote (job, brush->matches, prepared->voting_pixels, FINE_ENERGY);

  ChannelRange range = channel_range_of (job, query);
  SCOPED Tensor *read = byte_conv_apply (job, prepared->readout, query, &range);
  /* At low strength the readout would bring the photograph itself back. */
  blend_with_readout (job, voted, read, READOUT_SHARE / sqrt (MAX (1, brush->restraint)));
  return voted;
}

static Painted
paint (Job *job, const PaintContext *context)
{
  Brush brush = { context, context->prepared,
                  .restraint = (1 - context->params->strength) / (1 - method_brush.defaults.strength) };
  SCOPED Tensor *recoloured = recolour (job, &brush);
  follow_seam_guide (job, context, recoloured);
  ChannelRange range = channel_range_of (job, recoloured);
  SCOPED Tensor *content2 = model_run (job, context->model, recoloured, 0, 2, &range);
  SCOPED Tensor *content3 = model_run (job, context->model, content2, 2, 3, &range);
  SCOPED Tensor *content4 = model_run (job, context->model, content3, 3, 4, &range);
  job_progress (job, 0.2);
  SCOPED Tensor *shapes = choose_shapes (job, &brush, content4);
  job_progress (job, 0.5);
  choose_strokes (job, &brush, shapes, content3);
  job_progress (job, 0.7);
  Tensor *pixels = lay_strokes (job, &brush, content2);
  palette_match (job, pixels, brush.prepared->pixels, PALETTE_SHARE);
  palette_confine (job, pixels, brush.prepared->palette);
  block_free (brush.costs);
  return (Painted){ pixels, brush.matches, 2,
                    matches_parts (job, brush.matches, brush.prepared->patches[2].parts) };
}

const Method method_brush = {
  sizeof (Prepared),
  prepare,
  paint,
  .defaults = { .diversity = 13, .strength = 0.75 },
  .patch_size = 3,
  .own_settings = (const char *const[]){ "match-subjects", "palette-turn", "detail", NULL },
  .working_side = 512,
  .handles_palette = TRUE,
};
