/* The content's parts, and the places that need care: skin, eyes, lettering and plain grounds. */
#include <cblas.h>
#include <math.h>
#include <string.h>

#include "contours.h"
#include "cut.h"
#include "dabs.h"
#include "flow.h"
#include "image/resample.h"
#include "passages.h"
#include "relations.h"
#include "sketch.h"

#define TOKENS 289 /* for a picture of 512 x 512 */
#define MOST_TOKENS 1024
#define BOX_MARGIN 4 /* cells */

/* 1 for a cell of just one colour among others of the same. */
static inline float
flatness (const Cut *cut, int cell)
{
  Pixel contrast = pixel_row (cut->contrast, 0)[cell];
  return 1 - ramp (contrast[0] + contrast[1], 0.0003f, 0.0015f);
}

/* A cell is plain if it differs from its neighbours by no more than its own noise explains. */
static Tensor *
plainness (Job *job, const Cut *cut)
{
  Tensor *plain = resample_blur (job, cut->contrast, 2);
  /* In a graphic such as a logo, a flat fill is plain up to its edges, however small it is. */
  float flat = 0;
  for (int i = 0; plain != NULL && i < tensor_positions (plain); i++)
    flat += flatness (cut, i) / tensor_positions (plain);
  float graphic = ramp (flat, 0.25f, 0.5f);
  for (int i = 0; plain != NULL && i < tensor_positions (plain); i++)
    {
      Pixel *cell = &pixel_row (plain, 0)[i];
      float detail = (*cell)[1] - 0.27f * MIN ((*cell)[0], 0.035f);
      /* Channel 1 weighs the cell. */
      float weight = 1 + 30 * graphic * flatness (cut, i);
      *cell = (Pixel){ 1 - ramp (detail, 0.001f, 0.007f), 1 } * weight;
    }
  flow (job, plain, cut->links, 2);
  for (int i = 0; plain != NULL && i < tensor_positions (plain); i++)
    pixel_row (plain, 0)[i] /= pixel_row (plain, 0)[i][1];
  return plain;
}

/* The network finds a line of text only here and there, and takes some other things for a letter. So
 * lettering is what has fine contrast, where there is much evidence for it along the line. */
static Tensor *
lettering_new (Job *job, const Cut *cut)
{
  if (job_stopped (job))
    return NULL;
  const Tensor *marks = cut->lettering;
  SCOPED Tensor *lines = resample_to (job, marks, divide_up (marks->width, 20), divide_up (marks->height, 3));
  Tensor *lettering = resample_to (job, lines, marks->width, marks->height);
  for (int y = 0; lettering != NULL && y < marks->height; y++)
    for (int x = 0; x < marks->width; x++)
      {
        float contrast = 0;
        for (int i = 0; i < 9; i++)
          contrast += tensor_near (cut->contrast, x + i % 3 - 1, y + i / 3 - 1)[0] / 9;
        Pixel *own = &pixel_row (lettering, y)[x];
        *own = (Pixel){ ramp ((*own)[0], 0.1f, 0.22f) * ramp (contrast, 0.015f, 0.06f) };
      }
  return lettering;
}

static Tensor *
care_new (Job *job, const Cut *cut)
{
  Tensor *care = plainness (job, cut);
  SCOPED Tensor *lettering = lettering_new (job, cut);
  for (int i = 0; lettering != NULL && i < tensor_positions (care); i++)
    {
      Pixel marks = pixel_row (cut->marks, 0)[i], *own = &pixel_row (care, 0)[i];
      float plain = ramp ((*own)[0], 0.25f, 0.85f), skin = marks[MARK_SKIN];
      *own = (Pixel){ skin, skin * ramp (marks[MARK_FEATURES], 0.1f, 0.6f),
                      pixel_row (lettering, 0)[i][0] * (1 - skin), plain * (1 - skin) };
    }
  return care;
}

