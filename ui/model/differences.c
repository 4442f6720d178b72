#include "differences.h"

#include <string.h>

#include "marks.h"
#include "mix.h"
#include "request/bundled.h"

static gboolean
is_seed (const MotleyParamInfo *info)
{
  return info->offset == G_STRUCT_OFFSET (MotleyParams, seed);
}

static Differences
settings_between (const MotleyParams *params, const MotleyParams *other)
{
  Differences differences = 0;
  for (const MotleyParamInfo *info = motley_param_table (); info->name != NULL; info++)
    if (info->group != MOTLEY_GROUP_SCRIPT && !is_seed (info)
        && motley_params_get (params, info) != motley_params_get (other, info))
      differences |= setting_bit (info);
  return differences;
}

Differences
differences_between (const Variation *variation, const Variation *other)
{
  /* A relative's direction is written beside its seed. */
  MotleyParams params = variation->params;
  params.vary = other->params.vary > 0 && params.vary > 0 ? params.vary : other->params.vary;
  params.vary_seed = other->params.vary_seed;
  Differences differences = settings_between (&params, &other->params);
  if (variation->guides.guide != other->guides.guide || variation->guides.protect != other->guides.protect)
    differences |= DIFFERS_IN_MARKS;
  if (variation->styles->len != other->styles->len)
    return differences | DIFFERS_IN_STYLES;
  if (params.style_weights != other->params.style_weights)
    differences |= setting_bit (motley_param_find ("style-weights"));
  for (guint i = 0; i < variation->styles->len; i++)
    {
      Source *own = variation->styles->pdata[i], *theirs = other->styles->pdata[i];
      differences |= (source_whole (own) != source_whole (theirs) ? DIFFERS_IN_STYLES : 0)
                     | (memcmp (&own->crop, &theirs->crop, sizeof own->crop) != 0 ? DIFFERS_IN_CROPS : 0)
                     | (source_guide (own) != source_guide (theirs) ? DIFFERS_IN_MARKS : 0);
    }
  return differences;
}

Differences
differences_within (const History *history)
{
  Differences differences = 0;
  for (guint place = 1; place < history_length (history); place++)
    differences |= differences_between (history_entry (history, place)->variation,
                                        history_entry (history, place - 1)->variation);
  return differences;
}

MotleyParams
reset_settings (const Variation *variation)
{
  MotleyParams params = variation->params;
  for (const MotleyParamInfo *info = motley_param_table (); info->name != NULL; info++)
    if (info->group != MOTLEY_GROUP_SCRIPT && !is_seed (info))
      motley_params_set (&params, info, info->initial, NULL);
  look_apply (&params, mix_leader (variation));
  return params;
}

Differences
changed_settings (const Variation *variation)
{
  const MotleyParams *params = &variation->params;
  MotleyParams reset = reset_settings (variation), of_method = reset;
  of_method.method = params->method;
  return settings_between (params, &of_method)
         | (params->method != reset.method ? setting_bit (motley_param_find ("method")) : 0);
}
