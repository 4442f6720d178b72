/* The content's parts, and the places that need care: skin, eyes, lettering and plain grounds. */
#include <cblas.h>
#include <math.h>
#include <string.h>

#include "cut.h"
#include "dabs.h"
#include "flow.h"
#include "image/resample.h"

#define TOKENS 289 /* for a picture of 512 x 512 */
#define MOST_TOKENS 1024
#define BOX_MARGIN 4 /* cells */
#define PORE_CONTRAST 0.04f

/* A cell is plain if it differs from its neighbours by no more than its own noise explains. */
static Tensor *
plainness (Job *job, const Cut *cut)
{
  Tensor *plain = resample_blur (job, cut->contrast, 2);
  for (int i = 0; plain != NULL && i < tensor_positions (plain); i++)
    {
      Pixel *cell = &pixel_row (plain, 0)[i];
      float detail = (*cell)[1] - 0.27f * MIN ((*cell)[0], 0.035f);
      *cell = (Pixel){ 1 - ramp (detail, 0.001f, 0.007f) };
    }
  flow (job, plain, cut->links, 2);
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

/* From 0 to 1: whether one can go from one part to another and cross no edge. Only there do their maps
 * overlap. */
static void
find_joins (const Tensor *map, float joins[CONTENT_PARTS][CONTENT_PARTS])
{
  int count = map->channels;
  float overlaps[CONTENT_PARTS][CONTENT_PARTS];
  cblas_sgemm (CblasRowMajor, CblasTrans, CblasNoTrans, count, count, tensor_positions (map) / 3, 1,
               map->values, 3 * count, map->values, 3 * count, 0, overlaps[0], CONTENT_PARTS);
  for (int k = 0; k < count; k++)
    for (int l = 0; l < count; l++)
      joins[k][l] = ramp (overlaps[k][l] / (sqrtf (overlaps[k][k] * overlaps[l][l]) + 1e-9f), 0.03f, 0.15f);
}

static void
find_kin (ContentSubjects *subjects)
{
  float joins[CONTENT_PARTS][CONTENT_PARTS];
  find_joins (subjects->map, joins);
  for (int k = 0; k < subjects->count; k++)
    for (int l = 0; l < subjects->count; l++)
      joins[k][l] *= MAX (
          MIN (subjects->parts[k].plain, subjects->parts[l].plain),
          ramp (cblas_sdot (MEANING_LENGTH, subjects->parts[k].meaning, 1, subjects->parts[l].meaning, 1),
                0.3f, 0.65f));
  for (int via = 0; via < subjects->count; via++)
    for (int k = 0; k < subjects->count; k++)
      for (int l = 0; l < subjects->count; l++)
        joins[k][l] = MAX (joins[k][l], MIN (joins[k][via], joins[via][l]));
  for (int k = 0; k < subjects->count; k++)
    {
      const Subject *own = &subjects->parts[k];
      for (int l = 0; l < subjects->count; l++)
        {
          const Subject *other = &subjects->parts[l];
          float alike = MAX (cblas_sdot (MEANING_LENGTH, own->meaning, 1, other->meaning, 1),
                             MAX (joins[k][l], MIN (own->hair, other->hair))),
                apart = colour_gap (own->white, other->white, 0.5f, 1);
          subjects->kin[k][l] =
              own->role != other->role
                  ? -1e9f
                  : alike / 0.2f - 0.6f * (1 - 0.9f * joins[k][l]) * apart + logf (other->area);
        }
      softmax (subjects->kin[k], subjects->count);
    }
}

/* Faint detail in the skin goes. Strong dark detail, such as a lid or a jaw, is drawn more firmly. */
static void
simplify_skin (Job *job, ContentSubjects *subjects)
{
  MotleyRect box = subjects->skin_box;
  if (job_stopped (job) || box.width == 0)
    return;
  SCOPED Tensor *own = tensor_crop (job, subjects->sketch, box);
  SCOPED Tensor *smooth = resample_blur (job, own, (int) CLAMP (subjects->face_width / 35, 2, 8));
  if (smooth == NULL)
    return;
  PARALLEL_FOR
  for (int y = 0; y < box.height; y++)
    for (int x = 0; x < box.width; x++)
      {
        Pixel care = pixel_row (subjects->fine_care, box.y + y)[box.x + x],
              detail = pixel_row (own, y)[x] - pixel_row (smooth, y)[x];
        float faint = 1 / (1 + pixel_energy (detail) / (PORE_CONTRAST * PORE_CONTRAST));
        float gain =
            (pixel_luma (detail) < 0 ? 0.5f * (1 - faint) : 0) - faint * (1 - 0.7f * care[CARE_FEATURES]);
        pixel_row (subjects->sketch, box.y + y)[box.x + x] += detail * (gain * care[CARE_SKIN]);
      }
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
        float alike =
            cblas_sdot (MEANING_LENGTH, subjects->parts[k].meaning, 1, subjects->parts[l].meaning, 1);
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
  subjects->tones = tensor_new_like (job, subjects->hair);
  subjects->directions = dab_directions (job, cut.colours);
  subjects->sketch = palette_smooth_hues (job, picture);
  if (job_stopped (job))
    return NULL;
  for (int i = 0; i < tensor_positions (picture); i++)
    pixel_row (subjects->fine_care, 0)[i] = pixel_clamp (pixel_row (subjects->fine_care, 0)[i]);
  for (int i = 0; i < tensor_positions (cut.colours); i++)
    subjects->tones->values[i] = pixel_luma (pixel_row (cut.colours, 0)[i]);
  describe_parts (vision, picture, &cut, subjects);
  find_hair (&cut, subjects);
  subjects->skin_box = box_round (subjects->care, CARE_SKIN);
  subjects->lettering_box = box_round (subjects->care, CARE_LETTERING);
  subjects->face_width = face_width (cut.marks);
  subjects->map = g_steal_pointer (&cut.map);
  subjects->links = g_steal_pointer (&cut.links);
  find_kin (subjects);
  simplify_skin (job, subjects);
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
  block_free (subjects->fine_care);
  block_free (subjects->sketch);
  g_free (subjects);
}
