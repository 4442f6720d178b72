/* Brush swaps patches at levels 4, 3 and 2, and ends by copying the style's own pixels. docs/methods.md
 * walks through it. The numbers were tuned together, on the scores of tests/eval and by eye. */
#include "brush-query.h"
#include "brush-subjects.h"
#include "image/resample.h"
#include "match/vote.h"

/* Damped whitening leaves the faintest directions faint, so that noise does not choose the patches. */
#define STYLE_DAMPING 4e-2
#define OWN_DAMPING 2e-3

#define SAMPLES_A_CHANNEL 64 /* are enough for it */

#define STROKE_CONTRAST 0.45
#define PALETTE_SHARE 0.4
#define LEAST_GRAIN 0.6f /* of the style's usual fine energy, which even its smoothest patches are given */
#define SKIN_MIX 0.35f   /* of the content in the shapes, so that strokes follow its dabs */
#define TOO_COSTLY 0.35f /* see Search */

/* How much of the content a step mixes in at the default settings: everywhere, where it is salient, and on
 * the shapes of the figure. */
typedef struct
{
  double everywhere, salient, figure;
} Mix;

/* Each step mixes the content into its query, and then makes the matches coherent. */
typedef struct
{
  Mix mix;
  Coherence coherence;
} Step;

typedef struct
{
  double query_damping; /* of the first search */
  float likely_cosine;  /* see Search */
  int shape_rounds;
  Step shapes;                 /* level 4, in each round */
  Mix after_shapes;            /* into the pasted shapes, before they go on to level 3 */
  Step strokes, strokes_again; /* level 3 */
  Step pixels;                 /* level 2 */
  float fine_energy;           /* for vote() */
  double readout_share;
} Schedule;

static const Schedule by_colour = {
  .query_damping = OWN_DAMPING,
  .shape_rounds = 7,
  .shapes = { { .everywhere = 0.23, .salient = 0 }, { .sweeps = 1, .factor = 0.5f, .toll = 0.2f } },
  .after_shapes = { .everywhere = 0, .salient = 0.5 },
  .strokes = { { .everywhere = 0.13, .salient = 0.7 }, { .sweeps = 1, .factor = 1.2f, .toll = 0.5f } },
  .strokes_again = { { .everywhere = 0.3, .salient = 0.5 }, { .sweeps = 1, .factor = 1.2f, .toll = 0.5f } },
  .pixels = { { .everywhere = 0.335, .salient = 0.5 }, { .sweeps = 1, .factor = 0.25f, .toll = 0.13f } },
  .fine_energy = 1.42f,
  .readout_share = 0.8,
};

static const Schedule by_subject = {
  .query_damping = 2 * OWN_DAMPING,
  .likely_cosine = 0.4f,
  .shape_rounds = 3,
  .shapes = { { .everywhere = 0.35, .salient = 0 }, { .sweeps = 1, .factor = 0.8f, .toll = 0.4f } },
  .after_shapes = { .everywhere = 0, .salient = 0.5 },
  .strokes = { { .everywhere = 0.16, .salient = 0.6, .figure = 0.55 },
               { .sweeps = 1, .factor = 1.2f, .toll = 0.8f } },
  .strokes_again = { { .everywhere = 0.28, .salient = 0.5 }, { .sweeps = 1, .factor = 1.2f, .toll = 0.5f } },
  .pixels = { { .everywhere = 0.33, .salient = 0.5 }, { .sweeps = 1, .factor = 0.32f, .toll = 0.17f } },
  .fine_energy = 1.42f,
  .readout_share = 0.48,
};

/* If subjects are matched, HALVED_LEVEL and POOLED_LEVEL stand in for levels 3 and 4. The underpainting has
 * then settled so much that the network's own would add nothing to the picture. */
