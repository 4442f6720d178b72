/* The prepared pair: what is kept between renders, and the path of one render. */
#include <math.h>

#include "enlarge.h"
#include "finish.h"
#include "heat-map.h"
#include "methods/method.h"
#include "picture/seamless.h"
#include "pool.h"

#define WORKING_AREA (512.0 * 512)
#define SHORTEST_WORKING_SIDE (2 * MODEL_CELL)
#define LONGEST_WORKING_SIDE 8192
/* Finer strokes than this shrink the style, since growing the content would cost too much. */
#define FINEST_BY_GROWING 0.5
/* The pixels of all styles together: at the working size, and in an octave. */
#define MOST_WORKING_STYLE_AREA (8 * WORKING_AREA)
#define MOST_STYLE_AREA 8e6

struct MotleyPair
{
  MotleyPicture *content;
  Pool pool;

  /* Each part below is kept until a setting that it depends on changes. */
  MotleyParams params;
  Model *model;
  Study *working_content, *style;
  Octave *octaves[MOST_OCTAVES]; /* NULL after the styles have stopped growing */
  Tensor *painting;
};

static void
forget_octaves (MotleyPair *pair)
{
  for (int i = 0; i < MOST_OCTAVES; i++)
    g_clear_pointer (&pair->octaves[i], octave_free);
}

static void
forget_style (MotleyPair *pair)
{
  g_clear_pointer (&pair->style, study_free);
  block_clear (&pair->painting);
  forget_octaves (pair);
}

MotleyPair *
motley_pair_new (MotleyPicture *content, MotleyPicture *const *styles, guint style_count)
{
  MotleyPair *pair = g_new0 (MotleyPair, 1);
  pair->content = motley_picture_ref (content);
  pair->pool = pool_new ();
  pair->params = motley_params_default ();
  for (guint i = 0; i < style_count; i++)
    motley_pair_add_style (pair, styles + i, 1);
  return pair;
}

void
motley_pair_add_style (MotleyPair *pair, MotleyPicture *const *pictures, guint count)
{
  g_return_if_fail (count > 0);
  pool_add_group (&pair->pool, pictures, count);
  forget_style (pair);
}

void
motley_pair_free (MotleyPair *pair)
{
  forget_style (pair);
  g_clear_pointer (&pair->model, model_free);
  g_clear_pointer (&pair->working_content, study_free);
  pool_clear (&pair->pool);
  motley_picture_unref (pair->content);
  g_free (pair);
  block_trim ();
}

static int
working_side (int side, double scale)
{
  return CLAMP ((int) lround (side * scale / MODEL_CELL) * MODEL_CELL, SHORTEST_WORKING_SIDE,
                LONGEST_WORKING_SIDE);
}

static Tensor *
read_working_content (Job *job, const MotleyPicture *content, const MotleyParams *params)
{
  double scale = method_of (params)->working_side / sqrt ((double) content->width * content->height)
                 / MAX (params->stroke_size, FINEST_BY_GROWING);
  Tensor *pixels =
      source_read_scaled (job, content, (MotleyRect){ 0, 0, content->width, content->height },
                          working_side (content->width, scale), working_side (content->height, scale));
  if (params->seamless)
    seamless_join_edges (job, pixels);
  return pixels;
}

/* The styles for a content that is `growth` times its working size. */
static AtlasPlan
plan_atlas (const MotleyPair *pair, double growth)
{
  AtlasPlan plan = { (StyleSource *) pair->pool.sources->data, (int) pair->pool.sources->len,
                     pair->params.style_turns,
                     .shrink = MIN (1, MIN (1, pair->params.stroke_size / FINEST_BY_GROWING) * growth) };
  int copies = atlas_copy_count (&plan);
  plan.most_area =
      MIN (MIN (WORKING_AREA, MOST_WORKING_STYLE_AREA / copies) * growth * growth, MOST_STYLE_AREA / copies);
  return plan;
}

static void
take_params (MotleyPair *pair, const MotleyParams *given)
{
  MotleyParams params = *given;
  params.diversity = motley_params_get (given, motley_param_find ("diversity"));
  params.strength = motley_params_get (given, motley_param_find ("strength"));
  params.threads = 0;
  params.count = 1;

  g_autofree char *before = motley_params_to_options (&pair->params),
                  *after = motley_params_to_options (&params);
  gboolean new_model = g_strcmp0 (params.model, pair->params.model) != 0;
  if (!g_str_equal (before, after))
    block_clear (&pair->painting);
  if (new_model || params.seamless != pair->params.seamless || params.stroke_size != pair->params.stroke_size
      || method_of (&params)->working_side != method_of (&pair->params)->working_side)
    {
      g_clear_pointer (&pair->working_content, study_free);
      forget_octaves (pair);
    }
  if (new_model || params.style_turns != pair->params.style_turns
      || g_strcmp0 (params.style_weights, pair->params.style_weights) != 0
      || MIN (params.stroke_size, FINEST_BY_GROWING) != MIN (pair->params.stroke_size, FINEST_BY_GROWING))
    forget_style (pair);
  if (new_model)
    g_clear_pointer (&pair->model, model_free);
  pair->params = params;
}

static void
prepare (Job *job, MotleyPair *pair, const MotleyParams *params)
{
  if (!motley_params_check (params, &job->error)
      || !motley_check_style_count (pair->pool.sources->len, &job->error))
    return;
  take_params (pair, params);
  if (pair->model == NULL)
    pair->model = model_load (job, pair->params.model);
  if (pair->working_content == NULL)
    pair->working_content =
        study_new (job, pair->model, read_working_content (job, pair->content, &pair->params));
  pool_prepare (job, &pair->pool, pair->params.style_weights);
  if (pair->style == NULL && !job_stopped (job))
    {
      AtlasPlan plan = plan_atlas (pair, 1);
      pair->style = study_new (job, pair->model, atlas_new (job, &plan));
    }
}

