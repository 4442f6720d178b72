/* Style-Swap (Chen and Schmidt, 2016): raw patches at level 3, then the decoder. */
#include "method.h"

static Tensor *
paint (Job *job, const Easel *easel)
{
  const Tensor *content = study_features (job, easel->content, 3);
  Patches patches = study_patches (job, easel->style, 3, FALSE, easel->patch_size);
  job_progress (job, 0.2);
  SCOPED Tensor *swapped = diverse_swap (job, content, patches, &easel->diversity);
  job_progress (job, 0.9);
  easel_perturb_coloured (job, easel, easel->style, 3, &swapped);
  tensor_mix (job, swapped, content, 1 - easel->params->strength);
  return model_decode (job, easel->model, swapped, 3, 0);
}

const Method method_style_swap = { paint, .working_side = 512, .diversity = 10, .strength = 1,
                                   .patch_size = 3 };
