#include "brushwork.h"

#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "image/grain.h"
#include "image/resample.h"
#include "image/stroke.h"

/* Lengths are in working pixels. */
typedef struct
{
  double spacing;
  float half_width, half_length;
  float reach;        /* of a dab from the middle of its cell, at most */
  float least_accent; /* the squared step of colour that calls for a dab */
  float fussiness;    /* how soon it stops at another colour */
} Brush;

/* From the top down. The small brush only sharpens what the large one could not cover. */
static const Brush brushes[] = { { 1.15, 0.6f, 2.1f, 6, 0.004f, 0.3f }, { 2.7, 1.35f, 5, 15, 0, 1 } };

#define WAY_CELL 2
#define BAND_ROWS 32 /* rows of one piece of work */

/* A dab, and its place in the pile. */
typedef struct
{
  Dab dab;
  guint64 order;
} PiledDab;

Tensor *
brushwork_ways (Job *job, const Tensor *painting)
{
  SCOPED Tensor *cells = grain_measure (job, painting, WAY_CELL);
  SCOPED Tensor *broad = resample_blur (job, cells, 10);
  Tensor *ways = resample_blur (job, cells, 2);
  tensor_combine (job, ways, 1, broad, 1.5f);
  return ways;
}

static Pixel
colour_at (const Tensor *painting, float x, float y)
{
  int left = (int) floorf (x - 0.5f), top = (int) floorf (y - 0.5f);
  float across = x - 0.5f - left, down = y - 0.5f - top;
  Pixel colour = { 0 };
  for (int i = 0; i < 4; i++)
    colour += pixel_clamp (*(const Pixel *) tensor_near (painting, left + i % 2, top + i / 2))
              * ((i % 2 ? across : 1 - across) * (i / 2 ? down : 1 - down));
  return colour;
}

/* The dab of the cell with that middle, in working pixels. */
static PiledDab
dab_new (const Brushwork *work, const Brush *brush, float x, float y, guint64 cell)
{
  float draws[12];
  for (guint i = 0; i < G_N_ELEMENTS (draws); i++)
    draws[i] = random_signed (cell << 4 | i);
  x += 0.6f * (float) brush->spacing * draws[0];
  y += 0.6f * (float) brush->spacing * draws[1];
  Pixel way =
      *(const Pixel *) tensor_near (work->ways, (int) floorf (x / WAY_CELL), (int) floorf (y / WAY_CELL));
  float order = hypotf (way[0], way[1]) / (fabsf (way[2]) + 1e-5f), busy = ramp (way[2], 5e-4f, 0.012f),
        angle = 0.5f * atan2f (-way[1], -way[0]) + 0.3f * (1 - order) * draws[2]
                + (draws[3] > 0 ? (float) G_PI : 0),
        care = work->coat != NULL
                   ? CLAMP (tensor_near (work->coat, (int) floorf (x), (int) floorf (y))[3], 0, 1)
                   : 0,
        size = (1 + 0.35f * draws[4]) * lerp (1, 0.7f, MAX (busy, care)),
        boldness = work->amount * (0.7f + 0.5f * draws[8]) * lerp (1, 0.5f, care);
  Dab dab = { { x, y, cosf (angle), sinf (angle), brush->half_length * size * (1 + 0.3f * draws[5]),
                brush->half_width * size, 0.8f * draws[6],
                .first_bristle = (int) (BRISTLE_TABLE * fabsf (draws[7])) },
              .body = work->amount * lerp (0.9f - 0.1f * work->own_detail, 0.4f, care),
              work->is_oil ? boldness : 0,
              brush->fussiness * (1 + 3 * care),
              work->is_oil ? 0 : 0.3f * boldness * boldness };
  float along = 0.5f * dab.stroke.half_length, cosine = dab.stroke.cosine, sine = dab.stroke.sine;
  Pixel middle = colour_at (work->painting, x, y),
        before = colour_at (work->painting, x - along * cosine, y - along * sine),
        after = colour_at (work->painting, x + along * cosine, y + along * sine),
        left = colour_at (work->painting, x + 1.5f * sine, y - 1.5f * cosine),
        right = colour_at (work->painting, x - 1.5f * sine, y + 1.5f * cosine), aside = right - left;
  /* No two dabs are mixed quite alike. */
  Pixel mixing =
      (0.028f * draws[9] + (Pixel){ 0.014f, 0, -0.016f } * draws[10]) * (middle + 0.3f) * (1 - 0.5f * care);
  /* Dabs that overlap would blur a line, so each is a little bolder than its place. */
  Pixel colour = 0.8f * middle + 0.1f * (before + after) + 0.35f * (middle - (left + right) / 2) + mixing,
        streak =
            aside * (0.4f / (1 + 8 * sqrtf (pixel_energy (aside)))) + 0.025f * draws[11] * (middle + 0.3f);
  for (int c = 0; c < 3; c++)
    {
      dab.colour[c] = work->is_oil ? colour[c] : colour[c] - mixing[c] * pixel_luma (middle);
      dab.drift[c] = 0.3f * (after[c] - before[c]);
      dab.streak[c] = work->is_oil ? streak[c] : 0;
    }
  return (PiledDab){ dab, (guint64) (brush - brushes) << 63 | random_scramble (cell) >> 1 };
}