typedef struct
{
  const Tensor *smooth_hues, *saliency; /* the content's; all below its palette is the style's */
  const Palette *content_palette, *palette;
  const Tensor *pixels, *voting_pixels;
  const ByteConv *readout;
  const float *shares;
  Patches white;         /* at level 4 */
  Patches patches[5];    /* this and the next two by level, from 2 */
  const Stats *stats[5]; /* NULL if subjects are matched, and the rest unless they are */
  const PartMoments *moments[5];
  const ContentSubjects *content_subjects;
  const StyleSubjects *style_subjects;
  const Directed *directed;
  float least_energy; /* for vote() */
} Prepared;

/* The part that depends on the style alone, and on no setting. */
static void
prepare_strokes (Job *job, FeatureCache *style, gboolean by_subjects, Prepared *prepared)
{
  const int levels[] = { [2] = 2, by_subjects ? HALVED_LEVEL : 3 };
  prepared->patches[3] = cache_indexed_patches (job, style, levels[3], TRUE);
  prepared->patches[2] = cache_coherent_patches (job, style, 2, 3);
  prepared->readout = cache_readout (job, style);
  prepared->voting_pixels = cache_voting_pixels (job, style);
  for (int level = 2; level <= 3; level++)
    if (by_subjects)
      prepared->moments[level] = cache_part_moments (job, style, levels[level]);
    else
      prepared->stats[level] = cache_stats (job, style, level);
}

static void
index_style (Job *job, FeatureCache *style)
{
  prepare_strokes (job, style, TRUE, &(Prepared){ 0 });
}

static void
prepare (Job *job, const Caches *caches, void *data)
{
  Prepared *prepared = data;
  FeatureCache *style = caches->style;
  prepared->content_subjects = caches->content_subjects;
  prepared->style_subjects = caches->style_subjects;
  prepared->directed = caches->directed;
  if (caches->content_subjects == NULL)
    prepared->smooth_hues = cache_smooth_hues (job, caches->content);
  prepared->saliency = cache_saliency (job, caches->content);
  prepared->content_palette = cache_palette (caches->content);
  prepared->palette = cache_palette (style);
  prepared->pixels = cache_pixels (style);
  prepared->shares = caches->shares;
  gboolean by_subjects = caches->style_subjects != NULL;
  int shape_level = by_subjects ? POOLED_LEVEL : 4;
  prepared->white = cache_exact_patches (job, style, shape_level, caches->patch_size, STYLE_DAMPING);
  prepared->patches[4] = cache_coherent_patches (job, style, shape_level, caches->patch_size);
  if (by_subjects)
    prepared->moments[4] = cache_part_moments (job, style, shape_level);
  else
    prepared->stats[4] = cache_stats (job, style, shape_level);
  prepare_strokes (job, style, by_subjects, prepared);
  if (by_subjects && !job_stopped (job))
    prepared->least_energy = LEAST_GRAIN * vote_usual_energy (prepared->voting_pixels);
  model_prepare (job, caches->model, 0, by_subjects ? 2 : 4, TRUE);
  if (!by_subjects)
    model_prepare (job, caches->model, 4, 3, TRUE);
}

/* One seed in the making. */
typedef struct
{
  const PaintContext *context;
  const Prepared *prepared;
  const Schedule *schedule;
  double restraint;  /* 0 at full strength, 1 at the default, 4 at strength 0 */
  Matches *matches;  /* the latest */
  Tensor *costs;     /* NULL, or those that keep every search to the paired parts, or to the first search's */
  Guidance guidance; /* all NULL unless subjects are matched */
} Brush;

/* One channel, at the saliency's size: how much of the content a step mixes in. */
static Tensor *
shares_of (Job *job, const Brush *brush, Mix mix)
{
  const Tensor *saliency = brush->prepared->saliency;
  Tensor *shares = tensor_new_like (job, saliency);
  if (shares == NULL)
    return NULL;
  double detail = brush->context->params->detail;
  float free = pow (1 - mix.everywhere, brush->restraint), salient = 2 * detail * mix.salient;
  for (int i = 0; i < tensor_positions (shares); i++)
    shares->values[i] = 1 - free * MAX (0, 1 - salient * saliency->values[i]);
  if (brush->guidance.pairing != NULL)
    guidance_weigh_content (&brush->guidance,
                            1 - pow (1 - mix.figure * MIN (1, 2 * detail), brush->restraint), shares);
  return shares;
}

