#include "things.h"

#include <cblas.h>
#include <string.h>

#include "edges.h"
#include "image/stencil.h"

#define ONE_THING 0.55f     /* the likeness from which two parts are that */
#define SMALLEST_SPOT 0.003 /* a share of its picture; a smaller one joins what is round it */

typedef enum
{
  KIND_GROUND,
  KIND_SKY,
  KIND_FIGURE,
  KIND_HAIR,
  KIND_SKIN,
} Kind;

static Kind
kind_of (const Subject *part)
{
  return part->role != ROLE_THING ? KIND_SKIN
         : part->hair > 0.5f      ? KIND_HAIR
         : part->sky > 0.5f       ? KIND_SKY
         : part->figure > 0.5f    ? KIND_FIGURE
                                  : KIND_GROUND;
}

static float
affinity (const Subject *part, const Subject *other)
{
  Kind kind = kind_of (part), other_kind = kind_of (other);
  if (kind == other_kind && kind != KIND_GROUND && kind != KIND_FIGURE)
    return 1;
  /* A painted sky is not always known for one all over, so it may join a ground. */
  if (kind != other_kind && MAX (kind, other_kind) > KIND_SKY)
    return -1;
  float apart = sqrtf (colour_gap (part->white, other->white, 0.5f, 1));
  return greater (MIN (0.72f, subject_likeness (part, other)) + 0.17f - 0.16f * apart,
                  lesser (part->plain, other->plain) - 0.4f * apart);
}

/* Joins the two things that are most alike on average, for as long as any are alike enough. Each part gets
 * the number of its thing's first part. Only the parts that are present take part. */
static void
join_parts (const Subject *parts, int count, const gboolean *is_present, guint8 *things)
{
  float sums[MOST_PARTS][MOST_PARTS], sizes[MOST_PARTS], total = 1e-20f;
  for (int k = 0; k < count; k++)
    {
      things[k] = k;
      total += sizes[k] = is_present[k] ? parts[k].area + 1e-6f : 0;
      for (int l = 0; l <= k; l++)
        sums[k][l] = sums[l][k] =
            sizes[k] * sizes[l] > 0 ? sizes[k] * sizes[l] * affinity (&parts[k], &parts[l]) : 0;
    }
  for (int round = 1; round < count; round++)
    {
      int kept = 0, joined = 0;
      float best = ONE_THING;
      for (int k = 0; k < count; k++)
        for (int l = k + 1; l < count; l++)
          {
            /* A thing that is most of the picture leaves little to choose, so it must be surer. */
            float mean = sums[k][l] / (sizes[k] * sizes[l] + 1e-20f)
                         - 0.6f * MAX (0, (sizes[k] + sizes[l]) / total - 0.5f);
            if (sizes[k] * sizes[l] > 0 && mean > best)
              {
                best = mean;
                kept = k;
                joined = l;
              }
          }
      if (joined == 0)
        return;
      for (int k = 0; k < count; k++)
        {
          sums[k][kept] = sums[kept][k] += sums[joined][k];
          things[k] = things[k] == joined ? kept : things[k];
        }
      sizes[kept] += sizes[joined];
      sizes[joined] = 0;
    }
}

/* A picture's labels while they are tidied. 0 is a place that is still to be given to a neighbour. */
typedef struct
{
  int width, height;
  guint8 *labels;
  int *queue; /* room for every position */
} Sheet;

static inline int
neighbour (const Sheet *sheet, int position, int way)
{
  return inside (position / sheet->width + (way == 0) - (way == 1), sheet->height, FALSE) * sheet->width
         + inside (position % sheet->width + (way == 2) - (way == 3), sheet->width, FALSE);
}

/* Queues the spot of one label round a position, and takes it off the sheet. Returns its size. */
static int
lift_spot (const Sheet *sheet, int start)
{
  int label = sheet->labels[start], count = 0;
  sheet->labels[sheet->queue[count++] = start] = 0;
  for (int i = 0; i < count; i++)
    for (int way = 0; way < 4; way++)
      if (sheet->labels[neighbour (sheet, sheet->queue[i], way)] == label)
        sheet->labels[sheet->queue[count++] = neighbour (sheet, sheet->queue[i], way)] = 0;
  return count;
}

static void
fill_gaps (const Sheet *sheet)
{
  int count = 0;
  for (int i = 0; i < sheet->width * sheet->height; i++)
    if (sheet->labels[i] != 0)
      sheet->queue[count++] = i;
  for (int i = 0; i < count; i++)
    for (int way = 0; way < 4; way++)
      if (sheet->labels[neighbour (sheet, sheet->queue[i], way)] == 0)
        sheet->labels[sheet->queue[count++] = neighbour (sheet, sheet->queue[i], way)] =
            sheet->labels[sheet->queue[i]];
}

/* Turns labels that are a part's number plus 1 into things, numbered on from `last`. A ground or a sky is one
 * thing wherever it shows, but each spot of the figure is its own: one of two faces, or a hand. */
