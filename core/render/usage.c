#include "usage.h"

#include <math.h>
#include <string.h>

#define LONGEST_SIDE 64

/* Whether a point of `rendition`, as shares of its sides, shows in `top`, which holds it or is it. */
static gboolean
shows (const Rendition *top, const Rendition *rendition, double across, double down)
{
  for (; top->held != NULL; top = top->held)
    {
      gboolean is_held =
          tensor_at (top->joint, (int) (across * top->joint->width), (int) (down * top->joint->height))[3]
          > 0.5f;
      if (top == rendition || !is_held)
        return top == rendition && !is_held;
    }
  return TRUE;
}

/* Spreads the amount over the cells under a patch of three positions a side. */
static void
add_patch (Tensor *usage, const AtlasPlace *place, const StyleSource *source, int x, int y, int cell,
           float amount)
{
  for (int k = 0; k < 9; k++)
    {
      double shares[2];
      atlas_trace (place, source, x + (k % 3 - 1) * cell, y + (k / 3 - 1) * cell, shares);
      *tensor_near (usage, (int) (shares[0] * usage->width), (int) (shares[1] * usage->height)) += amount / 9;
    }
}

static void
add_rendition (Tensor *usage, const Rendition *top, const Rendition *rendition, const Pool *pool, int source)
{
  const Matches *taken = rendition->taken;
  int cell = rendition->taken_cell, across = rendition->atlas_width / cell,
      count = taken->width * taken->height;
  /* An even use of all the styles would put 1 in each cell. */
  float amount = (float) tensor_positions (usage) * pool->sources->len / count;
  for (int i = 0; i < count; i++)
    {
      int row = i / taken->width, x = taken->patches[i] % across * cell + cell / 2,
          y = taken->patches[i] / across * cell + cell / 2;
      const AtlasPlace *place = &g_array_index (rendition->places, AtlasPlace, rendition->places->len - 1);
      while (place->rect.y > y)
        place--;
      if (place->source == source
          && shows (top, rendition, (i % taken->width + 0.5) / taken->width, (row + 0.5) / taken->height))
        add_patch (usage, place, &g_array_index (pool->sources, StyleSource, source), x, y, cell, amount);
    }
}

Tensor *
usage_new (Job *job, const Rendition *rendition, const Pool *pool, int source)
{
  if (job_stopped (job))
    return NULL;
  const MotleyPicture *picture = g_array_index (pool->sources, StyleSource, source).picture;
  /* Cells finer than the matches' own would leave gaps. */
  int longest = MAX (picture->width, picture->height),
      side = CLAMP (longest / rendition->taken_cell, 1, LONGEST_SIDE * 8 / MAX (8, rendition->taken_cell));
  Tensor *usage = tensor_new (job, MAX (1, picture->width * side / longest),
                              MAX (1, picture->height * side / longest), 1, FALSE);
  if (usage == NULL)
    return NULL;
  memset (usage->values, 0, sizeof (float) * tensor_positions (usage));
  for (const Rendition *each = rendition; each != NULL; each = each->held)
    add_rendition (usage, rendition, each, pool, source);
  for (int i = 0; i < tensor_positions (usage); i++)
    usage->values[i] = 1 - expf (-usage->values[i]);
  return usage;
}
