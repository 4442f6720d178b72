/* Avatar-Net (Sheng et al., 2018): a swap in whitened level 4, then AdaIN at every level below. */
#include "match/dfp.h"
#include "method.h"

static Tensor *
paint (Job *job, Easel *easel)
{
  SCOPED Tensor *white = easel_swap_white (job, easel, 4);
  tensor_mix (job, white, study_white (job, easel->content, 4, UNDAMPED), 1 - easel->params->strength);
  dfp_perturb (job, &white, easel->params->dfp, &easel->diversity.draws);
  SCOPED Tensor *features = stats_colour (job, study_stats (job, easel->style, 4), white);
  Extent extent = extent_of (job, features);
  for (int level = 3; level >= 1; level--)
    {
      job_progress (job, 1 - 0.15 * level);
      SCOPED Tensor *above = features;
      features = model_run (job, easel->model, above, level + 1, level, &extent);
      extent.meaning = stats_channel_map (job, study_stats (job, easel->style, level), features);
    }
  return model_run (job, easel->model, features, 1, 0, &extent);
}

const Method method_avatar = { paint, .working_side = 512, .diversity = 44, .strength = 0.8,
                               .patch_size = 5 };
