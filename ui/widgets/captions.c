/* The words for a variation. */
#include <glib/gi18n-lib.h>

#include "model/mix.h"
#include "panels.h"

char *
describe_seed (const MotleyParams *params)
{
  return params->vary > 0 ? g_strdup_printf ("%d → %d", params->seed, params->vary_seed)
                          : g_strdup_printf ("%d", params->seed);
}

static char *
describe_setting (const MotleyParams *params, const MotleyParamInfo *info)
{
  g_autofree char *name = without_mnemonic (_ (info->label));
  double value = motley_params_get (params, info);
  if (info->choices != NULL)
    return g_strdup_printf ("%s: %s", name, _ (info->choices[(int) value].label));
  if (info->kind == MOTLEY_PARAM_SWITCH)
    return g_strdup_printf ("%s: %s", name, value != 0 ? _ ("on") : _ ("off"));
  return g_strdup_printf ("%s: %.10g", name, value);
}

static char *
describe_weights (const Variation *variation)
{
  GString *text = g_string_new (NULL);
  for (guint i = 0; i < mix_count (variation->styles); i++)
    g_string_append_printf (text, "%s%.0f", i > 0 ? " : " : "", mix_percent (variation, i));
  return g_string_free (text, FALSE);
}

char *
describe_differences (const Variation *variation, Differences differences, const char *separator)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func (g_free);
  if (differences & DIFFERS_IN_STYLES)
    g_ptr_array_add (parts, mix_titles (variation));
  for (const MotleyParamInfo *info = motley_param_table (); info->name != NULL; info++)
    if ((differences & setting_bit (info)) && info->kind != MOTLEY_PARAM_TEXT
        && info->group != MOTLEY_GROUP_SCRIPT)
      g_ptr_array_add (parts, describe_setting (&variation->params, info));
  if ((differences & setting_bit (motley_param_find ("style-weights"))) && mix_count (variation->styles) > 1)
    g_ptr_array_add (parts, describe_weights (variation));
  gboolean is_cropped = FALSE;
  for (guint i = 0; i < variation->styles->len; i++)
    is_cropped |= ((Source *) variation->styles->pdata[i])->crop.width > 0;
  if ((differences & DIFFERS_IN_CROPS) && is_cropped)
    g_ptr_array_add (parts, g_strdup (_ ("Cropped")));
  if ((differences & DIFFERS_IN_MARKS) && marks_any (variation))
    g_ptr_array_add (parts, g_strdup (_ ("Directed")));
  g_ptr_array_add (parts, NULL);
  return g_strjoinv (separator, (char **) parts->pdata);
}

char *
describe_variation (const Variation *variation)
{
  Differences shown = changed_settings (variation) | DIFFERS_IN_STYLES | DIFFERS_IN_CROPS | DIFFERS_IN_MARKS;
  for (const MotleyParamInfo *info = motley_param_table (); info->name != NULL; info++)
    shown |= info->group == MOTLEY_GROUP_MAIN ? setting_bit (info) : 0;
  return describe_differences (variation, shown, "\n");
}
