#include "params.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

static const MotleyChoice method_choices[] = {
  [MOTLEY_METHOD_BRUSH] = { "brush", N_ ("Brush") },
  [MOTLEY_METHOD_STYLE_SWAP] = { "style-swap", N_ ("Style-Swap") },
  [MOTLEY_METHOD_WCT] = { "wct", N_ ("WCT+") },
  [MOTLEY_METHOD_AVATAR] = { "avatar", N_ ("Avatar-Net") },
  [MOTLEY_METHOD_CNNMRF] = { "cnnmrf", N_ ("CNNMRF (slow)") },
  [MOTLEY_METHOD_MEDIUM] = { "medium", N_ ("Medium") },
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

static const MotleyChoice seamless_choices[] = {
  [MOTLEY_SEAMLESS_OFF] = { "0", N_ ("No") },
  [MOTLEY_SEAMLESS_BOTH] = { "1", N_ ("Both ways") },
  [MOTLEY_SEAMLESS_ACROSS] = { "across", N_ ("Across") },
  [MOTLEY_SEAMLESS_DOWN] = { "down", N_ ("Down") },
  { NULL, NULL },
};

static const MotleyChoice grain_choices[] = {
  [MOTLEY_GRAIN_AUTO] = { "auto", N_ ("To suit the style") },
  [MOTLEY_GRAIN_OIL] = { "oil", N_ ("Oil on canvas") },
  [MOTLEY_GRAIN_PAPER] = { "paper", N_ ("Paper") },
  [MOTLEY_GRAIN_NONE] = { "none", N_ ("None") },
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

GArray *
motley_parse_style_weights (const char *text, GError **error)
{
  g_autoptr (GArray) weights = g_array_new (FALSE, FALSE, sizeof (double));
  g_auto (GStrv) words = g_strsplit_set (text, ",;: ", -1);
  double total = 0;
  for (char **word = words, *end; *word != NULL; word++)
    if (**word != '\0')
      {
        double weight = g_ascii_strtod (*word, &end);
        total += *end == '\0' && weight >= 0 ? weight : NAN;
        g_array_append_val (weights, weight);
      }
  if (total > 0 && isfinite (total))
    return g_steal_pointer (&weights);
  g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PARAM,
               _ ("style-weights must be numbers such as 3,1 with none below 0 and some above, not “%s”."),
               text);
  return NULL;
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

MotleyStale
params_stale (const MotleyParams *before, const MotleyParams *after)
{
  MotleyStale stale = 0;
  for (const MotleyParamInfo *info = table; info->name != NULL; info++)
    {
      gboolean differs =
          info->kind == MOTLEY_PARAM_TEXT
              ? g_strcmp0 (G_STRUCT_MEMBER (const char *, before, info->offset),
                           G_STRUCT_MEMBER (const char *, after, info->offset))
                    != 0
              : motley_params_get_stored (before, info) != motley_params_get_stored (after, info);
      if (differs && info->role == MOTLEY_ROLE_PICTURE)
        stale |= info->stales != 0 ? info->stales : MOTLEY_STALE_PAINTING;
    }
  return stale;
}

const char *
param_word (const MotleyParamInfo *info, double value)
{
  return info->kind == MOTLEY_PARAM_CHOICE || (info->kind == MOTLEY_PARAM_SWITCH && value > 1)
             ? info->choices[(int) value].name
             : NULL;
}

Wraps
params_wraps (const MotleyParams *params)
{
  static const Wraps ways[] = { [MOTLEY_SEAMLESS_BOTH] = WRAPS_ACROSS | WRAPS_DOWN,
                                [MOTLEY_SEAMLESS_ACROSS] = WRAPS_ACROSS,
                                [MOTLEY_SEAMLESS_DOWN] = WRAPS_DOWN };
  return ways[params->seamless];
}