/* The statistics that a level is to have. Any that are made for this seed are left in `scoped` to be freed.
 */
static const Stats *
wanted_stats (Job *job, const Brush *brush, int level, Stats **scoped)
{
  if (brush->prepared->stats[level] != NULL)
    return brush->prepared->stats[level];
  *scoped = guidance_stats (job, &brush->guidance, brush->prepared->moments[level]);
  if (level < 4)
    stats_decompose (job, *scoped);
  return *scoped;
}

/* How many positions of a query its statistics are taken from. */
static int
count_samples (const Brush *brush, const Tensor *query)
{
  return brush->guidance.pairing != NULL ? SAMPLES_A_CHANNEL * query->channels : STATS_SAMPLES;
}

/* Gives the query the wanted statistics, in the course of the mix. */
static void
impose (Job *job, const Brush *brush, const Stats *wanted, Tensor *query, QueryMix mix)
{
  if (job_stopped (job))
    return;
  int count = count_samples (brush, query);
  SCOPED Tensor *samples = mix.matches != NULL ? matches_paste_samples (job, mix.matches, mix.style,
                                                                        stats_sample_step (query, count))
                                               : NULL;
  SCOPED Stats *own =
      samples != NULL ? stats_estimate (job, samples, G_MAXINT) : stats_estimate (job, query, count);
  SCOPED Transfer *transfer = transfer_new (job, own, wanted, OWN_DAMPING);
  mix.transfer = transfer;
  mix.holds = brush->guidance.holds;
  query_mix (job, query, &mix);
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
  return (Search){ query, .style = brush->prepared->patches[level], .costs = brush->costs,
                   .too_costly = brush->guidance.pairing != NULL ? TOO_COSTLY : 0 };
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
recolour (Job *job, Brush *brush)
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
  const Prepared *prepared = brush->prepared;
  if (prepared->style_subjects == NULL)
    return palette_transfer (job, prepared->smooth_hues, prepared->content_palette, prepared->palette, turn);
  brush->guidance = guidance_new (job, brush->context, prepared->content_subjects, prepared->style_subjects,
                                  prepared->directed, turn, amount);
  brush->costs = pairing_costs (job, brush->guidance.pairing, brush->guidance.areas, prepared->saliency);
  return guidance_underpainting (job, &brush->guidance);
}

/* Near a lock the search looks at the held picture, so that its strokes and colours carry on. */
static void
follow_seam_guide (Job *job, const PaintContext *context, Tensor *recoloured)
{
  if (context->precedent.seam_guide == NULL || job_stopped (job))
    return;
  for (int i = 0; i < tensor_positions (recoloured); i++)
    {
      Pixel held = pixel_row (context->precedent.seam_guide, 0)[i], *own = &pixel_row (recoloured, 0)[i];
      *own += (held - *own) * (float) (held[3] * (1 - context->params->keep_colors));
    }
}

/* Level 4, the large shapes: the swap with SSN, then rounds in which its few patches grow into connected
 * pieces of the style. Patches of one position have no neighbours to grow into. */
static void
choose_shapes (Job *job, Brush *brush, const Tensor *content)
{
  SCOPED Stats *scoped = NULL;
  const Stats *stats = wanted_stats (job, brush, 4, &scoped);
  Patches patches = brush->prepared->white;
  SCOPED Stats *own =
      job_stopped (job) ? NULL : stats_estimate (job, content, count_samples (brush, content));
  SCOPED Tensor *white = stats_whiten (job, own, content, brush->schedule->query_damping);
  set_matches (brush, diverse_match (job,
                                     (Search){ white, .style = patches, .costs = brush->costs,
                                               .shares = brush->prepared->shares,
                                               .likely_cosine = brush->schedule->likely_cosine },
                                     &brush->context->diversity));
  SCOPED Parts *chosen = brush->costs == NULL ? matches_parts (job, brush->matches, patches.parts) : NULL;
  if (chosen != NULL)
    brush->costs = parts_costs (job, chosen, (MotleyRect){ 0, 0, 2 * chosen->width, 2 * chosen->height },
                                2 * chosen->width, 2 * chosen->height);

  ChannelMap guide = stats_channel_map (job, stats, content);
  SCOPED Tensor *shares = shares_of (job, brush, brush->schedule->shapes.mix);
  for (int round = 0; round < brush->schedule->shape_rounds && patches.size > 1; round++)
    {
      SCOPED Tensor *query = paste (job, brush, 4);
      ChannelMap restored = stats_channel_map (job, stats, query);
      query_mix (job, query, &(QueryMix){ .shares = shares, content, { &restored, &guide } });
      make_coherent (job, brush, 4, query, brush->schedule->shapes.coherence);
    }
}

