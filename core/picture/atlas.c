#include "atlas.h"

#include <math.h>

#include "network/model.h"
#include "resample.h"

/* A smaller style is mirrored up to this, so that the top level holds the largest patch. */
#define SHORTEST_SIDE (10 * MODEL_CELL)
/* Rows of weight 0 between two styles, so that no patch takes from both. */
#define GUTTER MODEL_CELL
#define LONGEST_SIDE_OVER_ROOT_AREA 4

typedef struct
{
  int width, height;           /* of the scaled style */
  int cell_width, cell_height; /* mirrored out to whole cells */
} Slot;

static double
reduction (MotleyRect visible, AtlasScale scale)
{
  double by_area = sqrt (scale.most_area / ((double) visible.width * visible.height));
  double by_side = LONGEST_SIDE_OVER_ROOT_AREA * sqrt (scale.most_area) / MAX (visible.width, visible.height);
  return MIN (1, MIN (by_area, by_side));
}

gboolean
atlas_is_reduced (const StyleSource *sources, int count, AtlasScale scale)
{
  for (int i = 0; i < count; i++)
    if (reduction (sources[i].visible, scale) < 1)
      return TRUE;
  return FALSE;
}

static int
padded_side (int side)
{
  return MAX (SHORTEST_SIDE, round_up (side, MODEL_CELL));
}

static Slot
slot_for (MotleyRect visible, AtlasScale scale)
{
  double factor = reduction (visible, scale) * scale.shrink;
  int width = MAX (1, (int) lround (visible.width * factor)),
      height = MAX (1, (int) lround (visible.height * factor));
  return (Slot){ width, height, padded_side (width), padded_side (height) };
}

static int
mirrored (int coordinate, int size)
{
  int phase = coordinate < size ? coordinate : coordinate % (2 * size);
  return phase < size ? phase : 2 * size - 1 - phase;
}

static void
place (Job *job, Tensor *atlas, int top, const Tensor *style, Slot slot)
{
  if (job_stopped (job))
    return;
  PARALLEL_FOR
  for (int y = 0; y < MIN (slot.cell_height + GUTTER, atlas->height - top); y++)
    for (int x = 0; x < atlas->width; x++)
      {
        Pixel pixel = pixel_row (style, mirrored (y, style->height))[mirrored (x, style->width)];
        pixel[3] = x < slot.cell_width && y < slot.cell_height && pixel[3] >= 0.5f;
        pixel_row (atlas, top + y)[x] = pixel;
      }
}

MotleyRect
atlas_extent (const StyleSource *sources, int count, AtlasScale scale)
{
  MotleyRect extent = { 0 };
  for (int i = 0; i < count; i++)
    {
      Slot slot = slot_for (sources[i].visible, scale);
      extent.width = MAX (extent.width, slot.width);
      extent.height += i + 1 < count ? slot.cell_height + GUTTER : slot.height;
    }
  return extent;
}

Tensor *
atlas_new (Job *job, const StyleSource *sources, int count, AtlasScale scale)
{
  MotleyRect extent = atlas_extent (sources, count, scale);
  Slot last = slot_for (sources[count - 1].visible, scale);
  SCOPED Tensor *atlas =
      picture_new (job, padded_side (extent.width), extent.height - last.height + last.cell_height, FALSE);
  for (int i = 0, top = 0; i < count; i++)
    {
      Slot slot = slot_for (sources[i].visible, scale);
      SCOPED Tensor *style =
          source_read_scaled (job, sources[i].picture, sources[i].visible, slot.width, slot.height);
      place (job, atlas, top, style, slot);
      top += slot.cell_height + GUTTER;
    }
  return job_stopped (job) ? NULL : g_steal_pointer (&atlas);
}

Tensor *
atlas_cell_weights (Job *job, const Tensor *atlas, int side)
{
  Tensor *weights =
      job_stopped (job) ? NULL : tensor_new (job, atlas->width / side, atlas->height / side, 1, FALSE);
  if (weights == NULL)
    return NULL;
  PARALLEL_FOR
  for (int y = 0; y < weights->height; y++)
    for (int x = 0; x < weights->width; x++)
      {
        float lowest = G_MAXFLOAT;
        for (int dy = 0; dy < side; dy++)
          for (int dx = 0; dx < side; dx++)
            lowest = MIN (lowest, pixel_row (atlas, y * side + dy)[x * side + dx][3]);
        *tensor_at (weights, x, y) = lowest;
      }
  return weights;
}

Tensor *
atlas_halved (Job *job, const Tensor *atlas)
{
  Tensor *half = job_stopped (job) ? NULL : resample_to (job, atlas, atlas->width / 2, atlas->height / 2);
  SCOPED Tensor *weights = atlas_cell_weights (job, atlas, 2);
  for (int i = 0; weights != NULL && i < tensor_positions (half); i++)
    pixel_row (half, 0)[i][3] = weights->values[i];
  return half;
}

Tensor *
atlas_padded (Job *job, const Tensor *atlas)
{
  if (job_stopped (job))
    return NULL;
  Tensor *padded =
      tensor_crop (job, atlas, (MotleyRect){ 0, 0, padded_side (atlas->width), padded_side (atlas->height) });
  for (int y = 0; padded != NULL && y < padded->height; y++)
    for (int x = y < atlas->height ? atlas->width : 0; x < padded->width; x++)
      pixel_row (padded, y)[x][3] = 0;
  return padded;
}
