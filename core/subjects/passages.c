#include "passages.h"

#include <cblas.h>
#include <string.h>

#define SIDE 56    /* of a passage; all lengths here are in cells */
#define SPACING 28 /* between passages, before they are scattered */
#define PROBES 7   /* along a side */
#define TRIES 700
#define BOLDEST_MARK 0.3f
#define MARGIN 2 /* kept from what a passage must not take */

typedef struct
{
  int x, y, u, v; /* its corner in the picture, and in the style */
  int group;      /* of the styles that it is from */
  int part;       /* the content's, at its centre */
  Pixel mean;
  float opacity[SIDE][SIDE];
} Passage;

/* From 0 to 1, for each of the content's parts. */
typedef struct
{
  PartTable allowed;                                   /* whether it is painted with a part of the style */
  float alike[MOST_CONTENT_PARTS][MOST_CONTENT_PARTS]; /* whether another has the same paint */
  const Tensor *areas;                                 /* from groups_areas() */
} Paints;

/* For each of the style's parts, 0-1: whether passages on one of the content's may come from it. */
static void
find_allowed (const Pairing *pairing, int k, float *allowed)
{
  const StyleSubjects *style = pairing->style;
  const Subject *own = &pairing->content->parts[k];
  float paired[MOST_PARTS];
  pairing_preferences (pairing, k, paired);
  for (int r = 0; r < style->count; r++)
    paired[r] = style->parts[r].role == ROLE_THING ? ramp (paired[r], 0, 0.1f) : 0;
  for (int r = 0; r < style->count; r++)
    {
      const Subject *part = &style->parts[r];
      /* A passage may run on into the rest of its surface. */
      allowed[r] = paired[r];
      for (int q = 0; part->role == ROLE_THING && q < style->count; q++)
        if (part->group == style->parts[q].group && (own->zone == 0 || own->zone == part->zone)
            && paired[q] > allowed[r])
          allowed[r] = greater (
              allowed[r],
              paired[q] * ramp (subject_likeness (part, &style->parts[q]), 0.5f, 0.65f)
                  * (1 - ramp (colour_gap (part->white, style->parts[q].white, 0.5f, 1), 0.8f, 1.6f)));
      /* A passage of separate things would be a copy of them. Only clouds and stars may go to a sky, and
       * anything to a plain place that a guide has asked it for. */
      allowed[r] *= 1
                    - greater (ramp (part->objects, 0.5f, 0.8f), ramp (part->figure, 0.5f, 0.9f))
                          * (1 - part->sky * own->sky) * (1 - own->directed * own->plain);
    }
}

static void
find_paints (const Pairing *pairing, Paints *paints)
{
  for (int k = 0; k < pairing->content->count; k++)
    {
      find_allowed (pairing, k, paints->allowed[k]);
      for (int l = 0; l < pairing->content->count; l++)
        paints->alike[k][l] =
            pairing->content->parts[k].zone != pairing->content->parts[l].zone
                ? 0
                : ramp (cblas_sdot (pairing->style->count, paints->allowed[k], 1, pairing->plan[l], 1), 0.2f,
                        0.7f);
    }
}

/* How much a cell of the picture, at any coordinates, calls for a passage's paint. */
static float
call_at (const Pairing *pairing, const Paints *paints, const Passage *passage, int x, int y)
{
  const ContentSubjects *content = pairing->content;
  if (is_beyond (x, y, content->map->width, content->map->height, content->map->wraps))
    return 0;
  float open = *tensor_near (content->openness, x, y), alike = 0;
  const float *shares = tensor_near (content->map, x, y);
  for (int l = 0; open > 0 && l < content->count; l++)
    alike += shares[l] * paints->alike[passage->part][l];
  return open * alike * (paints->areas != NULL ? tensor_near (paints->areas, x, y)[passage->group] : 1);
}

