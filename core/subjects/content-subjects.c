/* The content's parts, and the places that need care: skin, eyes, lettering and plain grounds. */
#include <cblas.h>
#include <math.h>
#include <string.h>

#include "contours.h"
#include "cut.h"
#include "dabs.h"
#include "edges.h"
#include "flow.h"
#include "image/resample.h"
#include "passages.h"
#include "relations.h"
#include "sketch.h"

#define TOKENS 289 /* for a picture of 512 x 512 */
#define MOST_TOKENS 1024
#define THINGS 16    /* parts besides the skin */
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
  const Tensor *marks = cut->things;
  SCOPED Tensor *lines = resample_to (job, marks, divide_up (marks->width, 20), divide_up (marks->height, 3));
  Tensor *lettering = resample_to (job, lines, marks->width, marks->height);
  for (int y = 0; lettering != NULL && y < marks->height; y++)
    for (int x = 0; x < marks->width; x++)
      {
        float contrast = 0;
        for (int i = 0; i < 9; i++)
          contrast += tensor_near (cut->contrast, x + i % 3 - 1, y + i / 3 - 1)[0] / 9;
        Pixel *own = &pixel_row (lettering, y)[x];
        *own = (Pixel){ ramp ((*own)[THING_LETTERING], 0.15f, 0.3f) * ramp (contrast, 0.015f, 0.06f) };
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
      float plain = ramp ((*own)[0], 0.25f, 0.85f),
            skin = ramp (pixel_row (cut->matte, 0)[i][MATTE_SKIN], 0.03f, 0.97f);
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
        }
  for (int k = 0; k < count; k++)
    subject_take_meaning (&subjects->parts[k], vision, cut, k);
  subjects->parts[count - 1].role = ROLE_SKIN;
  subjects->palette = subjects_normalise (subjects->parts, count);
  subjects->skin = subjects->parts[count - 1];
  float plain = 0;
  for (int k = 0; k < count; k++)
    {
      Subject *part = &subjects->parts[k];
      plain += part->area * part->plain;
      part->blank = part->plain * ramp ((float) (part->colours.sums[0] / part->colours.weight), 0.88f, 0.95f)
                    * (1 - ramp (skin_area (subjects), 0.01f, 0.04f));
    }
  subjects->bareness = ramp (plain, 0.35f, 0.75f);
}

/* Skin is always the figure, and so is all of a cut-out. Where the network sees no figure, whatever stands on
 * a plain ground is one. Beside skin, the rest of the figure is mostly clothes. */
static void
rate_figure (const Cut *cut, ContentSubjects *subjects)
{
  float clear = 0, plain = 0, seen = 0, sky = 0, skin = skin_area (subjects);
  for (int i = 0; i < tensor_positions (cut->colours); i++)
    clear += (1 - pixel_row (cut->colours, 0)[i][3]) / tensor_positions (cut->colours);
  subjects->parts[subjects->count - 1].figure = 1;
  for (const Subject *part = subjects->parts; part < subjects->parts + subjects->count; part++)
    {
      plain += part->area * MAX (part->plain * (1 - part->sky), part->blank);
      seen += part->area * part->figure;
      sky += part->area * part->sky;
    }
  float cut_out = ramp (clear, 0.1f, 0.3f),
        graphic = ramp (plain, 0.25f, 0.5f) * (1 - ramp (seen, 0.02f, 0.1f));
  for (Subject *part = subjects->parts; part < subjects->parts + subjects->count; part++)
    {
      float figure = lerp (part->figure, 1, cut_out * (1 - part->sky));
      /* Out of doors the ground is the place, unless it is just behind a sitter. */
      part->backdrop = (1 - figure) * (1 - part->blank) * ramp (seen, 0.01f, 0.05f)
                       * greater (ramp (part->plain, 0.05f, 0.5f) * (1 - ramp (sky, 0.05f, 0.2f)),
                                  ramp (skin, 0.08f, 0.2f));
      part->figure = greater (figure * (1 - 0.5f * part->plain),
                              graphic * (1 - part->sky) * (1 - ramp (part->plain, 0.5f, 0.9f)));
      part->natural = part->figure * (1 - 0.5f * ramp (skin, 0.01f, 0.04f));
    }
}