/* The shapes at level 3, by the decoder. */
static Tensor *
decode_shapes (Job *job, Brush *brush, const Tensor *content3, ChannelRange range)
{
  const PaintContext *context = brush->context;
  SCOPED Tensor *content = model_run (job, context->model, content3, 3, 4, &range);
  choose_shapes (job, brush, content);
  SCOPED Tensor *shapes = diverse_paste (job, brush->matches, brush->prepared->white, &context->diversity);
  dfp_perturb (job, &shapes, context->params->dfp, &context->diversity.draws);
  SCOPED Tensor *shares = shares_of (job, brush, brush->schedule->after_shapes);
  impose (job, brush, brush->prepared->stats[4], shapes, (QueryMix){ .shares = shares, content });
  range = model_input_range (job, shapes);
  return model_run (job, context->model, shapes, 4, 3, &range);
}

/* The same from the style's own map. */
static Tensor *
paste_shapes (Job *job, Brush *brush, const Tensor *content3, const Stats *stats)
{
  const PaintContext *context = brush->context;
  SCOPED Tensor *content = tensor_pooled (job, content3);
  choose_shapes (job, brush, content);
  Patches patches = brush->prepared->patches[4];
  patches.features = brush->prepared->patches[3].features;
  SCOPED Tensor *shapes = diverse_paste (job, brush->matches, patches, &context->diversity);
  if (context->params->dfp == 0)
    return g_steal_pointer (&shapes);
  SCOPED Tensor *white = stats_whiten (job, stats, shapes, OWN_DAMPING);
  dfp_perturb (job, &white, context->params->dfp, &context->diversity.draws);
  return stats_colour (job, stats, white);
}

/* Pasted shapes have none of the content yet, so they get several steps' shares at once. */
static void
add_shares_of_shapes (Job *job, const Brush *brush, Tensor *shares)
{
  const Pairing *pairing = brush->guidance.pairing;
  SCOPED Tensor *earlier = shares_of (job, brush, brush->schedule->after_shapes);
  for (int i = 0; earlier != NULL && brush->guidance.holds != NULL && i < tensor_positions (shares); i++)
    shares->values[i] =
        1
        - (1 - shares->values[i]) * (1 - earlier->values[i]) * (1 - brush->guidance.holds->values[i])
              * (1 - SKIN_MIX * pairing->people * pixel_row (pairing->content->care, 0)[i][CARE_SKIN]);
}