/* A face's area over its outline grows with its width, however many faces there are. */
static float
face_width (const Tensor *marks)
{
  float area = 0, outline = 1;
  for (int y = 0; y < marks->height; y++)
    for (int x = 0; x < marks->width; x++)
      {
        float own = ramp (tensor_at (marks, x, y)[MARK_FACE], 0.3f, 0.7f);
        area += own;
        outline += fabsf (ramp (tensor_near (marks, x + 1, y)[MARK_FACE], 0.3f, 0.7f) - own)
                   + fabsf (ramp (tensor_near (marks, x, y + 1)[MARK_FACE], 0.3f, 0.7f) - own);
      }
  return 5 * SUBJECT_CELL * area / outline;
}

/* The pixels round the cells where a channel of the care is above 0, with a margin. */
static MotleyRect
box_round (const Tensor *care, Care channel)
{
  int left = care->width, top = care->height, right = 0, bottom = 0;
  for (int y = 0; y < care->height; y++)
    for (int x = 0; x < care->width; x++)
      if (pixel_row (care, y)[x][channel] > 0.01f)
        {
          left = MIN (left, MAX (0, x - BOX_MARGIN));
          top = MIN (top, MAX (0, y - BOX_MARGIN));
          right = MAX (right, MIN (care->width, x + 1 + BOX_MARGIN));
          bottom = MAX (bottom, MIN (care->height, y + 1 + BOX_MARGIN));
        }
  return right == 0 ? (MotleyRect){ 0 }
                    : (MotleyRect){ SUBJECT_CELL * left, SUBJECT_CELL * top, SUBJECT_CELL * (right - left),
                                    SUBJECT_CELL * (bottom - top) };
}

static void
describe_parts (const Vision *vision, const Tensor *picture, const Cut *cut, ContentSubjects *subjects)
{
  int count = subjects->count = cut->map->channels;
  for (int y = 0; y < cut->map->height; y++)
    for (int x = 0; x < cut->map->width; x++)
      for (int k = 0; k < count; k++)
        {
          float share = tensor_at (cut->map, x, y)[k];
          if (share < 0.04f)
            continue;
          Pixel care = pixel_row (subjects->care, y)[x];
          share *=
              (pixel_clamp (pixel_row (cut->colours, y)[x])[3] + 1e-3f) * (1 - 0.8f * care[CARE_FEATURES]);
          subject_add_cell (&subjects->parts[k], picture, cut, x, y, share);
          subjects->parts[k].plain += share * care[CARE_PLAIN];
          subjects->parts[k].hair += share * pixel_row (cut->marks, y)[x][MARK_HAIR];
        }
  for (int k = 0; k < count; k++)
    subject_take_meaning (&subjects->parts[k], vision, cut, k);
  subjects->parts[count - 1].role = ROLE_SKIN;
  subjects->palette = subjects_normalise (subjects->parts, count);
  float plain = 0;
  for (int k = 0; k < count; k++)
    plain += subjects->parts[k].area * subjects->parts[k].plain;
  subjects->bareness = ramp (plain, 0.35f, 0.75f);
}

/* The network finds hair on the head. Long hair is the parts that mean the same. */
static void
find_hair (const Cut *cut, ContentSubjects *subjects)
{
  float hairs[CONTENT_PARTS] = { 0 }, maybe[CONTENT_PARTS];
  int things = subjects->count - 1;
  for (int k = 0; k < things; k++)
    for (int l = 0; l < things; l++)
      {
        float alike = subject_likeness (&subjects->parts[k], &subjects->parts[l]);
        hairs[k] = MAX (hairs[k], ramp (alike, 0.45f, 0.7f) * ramp (subjects->parts[l].hair, 0.3f, 0.7f));
      }
  for (int k = 0; k < subjects->count; k++)
    {
      maybe[k] = k == things ? 1 : ramp (subjects->parts[k].hair, 0.1f, 0.35f);
      subjects->parts[k].hair = hairs[k];
    }
  for (int i = 0; i < tensor_positions (cut->map); i++)
    {
      float by_parts = cblas_sdot (things, hairs, 1, tensor_at (cut->map, i, 0), 1)
                       * (1 - pixel_row (subjects->care, 0)[i][CARE_PLAIN]);
      subjects->hair->values[i] =
          MAX (by_parts, pixel_row (cut->marks, 0)[i][MARK_HAIR]
                             * cblas_sdot (subjects->count, maybe, 1, tensor_at (cut->map, i, 0), 1));
      moments_add_pixel (&subjects->hair_colours, pixel_row (cut->colours, 0)[i],
                         subjects->hair->values[i] + 1e-6f);
    }
}