/* Each cell's hair, and its parts' figure and sky. */
static void
map_kinds (const Cut *cut, ContentSubjects *subjects)
{
  float figures[MOST_CONTENT_PARTS], skies[MOST_CONTENT_PARTS];
  for (int k = 0; k < subjects->count; k++)
    {
      figures[k] = subjects->parts[k].figure;
      skies[k] = subjects->parts[k].sky;
    }
  for (int i = 0; i < tensor_positions (cut->map); i++)
    {
      subjects->figure->values[i] = cblas_sdot (subjects->count, figures, 1, tensor_at (cut->map, i, 0), 1);
      subjects->sky->values[i] = cblas_sdot (subjects->count, skies, 1, tensor_at (cut->map, i, 0), 1);
      subjects->hair->values[i] = ramp (pixel_row (cut->matte, 0)[i][MATTE_HAIR], 0.03f, 0.97f);
      moments_add_pixel (&subjects->hair_colours, pixel_row (cut->colours, 0)[i],
                         subjects->hair->values[i] + 1e-6f);
    }
}

ContentSubjects *
content_subjects_new (Job *job, const Vision *vision, const Tensor *given)
{
  /* JPEG keeps no fine hues, so they must not count. */
  SCOPED Tensor *picture = palette_smooth_hues (job, given);
  if (job_stopped (job))
    return NULL;
  for (int i = 0; i < tensor_positions (picture); i++)
    pixel_row (picture, 0)[i][3] = pixel_row (given, 0)[i][3];
  int tokens =
      (int) CLAMP ((gint64) TOKENS * tensor_positions (picture) / 512 / 512, TOKENS / 4, MOST_TOKENS);
  g_auto (Cut) cut = cut_picture (job, vision, picture, tokens, THINGS, 1);
  TIMED_PASS ("cutting into parts", 8 * tensor_bytes (picture));
  g_autoptr (ContentSubjects) subjects = g_new0 (ContentSubjects, 1);
  subjects->care = care_new (job, &cut);
  subjects->edges = edges_find (job, picture, cut.colours);
  subjects->fine_care = tensor_new_like (job, picture);
  if (subjects->fine_care != NULL)
    memset (subjects->fine_care->values, 0, sizeof (Pixel) * tensor_positions (picture));
  edges_add (job, subjects->edges, subjects->care, subjects->fine_care);
  subjects->hair = tensor_new (job, picture->width / SUBJECT_CELL, picture->height / SUBJECT_CELL, 1, FALSE);
  subjects->figure = tensor_new_like (job, subjects->hair);
  subjects->sky = tensor_new_like (job, subjects->hair);
  subjects->directions = dab_directions (job, cut.colours);
  if (job_stopped (job))
    return NULL;
  describe_parts (vision, picture, &cut, subjects);
  rate_figure (&cut, subjects);
  map_kinds (&cut, subjects);
  subjects->skin_box = box_round (subjects->care, CARE_SKIN);
  subjects->lettering_box = box_round (subjects->care, CARE_LETTERING);
  subjects->face_width = face_width (cut.marks);
  subjects->map = g_steal_pointer (&cut.map);
  subjects->colours = g_steal_pointer (&cut.colours);
  subjects->links = g_steal_pointer (&cut.links);
  relations_find (subjects);
  subjects->shapeless = passages_find_shapeless (job, subjects, cut.contrast);
  subjects->openness = passages_find_room (job, subjects);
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
  block_free (subjects->colours);
  block_free (subjects->edges);
  block_free (subjects->hair);
  block_free (subjects->sky);
  block_free (subjects->figure);
  block_free (subjects->contours);
  block_free (subjects->shapeless);
  block_free (subjects->openness);
  block_free (subjects->fine_care);
  block_free (subjects->sketch);
  g_free (subjects);
}