static int
compare_dabs (const void *a, const void *b)
{
  const PiledDab *one = a, *other = b;
  if (one->order != other->order)
    return one->order < other->order ? -1 : 1;
  /* One dab comes twice in a small picture that wraps. */
  return one->dab.stroke.y != other->dab.stroke.y  ? (one->dab.stroke.y < other->dab.stroke.y ? -1 : 1)
         : one->dab.stroke.x < other->dab.stroke.x ? -1
                                                   : 1;
}

/* A brush's cells along one side of the picture: how many there are, and those that can touch a stretch of
 * it. */
typedef struct
{
  int all, first, count;
} Cells;

static Cells
cells_along (const Brush *brush, int working_side, int side, double growth, int from, int length)
{
  /* A very long picture is stretched one way more than the other, and its dabs are not. */
  double reach = brush->reach * MAX (1, growth * working_side / side);
  int all = (int) (working_side / brush->spacing), margin = (int) ceil (reach / brush->spacing);
  return (Cells){ all, (int) ((gint64) from * all / side) - margin,
                  (int) ((gint64) length * all / side) + 2 * margin + 2 };
}

/* A number for a cell. Beyond an edge it is a new one, unless the picture comes round. */
static guint64
name_of (Cells cells, int index, gboolean wraps)
{
  return (wraps ? inside (index, cells.all, TRUE) : index) & 0xffffff;
}

static gboolean
is_called_for (const Brushwork *work, const Brush *brush, int x, int y)
{
  const Tensor *painting = work->painting;
  Pixel own = *(const Pixel *) tensor_near (painting, x, y);
  float accent = 0, least = brush->least_accent * (1 + 3 * work->own_detail);
  for (int i = 1; i < 9 && accent < least; i += 2)
    accent += pixel_energy (own - *(const Pixel *) tensor_near (painting, x + i % 3 - 1, y + i / 3 - 1)) / 4;
  return accent >= least;
}

/* Fills a place for each cell, in the rectangle's pixels. One that gets no dab has a body of 0. */
static void
scatter (Job *job, const Brushwork *work, const Brush *brush, Cells across, Cells down, int width, int height,
         PiledDab *dabs)
{
  const Tensor *painting = work->painting;
  PARALLEL_FOR
  for (int v = down.first; v < down.first + down.count; v++)
    for (int u = across.first; u < across.first + across.count; u++)
      {
        PiledDab *piled = &dabs[(v - down.first) * across.count + u - across.first];
        float x = (u + 0.5f) * painting->width / across.all, y = (v + 0.5f) * painting->height / down.all;
        Dab *dab = &piled->dab;
        dab->body = 0;
        if (!is_called_for (work, brush, (int) floorf (x), (int) floorf (y)))
          continue;
        *piled =
            dab_new (work, brush, x, y,
                     (guint64) (brush - brushes) << 48 | name_of (down, v, painting->wraps & WRAPS_DOWN) << 24
                         | name_of (across, u, painting->wraps & WRAPS_ACROSS));
        dab->stroke = stroke_enlarged (dab->stroke, (double) width / painting->width,
                                       (double) height / painting->height);
        dab->stroke.bristle = 2.3f + 0.08f * dab->stroke.half_width;
      }
}

