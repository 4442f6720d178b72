#include "atlas.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "border.h"
#include "guide.h"
#include "resample.h"

/* A smaller style is mirrored up to this, so that the top level holds the largest patch. */
#define SHORTEST_SIDE (10 * ATLAS_CELL)
/* Rows of weight 0 between two styles, so that no patch takes from both. */
#define GUTTER ATLAS_CELL
#define LONGEST_SIDE_OVER_ROOT_AREA 4

#define TURNS 4
/* Colours closer than this, in 0-1, count as one. */
#define FAINTEST_MARK (1.0f / 255)

static int
padded_side (int side)
{
  return MAX (SHORTEST_SIDE, round_up (side, ATLAS_CELL));
}

static int
copies_of (const AtlasPlan *plan, int style)
{
  return plan->styles[style].weight == 0 ? 0 : plan->turned ? TURNS : 1;
}

int
atlas_copy_count (const AtlasPlan *plan)
{
  int count = 0;
  for (int i = 0; i < plan->style_count; i++)
    count += copies_of (plan, i);
  return count;
}

static double
reduction (const AtlasPlan *plan, int style)
{
  MotleyRect visible = plan->styles[style].visible;
  double by_area = sqrt (plan->most_area / ((double) visible.width * visible.height));
  double by_side = LONGEST_SIDE_OVER_ROOT_AREA * sqrt (plan->most_area) / MAX (visible.width, visible.height);
  return MIN (1, MIN (by_area, by_side));
}

static MotleyRect
scaled_size (const AtlasPlan *plan, int style, int turn)
{
  double factor = reduction (plan, style) * plan->shrink;
  int width = MAX (1, (int) lround (plan->styles[style].visible.width * factor));
  int height = MAX (1, (int) lround (plan->styles[style].visible.height * factor));
  return (MotleyRect){ 0, 0, turn & 2 ? height : width, turn & 2 ? width : height };
}

gboolean
atlas_same_sizes (const AtlasPlan *a, const AtlasPlan *b)
{
  for (int i = 0; i < a->style_count; i++)
    {
      MotleyRect one = scaled_size (a, i, 0), other = scaled_size (b, i, 0);
      if (copies_of (a, i) > 0
          && (one.width != other.width || one.height != other.height
              || memcmp (&a->styles[i].visible, &b->styles[i].visible, sizeof (MotleyRect)) != 0))
        return FALSE;
    }
  return TRUE;
}

GArray *
atlas_places (const AtlasPlan *plan)
{
  GArray *places = g_array_new (FALSE, FALSE, sizeof (AtlasPlace));
  for (int i = 0, top = 0; i < plan->style_count; i++)
    for (int turn = 0; turn < copies_of (plan, i); turn++)
      {
        AtlasPlace place = { i, turn, scaled_size (plan, i, turn) };
        place.rect.y = top;
        g_array_append_val (places, place);
        top += padded_side (place.rect.height) + GUTTER;
      }
  return places;
}

const AtlasPlace *
atlas_place_at (const GArray *places, int y)
{
  const AtlasPlace *place = &g_array_index (places, AtlasPlace, places->len - 1);
  while (place->rect.y > y)
    place--;
  return place;
}

MotleyRect
atlas_extent (const AtlasPlan *plan, gboolean padded)
{
  g_autoptr (GArray) places = atlas_places (plan);
  MotleyRect range = { 0 };
  for (guint i = 0; i < places->len; i++)
    {
      MotleyRect rect = g_array_index (places, AtlasPlace, i).rect;
      range.width = MAX (range.width, padded ? padded_side (rect.width) : rect.width);
      range.height = rect.y + (padded ? padded_side (rect.height) : rect.height);
    }
  return range;
}

void
atlas_trace (const AtlasPlace *place, const AtlasStyle *style, int x, int y, double shares[2])
{
  double across = (mirrored (x, place->rect.width) + 0.5) / place->rect.width;
  double down = (mirrored (y - place->rect.y, place->rect.height) + 0.5) / place->rect.height;
  across = place->turn & 1 ? 1 - across : across;
  shares[0] =
      (style->visible.x + (place->turn & 2 ? down : across) * style->visible.width) / style->picture->width;
  shares[1] =
      (style->visible.y + (place->turn & 2 ? across : down) * style->visible.height) / style->picture->height;
}

/* Covers any frame with a mirror image of the picture, so that not even the features near it see it, and
 * turns alpha into 0 or 1. Returns the weight that makes the usable pixels add up to `total`. */
static float
weigh (Tensor *style, double total, gboolean keeps_horizons)
{
  MotleyRect unframed = border_find_inside (style, keeps_horizons);
  gint64 usable = 1;
  for (int y = 0; y < style->height; y++)
    for (int x = 0; x < style->width; x++)
      {
        int u = unframed.x + mirrored (x - unframed.x, unframed.width),
            v = unframed.y + mirrored (y - unframed.y, unframed.height);
        Pixel pixel = pixel_row (style, v)[u];
        gboolean is_usable = u == x && v == y && pixel[3] >= 0.5f;
        pixel[3] = is_usable;
        pixel_row (style, y)[x] = pixel;
        usable += is_usable;
      }
  double mirror_images =
      (double) padded_side (style->width) * padded_side (style->height) / tensor_positions (style);
  return total / (usable * mirror_images);
}

