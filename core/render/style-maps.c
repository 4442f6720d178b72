#include "style-maps.h"

#include <cblas.h>
#include <math.h>
#include <string.h>

#include "image/resample.h"
#include "image/stencil.h"
#include "subjects/things.h"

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

/* The side of a position of the painting's matches, in pixels. */
static int
cell_of (const Painting *painting)
{
  return (1 << painting->painted.level) / 2;
}

/* One match that shows in the finished picture. */
typedef struct
{
  double across, down; /* its place there, as shares of the sides */
  double area;         /* a share of the picture */
  int style;           /* among those of the painting on top */
  const AtlasStyle *source;
  const AtlasPlace *place;
  int x, y, cell; /* its centre in that atlas, and the side of its positions */
} Use;

/* A lock's own styles are in another order, if the picture is among them at all. Else -1. */
static int
style_on_top (const Painting *top, const Painting *painting, int style)
{
  const MotleyPicture *picture = picture_unguided (painting->layout.plan.styles[style].picture);
  for (int i = 0, count = top->layout.plan.style_count; i < count; i++)
    if (picture_unguided (top->layout.plan.styles[(style + i) % count].picture) == picture)
      return (style + i) % count;
  return -1;
}

static void
each_use (const Painting *top, void (*take) (const Use *use, gpointer data), gpointer data)
{
  for (const Painting *painting = top; painting != NULL; painting = painting->held)
    {
      const AtlasPlan *plan = &painting->layout.plan;
      const Matches *matches = painting->painted.matches;
      g_autoptr (GArray) places = atlas_places (plan);
      int cell = cell_of (painting), across = atlas_extent (plan, TRUE).width / cell,
          count = matches->width * matches->height;
      for (int i = 0; i < count; i++)
        {
          int row = i / matches->width;
          Use use = { (i % matches->width + 0.5) / matches->width,
                      (row + 0.5) / matches->height,
                      1.0 / count,
                      .x = matches->patches[i] % across * cell + cell / 2,
                      matches->patches[i] / across * cell + cell / 2,
                      cell };
          use.place = atlas_place_at (places, use.y);
          use.source = &plan->styles[use.place->style];
          use.style = style_on_top (top, painting, use.place->style);
          if (use.style >= 0 && shows (top, painting, use.across, use.down))
            take (&use, data);
        }
    }
}

typedef struct
{
  Tensor *cells;
  int style;
  double whole; /* what all the picture adds up to */
} Usage;

/* Spreads it over the cells under a patch of three positions a side. */
static void
add_to_usage (const Use *use, gpointer data)
{
  const Usage *usage = data;
  for (int k = 0; use->style == usage->style && k < 9; k++)
    {
      double shares[2];
      atlas_trace (use->place, use->source, use->x + (k % 3 - 1) * use->cell,
                   use->y + (k / 3 - 1) * use->cell, shares);
      *tensor_near (usage->cells, (int) (shares[0] * usage->cells->width),
                    (int) (shares[1] * usage->cells->height)) += (float) (usage->whole * use->area / 9);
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
  /* An even use of all the styles would put 1 in each cell. */
  each_use (painting, add_to_usage,
            &(Usage){ usage, style, (double) tensor_positions (usage) * painting->layout.plan.style_count });
  for (int i = 0; i < tensor_positions (usage); i++)
    usage->values[i] = 1 - expf (-usage->values[i]);
  return usage;
}

typedef struct
{
  const GPtrArray *things;
  float (*areas)[MOST_THINGS + 1]; /* [the content's thing][the styles' thing] */
} Tally;

static void
add_to_tally (const Use *use, gpointer data)
{
  const Tally *tally = data;
  const MotleyPicture *picture = use->source->picture;
  double shares[2];
  atlas_trace (use->place, use->source, use->x, use->y, shares);
  picture_place_in_whole (picture, shares);
  tally->areas[stencil_at (tally->things->pdata[0], use->across, use->down)]
              [stencil_at (tally->things->pdata[use->style + 1], shares[0], shares[1])] += (float) use->area;
}

static MotleyStencil *
renumbered (const MotleyStencil *things, const guint8 *numbers)
{
  gsize count = (gsize) things->width * things->height;
  g_autofree guint8 *cells = g_malloc (count);
  for (gsize i = 0; i < count; i++)
    cells[i] = numbers[things->cells[i]];
  return motley_stencil_new (cells, things->width, things->height, NULL, 0, NULL);
}

GPtrArray *
pairing_map_new (Job *job, const Painting *painting, const GPtrArray *things)
{
  SCOPED float (*areas)[MOST_THINGS + 1] = job_alloc0 (job, MOST_THINGS + 1, sizeof *areas);
  if (areas == NULL)
    return NULL;
  each_use (painting, add_to_tally, &(Tally){ things, areas });
  guint8 own[MOST_THINGS + 1] = { 0 }, theirs[MOST_THINGS + 1] = { 0 };
  for (int thing = 1; thing <= MOST_THINGS; thing++)
    {
      areas[thing][0] = 0;
      own[thing] = cblas_isamax (MOST_THINGS + 1, areas[thing], 1);
      theirs[own[thing]] = own[thing];
    }
  GPtrArray *pairing = stencils_new ();
  for (guint i = 0; i < things->len; i++)
    g_ptr_array_add (pairing, renumbered (things->pdata[i], i == 0 ? own : theirs));
  return pairing;
}
