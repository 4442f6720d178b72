#include "paint.h"

#include <glib/gi18n-lib.h>

#include "colors.h"
#include "remembered.h"
#include "request-host.h"

/* The new layers of one run, while they are painted. */
typedef struct
{
  const Source *content;
  MotleyRect region;
  const Babl *format;
  ImageColors *colors;
  MotleyMonitor monitor; /* the caller's */
  GArray *results;       /* of Result; the last is being painted */
  guint done, total;
  double progress;
  const RequestHost *host;
  const Outputs *outputs;
  MotleyRecipe *recipe; /* of the variation that is being painted */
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
  g_clear_pointer (&result->recipe, motley_recipe_free);
}

static gboolean
write_rectangle (const MotleyRect *rect, const float *pixels, gpointer data, G_GNUC_UNUSED GError **error)
{
  Layers *layers = data;
  image_colors_write (layers->colors, last_result (layers)->pixels,
                      GEGL_RECTANGLE (rect->x, rect->y, rect->width, rect->height), pixels);
  return TRUE;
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
  GeglRectangle extent = { 0, 0, layers->content->width, layers->content->height };
  Result result = { gegl_buffer_new (&extent, layers->format), motley_recipe_copy (layers->recipe) };
  result.recipe->params.seed = params->seed;
  g_array_append_val (layers->results, result);
  MotleyMonitor monitor = { report_progress, layers, .cancellable = layers->monitor.cancellable };
  gboolean rendered =
      motley_pair_render (pair, params, &layers->region, write_rectangle, layers, &monitor, error);
  layers->done++;
  return rendered;
}

static gboolean
render_seeds (Layers *layers, MotleyPair *pair, const Variation *variation, GError **error)
{
  g_autoptr (MotleyRecipe) recipe = layers->recipe =
      variation_recipe (layers->host, variation, layers->content, error);
  motley_pair_set_lock (pair, variation->lock);
  MotleyMonitor monitor = { report_progress, layers, .cancellable = layers->monitor.cancellable };
  return recipe != NULL
         && motley_pair_each_seed (pair, &variation->params, take_seed, layers, &monitor, error)
         && outputs_save_heat_map (layers->outputs, layers->host, pair, &variation->params, error);
}

/* Neighbours with the same styles share a pair. */
static gboolean
render_variations (Layers *layers, Variation **variations, guint count, GError **error)
{
  for (guint i = 0; i < count;)
    {
      const GPtrArray *styles = variations[i]->styles;
      g_autoptr (MotleyPair) pair = source_new_pair (layers->content, styles);
      for (; i < count && styles_equal (variations[i]->styles, styles); i++)
        if (!render_seeds (layers, pair, variations[i], error))
          return FALSE;
    }
  return TRUE;
}

/* GIMP stays in use during a dialog or a render, so the image is looked at again before each step. */
static gboolean
check_unchanged (const Target *target, const Source *content, MotleyRect *region, GError **error)
{
  if (!target_check (target, region, error))
    return FALSE;

  if (gimp_drawable_get_width (target->content) != content->width
      || gimp_drawable_get_height (target->content) != content->height)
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
  last_recipe_save (recipe);
}

static GArray *
paint (Target *target, const Source *content, Variation **variations, guint count, const Outputs *outputs,
       const MotleyMonitor *monitor, GError **error)
{
  GimpHost host = request_host_new (target->image, target->content);
  Layers layers = { content, .host = &host.base, .outputs = outputs,
                    .monitor =
                        monitor != NULL ? *monitor : (MotleyMonitor){ .progress = update_progress_bar } };
  for (guint i = 0; i < count; i++)
    {
      if (!motley_params_check (&variations[i]->params, error))
        return NULL;
      layers.total += variations[i]->params.count;
    }
  if (!check_unchanged (target, content, &layers.region, error))
    return NULL;

  if (monitor == NULL)
    gimp_progress_init (_ ("Painting with Motley"));
  layers.format = target_format (target);
  g_autoptr (ImageColors) colors = image_colors_new (target->image, layers.format);
  layers.colors = colors;
  g_autoptr (GArray) results = g_array_new (FALSE, FALSE, sizeof (Result));
  layers.results = results;
  g_array_set_clear_func (results, clear_result);

  if (!render_variations (&layers, variations, count, error)
      || g_cancellable_set_error_if_cancelled (layers.monitor.cancellable, error)
      || !check_unchanged (target, content, &(MotleyRect){ 0 }, error))
    return NULL;

  if (target->by_hand)
    save_for_repeat (&layers);
  return target_add_layers (target, results, &layers.region);
}

GArray *
paint_layers (Target *target, const Source *content, const GPtrArray *variations,
              const MotleyMonitor *monitor, GError **error)
{
  if (variations->len == 0)
    return g_array_new (FALSE, FALSE, sizeof (HostItem));
  return paint (target, content, (Variation **) variations->pdata, variations->len, NULL, monitor, error);
}

GArray *
paint_one (Target *target, const Source *content, Variation *variation, const Outputs *outputs,
           GError **error)
{
  return paint (target, content, &variation, 1, outputs, NULL, error);
}