/* Fills the atlas's whole width, and the gutter below, by mirroring. Returns the rows taken. */
static int
place (Job *job, Tensor *atlas, int top, const Tensor *style, int turn, float weight)
{
  int width = turn & 2 ? style->height : style->width, height = turn & 2 ? style->width : style->height;
  int rows = MIN (padded_side (height) + GUTTER, atlas->height - top);
  PARALLEL_FOR
  for (int y = 0; y < rows; y++)
    for (int x = 0, usable = y < padded_side (height) ? padded_side (width) : 0; x < atlas->width; x++)
      {
        int u = turn & 1 ? width - 1 - mirrored (x, width) : mirrored (x, width), v = mirrored (y, height);
        Pixel pixel = pixel_row (style, turn & 2 ? u : v)[turn & 2 ? v : u];
        pixel_row (atlas, top + y)[x] = pixel * (Pixel){ 1, 1, 1, x < usable ? weight : 0 };
      }
  return rows;
}

Tensor *
atlas_new (Job *job, const AtlasPlan *plan)
{
  MotleyRect whole = atlas_extent (plan, TRUE);
  SCOPED Tensor *atlas = picture_new (job, whole.width, whole.height, FALSE);
  double heaviest = 0;
  for (int i = 0; i < plan->style_count; i++)
    heaviest = MAX (heaviest, plan->styles[i].weight);
  float highest = 0;
  for (int i = 0, top = 0; i < plan->style_count; i++)
    {
      if (copies_of (plan, i) == 0)
        continue;
      const AtlasStyle *given = &plan->styles[i];
      MotleyRect size = scaled_size (plan, i, 0);
      SCOPED Tensor *style = style_read_scaled (job, given->picture, given->visible, size.width, size.height);
      if (style == NULL)
        return NULL;
      float weight = weigh (style, given->weight / heaviest, plan->keeps_horizons);
      highest = MAX (highest, weight);
      for (int turn = 0; turn < copies_of (plan, i); turn++)
        top += place (job, atlas, top, style, turn, weight);
    }
  for (int i = 0; atlas != NULL && i < tensor_positions (atlas); i++)
    pixel_row (atlas, 0)[i][3] /= highest;
  return g_steal_pointer (&atlas);
}

void
atlas_refuse_blank (Job *job, const AtlasPlan *plan, const Tensor *atlas)
{
  if (job_stopped (job))
    return;
  g_autoptr (GArray) places = atlas_places (plan);
  const AtlasPlace *copies = (const AtlasPlace *) places->data;
  for (const AtlasPlace *copy = copies; copy < copies + places->len; copy++)
    for (int y = copy->rect.y; y < copy->rect.y + copy->rect.height; y++)
      for (int x = 0; x < copy->rect.width; x++)
        if (pixel_energy (pixel_row (atlas, y)[x] - pixel_row (atlas, copy->rect.y)[0])
            > FAINTEST_MARK * FAINTEST_MARK)
          return;
  g_set_error (&job->error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
               _ ("The style “%s” is all one colour, so it has no marks to paint with."),
               plan->styles[copies->style].picture->name);
}

Parts *
atlas_parts (Job *job, const AtlasPlan *plan)
{
  MotleyRect whole = atlas_extent (plan, TRUE);
  Parts *parts =
      plan->part_count > 0 ? parts_new (job, whole.width, whole.height, FALSE, plan->part_count) : NULL;
  g_autoptr (GArray) places = atlas_places (plan);
  for (guint i = 0; parts != NULL && i < places->len; i++)
    {
      const AtlasPlace *copy = &g_array_index (places, AtlasPlace, i);
      int end = i + 1 < places->len ? copy[1].rect.y : whole.height;
      memset (parts->labels + (gsize) copy->rect.y * whole.width, plan->styles[copy->style].part,
              (gsize) (end - copy->rect.y) * whole.width);
    }
  return parts;
}

/* Where a coordinate of a copy that is `size` long falls in a picture that is `source_size` long. */
static int
carried (int coordinate, int size, gboolean flips, int source_size)
{
  int own = mirrored (coordinate, size);
  return (int) (((flips ? size - 1 - own : own) + 0.5) * source_size / size);
}

Parts *
atlas_carry_parts (Job *job, const AtlasPlan *from, const Parts *parts, const AtlasPlan *to, int cell)
{
  if (job_stopped (job))
    return NULL;
  MotleyRect whole = atlas_extent (to, TRUE);
  SCOPED int *columns = job_alloc (job, whole.width / cell, sizeof (int));
  Parts *out = parts_new (job, whole.width / cell, whole.height / cell, FALSE, parts->count);
  int source_cell = atlas_extent (from, TRUE).width / parts->width;
  g_assert (source_cell > 0);
  g_autoptr (GArray) sources = atlas_places (from), places = atlas_places (to);
  for (guint i = 0; out != NULL && i < places->len; i++)
    {
      const AtlasPlace *copy = &g_array_index (places, AtlasPlace, i);
      MotleyRect source = g_array_index (sources, AtlasPlace, i - copy->turn).rect;
      gboolean swaps = (copy->turn & 2) != 0;
      for (int x = 0; x < out->width; x++)
        columns[x] = carried (x * cell + cell / 2, copy->rect.width, copy->turn & 1,
                              swaps ? source.height : source.width)
                     / source_cell * (swaps ? parts->width : 1);
      for (int y = copy->rect.y / cell; y < (i + 1 < places->len ? copy[1].rect.y / cell : out->height); y++)
        {
          int row = carried (y * cell + cell / 2 - copy->rect.y, copy->rect.height, FALSE,
                             swaps ? source.width : source.height)
                        / source_cell * (swaps ? 1 : parts->width)
                    + source.y / source_cell * parts->width;
          for (int x = 0; x < out->width; x++)
            out->labels[(gsize) y * out->width + x] = parts->labels[row + columns[x]];
        }
    }
  return out;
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
  for (int i = 0; half != NULL && weights != NULL && i < tensor_positions (half); i++)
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
