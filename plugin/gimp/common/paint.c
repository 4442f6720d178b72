#include "paint.h"

#include <glib/gi18n-lib.h>

#include "colors.h"
#include "earlier.h"
#include "model/mix.h"
#include "paint-film.h"
#include "remembered.h"
#include "request-host.h"
#include "results.h"
#include "selection.h"

/* The new layers of one run, while they are painted. */
typedef struct
{
  Target target;
  const Subject *subject;
  MotleyMonitor monitor; /* the caller's */
  const Outputs *outputs;
  GArray *results; /* of Result; the last is being painted */
  const Babl *format;
  ImageColors *colors;
  guint done, total;
  double progress;

  /* Of the variation that is being painted. */
  MotleyRecipe *recipe;
  MotleyRect extent, region;
  const char *titles; /* of its styles, or NULL if they are not to be named */
} Layers;

static Result *
last_result (const Layers *layers)
{
  return &g_array_index (layers->results, Result, layers->results->len - 1);
}

static void
clear_result (gpointer data)
{
  Result *result = data;
  g_clear_object (&result->pixels);
  g_clear_object (&result->repainted);
  g_clear_pointer (&result->recipe, motley_recipe_free);
  g_free (result->name);
}

static GArray *
results_new (void)
{
  GArray *results = g_array_new (FALSE, FALSE, sizeof (Result));
  g_array_set_clear_func (results, clear_result);
  return results;
}

static gboolean
write_rectangle (const MotleyRect *rect, const float *pixels, gpointer data, GError **error)
{
  Layers *layers = data;
  image_colors_write (layers->colors, last_result (layers)->pixels,
                      GEGL_RECTANGLE (rect->x, rect->y, rect->width, rect->height), pixels);
  GeglBuffer *repainted = last_result (layers)->repainted;
  return repainted == NULL
         || repainted_note (repainted, layers->subject->earlier->result, rect, pixels, error);
}

static void
update_progress_bar (double fraction, G_GNUC_UNUSED gpointer data)
{
  gimp_progress_update (fraction);
}

/* The fraction is of one seed. */
static void
report_progress (double fraction, gpointer data)
{
  Layers *layers = data;
  layers->progress = CLAMP ((layers->done + fraction) / layers->total, layers->progress, 1);
  if (layers->monitor.progress != NULL)
    layers->monitor.progress (layers->progress, layers->monitor.data);
}

static gboolean
take_seed (MotleyPair *pair, const MotleyParams *params, gpointer data, GError **error)
{
  Layers *layers = data;
  GeglRectangle extent = { 0, 0, layers->extent.width, layers->extent.height };
  Result result = { gegl_buffer_new (&extent, layers->format), layers->region,
                    .recipe = motley_recipe_copy (layers->recipe) };
  if (layers->target.earlier != 0)
    result.repainted = repainted_new (layers->subject->earlier->result);
  result.recipe->params.seed = params->seed;
  /* Translators: a layer's name. The text is the name of a style. */
  result.name = layers->titles != NULL
                    ? g_strdup_printf (_ ("Motley seed %d, %s"), params->seed, layers->titles)
                    : result_name (result.recipe);
  g_array_append_val (layers->results, result);
  MotleyMonitor monitor = { report_progress, layers, .cancellable = layers->monitor.cancellable };
  gboolean rendered =
      motley_pair_render (pair, params, &layers->region, write_rectangle, layers, &monitor, error);
  layers->done++;
  return rendered;
}

static gboolean
render_seeds (Layers *layers, MotleyPair *pair, const Variation *chosen, GError **error)
{
  g_autoptr (Variation) variation = subject_variation (layers->subject, chosen);
  GimpHost host = request_host_new (layers->target.image, HOST_NONE);
  g_autoptr (MotleyRecipe) recipe = variation_recipe (&host.base, variation, layers->subject->content, error);
  g_autofree char *titles = layers->target.by_hand ? mix_titles (variation) : NULL;
  layers->recipe = recipe;
  layers->titles = titles;
  /* A new image has no content under the result, so that has to hold what is not selected. */
  gboolean is_larger = recipe_is_larger (recipe);
  motley_result_extent (layers->subject->content->picture, &variation->params, &layers->extent, NULL);
  layers->region = selection_region (is_larger ? NULL : variation->guides.selection, layers->extent.width,
                                     layers->extent.height);
  variation_apply (variation, pair, is_larger);
  MotleyMonitor monitor = { report_progress, layers, .cancellable = layers->monitor.cancellable };
  return recipe != NULL
         && motley_pair_each_seed (pair, &variation->params, take_seed, layers, &monitor, error)
         && outputs_save_heat_map (layers->outputs, &host.base, pair, &variation->params, error);
}

