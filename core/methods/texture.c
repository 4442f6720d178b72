/* Grows the styles, at their own pixel size, over a blank content. Users do not choose it: true-scale does.
 */
#include <glib/gi18n-lib.h>

#include "image/resample.h"
#include "match/quilt.h"
#include "method.h"

#define LONGEST_SAMPLE_SIDE 256 /* the shorter one, as it is searched ... */
#define MOST_CANVAS_AREA 4e6    /* ... and the canvas */
#define STRIP_ROWS 128
#define PIECE_SHARE 0.38 /* of the sample's shorter side, at stroke size 1 */
#define FLATTENING 0.8f  /* of a sample's uneven light, which would show each piece as a patch */

typedef struct
{
  Sample sample;
  const AtlasPlan *working;
  const Tensor *content;
} Prepared;

static void
prepare (G_GNUC_UNUSED Job *job, const Caches *caches, void *data)
{
  *(Prepared *) data = (Prepared){ *caches->sample, caches->plan, cache_pixels (caches->content) };
}

/* Channel 3 is 0 unless all of a cell may be used. */
static Tensor *
reduced (Job *job, const Tensor *sample, int factor)
{
  SCOPED Tensor *weights = atlas_cell_weights (job, sample, factor);
  Tensor *small = weights != NULL ? resample (job, sample, (Sampling){ 0, factor, weights->width },
                                              (Sampling){ 0, factor, weights->height })
                                  : NULL;
  for (int i = 0; small != NULL && i < tensor_positions (small); i++)
    pixel_row (small, 0)[i][3] = weights->values[i];
  return small;
}

/* Strip by strip, since the whole quilt in colour would be the largest thing in memory. */
static Tensor *
working_pixels (Job *job, const Matches *quilt, const Tensor *sample, const Tensor *content)
{
  Tensor *pixels = tensor_new_like (job, content);
  if (pixels == NULL)
    return NULL;
  SCOPED Tensor *strip = picture_new (job, quilt->width, STRIP_ROWS, FALSE),
                *narrow = picture_new (job, content->width, STRIP_ROWS, FALSE);
  g_auto (Scaler) scaler = scaler_new (job, quilt->width, quilt->height, content->width, content->height,
                                       quilt->wraps & WRAPS_ACROSS);
  for (int top = 0; top < quilt->height && !job_stopped (job); top += STRIP_ROWS)
    {
      narrow->height = MIN (STRIP_ROWS, quilt->height - top);
      PARALLEL_FOR
      for (int y = 0; y < narrow->height; y += ROWS_AT_ONCE)
        {
          int rows = MIN (ROWS_AT_ONCE, narrow->height - y);
          for (int i = 0; i < rows * quilt->width; i++)
            pixel_row (strip, y)[i] = pixel_row (sample, 0)[quilt->patches[(top + y) * quilt->width + i]];
          scaler_narrow (&scaler, pixel_row (strip, y), quilt->width, rows, narrow, y);
        }
      scaler_add (job, &scaler, pixels, narrow, top);
    }
  return pixels;
}

/* The quilt as matches of level 2 in the working atlas, which tell what it has used. */
static Matches *
working_matches (Job *job, const Prepared *prepared, const Painted *painted)
{
  const Tensor *content = prepared->content;
  Matches *matches =
      matches_new (job, &(Tensor){ content->width / 2, content->height / 2, 0, content->wraps });
  if (matches == NULL)
    return NULL;
  g_autoptr (GArray) sources = atlas_places (&prepared->sample.plan),
                     places = atlas_places (prepared->working);
  const Matches *quilt = painted->quilt;
  int factor = painted->reduction, width = painted->sample->width / factor,
      across = atlas_extent (prepared->working, TRUE).width / 2;
  for (int i = 0; i < matches->width * matches->height; i++)
    {
      int patch = matches_near (quilt, i % matches->width * quilt->width / matches->width,
                                i / matches->width * quilt->height / matches->height),
          x = patch % width * factor, y = patch / width * factor;
      const AtlasPlace *source = atlas_place_at (sources, y);
      MotleyRect from = source->rect,
                 to = g_array_index (places, AtlasPlace, source - (AtlasPlace *) sources->data).rect;
      matches->patches[i] = (to.y + (int) ((double) (y - from.y) * to.height / from.height)) / 2 * across
                            + (int) ((double) x * to.width / from.width) / 2;
    }
  return matches;
}

