#include "session.h"

#include <math.h>

#include "image/seamless.h"
#include "methods/method.h"

#define SHORTEST_WORKING_SIDE (2 * MODEL_CELL)
#define LONGEST_WORKING_SIDE 8192
/* Finer strokes than this shrink the style, since growing the content would cost too much. */
#define FINEST_BY_GROWING 0.5
/* The pixels of all styles together: at the working size, and in an octave. */
#define MOST_WORKING_STYLE_AREA (8 * WORKING_AREA)
#define MOST_STYLE_AREA 6e6

static void
forget_octaves (Workshop *shop)
{
  for (int i = 0; i < MOST_OCTAVES; i++)
    g_clear_pointer (&shop->octaves[i], octave_unref);
}

static void
forget_swap (Workshop *shop)
{
  block_clear (&shop->scores);
  shop->has_painted = FALSE;
}

static void
forget_style (Workshop *shop)
{
  g_clear_pointer (&shop->style, study_free);
  forget_swap (shop);
  forget_octaves (shop);
}

Workshop
workshop_new (MotleyPicture *content)
{
  return (Workshop){ motley_picture_ref (content), pool_new (), .params = motley_params_default () };
}

void
workshop_clear (Workshop *shop)
{
  forget_style (shop);
  g_clear_pointer (&shop->model, model_free);
  g_clear_pointer (&shop->working_content, study_free);
  pool_clear (&shop->pool);
  motley_picture_unref (shop->content);
}

void
workshop_set_content (Workshop *shop, MotleyPicture *content)
{
  g_autoptr (MotleyPicture) before = shop->content;
  shop->content = motley_picture_ref (content);
  g_clear_pointer (&shop->working_content, study_free);
  if (content->width != before->width || content->height != before->height)
    forget_octaves (shop);
}

void
workshop_add_style (Workshop *shop, MotleyPicture *const *pictures, guint count)
{
  pool_add_group (&shop->pool, pictures, count);
  forget_style (shop);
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
      picture_read_scaled (job, content, (MotleyRect){ 0, 0, content->width, content->height },
                           working_side (content->width, scale), working_side (content->height, scale));
  if (params->seamless)
    seamless_join_edges (job, pixels);
  return pixels;
}

/* The styles for a content that is `growth` times its working size. */
static AtlasPlan
plan_atlas (const Workshop *shop, double growth)
{
  AtlasPlan plan = { (StyleSource *) shop->pool.sources->data, (int) shop->pool.sources->len,
                     shop->params.style_turns,
                     .shrink = MIN (1, MIN (1, shop->params.stroke_size / FINEST_BY_GROWING) * growth) };
  int copies = atlas_copy_count (&plan);
  double area = MIN (WORKING_AREA, MOST_WORKING_STYLE_AREA / copies) * growth * growth;
  /* An octave that comes near the limit shares the styles of those after it, which saves most of a copy. */
  plan.most_area = area * copies > MOST_STYLE_AREA / 2 ? MOST_STYLE_AREA / copies : area;
  return plan;
}

AtlasPlan
workshop_plan_atlas (const Workshop *shop)
{
  return plan_atlas (shop, 1);
}

static void
take_params (Workshop *shop, const MotleyParams *params)
{
  const MotleyParams *before = &shop->params;
  gboolean new_model = g_strcmp0 (params->model, before->model) != 0;
  if (new_model || params->seamless != before->seamless || params->stroke_size != before->stroke_size
      || method_of (params)->working_side != method_of (before)->working_side)
    {
      g_clear_pointer (&shop->working_content, study_free);
      forget_octaves (shop);
    }
  if (new_model || params->style_turns != before->style_turns
      || g_strcmp0 (params->style_weights, before->style_weights) != 0
      || MIN (params->stroke_size, FINEST_BY_GROWING) != MIN (before->stroke_size, FINEST_BY_GROWING))
    forget_style (shop);
  if (new_model)
    g_clear_pointer (&shop->model, model_free);
  if (params->method != before->method || params->patch_size != before->patch_size
      || (params->dfp > 0) != (before->dfp > 0))
    forget_swap (shop);
  shop->params = *params;
}

void
workshop_prepare (Job *job, Workshop *shop, const MotleyParams *params)
{
  if (job_stopped (job))
    return;
  take_params (shop, params);
  if (shop->model == NULL)
    shop->model = model_load (job, params->model);
  if (shop->working_content == NULL)
    {
      forget_swap (shop);
      shop->working_content = study_new (job, shop->model, read_working_content (job, shop->content, params));
    }
  pool_prepare (job, &shop->pool, params->style_weights);
  if (shop->style == NULL && !job_stopped (job))
    {
      AtlasPlan plan = plan_atlas (shop, 1);
      shop->style = study_new (job, shop->model, atlas_new (job, &plan));
    }
}

Enlargement
workshop_plan_enlargement (Job *job, Workshop *shop, const Tensor *painting)
{
  Enlargement plan = enlargement_new (painting, shop->content->width, shop->content->height);
  double full_growth = sqrt ((double) plan.width * plan.height / tensor_positions (painting));
  AtlasPlan scales[MOST_OCTAVES];
  int owners[MOST_OCTAVES] = { 0 }; /* the octave at which the styles last grew */
  for (int i = 0; i < plan.octave_count; i++)
    {
      scales[i] = plan_atlas (shop, MAX (1, ldexp (full_growth, i + 1 - plan.octave_count)));
      gboolean grows =
          i == 0 || scales[i].shrink > scales[i - 1].shrink
          || (scales[i].most_area > scales[i - 1].most_area && atlas_is_reduced (&scales[i - 1]));
      owners[i] = grows ? i : owners[i - 1];
    }
  /* The largest first, since making one takes more memory than keeping it. */
  for (int i = plan.octave_count - 1; i >= 0 && !job_stopped (job); i--)
    {
      Octave **octave = &shop->octaves[owners[i]];
      if (*octave == NULL)
        *octave = octave_new (job, shop->model, atlas_new (job, &scales[owners[i]]));
      if (*octave != NULL)
        plan.octaves[i] = g_rc_box_acquire (*octave);
    }
  return plan;
}
