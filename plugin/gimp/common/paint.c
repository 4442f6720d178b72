#include "paint.h"

#include <glib/gi18n-lib.h>

#include "colors.h"
#include "request-host.h"
#include "session.h"

typedef struct
{
  const Source *content;
  MotleyRect region;
  const Babl *format;
  MotleyColors *colors;
  MotleyMonitor monitor; /* the caller's */
  GArray *results;       /* of MotleyResult; the last is being painted */
  guint done, total;
  double progress;
  const RequestHost *host;
  const Outputs *outputs;
  MotleyRecipe *recipe; /* of the variation that is being painted */
} Painting;

static MotleyResult *
last_result (const Painting *painting)
{
  return &g_array_index (painting->results, MotleyResult, painting->results->len - 1);
}

static void
clear_result (gpointer data)
{
  MotleyResult *result = data;
  g_clear_object (&result->pixels);
  g_clear_pointer (&result->recipe, motley_recipe_free);
}

static gboolean
write_rectangle (const MotleyRect *rect, const float *pixels, gpointer data, G_GNUC_UNUSED GError **error)
{
  Painting *painting = data;
  motley_colors_write (painting->colors, last_result (painting)->pixels,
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
  Painting *painting = data;
  painting->progress = CLAMP ((painting->done + fraction) / painting->total, painting->progress, 1);
  if (painting->monitor.progress != NULL)
    painting->monitor.progress (painting->progress, painting->monitor.data);
}

static gboolean
take_seed (MotleyPair *pair, const MotleyParams *params, gpointer data, GError **error)
{
  Painting *painting = data;
  GeglRectangle extent = { 0, 0, painting->content->width, painting->content->height };
  MotleyResult result = { gegl_buffer_new (&extent, painting->format),
                          motley_recipe_copy (painting->recipe) };
  result.recipe->params.seed = params->seed;
  g_array_append_val (painting->results, result);
  MotleyMonitor monitor = { report_progress, painting, .cancellable = painting->monitor.cancellable };
  gboolean rendered =
      motley_pair_render (pair, params, &painting->region, write_rectangle, painting, &monitor, error);
  painting->done++;
  return rendered;
}

static gboolean
render_seeds (Painting *painting, MotleyPair *pair, const Variation *variation, GError **error)
{
  g_autoptr (MotleyRecipe) recipe = painting->recipe =
      variation_recipe (painting->host, variation, painting->content, error);
  motley_pair_set_lock (pair, variation->lock);
  MotleyMonitor monitor = { report_progress, painting, .cancellable = painting->monitor.cancellable };
  return recipe != NULL
         && motley_pair_each_seed (pair, &variation->params, take_seed, painting, &monitor, error)
         && outputs_save_heat_map (painting->outputs, painting->host, pair, &variation->params, error);
}

/* Neighbours with the same styles share a pair. */
static gboolean
render_variations (Painting *painting, Variation **variations, guint count, GError **error)
{
  for (guint i = 0; i < count;)
    {
      const GPtrArray *styles = variations[i]->styles;
      g_autoptr (MotleyPair) pair = source_new_pair (painting->content, styles);
      for (; i < count && styles_equal (variations[i]->styles, styles); i++)
        if (!render_seeds (painting, pair, variations[i], error))
          return FALSE;
    }
  return TRUE;
}

/* GIMP stays in use during a dialog or a render, so the image is looked at again before each step. */
static gboolean
check_unchanged (const MotleyTarget *target, const Source *content, MotleyRect *region, GError **error)
{
  if (!motley_target_check (target, region, error))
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
save_for_repeat (const Painting *painting)
{
  g_autoptr (MotleyRecipe) recipe = motley_recipe_copy (last_result (painting)->recipe);
  for (guint i = 0; i < painting->results->len; i++)
    recipe->params.seed =
        MAX (recipe->params.seed, g_array_index (painting->results, MotleyResult, i).recipe->params.seed);
  motley_session_save (recipe);
}

static GArray *
paint (MotleyTarget *target, const Source *content, Variation **variations, guint count,
       const Outputs *outputs, const MotleyMonitor *monitor, GError **error)
{
  GimpHost host = request_host_new (target->image, target->content);
  Painting painting = { content, .host = &host.base, .outputs = outputs,
                        .monitor =
                            monitor != NULL ? *monitor : (MotleyMonitor){ .progress = update_progress_bar } };
  for (guint i = 0; i < count; i++)
    {
      if (!motley_params_check (&variations[i]->params, error))
        return NULL;
      painting.total += variations[i]->params.count;
    }
  if (!check_unchanged (target, content, &painting.region, error))
    return NULL;

  if (monitor == NULL)
    gimp_progress_init (_ ("Painting with Motley"));
  painting.format = motley_target_format (target);
  g_autoptr (MotleyColors) colors = motley_colors_new (target->image, painting.format);
  painting.colors = colors;
  g_autoptr (GArray) results = g_array_new (FALSE, FALSE, sizeof (MotleyResult));
  painting.results = results;
  g_array_set_clear_func (results, clear_result);

  if (!render_variations (&painting, variations, count, error)
      || g_cancellable_set_error_if_cancelled (painting.monitor.cancellable, error)
      || !check_unchanged (target, content, &(MotleyRect){ 0 }, error))
    return NULL;

  if (target->by_hand)
    save_for_repeat (&painting);
  return motley_target_add_layers (target, results, &painting.region);
}

GArray *
motley_paint (MotleyTarget *target, const Source *content, const GPtrArray *variations,
              const MotleyMonitor *monitor, GError **error)
{
  if (variations->len == 0)
    return g_array_new (FALSE, FALSE, sizeof (HostItem));
  return paint (target, content, (Variation **) variations->pdata, variations->len, NULL, monitor, error);
}

GArray *
motley_paint_one (MotleyTarget *target, const Source *content, Variation *variation, const Outputs *outputs,
                  GError **error)
{
  return paint (target, content, &variation, 1, outputs, NULL, error);
}
