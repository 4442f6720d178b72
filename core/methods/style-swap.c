/* Style-Swap (Chen and Schmidt, 2016): raw patches at level 3, then the decoder. */
#include "match/dfp.h"
#include "method.h"

/* DFP needs white features, so the map goes through the style's statistics and back. */
static void
perturb (Job *job, const Easel *easel, Tensor **features)
{
  const Stats *stats = study_stats (job, easel->style, 3);
  SCOPED Tensor *white = stats_whiten (job, stats, *features, UNDAMPED);
  dfp_perturb (job, &white, easel->params->dfp, &easel->diversity.draws);
  block_free (*features);
  *features = stats_colour (job, stats, white);
}

static Tensor *
paint (Job *job, Easel *easel)
{
  const Tensor *content = study_features (job, easel->content, 3);
  Patches patches = study_patches (job, easel->style, 3, UNWHITENED, easel->patch_size);
  job_progress (job, 0.2);
  SCOPED Tensor *swapped = easel_swap (job, easel, content, patches, 3);
  job_progress (job, 0.9);
  if (easel->params->dfp > 0)
    perturb (job, easel, &swapped);
  tensor_mix (job, swapped, content, 1 - easel->params->strength);
  return model_decode (job, easel->model, swapped, 3, 0);
}

const Method method_style_swap = { paint, .working_side = 512, .diversity = 20, .strength = 1,
                                   .patch_size = 3 };
