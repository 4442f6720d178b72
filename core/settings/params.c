/* The table of settings: their values and ranges. options.c has their text form. */
#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "methods/method.h"

static const MotleyChoice method_choices[] = {
  [MOTLEY_METHOD_BRUSH] = { "brush", N_ ("Brush") },
  [MOTLEY_METHOD_STYLE_SWAP] = { "style-swap", N_ ("Style-Swap") },
  [MOTLEY_METHOD_WCT] = { "wct", N_ ("WCT+") },
  [MOTLEY_METHOD_AVATAR] = { "avatar", N_ ("Avatar-Net") },
  [MOTLEY_METHOD_CNNMRF] = { "cnnmrf", N_ ("CNNMRF (slow)") },
  { NULL, NULL },
};

static const MotleyChoice diversifier_choices[] = {
  [MOTLEY_DIVERSIFIER_SSN] = { "ssn", N_ ("SSN") },
  [MOTLEY_DIVERSIFIER_SSN_NORMAL] = { "ssn-normal", N_ ("SSN, normal sigma") },
  [MOTLEY_DIVERSIFIER_CONTENT_NOISE] = { "content-noise", N_ ("Content noise") },
  [MOTLEY_DIVERSIFIER_TOP_K] = { "top-k", N_ ("Top k") },
  [MOTLEY_DIVERSIFIER_RESHUFFLE] = { "reshuffle", N_ ("Reshuffle") },
  [MOTLEY_DIVERSIFIER_RANDOM] = { "random", N_ ("Random matches") },
  [MOTLEY_DIVERSIFIER_SSN_CONTENT_NOISE] = { "ssn+content-noise", N_ ("SSN and content noise") },
  [MOTLEY_DIVERSIFIER_SSN_TOP_K] = { "ssn+top-k", N_ ("SSN and top k") },
  [MOTLEY_DIVERSIFIER_SSN_RESHUFFLE] = { "ssn+reshuffle", N_ ("SSN and reshuffle") },
  { NULL, NULL },
};

/* Choice i is 2 * i - 1 positions wide. */
static const MotleyChoice patch_size_choices[] = {
  { "default", N_ ("The method's own") },
  { "1", "1 × 1" },
  { "3", "3 × 3" },
  { "5", "5 × 5" },
  { "7", "7 × 7" },
  { "9", "9 × 9" },
  { NULL, NULL },
};

static const MotleyParamInfo table[] = {
#define MOTLEY_PARAM(field, field_kind, option, field_group, ...)                                            \
  { .name = option,                                                                                          \
    .kind = MOTLEY_PARAM_##field_kind,                                                                       \
    .group = MOTLEY_GROUP_##field_group,                                                                     \
    .offset = G_STRUCT_OFFSET (MotleyParams, field),                                                         \
    __VA_ARGS__ },
#include "params.def"
#undef MOTLEY_PARAM
  { .name = NULL },
};

#define IS(info, field) ((info)->offset == G_STRUCT_OFFSET (MotleyParams, field))

const MotleyParamInfo *
motley_param_table (void)
{
  return table;
}

const MotleyParamInfo *
motley_param_find (const char *name)
{
  for (const MotleyParamInfo *info = table; info->name != NULL; info++)
    if (strcmp (info->name, name) == 0)
      return info;
  return NULL;
}

static void
store (MotleyParams *params, const MotleyParamInfo *info, double value)
{
  if (info->kind == MOTLEY_PARAM_REAL)
    G_STRUCT_MEMBER (double, params, info->offset) = value;
  else
    G_STRUCT_MEMBER (int, params, info->offset) = (int) value;
}

double
motley_params_get_stored (const MotleyParams *params, const MotleyParamInfo *info)
{
  return info->kind == MOTLEY_PARAM_REAL ? G_STRUCT_MEMBER (double, params, info->offset)
                                         : G_STRUCT_MEMBER (int, params, info->offset);
}

MotleyParams
motley_params_default (void)
{
  MotleyParams params = { 0 };
  for (const MotleyParamInfo *info = table; info->name != NULL; info++)
    if (info->kind != MOTLEY_PARAM_TEXT)
      store (&params, info, info->initial);
  return params;
}

double
motley_params_get (const MotleyParams *params, const MotleyParamInfo *info)
{
  double value = motley_params_get_stored (params, info);
  if (value != MOTLEY_METHOD_DEFAULT)
    return value;
  return IS (info, diversity) ? method_of (params)->diversity : method_of (params)->strength;
}

double
motley_params_slider_top (const MotleyParams *params, const MotleyParamInfo *info)
{
  return IS (info, diversity) ? ceil (1.5 * method_of (params)->diversity) : info->highest;
}

gboolean
motley_params_uses (const MotleyParams *params, const MotleyParamInfo *info)
{
  return !(IS (info, palette_turn) || IS (info, detail)) || params->method == MOTLEY_METHOD_BRUSH;
}

gboolean
motley_params_is_slow (const MotleyParams *params)
{
  return method_of (params)->is_heavy;
}

gboolean
motley_params_set (MotleyParams *params, const MotleyParamInfo *info, double value, GError **error)
{
  g_return_val_if_fail (info->kind != MOTLEY_PARAM_TEXT, FALSE);
  double highest = info->kind == MOTLEY_PARAM_SWITCH ? 1 : info->highest;
  while (info->choices != NULL && info->choices[(int) highest + 1].name != NULL)
    highest++;
  gboolean is_default = value == MOTLEY_METHOD_DEFAULT && info->initial == MOTLEY_METHOD_DEFAULT;
  if (!is_default && !(value >= info->lowest && value <= highest))
    {
      g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PARAM,
                   _ ("%s must be from %.10g to %.10g, not %.10g."), info->name, info->lowest, highest,
                   value);
      return FALSE;
    }
  if (info->kind != MOTLEY_PARAM_REAL && value != floor (value))
    {
      g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PARAM, _ ("%s must be a whole number, not %.10g."),
                   info->name, value);
      return FALSE;
    }
  store (params, info, value);
  return TRUE;
}

gboolean
motley_params_check (const MotleyParams *params, GError **error)
{
  MotleyParams copy = *params;
  for (const MotleyParamInfo *info = table; info->name != NULL; info++)
    if (info->kind != MOTLEY_PARAM_TEXT
        && !motley_params_set (&copy, info, motley_params_get_stored (params, info), error))
      return FALSE;
  g_autoptr (GArray) weights =
      params->style_weights != NULL ? motley_parse_style_weights (params->style_weights, error) : NULL;
  if (params->style_weights != NULL && weights == NULL)
    return FALSE;
  if (params->count - 1 > G_MAXINT32 - params->seed)
    {
      g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PARAM,
                   _ ("seed %d with count %d passes the last seed, %d."), params->seed, params->count,
                   G_MAXINT32);
      return FALSE;
    }
  return TRUE;
}
