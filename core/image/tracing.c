/* From a picture that somebody has drawn to a stencil. It may have soft edges, a JPEG's fringes, and any
 * size.
 */
#include <glib/gi18n-lib.h>
#include <math.h>

#include "guide.h"
#include "stencil.h"

#define SHORTEST_SIDE 128 /* a smaller picture is enlarged, so that its areas have an inside */
#define MASK_STEP 17      /* between a mask's levels; fewer levels make a smaller recipe */

/* Distances between colours, in levels of 255. */
#define SAME_COLOUR 14
#define OTHER_COLOUR 40
#define LIGHTEST_BLACK 56 /* in each channel */
#define GROWTH_STEP 20
#define GROWTH_STEPS 23

#define BINS 32 /* for each channel */
#define MOST_CANDIDATES 256
#define FLAT_REACH 2        /* cells */
#define SMALLEST_AREA 4e-4f /* a share of the picture */

/* Channel 3 is alpha, as a share of `opacity`. NULL for a picture that is all clear, with the job going on.
 */
static Tensor *
read_cells (Job *job, const MotleyPicture *picture, float *opacity)
{
  MotleyRect size = stencil_fit (picture->width, picture->height, GUIDE_CELLS);
  *opacity = 1;
  Tensor *cells =
      picture_read_scaled (job, picture, (MotleyRect){ 0, 0, picture->width, picture->height },
                           MAX (size.width, SHORTEST_SIDE), MAX (size.height, SHORTEST_SIDE), opacity);
  if (*opacity == 0)
    g_clear_error (&job->error);
  return cells;
}

MotleyStencil *
motley_stencil_new_mask (MotleyPicture *picture, GError **error)
{
  Job job = job_start (1, NULL);
  float opacity;
  SCOPED Tensor *pixels = read_cells (&job, picture, &opacity);
  if (!job_finish (&job, error))
    return NULL;
  int width = pixels != NULL ? pixels->width : 1, height = pixels != NULL ? pixels->height : 1;
  g_autofree guint8 *cells = g_malloc0 ((gsize) width * height);
  for (int i = 0; pixels != NULL && i < width * height; i++)
    {
      Pixel pixel = pixel_row (pixels, 0)[i];
      cells[i] = MASK_STEP * lroundf (pixel_luma (pixel) * pixel[3] * MIN (1, opacity) * 255 / MASK_STEP);
    }
  return motley_stencil_new (cells, width, height, NULL, 0, error);
}

static inline float
distance (Pixel colour, Pixel other)
{
  return 255 * sqrtf (3 * pixel_energy (colour - other));
}

static inline gboolean
is_drawn (Pixel pixel)
{
  return pixel[3] >= 0.5f;
}

/* Whether a cell lies inside an area, and not on an edge between two. */
static gboolean
is_flat (const Tensor *pixels, int position)
{
  Pixel own = pixel_row (pixels, 0)[position];
  gboolean flat = is_drawn (own);
  for (int i = 0, x = position % pixels->width, y = position / pixels->width; flat && i < 4; i++)
    {
      int step = i < 2 ? -FLAT_REACH : FLAT_REACH;
      Pixel near = *(Pixel *) tensor_near (pixels, x + i % 2 * step, y + (1 - i % 2) * step);
      flat = !is_drawn (near) || distance (own, near) < SAME_COLOUR;
    }
  return flat;
}

/* A bin holds the sum of its colours, and in channel 3 their number. */
static int
fuller_first (gconstpointer bin, gconstpointer other)
{
  float count = ((const float *) bin)[3], other_count = ((const float *) other)[3];
  return (count < other_count) - (count > other_count);
}

/* The colours of the flat cells, in bins, of which the fullest comes first. Returns how many have any. */
static int
count_flat_colours (const Tensor *pixels, Pixel *bins)
{
  for (int i = 0; i < tensor_positions (pixels); i++)
    if (is_flat (pixels, i))
      {
        Pixel colour = pixel_row (pixels, 0)[i];
        PixelMask bin = __builtin_convertvector(colour * (BINS - 0.01f), PixelMask);
        colour[3] = 1;
        bins[(bin[0] * BINS + bin[1]) * BINS + bin[2]] += colour;
      }
  int count = 0;
  for (int i = 0; i < BINS * BINS * BINS; i++)
    if (bins[i][3] > 0)
      bins[count++] = bins[i];
  qsort (bins, count, sizeof (Pixel), fuller_first);
  return count;
}

/* The label of the nearest colour, counted from 1. 0 if none is within reach. */
static int
nearest_label (const Pixel *colours, int count, Pixel colour)
{
  int label = 0;
  float least = OTHER_COLOUR;
  for (int i = 0; i < count; i++)
    if (distance (colours[i], colour) < least)
      {
        least = distance (colours[i], colour);
        label = i + 1;
      }
  return label;
}

/* The same, if the colour is that very one. */
static int
exact_label (const Pixel *colours, int count, Pixel colour)
{
  int label = nearest_label (colours, count, colour);
  return label > 0 && distance (colours[label - 1], colour) < SAME_COLOUR ? label : 0;
}

/* A colour that was drawn stands out from those round it. Those of a soft edge are each as rare as the next.
 * It stops at one colour too many. */
