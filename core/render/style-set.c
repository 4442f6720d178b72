#include "style-set.h"

#include <glib/gi18n-lib.h>
#include <math.h>

Pool
pool_new (void)
{
  return (Pool){ g_array_new (FALSE, FALSE, sizeof (StyleSource)),
                 g_array_new (FALSE, FALSE, sizeof (guint)) };
}

void
pool_clear (Pool *pool)
{
  for (guint i = 0; i < pool->sources->len; i++)
    motley_picture_unref (g_array_index (pool->sources, StyleSource, i).picture);
  g_array_unref (pool->sources);
  g_array_unref (pool->group_sizes);
}

void
pool_add_group (Pool *pool, MotleyPicture *const *pictures, guint count)
{
  for (guint i = 0; i < count; i++)
    g_array_append_vals (pool->sources, &(StyleSource){ .picture = motley_picture_ref (pictures[i]) }, 1);
  g_array_append_val (pool->group_sizes, count);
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

void
pool_prepare (Job *job, Pool *pool, const char *style_weights)
{
  if (job_stopped (job))
    return;
  g_autoptr (GArray) weights =
      style_weights != NULL ? motley_parse_style_weights (style_weights, &job->error) : NULL;
  if (weights != NULL && weights->len != pool->group_sizes->len)
    g_set_error (&job->error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PARAM,
                 _ ("style-weights needs one number for each style or folder: %u, not %u."),
                 pool->group_sizes->len, weights->len);
  StyleSource *source = (StyleSource *) pool->sources->data;
  for (guint group = 0; group < pool->group_sizes->len; group++)
    for (guint i = 0, size = g_array_index (pool->group_sizes, guint, group); i < size && !job_stopped (job);
         i++, source++)
      {
        source->weight = (weights != NULL ? g_array_index (weights, double, group) : 1) / size;
        MotleyRect visible =
            source->visible.width > 0 ? source->visible : picture_visible_bounds (job, source->picture);
        if (!job_stopped (job))
          source->visible = visible;
      }
}
