/* WCT+ (Li et al., 2017): a swap in whitened level 5, then whitening and colouring at every level below. */
#include "match/dfp.h"
#include "method.h"

static Tensor *
paint (Job *job, Easel *easel)
{
  float unstyled = 1 - easel->params->strength;
  SCOPED Tensor *white = easel_swap_white (job, easel, TOP_LEVEL);
  dfp_perturb (job, &white, easel->params->dfp, &easel->diversity.draws);
  SCOPED Tensor *features = stats_colour (job, study_stats (job, easel->style, TOP_LEVEL), white);
  tensor_mix (job, features, study_features (job, easel->content, TOP_LEVEL), unstyled);
  for (int level = TOP_LEVEL - 1; level >= 1; level--)
    {
      job_progress (job, 1 - 0.2 * level);
      SCOPED Tensor *decoded = model_decode (job, easel->model, features, level + 1, level);
      block_free (features);
      features = tensor_copy (job, decoded);
      stats_impose (job, study_stats (job, easel->style, level), features, UNDAMPED);
      tensor_mix (job, features, decoded, unstyled);
    }
  return model_decode (job, easel->model, features, 1, 0);
}

const Method method_wct = { paint, .working_side = 512, .diversity = 45, .strength = 0.5, .patch_size = 3 };