static int
find_colours (Job *job, const Tensor *pixels, Pixel colours[MOTLEY_MOST_GUIDE_COLOURS + 1])
{
  SCOPED Pixel *bins = job_alloc0 (job, (gsize) BINS * BINS * BINS, sizeof (Pixel));
  int bin_count = bins != NULL ? count_flat_colours (pixels, bins) : 0, count = 0;
  float area = tensor_positions (pixels);
  for (int i = 0; i < MIN (bin_count, MOST_CANDIDATES) && count <= MOTLEY_MOST_GUIDE_COLOURS; i++)
    {
      Pixel colour = bins[i] / bins[i][3];
      float same = 0, around = 0;
      for (int k = 0; k < bin_count; k++)
        {
          float apart = distance (colour, bins[k] / bins[k][3]);
          *(apart < SAME_COLOUR ? &same : &around) += apart < OTHER_COLOUR ? bins[k][3] : 0;
        }
      if (nearest_label (colours, count, colour) == 0 && same > SMALLEST_AREA * area
          && (same > 0.8f * around || bins[i][3] > 0.02f * area))
        colours[count++] = colour;
    }
  return count;
}

typedef struct
{
  int position, label;
} Claim;

/* Each colour grows from its flat cells, first into the cells that are most like it. So an edge between red
 * and yellow is shared by those two, even if the guide has orange too. */
static void
grow_areas (const Tensor *pixels, const Pixel *colours, int count, guint8 *cells)
{
  GArray *claims[GROWTH_STEPS];
  for (int step = 0; step < GROWTH_STEPS; step++)
    claims[step] = g_array_new (FALSE, FALSE, sizeof (Claim));
  for (int i = 0; i < tensor_positions (pixels); i++)
    {
      Claim seed = { i, is_flat (pixels, i) ? exact_label (colours, count, pixel_row (pixels, 0)[i]) : 0 };
      if (seed.label > 0)
        g_array_append_val (claims[0], seed);
    }
  for (int step = 0; step < GROWTH_STEPS; g_array_unref (claims[step++]))
    for (guint i = 0; i < claims[step]->len; i++)
      {
        Claim claim = g_array_index (claims[step], Claim, i);
        if (cells[claim.position] != 0)
          continue;
        cells[claim.position] = claim.label;
        for (int way = 0, x = claim.position % pixels->width, y = claim.position / pixels->width; way < 4;
             way++)
          {
            Claim next = { inside (y + (way == 0) - (way == 1), pixels->height, FALSE) * pixels->width
                               + inside (x + (way == 2) - (way == 3), pixels->width, FALSE),
                           claim.label };
            Pixel colour = pixel_row (pixels, 0)[next.position];
            int turn = (int) (distance (colour, colours[claim.label - 1]) / GROWTH_STEP);
            if (cells[next.position] == 0 && is_drawn (colour))
              g_array_append_val (claims[CLAMP (turn, step, GROWTH_STEPS - 1)], next);
          }
      }
}

/* Whether a third of what is drawn has one of the colours. Less of a photograph does. */
static gboolean
is_mostly_flat (const Tensor *pixels, const Pixel *colours, int count)
{
  int lead = 0;
  for (int i = 0; i < tensor_positions (pixels); i++)
    if (is_drawn (pixel_row (pixels, 0)[i]))
      lead += exact_label (colours, count, pixel_row (pixels, 0)[i]) > 0 ? 2 : -1;
  return lead >= 0;
}

static guint32
colour_code (Pixel colour)
{
  PixelMask levels = __builtin_convertvector(pixel_clamp (colour) * 255 + 0.5f, PixelMask);
  return MAX (levels[0], MAX (levels[1], levels[2])) <= LIGHTEST_BLACK
             ? GUIDE_BLACK
             : (guint32) (levels[0] << 16 | levels[1] << 8 | levels[2]);
}

MotleyStencil *
motley_stencil_new_guide (MotleyPicture *picture, GError **error)
{
  Job job = job_start (1, NULL);
  float opacity;
  SCOPED Tensor *pixels = read_cells (&job, picture, &opacity);
  Pixel colours[MOTLEY_MOST_GUIDE_COLOURS + 1];
  int count = pixels != NULL ? find_colours (&job, pixels, colours) : 0;
  if (!job_finish (&job, error))
    return NULL;
  if (pixels == NULL)
    return motley_stencil_new (&(guint8){ 0 }, 1, 1, NULL, 0, error);
  if (count > MOTLEY_MOST_GUIDE_COLOURS || !is_mostly_flat (pixels, colours, count))
    {
      g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
                   _ ("“%s” is no guide. A guide has broad, flat areas in up to %d colours."), picture->name,
                   MOTLEY_MOST_GUIDE_COLOURS);
      return NULL;
    }
  g_autofree guint8 *cells = g_malloc0 (tensor_positions (pixels));
  grow_areas (pixels, colours, count, cells);
  guint32 codes[MOTLEY_MOST_GUIDE_COLOURS];
  for (int i = 0; i < count; i++)
    codes[i] = colour_code (colours[i]);
  return motley_stencil_new (cells, pixels->width, pixels->height, codes, count, error);
}
