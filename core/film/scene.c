#include "scene.h"

#include <math.h>

#include "image/resample.h"
#include "motion.h"

#define LEAST_AREA (128.0 * 128)
#define MOST_AREA (512.0 * 512)

Tensor *
scene_pixels (Job *job, const Tensor *frame, const FrameNote *note)
{
  Tensor *pixels = tensor_crop (job, frame, note->inside);
  Pixel lift = (Pixel){ 1, 1, 1, 0 } * note->fade.lift,
        gain = (Pixel){ 0, 0, 0, 1 } + (Pixel){ 1, 1, 1, 0 } / note->fade.gain;
  for (int i = 0; pixels != NULL && i < tensor_positions (pixels); i++)
    pixel_row (pixels, 0)[i] = pixel_clamp ((pixel_row (pixels, 0)[i] - lift) * gain);
  return pixels;
}

static int
cells_along (int side, double scale)
{
  return MAX (4, (int) lround (side * scale / SCENE_CELL));
}

Scene
scene_new (Job *job, const Tensor *pixels)
{
  SCOPED Tensor *over_grey = tensor_new_like (job, pixels);
  if (over_grey == NULL)
    return (Scene){ 0 };
  for (int i = 0; i < tensor_positions (pixels); i++)
    {
      Pixel pixel = pixel_row (pixels, 0)[i];
      pixel_row (over_grey, 0)[i] = (pixel - 0.5f) * (Pixel){ pixel[3], pixel[3], pixel[3], 1 } + 0.5f;
    }
  double area = tensor_positions (pixels), scale = sqrt (CLAMP (area, LEAST_AREA, MOST_AREA) / area);
  int across = cells_along (pixels->width, scale), down = cells_along (pixels->height, scale);
  SCOPED Tensor *small = resample_to (job, over_grey, SCENE_CELL * across, SCENE_CELL * down);
  return (Scene){ motion_grey (job, small), resample_to (job, small, across, down) };
}

Scene
scene_copy (Job *job, const Scene *scene)
{
  return (Scene){ tensor_copy (job, scene->grey), tensor_copy (job, scene->cells) };
}

void
scene_clear (Scene *scene)
{
  block_clear (&scene->grey);
  block_clear (&scene->cells);
}