static Painted
paint (Job *job, const PaintContext *context)
{
  const Prepared *prepared = context->prepared;
  const Sample *sample = &prepared->sample;
  g_autoptr (GArray) places = atlas_places (&sample->plan);
  const AtlasPlace *copies = (const AtlasPlace *) places->data;
  Painted painted = { .level = 2, .sample = tensor_copy (job, sample->pixels) };
  int shortest = G_MAXINT;
  for (guint i = 0; i < places->len; i++)
    shortest = MIN (shortest, MIN (copies[i].rect.width, copies[i].rect.height));
  int factor = painted.reduction =
      MAX (divide_up (shortest, LONGEST_SAMPLE_SIDE),
           (int) ceil (sqrt ((double) sample->width * sample->height / MOST_CANVAS_AREA)));
  if (shortest < 4 * factor && !job_stopped (job))
    g_set_error (&job->error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
                 _ ("To grow a texture this large, its sample must be at least %d pixels wide and high."),
                 4 * factor);
  g_autofree Swath *swaths = g_new (Swath, places->len);
  for (guint i = 0; i < places->len; i++)
    {
      MotleyRect rect = copies[i].rect;
      int top = divide_up (rect.y, factor);
      swaths[i] = (Swath){ { 0, top, rect.width / factor, (rect.y + rect.height) / factor - top },
                           sample->plan.styles[copies[i].style].weight };
    }
  SCOPED Tensor *small = reduced (job, painted.sample, factor);
  const Tensor *content = prepared->content;
  int width = divide_up (sample->width, factor), height = divide_up (sample->height, factor),
      side = (int) (MIN (PIECE_SHARE * sqrt (context->params->stroke_size), 0.75)
                    * ((double) shortest / factor - 2));
  /* A piece must not meet itself. */
  side = MIN (side, content->wraps & WRAPS_ACROSS ? width * 2 / 3 : side);
  side = MIN (side, content->wraps & WRAPS_DOWN ? height * 2 / 3 : side);
  painted.quilt =
      quilt_lay (job, &(Quilting){ small, swaths, (int) places->len, MAX (1, side), &context->diversity },
                 width, height, content->wraps);
  painted.pixels = working_pixels (job, painted.quilt, small, content);
  painted.matches = working_matches (job, prepared, &painted);
  return painted;
}

static void
flatten_light (Job *job, Tensor *sample, MotleyRect rect)
{
  SCOPED Tensor *own = tensor_crop (job, sample, rect);
  SCOPED Tensor *corners = resample_to (job, own, MIN (3, rect.width), MIN (3, rect.height)),
                *mean = resample_to (job, own, 1, 1);
  SCOPED Tensor *light = resample_to (job, corners, rect.width, rect.height);
  for (int y = 0; light != NULL && y < rect.height; y++)
    for (int x = 0; x < rect.width; x++)
      {
        Pixel gains = (pixel_row (mean, 0)[0] + 0.1f) / (pixel_clamp (pixel_row (light, y)[x]) + 0.1f),
              *pixel = &pixel_row (sample, rect.y + y)[rect.x + x];
        *pixel += (pixel_clamp (*pixel * gains) - *pixel) * (Pixel){ FLATTENING, FLATTENING, FLATTENING };
      }
}

Tensor *
texture_sample_new (Job *job, const AtlasPlan *plan)
{
  SCOPED Tensor *sample = atlas_new (job, plan);
  g_autoptr (GArray) places = atlas_places (plan);
  for (guint i = 0; i < places->len; i++)
    flatten_light (job, sample, g_array_index (places, AtlasPlace, i).rect);
  return job_stopped (job) ? NULL : g_steal_pointer (&sample);
}

const Method method_texture = {
  sizeof (Prepared),
  prepare,
  paint,
  .defaults = { .diversity = 13, .strength = 0.75 },
  .patch_size = 3,
  .working_side = 512,
  .handles_palette = TRUE,
};