/* Starts a job, and leaves pair->painting ready unless that stops. */
static Job
paint (MotleyPair *pair, const MotleyParams *params, const MotleyMonitor *monitor, double share_of_work)
{
  Job job = job_start (params->threads, monitor);
  prepare (&job, pair, params);
  job_stage (&job, share_of_work);
  if (pair->painting == NULL && !job_stopped (&job))
    {
      Easel easel = easel_new (pair->model, pair->working_content, pair->style, &pair->params);
      pair->painting = method_of (params)->paint (&job, &easel);
      if (job_stopped (&job))
        block_clear (&pair->painting);
    }
  return job;
}

static Enlargement
plan_enlargement (Job *job, MotleyPair *pair)
{
  Enlargement plan = { pair->painting, pair->content->width, pair->content->height, .octave_count = 0 };
  plan.octave_count = enlarge_count_octaves (plan.painting, plan.width, plan.height);
  double full_growth = sqrt ((double) plan.width * plan.height / tensor_positions (plan.painting));
  AtlasPlan last = { 0 };
  for (int i = 0; i < plan.octave_count; i++)
    {
      AtlasPlan scale = plan_atlas (pair, MAX (1, ldexp (full_growth, i + 1 - plan.octave_count)));
      gboolean grows = i == 0 || scale.shrink > last.shrink
                       || (scale.most_area > last.most_area && atlas_is_reduced (&last));
      if (grows && pair->octaves[i] == NULL)
        pair->octaves[i] = octave_new (job, pair->model, atlas_new (job, &scale));
      plan.octaves[i] = grows ? pair->octaves[i] : plan.octaves[i - 1];
      last = scale;
    }
  return plan;
}

typedef struct
{
  const MotleyPicture *content;
  const Finish *finish;
  MotleyWriteFunc write;
  gpointer data;
} Delivery;

static void
deliver_tile (Job *job, Tensor *pixels, MotleyRect rect, gpointer data)
{
  const Delivery *delivery = data;
  SCOPED Tensor *content = source_read (job, delivery->content, rect);
  finish_apply (job, delivery->finish, pixels, content, rect, delivery->content->width,
                delivery->content->height);
  if (!job_stopped (job))
    delivery->write (&rect, pixels->values, delivery->data, &job->error);
}

gboolean
motley_pair_render (MotleyPair *pair, const MotleyParams *params, const MotleyRect *region,
                    MotleyWriteFunc write, gpointer data, const MotleyMonitor *monitor, GError **error)
{
  MotleyRect whole = { 0, 0, pair->content->width, pair->content->height },
             rect = region != NULL ? *region : whole;
  g_return_val_if_fail (rect.x >= 0 && rect.width > 0 && rect.width <= whole.width - rect.x, FALSE);
  g_return_val_if_fail (rect.y >= 0 && rect.height > 0 && rect.height <= whole.height - rect.y, FALSE);

  /* Painting costs about as much as enlarging to eight times the working area. */
  Job job = paint (pair, params, monitor, 1 / (1 + (double) rect.width * rect.height / (8 * WORKING_AREA)));
  if (pair->painting != NULL && !job_stopped (&job))
    {
      g_auto (Finish) finish =
          finish_new (&job, &pair->params, pair->painting, study_pixels (pair->working_content));
      Enlargement plan = plan_enlargement (&job, pair);
      job_stage (&job, 1);
      enlarge (&job, &plan, rect, deliver_tile, &(Delivery){ pair->content, &finish, write, data });
    }
  return job_finish (&job, error);
}

/* Ends the job. */
static float *
hand_over (Job *job, const Tensor *pixels, int *width, int *height, GError **error)
{
  job_progress (job, 1);
  if (!job_finish (job, error) || pixels == NULL)
    return NULL;
  *width = pixels->width;
  *height = pixels->height;
  return g_memdup2 (pixels->values, sizeof (Pixel) * tensor_positions (pixels));
}

float *
motley_pair_preview (MotleyPair *pair, const MotleyParams *params, int *width, int *height,
                     const MotleyMonitor *monitor, GError **error)
{
  Job job = paint (pair, params, monitor, 1);
  SCOPED Tensor *pixels = tensor_copy (&job, pair->painting);
  if (pixels != NULL)
    {
      g_auto (Finish) finish =
          finish_new (&job, &pair->params, pair->painting, study_pixels (pair->working_content));
      MotleyRect whole = { 0, 0, pixels->width, pixels->height };
      finish_apply (&job, &finish, pixels, study_pixels (pair->working_content), whole, whole.width,
                    whole.height);
    }
  return hand_over (&job, pixels, width, height, error);
}

float *
motley_pair_heat_map (MotleyPair *pair, const MotleyParams *params, int *width, int *height,
                      const MotleyMonitor *monitor, GError **error)
{
  Job job = job_start (params->threads, monitor);
  prepare (&job, pair, params);
  job_stage (&job, 1);
  SCOPED Tensor *map = NULL;
  if (!job_stopped (&job))
    {
      AtlasPlan plan = plan_atlas (pair, 1);
      MotleyRect extent = atlas_extent (&plan);
      map = heat_map_new (&job, pair->style, extent.width, extent.height);
    }
  return hand_over (&job, map, width, height, error);
}