/* Whether a passage may take a cell of the style, at any coordinates. */
static inline float
allowed_at (const Pairing *pairing, const Paints *paints, const Passage *passage, int u, int v)
{
  const StyleSubjects *style = pairing->style;
  if ((unsigned) u >= (unsigned) style->cells->width || (unsigned) v >= (unsigned) style->cells->height
      || pixel_row (style->cells, v)[u][3] == 0)
    return 0;
  int label = style->labels->labels[v * style->cells->width + u];
  if (style->parts[label].group != passage->group)
    return 0;
  /* A sky may have clouds and stars, unless it is so bare that they would be seen to repeat. */
  const Subject *own = &pairing->content->parts[passage->part];
  float clouds = own->sky * (1 - pairing->content->bareness);
  return paints->allowed[passage->part][label]
         * greater (*tensor_at (style->evenness, u, v),
                    greater (clouds * style->parts[label].sky, own->directed * own->plain));
}

static inline float
window_at (int column, int row)
{
  float across = (column + 0.5f) * 2 / SIDE - 1, down = (row + 0.5f) * 2 / SIDE - 1;
  return 1 - ramp (across * across + down * down, 0.6f, 1);
}

/* The call for a passage, at a grid of probes over it. */
typedef struct
{
  float probes[PROBES][PROBES], total;
  int heart[2]; /* the column and row of a strong probe near the middle */
} Call;

static inline int
probe_place (int probe)
{
  return (2 * probe + 1) * SIDE / (2 * PROBES);
}

static Call
measure_call (const Pairing *pairing, const Paints *paints, const Passage *passage)
{
  Call call = { 0 };
  float strongest = 0;
  for (int j = 0; j < PROBES; j++)
    for (int i = 0; i < PROBES; i++)
      {
        int column = probe_place (i), row = probe_place (j);
        call.total += call.probes[j][i] =
            window_at (column, row)
            * call_at (pairing, paints, passage, passage->x + column, passage->y + row);
        float central = call.probes[j][i] / (4 + fabsf (i - 0.47f * PROBES) + fabsf (j - 0.45f * PROBES));
        if (central <= strongest)
          continue;
        strongest = central;
        call.heart[0] = column;
        call.heart[1] = row;
      }
  return call;
}

/* Of some random places in the style, the one whose allowed area has most nearly the shape that calls for it.
 * False if there is no call, or no place. The passages from `earlier` up to this one are placed already. */
static gboolean
choose_place (const Pairing *pairing, const Paints *paints, guint64 bits, const Passage *earlier,
              Passage *passage)
{
  const Tensor *cells = pairing->style->cells;
  Call call = measure_call (pairing, paints, passage);
  float best = 0;
  for (int try = 0, tried = 0; call.total > 1 && try < TRIES; try++)
    {
      guint64 own = random_scramble (bits + try);
      int u = (int) ((own & 0xffffff) * cells->width >> 24),
          v = (int) ((own >> 24 & 0xffffff) * cells->height >> 24);
      if (allowed_at (pairing, paints, passage, u, v) == 0)
        continue;
      /* An early try wins unless a later one is clearly better, or rounding would choose between equals. */
      float luck = powf (++tried, -0.07f), score = 0;
      if (call.total * luck <= best)
        break;
      u -= call.heart[0];
      v -= call.heart[1];
      for (int j = 0; j < PROBES; j++)
        for (int i = 0; i < PROBES; i++)
          if (call.probes[j][i] > 0)
            score += luck * call.probes[j][i]
                     * allowed_at (pairing, paints, passage, u + probe_place (i), v + probe_place (j));
      /* The same place twice, and near itself, would show as a repeat. */
      for (const Passage *other = earlier; score > best && other < passage; other++)
        if (ABS (other->u - u) < SPACING && ABS (other->v - v) < SPACING)
          score *= 1
                   - 0.6f * (1 - ramp (hypotf (other->u - u, other->v - v), 0, SPACING))
                         * (1
                            - ramp (hypotf (other->x - passage->x, other->y - passage->y), 2 * SPACING,
                                    6 * SPACING));
      if (score <= best)
        continue;
      best = score;
      passage->u = u;
      passage->v = v;
    }
  return best > 0;
}