static void
number_things (Job *job, Sheet sheet, const Subject *parts, int *last)
{
  int positions = sheet.width * sheet.height;
  SCOPED int *queue = sheet.queue = job_alloc (job, positions, sizeof (int));
  SCOPED guint8 *things = job_alloc0 (job, positions, 1);
  guint8 numbers[MOST_PARTS] = { 0 };
  for (int i = 0; things != NULL && i < positions; i++)
    if (sheet.labels[i] != 0)
      {
        int part = sheet.labels[i] - 1, size = lift_spot (&sheet, i);
        Kind kind = kind_of (&parts[part]);
        if (size < SMALLEST_SPOT * positions / (kind == KIND_SKIN ? 4 : 1))
          continue;
        if (numbers[part] == 0 || kind >= KIND_FIGURE)
          numbers[part] = *last = MIN (*last + 1, MOST_THINGS);
        for (int k = 0; k < size; k++)
          things[queue[k]] = numbers[part];
      }
  if (things == NULL)
    return;
  memcpy (sheet.labels, things, positions);
  fill_gaps (&sheet);
}

/* A label for each pixel, so that the borders lie on the picture's own edges. */
static MotleyStencil *
things_of_content (Job *job, const ContentSubjects *content)
{
  gboolean is_present[MOST_PARTS];
  guint8 things[MOST_PARTS];
  for (int k = 0; k < content->count; k++)
    is_present[k] = TRUE;
  join_parts (content->parts, content->count, is_present, things);
  const Tensor *edges = content->edges;
  MotleyRect size = stencil_fit (edges->width, edges->height, GUIDE_CELLS);
  SCOPED guint8 *labels = job_alloc (job, size.width, size.height);
  if (labels == NULL)
    return NULL;
  PARALLEL_FOR
  for (int row = 0; row < size.height; row++)
    for (int column = 0; column < size.width; column++)
      {
        int x = (2 * column + 1) * edges->width / (2 * size.width),
            y = (2 * row + 1) * edges->height / (2 * size.height);
        EdgeRun run = edge_run (content->map, (x + SUBJECT_CELL / 2) / SUBJECT_CELL, y);
        Pixel near = pixel_row (edges, y)[x];
        float shares[MOST_CONTENT_PARTS] = { 0 };
        int best = 0;
        for (int k = 0; k < content->count; k++)
          {
            for (int i = 0; i < 4; i++)
              shares[things[k]] += run.cells[i][k] * near[i];
            best = shares[things[k]] > shares[best] ? things[k] : best;
          }
        labels[row * size.width + column] = best + 1;
      }
  number_things (job, (Sheet){ size.width, size.height, .labels = labels }, content->parts, &(int){ 0 });
  return motley_stencil_new (labels, size.width, size.height, NULL, 0, NULL);
}

/* A label for each of the place's cells. */
static guint8 *
label_place (Job *job, const StyleSubjects *style, const AtlasPlace *place, Sheet *sheet, int *last)
{
  *sheet = (Sheet){ divide_up (place->rect.width, SUBJECT_CELL),
                    .height = divide_up (place->rect.height, SUBJECT_CELL) };
  guint8 *labels = sheet->labels = job_alloc (job, sheet->width, sheet->height), things[MOST_PARTS];
  if (labels == NULL)
    return NULL;
  int top = place->rect.y / SUBJECT_CELL;
  gboolean is_present[MOST_PARTS] = { 0 };
  for (int i = 0; i < sheet->width * sheet->height; i++)
    is_present[labels[i] = style->labels
                               ->labels[(top + i / sheet->width) * style->labels->width + i % sheet->width]] =
        TRUE;
  is_present[0] = FALSE;
  join_parts (style->parts, style->count, is_present, things);
  for (int i = 0; i < sheet->width * sheet->height; i++)
    labels[i] = labels[i] == 0 ? 0 : things[labels[i]] + 1;
  number_things (job, *sheet, style->parts, last);
  return labels;
}

/* The stencil covers the whole of a cropped picture. The place is NULL for a style of weight 0. */
static MotleyStencil *
things_of_style (Job *job, const StyleSubjects *style, const AtlasStyle *source, const AtlasPlace *place,
                 int *last)
{
  const MotleyRect *whole = &source->picture->whole, *visible = &source->visible;
  MotleyRect size = stencil_fit (whole->width, whole->height, GUIDE_CELLS / 4.0);
  g_autofree guint8 *cells = g_malloc0 ((gsize) size.width * size.height);
  Sheet sheet;
  SCOPED guint8 *labels = place != NULL ? label_place (job, style, place, &sheet, last) : NULL;
  for (int i = 0; labels != NULL && i < size.width * size.height; i++)
    {
      int row = i / size.width;
      double across = ((i % size.width + 0.5) * whole->width / size.width + whole->x - visible->x)
                      / visible->width,
             down = ((row + 0.5) * whole->height / size.height + whole->y - visible->y) / visible->height;
      if (MIN (across, down) >= 0 && MAX (across, down) < 1)
        cells[i] = labels[(int) (down * place->rect.height) / SUBJECT_CELL * sheet.width
                          + (int) (across * place->rect.width) / SUBJECT_CELL];
    }
  return motley_stencil_new (cells, size.width, size.height, NULL, 0, NULL);
}

GPtrArray *
things_find (Job *job, const ContentSubjects *content, const StyleSubjects *style, const AtlasPlan *plan)
{
  if (job_stopped (job))
    return NULL;
  GPtrArray *things = stencils_new ();
  g_ptr_array_add (things, things_of_content (job, content));
  g_autoptr (GArray) places = atlas_places (plan);
  for (int i = 0, last = 0; i < plan->style_count; i++)
    {
      const AtlasPlace *first = NULL;
      for (guint k = places->len; k-- > 0;)
        first =
            g_array_index (places, AtlasPlace, k).style == i ? &g_array_index (places, AtlasPlace, k) : first;
      g_ptr_array_add (things, things_of_style (job, style, &plan->styles[i], first, &last));
    }
  return things;
}