/* GIMP stays in use during a dialog or a render, so the image is looked at again before each step. */
static gboolean
check_unchanged (const Target *target, const Subject *subject, GError **error)
{
  const Source *content = subject->content;
  if (!target_check (target, error)
      || (target->earlier != 0 && !earlier_check_layer (subject->earlier->result, error)))
    return FALSE;

  MotleyRect rect = target_rect (target);
  if (rect.width != content->width || rect.height != content->height)
    {
      g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
                   _ ("The layer “%s” has changed size. Run Motley again."), content->name);
      return FALSE;
    }
  return TRUE;
}

/* The last result's settings, with the highest seed, so that Repeat makes none of them again. */
static void
save_for_repeat (const Layers *layers)
{
  g_autoptr (MotleyRecipe) recipe = motley_recipe_copy (last_result (layers)->recipe);
  for (guint i = 0; i < layers->results->len; i++)
    recipe->params.seed =
        MAX (recipe->params.seed, g_array_index (layers->results, Result, i).recipe->params.seed);
  last_recipe_save (recipe, layers->target.content);
}

/* Returns the new layers, in no stack yet. So a cancellation leaves no mark on the image. */
static GArray *
render (Layers *layers, MotleyPair *pair, Variation **variations, guint count, GError **error)
{
  const Target *target = &layers->target;
  for (guint i = 0; i < count; i++)
    {
      if (!motley_params_check (&variations[i]->params, error)
          || !motley_result_extent (layers->subject->content->picture, &variations[i]->params,
                                    &layers->extent, error)
          || !selection_check (subject_selection (layers->subject, variations[i]), error))
        return NULL;
      layers->total += variations[i]->params.count;
    }
  if (!check_unchanged (target, layers->subject, error))
    return NULL;

  if (layers->monitor.progress == update_progress_bar)
    gimp_progress_init (_ ("Painting with Motley"));
  subject_apply (layers->subject, pair);
  layers->format = target_format (target);
  g_autoptr (ImageColors) colors = image_colors_new (target->image, layers->format);
  layers->colors = colors;
  for (guint i = 0; i < count; i++)
    if (!render_seeds (layers, pair, variations[i], error))
      return NULL;
  if (g_cancellable_set_error_if_cancelled (layers->monitor.cancellable, error)
      || !check_unchanged (target, layers->subject, error))
    return NULL;

  if (target->by_hand)
    save_for_repeat (layers);
  return target_new_layers (target, layers->results);
}

static GArray *
paint (const Target *target, const Subject *subject, Variation **variations, guint count,
       const Outputs *outputs, const MotleyMonitor *monitor, GError **error)
{
  if (subject->flipbook != NULL)
    return paint_films (target, subject, variations, count, error);
  const Source *content = subject->content;
  g_autoptr (GArray) results = results_new ();
  g_autoptr (MotleyPair) pair = motley_pair_new (content->picture, NULL, 0);
  Layers layers = { target_for (target, content), subject,
                    monitor != NULL ? *monitor : (MotleyMonitor){ .progress = update_progress_bar },
                    .outputs = outputs, .results = results };
  layers.target.earlier = subject->earlier != NULL ? subject->earlier->result->origin.layer : 0;
  GArray *items = render (&layers, pair, variations, count, error);
  if (items != NULL)
    target_insert (&layers.target, items, results);
  return items;
}

GArray *
paint_layers (const Target *target, const Subject *subject, const GPtrArray *variations,
              const MotleyMonitor *monitor, GError **error)
{
  if (variations->len == 0)
    return g_array_new (FALSE, FALSE, sizeof (HostItem));
  return paint (target, subject, (Variation **) variations->pdata, variations->len, NULL, monitor, error);
}

GArray *
paint_one (const Target *target, const Subject *subject, const Variation *variation, const Outputs *outputs,
           GError **error)
{
  MotleyGuides guides = variation->guides;
  guides.selection = subject->content->selection ?: guides.selection;
  g_autoptr (Variation) selected =
      variation_new (&variation->params, variation->styles, &guides, variation->lock);
  return paint (target, subject, &selected, 1, outputs, NULL, error);
}

HostItem
paint_loose (const Target *target, Source *content, Variation *variation, MotleyPair *pair,
             const MotleyMonitor *monitor, GError **error)
{
  g_return_val_if_fail (variation->params.count == 1, HOST_NONE);
  g_autoptr (GArray) results = results_new ();
  Layers layers = { target_for (target, content), &(Subject){ .content = content }, *monitor,
                    .results = results };
  g_autoptr (GArray) items = render (&layers, pair, &variation, 1, error);
  return items != NULL ? g_array_index (items, HostItem, 0) : HOST_NONE;
}