/* All that may touch the rectangle, from the top one down. */
static PiledDab *
dabs_new (Job *job, const Brushwork *work, MotleyRect rect, int width, int height, int *count)
{
  Cells across[G_N_ELEMENTS (brushes)], down[G_N_ELEMENTS (brushes)];
  double growth = sqrt ((double) width * height / tensor_positions (work->painting));
  int starts[G_N_ELEMENTS (brushes) + 1] = { 0 };
  for (guint i = 0; i < G_N_ELEMENTS (brushes); i++)
    {
      across[i] = cells_along (&brushes[i], work->painting->width, width, growth, rect.x, rect.width);
      down[i] = cells_along (&brushes[i], work->painting->height, height, growth, rect.y, rect.height);
      starts[i + 1] = starts[i] + across[i].count * down[i].count;
    }
  PiledDab *dabs = job_alloc (job, starts[G_N_ELEMENTS (brushes)], sizeof *dabs);
  if (dabs == NULL)
    return NULL;
  for (guint i = 0; i < G_N_ELEMENTS (brushes); i++)
    scatter (job, work, &brushes[i], across[i], down[i], width, height, dabs + starts[i]);
  for (int i = 0; i < starts[G_N_ELEMENTS (brushes)]; i++)
    if (dabs[i].dab.body > 0)
      dabs[(*count)++] = dabs[i];
  qsort (dabs, *count, sizeof *dabs, compare_dabs);
  return dabs;
}

static void
start_band (const DabBand *band, const Pixel *pixels)
{
  gsize stride = band->stride;
  memset (band->values, 0, sizeof (float[BAND_PLANES]) * stride * band->height);
  for (gsize y = 0; y < (gsize) band->height; y++, pixels += band->width)
    for (int x = 0; x < band->width; x++)
      for (gsize c = 0; c < 3; c++)
        band->values[(y * BAND_PLANES + BAND_UNDER + c) * stride + x] = pixels[x][c];
}

/* Channel 3 gets the cover. */
static void
finish_band (const DabBand *band, Pixel *pixels)
{
  gsize stride = band->stride;
  for (gsize y = 0; y < (gsize) band->height; y++, pixels += band->width)
    for (int x = 0; x < band->width; x++)
      {
        const float *at = band->values + (y * BAND_PLANES + BAND_LAID) * stride + x;
        Pixel laid = { at[0], at[stride], at[2 * stride], at[(BAND_COVER - BAND_LAID) * stride] };
        pixels[x] = laid + pixels[x] * (Pixel){ 1, 1, 1, 0 } * (1 - laid[3]);
      }
}

void
brushwork_apply (Job *job, const Brushwork *work, Tensor *pixels, MotleyRect rect, int width, int height)
{
  if (job_stopped (job))
    return;
  TIMED ("brushwork", 0);
  int count = 0;
  SCOPED PiledDab *dabs = dabs_new (job, work, rect, width, height, &count);
  SCOPED guint32 *bristles = bristles_new (job);
  /* An odd number of panels keeps the planes from sharing cache sets. */
  gsize stride = round_up (rect.width, 2 * PANEL) + PANEL, room = (gsize) BAND_ROWS * BAND_PLANES * stride;
  SCOPED float *scratch = job_alloc (job, job->threads * room, sizeof (float));
  if (scratch == NULL)
    return;
  PARALLEL_FOR
  for (int first = 0; first < rect.height; first += BAND_ROWS)
    {
      DabBand band = { rect.x,     rect.y + first,
                       rect.width, MIN (BAND_ROWS, rect.height - first),
                       stride,     scratch + omp_get_thread_num () * room };
      start_band (&band, pixel_row (pixels, first));
      for (const PiledDab *piled = dabs; piled < dabs + count; piled++)
        if (fabsf (piled->dab.stroke.y - band.y - BAND_ROWS / 2.0f)
            < stroke_reach (&piled->dab.stroke) + BAND_ROWS / 2.0f + 1)
          job->kernels->lay_dab (&piled->dab, bristles, &band);
      finish_band (&band, pixel_row (pixels, first));
    }
}