/* Each value becomes the mean of those within MARGIN down its column, twice over. Then the square is
 * transposed. */
static void
soften (float values[SIDE][SIDE])
{
  float once[SIDE][SIDE] = { 0 }, twice[SIDE][SIDE] = { 0 };
  for (int pass = 0; pass < 2; pass++)
    for (int row = 0; row < SIDE; row++)
      for (int near = row - MARGIN; near <= row + MARGIN; near++)
        for (int column = 0; column < SIDE; column++)
          (pass == 0 ? once : twice)[row][column] +=
              (pass == 0 ? values : once)[CLAMP (near, 0, SIDE - 1)][column];
  for (int row = 0; row < SIDE; row++)
    for (int column = 0; column < SIDE; column++)
      values[column][row] = twice[row][column] * (1.0f / ((2 * MARGIN + 1) * (2 * MARGIN + 1)));
}

/* Its opacity, which fades before anything that it may not take or cover, and its mean colour. */
static void
shape_passage (const Pairing *pairing, const Paints *paints, Passage *passage)
{
  const StyleSubjects *style = pairing->style;
  for (int row = 0; row < SIDE; row++)
    for (int column = 0; column < SIDE; column++)
      passage->opacity[row][column] =
          allowed_at (pairing, paints, passage, passage->u + column, passage->v + row);
  float raw[SIDE][SIDE];
  memcpy (raw, passage->opacity, sizeof raw);
  soften (passage->opacity);
  soften (passage->opacity);
  Pixel total = { 0, 0, 0, 1e-9f };
  for (int row = 0; row < SIDE; row++)
    for (int column = 0; column < SIDE; column++)
      {
        float *own = &passage->opacity[row][column];
        *own = raw[row][column] == 0 ? 0 : ramp (*own, 0.55f, 0.95f) * window_at (column, row);
        if (*own == 0)
          continue;
        *own *= call_at (pairing, paints, passage, passage->x + column, passage->y + row);
        if (*own == 0)
          continue;
        Pixel colour = pixel_row (style->cells, passage->v + row)[passage->u + column];
        colour[3] = 1;
        total += colour * *own;
      }
  passage->mean = total / total[3];
}

/* One near the middle of each square of a grid, where there is a call for it. Returns how many. */
static int
place_passages (const Pairing *pairing, const Paints *paints, int across, int down, Passage *passages)
{
  const ContentSubjects *content = pairing->content;
  const Tensor *map = content->map;
  Passage *next = passages;
  for (int i = 0; i < across * down; i++)
    {
      guint64 bits = pairing_draw (pairing, RANDOM_PASSAGE, i);
      int x = (2 * (i % across) + 1) * map->width / (2 * across) + (int) (bits % 9) - 4,
          y = (2 * (i / across) + 1) * map->height / (2 * down) + (int) (bits / 9 % 9) - 4;
      float shares[MOST_CONTENT_PARTS] = { 0 };
      for (int probe = 0; probe < 25; probe++)
        {
          int u = x + (probe % 5 - 2) * SPACING / 5, v = y + (probe / 5 - 2) * SPACING / 5;
          cblas_saxpy (content->count, *tensor_near (content->openness, u, v), tensor_near (map, u, v), 1,
                       shares, 1);
        }
      next->x = x - SIDE / 2;
      next->y = y - SIDE / 2;
      next->group = paints->areas != NULL
                        ? (int) cblas_isamax (paints->areas->channels, tensor_near (paints->areas, x, y), 1)
                        : 0;
      next->part = (int) cblas_isamax (content->count, shares, 1);
      next += shares[next->part] > 0 && choose_place (pairing, paints, bits, passages, next);
    }
  return (int) (next - passages);
}