/* Skin and hair are always the figure, and what is plain never. Against a backdrop, all else is. Beside skin,
 * the rest of the figure is mostly clothes. */
static void
find_figure (const Cut *cut, ContentSubjects *subjects)
{
  float figures[CONTENT_PARTS], clothes = 0.7f * ramp (skin_area (subjects), 0.01f, 0.04f);
  float backdrop = 0;
  for (const Subject *part = subjects->parts; part < subjects->parts + subjects->count; part++)
    backdrop += part->area * MAX (part->plain * (1 - part->sky), blankness (part));
  for (int k = 0; k < subjects->count; k++)
    {
      Subject *part = &subjects->parts[k];
      float thing =
          fmaxf (part->figure, fmaxf (0.5f * part->hair, ramp (backdrop, 0.25f, 0.5f) * (1 - part->sky)));
      figures[k] = part->figure = part->role == ROLE_SKIN ? 1 : thing * (1 - ramp (part->plain, 0.5f, 0.9f));
      part->natural = part->figure * (1 - clothes);
    }
  cblas_sgemv (CblasRowMajor, CblasNoTrans, tensor_positions (cut->map), subjects->count, 1, cut->map->values,
               subjects->count, figures, 1, 0, subjects->figure->values, 1);
}

ContentSubjects *
content_subjects_new (Job *job, const Vision *vision, const Tensor *picture)
{
  if (job_stopped (job))
    return NULL;
  int tokens =
      (int) CLAMP ((gint64) TOKENS * tensor_positions (picture) / 512 / 512, TOKENS / 4, MOST_TOKENS);
  g_auto (Cut) cut = cut_picture (job, vision, picture, tokens, CONTENT_PARTS - 1, 1);
  TIMED ("cutting into parts", 0);
  g_autoptr (ContentSubjects) subjects = g_new0 (ContentSubjects, 1);
  subjects->care = care_new (job, &cut);
  subjects->fine_care = resample_to (job, subjects->care, picture->width, picture->height);
  subjects->hair = tensor_new (job, picture->width / SUBJECT_CELL, picture->height / SUBJECT_CELL, 1, FALSE);
  subjects->figure = tensor_new_like (job, subjects->hair);
  subjects->tones = tensor_new_like (job, subjects->hair);
  subjects->directions = dab_directions (job, cut.colours);
  if (job_stopped (job))
    return NULL;
  for (int i = 0; i < tensor_positions (picture); i++)
    pixel_row (subjects->fine_care, 0)[i] = pixel_clamp (pixel_row (subjects->fine_care, 0)[i]);
  for (int i = 0; i < tensor_positions (cut.colours); i++)
    subjects->tones->values[i] = pixel_luma (pixel_row (cut.colours, 0)[i]);
  describe_parts (vision, picture, &cut, subjects);
  find_hair (&cut, subjects);
  find_figure (&cut, subjects);
  subjects->skin_box = box_round (subjects->care, CARE_SKIN);
  subjects->lettering_box = box_round (subjects->care, CARE_LETTERING);
  subjects->face_width = face_width (cut.marks);
  subjects->map = g_steal_pointer (&cut.map);
  subjects->links = g_steal_pointer (&cut.links);
  relations_find (subjects);
  subjects->openness = passages_find_room (job, subjects, cut.contrast);
  subjects->sketch = sketch_new (job, subjects, picture);
  subjects->contours = contours_find (job, subjects);
  return job_stopped (job) ? NULL : g_steal_pointer (&subjects);
}

void
content_subjects_free (ContentSubjects *subjects)
{
  block_free (subjects->map);
  block_free (subjects->care);
  block_free (subjects->directions);
  block_free (subjects->links);
  block_free (subjects->tones);
  block_free (subjects->hair);
  block_free (subjects->figure);
  block_free (subjects->contours);
  block_free (subjects->openness);
  block_free (subjects->fine_care);
  block_free (subjects->sketch);
  g_free (subjects);
}
