#include "style-maps.h"

#include <cblas.h>
#include <math.h>
#include <string.h>

#include "image/resample.h"

#define HEAT_LEVEL 4
#define HEAT_OPACITY 0.6f
#define LONGEST_USAGE_SIDE 64

/* Channel 0 runs from 0 for the shortest feature vector to 1 for the longest. */
static Tensor *
activations (Job *job, const Tensor *features)
{
  Tensor *heat = job_stopped (job) ? NULL : picture_new (job, features->width, features->height, FALSE);
  if (heat == NULL)
    return NULL;
  Pixel *cells = pixel_row (heat, 0);
  float lowest = G_MAXFLOAT, highest = 0;
  for (int i = 0; i < tensor_positions (heat); i++)
    {
      cells[i] = (Pixel){ cblas_snrm2 (features->channels, tensor_at (features, i, 0), 1) };
      lowest = MIN (lowest, cells[i][0]);
      highest = MAX (highest, cells[i][0]);
    }
  for (int i = 0; i < tensor_positions (heat); i++)
    cells[i][0] = (cells[i][0] - lowest) / (highest - lowest + 1e-3f);
  return heat;
}

Tensor *
heat_map_new (Job *job, FeatureCache *style, const AtlasPlan *plan)
{
  if (job_stopped (job))
    return NULL;
  MotleyRect extent = atlas_extent (plan, FALSE);
  int width = extent.width, height = extent.height;
  SCOPED Tensor *cells = activations (job, cache_features (job, style, HEAT_LEVEL));
  double step = 1.0 / (1 << (HEAT_LEVEL - 1));
  Tensor *map = resample (job, cells, (Sampling){ 0, step, width }, (Sampling){ 0, step, height });
  for (int y = 0; map != NULL && y < height; y++)
    for (int x = 0; x < width; x++)
      {
        float heat = 4 * pixel_clamp (pixel_row (map, y)[x])[0];
        Pixel colour = pixel_clamp (1.5f - (Pixel){ fabsf (heat - 3), fabsf (heat - 2), fabsf (heat - 1) });
        Pixel under = pixel_row (cache_pixels (style), y)[x];
        colour = colour * HEAT_OPACITY + pixel_luma (under) * (1 - HEAT_OPACITY);
        colour[3] = under[3] > 0;
        pixel_row (map, y)[x] = colour;
      }
  return map;
}

/* Whether a point of `painting`, as shares of its sides, shows in `top`, which holds it or is it. */
static gboolean
shows (const Painting *top, const Painting *painting, double across, double down)
{
  for (; top->held != NULL; top = top->held)
    {
      gboolean is_held =
          tensor_at (top->seam, (int) (across * top->seam->width), (int) (down * top->seam->height))[3]
          > 0.5f;
      if (top == painting || !is_held)
        return top == painting && !is_held;
    }
  return TRUE;
}

/* Spreads the amount over the cells under a patch of three positions a side. */
static void
add_patch (Tensor *usage, const AtlasPlace *place, const AtlasStyle *style, int x, int y, int cell,
           float amount)
{
  for (int k = 0; k < 9; k++)
    {
      double shares[2];
      atlas_trace (place, style, x + (k % 3 - 1) * cell, y + (k / 3 - 1) * cell, shares);
      *tensor_near (usage, (int) (shares[0] * usage->width), (int) (shares[1] * usage->height)) += amount / 9;
    }
}

/* The side of a position of the painting's matches, in pixels. */
static int
cell_of (const Painting *painting)
{
  return (1 << painting->painted.level) / 2;
}

static void
add_painting (Tensor *usage, const Painting *top, const Painting *painting, int style)
{
  const AtlasPlan *plan = &painting->layout.plan;
  const Matches *matches = painting->painted.matches;
  gboolean same_styles = style_set_equal (painting->layout.styles, top->layout.styles);
  g_autoptr (GArray) places = atlas_places (plan);
  int cell = cell_of (painting), across = atlas_extent (plan, TRUE).width / cell,
      count = matches->width * matches->height;
  /* An even use of all the styles would put 1 in each cell. */
  float amount = (float) tensor_positions (usage) * top->layout.plan.style_count / count;
  for (int i = 0; i < count; i++)
    {
      int row = i / matches->width, x = matches->patches[i] % across * cell + cell / 2,
          y = matches->patches[i] / across * cell + cell / 2;
      const AtlasPlace *place = &g_array_index (places, AtlasPlace, places->len - 1);
      while (place->rect.y > y)
        place--;
      /* A lock's own styles are in another order, if the picture is among them at all. */
      gboolean is_that_style =
          same_styles ? place->style == style
                      : plan->styles[place->style].picture == top->layout.plan.styles[style].picture;
      if (is_that_style
          && shows (top, painting, (i % matches->width + 0.5) / matches->width,
                    (row + 0.5) / matches->height))
        add_patch (usage, place, &plan->styles[place->style], x, y, cell, amount);
    }
}

Tensor *
usage_new (Job *job, const Painting *painting, int style)
{
  if (job_stopped (job))
    return NULL;
  const MotleyPicture *picture = painting->layout.plan.styles[style].picture;
  /* Cells finer than the matches' own would leave gaps. */
  int longest = MAX (picture->width, picture->height), cell = cell_of (painting),
      side = CLAMP (longest / cell, 1, LONGEST_USAGE_SIDE * 8 / MAX (8, cell));
  Tensor *usage = tensor_new (job, MAX (1, picture->width * side / longest),
                              MAX (1, picture->height * side / longest), 1, FALSE);
  if (usage == NULL)
    return NULL;
  memset (usage->values, 0, sizeof (float) * tensor_positions (usage));
  for (const Painting *each = painting; each != NULL; each = each->held)
    add_painting (usage, painting, each, style);
  for (int i = 0; i < tensor_positions (usage); i++)
    usage->values[i] = 1 - expf (-usage->values[i]);
  return usage;
}
