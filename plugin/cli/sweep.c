#include "sweep.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#define EVEN_STEPS 5
#define MOST_CELLS 1000

static GStrv
usual_values (const MotleyParamInfo *info, const MotleyParams *params)
{
  g_autoptr (GStrvBuilder) values = g_strv_builder_new ();
  for (const MotleyChoice *choice = info->choices; choice != NULL && choice->name != NULL; choice++)
    g_strv_builder_add (values, choice->name);
  int count = info->kind == MOTLEY_PARAM_TEXT || info->choices != NULL ? 0
              : info->kind == MOTLEY_PARAM_SWITCH                      ? 2
                                                                       : EVEN_STEPS;
  for (int i = 0; i < count; i++)
    {
      double top = motley_params_slider_top (params, info), way = i / (count - 1.0);
      double value = info->kind == MOTLEY_PARAM_SWITCH    ? i
                     : info->kind == MOTLEY_PARAM_INTEGER ? i + 1
                     : info->logarithmic                  ? info->lowest * pow (top / info->lowest, way)
                                                          : info->lowest + (top - info->lowest) * way;
      char number[G_ASCII_DTOSTR_BUF_SIZE];
      g_strv_builder_add (values, g_ascii_formatd (number, sizeof number, "%.4g", value));
    }
  return g_strv_builder_end (values);
}

static gboolean
add_steps (GArray *steps, const char *text, const Request *request, GError **error)
{
  const MotleyParams *params = &request->params;
  g_auto (GStrv) halves = g_strsplit (text, "=", 2);
  const char *name = halves[0] != NULL ? g_strstrip (halves[0]) : "";
  const MotleyParamInfo *info = motley_param_find (name);
  if (info == NULL || info->role == MOTLEY_ROLE_RUN)
    return fail_on_usage (error,
                          _ ("--sweep needs a setting that changes the picture, as in --sweep strength."));
  if (strcmp (name, "seed") == 0 && params->count > 1)
    return fail_on_usage (error, _ ("Give --sweep seed or --count, not both."));
  g_auto (GStrv) values = halves[1] != NULL ? g_strsplit (halves[1], ",", -1) : usual_values (info, params);
  if (values[0] == NULL)
    return fail_on_usage (error, _ ("Give --sweep its values, as in style-weights=3:1,1:3."));
  if ((gint64) g_strv_length (values) * params->count > MOST_CELLS)
    return fail_on_usage (error, _ ("A contact sheet holds up to 1000 pictures."));
  for (char **value = values; *value != NULL; value++)
    {
      if (!request_params (request, name, g_strstrip (*value), &(MotleyParams){ 0 }, error))
        return FALSE;
      g_array_append_vals (steps, &(Step){ info->name, .value = g_strdup (*value) }, 1);
    }
  return TRUE;
}

static void
clear_step (gpointer step)
{
  g_free (((Step *) step)->value);
  g_clear_pointer (&((Step *) step)->variation, variation_unref);
}

GArray *
sweep_parse (const char *text, const Request *request, GError **error)
{
  g_autoptr (GArray) steps = g_array_new (FALSE, FALSE, sizeof (Step));
  g_array_set_clear_func (steps, clear_step);
  if (text == NULL)
    g_array_append_vals (steps, &(Step){ 0 }, 1);
  return text == NULL || add_steps (steps, text, request, error) ? g_steal_pointer (&steps) : NULL;
}

gboolean
sweep_open (GArray *steps, Request *request, GError **error)
{
  for (guint i = 0; i < steps->len; i++)
    {
      Step *step = &g_array_index (steps, Step, i);
      if ((step->variation = request_variation (request, step->name, step->value, error)) == NULL)
        return FALSE;
    }
  return TRUE;
}