/* One of a passage's rows over one of the picture's. `laid` has SUBJECT_CELL rows of pixels. */
static void
lay_passage_row (const StyleSubjects *style, const Passage *passage, int row, const Tensor *cover,
                 Pixel *covers, Pixel *laid)
{
  gsize width = (gsize) SUBJECT_CELL * cover->width;
  for (int column = 0; column < SIDE; column++)
    {
      float opacity = passage->opacity[row][column];
      if (opacity == 0)
        continue;
      int x = inside (passage->x + column, cover->width, cover->wraps & WRAPS_ACROSS),
          u = passage->u + column, v = passage->v + row;
      Pixel *own = &covers[x];
      float all = lerp ((*own)[COVER_ALL], 1, opacity);
      (*own)[COVER_TOP] *= 1 - opacity;
      if (opacity > (*own)[COVER_TOP])
        *own = (Pixel){ 0, u, v, opacity };
      (*own)[COVER_ALL] = all;
      Pixel broad = (pixel_row (style->broad, v)[u] - passage->mean) * 0.8f;
      for (int j = 0; j < SUBJECT_CELL; j++)
        for (int i = 0; i < SUBJECT_CELL; i++)
          {
            Pixel *pixel = laid + j * width + (gsize) SUBJECT_CELL * x + i;
            *pixel += (pixel_row (style->grain, SUBJECT_CELL * v + j)[SUBJECT_CELL * u + i] + broad - *pixel)
                      * opacity;
          }
    }
}

/* One row of cells. */
static void
lay_row (const Pairing *pairing, const Passage *passages, int count, int y, Pixel *laid, Tensor *cover,
         Tensor *picture)
{
  gsize width = picture->width;
  Pixel *covers = memset (pixel_row (cover, y), 0, sizeof (Pixel) * cover->width);
  memset (laid, 0, sizeof (Pixel[SUBJECT_CELL]) * width);
  /* A passage may go round a small tile more than once. */
  for (const Passage *passage = passages; passage < passages + count; passage++)
    for (int row = cover->wraps & WRAPS_DOWN ? inside (y - passage->y, cover->height, TRUE) : y - passage->y;
         row >= 0 && row < SIDE; row += cover->wraps & WRAPS_DOWN ? cover->height : SIDE)
      lay_passage_row (pairing->style, passage, row, cover, covers, laid);
  for (int j = 0; j < SUBJECT_CELL; j++)
    for (gsize x = 0; x < width; x += SUBJECT_CELL)
      {
        if (covers[x / SUBJECT_CELL][COVER_ALL] == 0)
          continue;
        Pixel *marks = laid + j * width + x, *row = pixel_row (picture, SUBJECT_CELL * y + j) + x;
        tame_row (marks, BOLDEST_MARK, 0.9f);
        for (int i = 0; i < SUBJECT_CELL; i++)
          row[i] = pixel_clamp (row[i] + marks[i] * pairing->things);
      }
}

Tensor *
lay_passages (Job *job, const Pairing *pairing, const Tensor *areas, Tensor *picture)
{
  if (job_stopped (job))
    return NULL;
  TIMED_PASS ("underpainting", 3 * tensor_bytes (picture));
  const Tensor *map = pairing->content->map;
  int across = divide_up (map->width, SPACING), down = divide_up (map->height, SPACING);
  SCOPED Passage *passages = job_alloc (job, (gsize) across * down, sizeof (Passage));
  SCOPED Pixel *scratch =
      job_alloc (job, (gsize) job->threads * picture->width, sizeof (Pixel[SUBJECT_CELL]));
  Tensor *cover = picture_new (job, map->width, map->height, map->wraps);
  if (cover == NULL)
    return NULL;
  Paints paints = { .areas = areas };
  find_paints (pairing, &paints);
  int count = place_passages (pairing, &paints, across, down, passages);
  PARALLEL_FOR
  for (int i = 0; i < count; i++)
    shape_passage (pairing, &paints, &passages[i]);
  PARALLEL_FOR
  for (int y = 0; y < cover->height; y++)
    lay_row (pairing, passages, count, y,
             scratch + (gsize) omp_get_thread_num () * picture->width * SUBJECT_CELL, cover, picture);
  return cover;
}
