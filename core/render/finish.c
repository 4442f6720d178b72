#include "finish.h"

#include "image/resample.h"
#include "methods/method.h"

/* Below these strengths the content's colours, and then its pixels, come back. */
#define COLOURS_RETURN_BELOW 0.45
#define PIXELS_RETURN_BELOW 0.25
/* With the content's colours kept, the strokes hold on to this much of their own. */
#define STROKE_CHROMA 0.3f
/* Pixels of the working size over which colour and lightness are taken from the content. */
#define COLOUR_SPAN 3
#define LIGHTNESS_SPAN 16
#define TONE_SPAN 4 /* with keep-tones */
#define SPRITE_TONES 0.5f

static inline Pixel
muted (Pixel pixel, float keep)
{
  return pixel + (pixel_luma (pixel) - pixel) * (keep * (1 - STROKE_CHROMA));
}

/* What a wide colour has outside 0-1: at most 1 either way, which covers ProPhoto, and 0 for NaN. */
static inline Pixel
beyond_srgb (Pixel pixel)
{
  return pixel_clamp (pixel - 1) - pixel_clamp (-pixel);
}

static Tensor *
tint_new (Job *job, float keep, const Tensor *painting, const Tensor *content)
{
  SCOPED Tensor *gap = tensor_new_like (job, painting);
  for (int i = 0; gap != NULL && i < tensor_positions (gap); i++)
    {
      Pixel own = pixel_clamp (pixel_row (painting, 0)[i]);
      pixel_row (gap, 0)[i] = own + (pixel_row (content, 0)[i] - own) * keep - muted (own, keep);
    }
  SCOPED Tensor *broad = resample_blur (job, gap, LIGHTNESS_SPAN);
  Tensor *tint = resample_blur (job, gap, COLOUR_SPAN);
  for (int i = 0; tint != NULL && i < tensor_positions (tint); i++)
    pixel_row (tint, 0)[i] += pixel_luma (pixel_row (broad, 0)[i]) - pixel_luma (pixel_row (tint, 0)[i]);
  return tint;
}

/* Takes the tint's luma so far towards that which gives the painting the content's lights and darks. Of
 * the change in the mean, only `level` is made. */
static void
keep_tones (Job *job, float amount, float level, Tensor *tint, const Tensor *painting, const Tensor *content)
{
  SCOPED Tensor *gap = tensor_new_like (job, painting);
  double mean = 0;
  for (int i = 0; gap != NULL && i < tensor_positions (gap); i++)
    {
      pixel_row (gap, 0)[i] = pixel_row (content, 0)[i] - pixel_clamp (pixel_row (painting, 0)[i]);
      mean += pixel_luma (pixel_row (gap, 0)[i] - pixel_row (tint, 0)[i]) / tensor_positions (gap);
    }
  SCOPED Tensor *near = resample_blur (job, gap, TONE_SPAN);
  for (int i = 0; near != NULL && i < tensor_positions (tint); i++)
    pixel_row (tint, 0)[i] += amount * pixel_luma (pixel_row (near, 0)[i] - pixel_row (tint, 0)[i])
                              - (amount - level) * (float) mean;
}

Finish
finish_new (Job *job, const MotleyParams *params, const Tensor *painting, const Tensor *content,
            int full_width)
{
  if (job_stopped (job))
    return (Finish){ 0 };
  double colours = MAX (0, 1 - params->strength / COLOURS_RETURN_BELOW);
  double pixels = MAX (0, 1 - params->strength / PIXELS_RETURN_BELOW);
  Finish finish = { .keep = 1 - (1 - params->keep_colors) * (1 - colours), .fade = pixels * pixels };
  /* Each pixel of a sprite is larger than a stroke, so only its tone can keep an outline. */
  float sprite = method_matches_subjects (params)
                     ? ramp ((float) content->width / full_width, 3, 8) * params->match_subjects
                     : 0;
  float tones = MAX (params->keep_tones, SPRITE_TONES * sprite);
  if (finish.keep > 0 || tones > 0)
    finish.tint = tint_new (job, finish.keep, painting, content);
  if (tones > 0 && finish.tint != NULL)
    keep_tones (job, tones, params->keep_tones, finish.tint, painting, content);
  return finish;
}

void
finish_clear (Finish *finish)
{
  block_clear (&finish->tint);
}

void
finish_apply (Job *job, const Finish *finish, Tensor *pixels, const Tensor *content, MotleyRect rect,
              int width, int height)
{
  SCOPED Tensor *tint = finish->tint != NULL ? resample_part (job, finish->tint, rect, width, height) : NULL;
  if (job_stopped (job))
    return;
  PARALLEL_FOR
  for (int y = 0; y < rect.height; y++)
    for (int x = 0; x < rect.width; x++)
      {
        Pixel original = pixel_row (content, y)[x], pixel = pixel_clamp (pixel_row (pixels, y)[x]);
        if (tint != NULL)
          pixel = pixel_clamp (muted (pixel, finish->keep) + pixel_row (tint, y)[x]);
        if (finish->fade > 0)
          pixel += (pixel_clamp (original) - pixel) * finish->fade;
        if (finish->keep > 0)
          pixel += beyond_srgb (original) * (1 - (1 - finish->keep) * (1 - finish->fade));
        pixel[3] = pixel_clamp (original)[3];
        pixel_row (pixels, y)[x] = finish->fade < 1 ? pixel : original;
      }
}