/* The shapes, and then level 3, the strokes. `range` is the content's. */
static void
choose_strokes (Job *job, Brush *brush, const Tensor *content, const ChannelRange *range)
{
  SCOPED Stats *scoped = NULL;
  const Stats *stats = wanted_stats (job, brush, 3, &scoped);
  gboolean pastes = brush->prepared->style_subjects != NULL;
  SCOPED Tensor *query =
      pastes ? paste_shapes (job, brush, content, stats) : decode_shapes (job, brush, content, *range);
  job_progress (job, 0.5);
  SCOPED Tensor *shares = shares_of (job, brush, brush->schedule->strokes.mix);
  if (pastes)
    add_shares_of_shapes (job, brush, shares);
  ChannelMap restored = stats_channel_map (job, stats, query),
             guide = stats_channel_map (job, stats, content);
  query_mix (job, query, &(QueryMix){ .shares = shares, content, { &restored, &guide } });
  impose (job, brush, stats, query, (QueryMix){ .held = content });
  Search search = search_at (brush, 3, query);
  set_matches (brush, index_match (job, &search, TRUE));
  guidance_keep_passages (&brush->guidance, search.style, brush->matches);
  make_coherent (job, brush, 3, query, brush->schedule->strokes.coherence);

  SCOPED Tensor *pasted = paste (job, brush, 3);
  SCOPED Tensor *shares_again = shares_of (job, brush, brush->schedule->strokes_again.mix);
  query_mix (job, pasted, &(QueryMix){ .shares = shares_again, query });
  impose (job, brush, stats, pasted, (QueryMix){ .held = content });
  make_coherent (job, brush, 3, pasted, brush->schedule->strokes_again.coherence);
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
  SCOPED Stats *scoped = NULL;
  const Stats *stats = wanted_stats (job, brush, 2, &scoped);
  ChannelMap guide = stats_channel_map (job, stats, content);
  SCOPED Tensor *shares = shares_of (job, brush, brush->schedule->pixels.mix),
                *query = tensor_new_like (job, content);
  ChannelRange range;
  impose (job, brush, stats, query,
          (QueryMix){ .matches = brush->matches,
                      prepared->patches[2].features,
                      .shares = shares,
                      content,
                      { NULL, &guide },
                      .held = content,
                      .range = &range });
  make_coherent (job, brush, 2, query, brush->schedule->pixels.coherence);
  Tensor *voted = vote (job, brush->matches, prepared->voting_pixels, brush->schedule->fine_energy,
                        prepared->least_energy);

  SCOPED Tensor *read = byte_conv_apply (job, prepared->readout, query, &range);
  /* At low strength the readout would bring the photograph itself back. */
  blend_with_readout (job, voted, read, brush->schedule->readout_share / sqrt (MAX (1, brush->restraint)));
  return voted;
}

static Tensor *
encode_halved (Job *job, const Model *model, const Tensor *picture)
{
  SCOPED Tensor *half =
      job_stopped (job) ? NULL : resample_to (job, picture, picture->width / 2, picture->height / 2);
  ChannelRange range = model_input_range (job, half);
  return model_run (job, model, half, 0, 2, &range);
}

static Painted
paint (Job *job, const PaintContext *context)
{
  const Prepared *prepared = context->prepared;
  Brush brush = { context, prepared, prepared->style_subjects != NULL ? &by_subject : &by_colour,
                  .restraint = (1 - context->params->strength) / (1 - method_brush.defaults.strength) };
  SCOPED Tensor *recoloured = recolour (job, &brush);
  follow_seam_guide (job, context, recoloured);
  ChannelRange range = model_input_range (job, recoloured);
  SCOPED Tensor *content2 = model_run (job, context->model, recoloured, 0, 2, &range);
  SCOPED Tensor *content3 = prepared->style_subjects != NULL
                                ? encode_halved (job, context->model, recoloured)
                                : model_run (job, context->model, content2, 2, 3, &range);
  job_progress (job, 0.2);
  choose_strokes (job, &brush, content3, &range);
  job_progress (job, 0.7);
  Painted painted = { lay_strokes (job, &brush, content2), .level = 2 };
  painted.matches = brush.matches;
  painted.parts = matches_parts (job, brush.matches, prepared->patches[2].parts);
  if (prepared->style_subjects != NULL)
    guidance_finish (job, &brush.guidance, context, recoloured, prepared->saliency, &painted);
  else
    palette_match (job, painted.pixels, prepared->pixels, PALETTE_SHARE, NULL);
  palette_confine (job, painted.pixels, prepared->palette);
  block_free (brush.costs);
  guidance_clear (&brush.guidance);
  return painted;
}

const Method method_brush = {
  sizeof (Prepared),
  prepare,
  paint,
  .index_style = index_style,
  .defaults = { .diversity = 13, .strength = 0.75 },
  .patch_size = 3,
  .own_settings = (const char *const[]){ "match-subjects", "palette-turn", "detail", NULL },
  .working_side = 512,
  .handles_palette = TRUE,
};
