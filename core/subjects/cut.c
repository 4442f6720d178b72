/* Every step is soft, so that a small change in the picture, or in its rounding, moves the parts little. */
#include "cut.h"

#include <cblas.h>
#include <math.h>
#include <string.h>

#include "flow.h"
#include "image/resample.h"

#define CLUSTERING_ROUNDS 4
#define POINT_LENGTH (MEANING_LENGTH + 8)
#define SOFTNESS 0.13f  /* a squared distance between tokens */
#define EDGE_STEP 0.06f /* the difference in colour that counts as an edge */

void
softmax (float *values, int count)
{
  float highest = values[0], total = 0;
  for (int i = 1; i < count; i++)
    highest = MAX (highest, values[i]);
  for (int i = 0; i < count; i++)
    total += values[i] = expf (MAX (values[i] - highest, -40));
  for (int i = 0; i < count; i++)
    values[i] /= total;
}

/* Luma, and two chromas that count double. */
static inline Pixel
opponent (Pixel rgb)
{
  return (Pixel){ 0.299f, 1, -0.338f } * rgb[0] + (Pixel){ 0.587f, -0.838f, -0.662f } * rgb[1]
         + (Pixel){ 0.114f, -0.162f, 1 } * rgb[2];
}

static Tensor *
opponents_at (Job *job, const Tensor *picture, int width, int height)
{
  Tensor *out = resample_to (job, picture, width, height);
  for (int i = 0; out != NULL && i < tensor_positions (out); i++)
    pixel_row (out, 0)[i] = opponent (pixel_row (out, 0)[i]);
  return out;
}

static void
measure_cells (Job *job, const Tensor *picture, Cut *cut)
{
  cut->colours = resample_to (job, picture, picture->width / SUBJECT_CELL, picture->height / SUBJECT_CELL);
  SCOPED Tensor *around = resample_blur (job, cut->colours, 2);
  Tensor *contrast = cut->contrast = tensor_new_like (job, around);
  if (contrast == NULL)
    return;
  PARALLEL_FOR
  for (int y = 0; y < contrast->height; y++)
    for (int x = 0; x < contrast->width; x++)
      {
        Pixel mean = pixel_row (cut->colours, y)[x], squares = { 0 };
        for (int i = 0; i < SUBJECT_CELL * SUBJECT_CELL; i++)
          {
            Pixel gap =
                pixel_row (picture, SUBJECT_CELL * y + i / SUBJECT_CELL)[SUBJECT_CELL * x + i % SUBJECT_CELL]
                - mean;
            squares += gap * gap;
          }
        pixel_row (contrast, y)[x] =
            (Pixel){ sqrtf ((squares[0] + squares[1] + squares[2]) / (3 * SUBJECT_CELL * SUBJECT_CELL)),
                     sqrtf (pixel_energy (mean - pixel_row (around, y)[x])) };
      }
}

/* Joint bilateral upsampling: a coarse map at the size of `fine`, the picture in opponent colours, with its
 * borders on that picture's edges. */
static Tensor *
snap_to_edges (Job *job, const Tensor *coarse, const Tensor *colours, const Tensor *fine)
{
  if (job_stopped (job))
    return NULL;
  SCOPED Tensor *own = opponents_at (job, colours, coarse->width, coarse->height);
  Tensor *out = tensor_new (job, fine->width, fine->height, coarse->channels, fine->wraps);
  if (out == NULL)
    return NULL;
  PARALLEL_FOR
  for (int y = 0; y < fine->height; y++)
    for (int x = 0; x < fine->width; x++)
      {
        float across = (x + 0.5f) * coarse->width / fine->width + 0.5f,
              down = (y + 0.5f) * coarse->height / fine->height + 0.5f, weights[16], total = 0;
        int left = (int) across - 2, top = (int) down - 2, columns[4];
        const float *terms[16];
        Pixel tents = (Pixel){ -1, 0, 1, 2 } - (across - (int) across),
              ups = (Pixel){ -1, 0, 1, 2 } - (down - (int) down);
        tents = (4.01f - tents * tents) * (4.01f - tents * tents);
        ups = (4.01f - ups * ups) * (4.01f - ups * ups);
        for (int i = 0; i < 4; i++)
          columns[i] = inside (left + i, coarse->width, coarse->wraps & WRAPS_ACROSS);
        for (int j = 0; j < 4; j++)
          {
            int row = inside (top + j, coarse->height, coarse->wraps & WRAPS_DOWN);
            Pixel apart;
            for (int i = 0; i < 4; i++)
              {
                apart[i] = pixel_energy (pixel_row (fine, y)[x] - pixel_row (own, row)[columns[i]]);
                terms[4 * j + i] = tensor_at (coarse, columns[i], row);
              }
            apart = 1 + apart * (3 / (EDGE_STEP * EDGE_STEP));
            Pixel near = tents * ups[j] / (apart * apart);
            memcpy (weights + (gsize) 4 * j, &near, sizeof near);
            total += near[0] + near[1] + near[2] + near[3];
          }
        for (int t = 0; t < 16; t++)
          weights[t] /= total;
        float *cell = tensor_at (out, x, y);
        for (int c = 0; c < coarse->channels; c += 4)
          {
            Pixel sum = { 0 };
            for (int t = 0; t < 16; t++)
              sum += *(const Pixel *) (terms[t] + c) * weights[t];
            *(Pixel *) (cell + c) = sum;
          }
      }
  return out;
}

/* [tokens][POINT_LENGTH]: a token's meaning, its matte, its colour, and last its weight. */
static float *
points_new (Job *job, const Tensor *meanings, const Cut *cut, float colour_weight)
{
  SCOPED Tensor *colours = resample_to (job, cut->colours, meanings->width, meanings->height);
  SCOPED Tensor *matte = resample_to (job, cut->matte, meanings->width, meanings->height);
  float *points = job_alloc (job, tensor_positions (meanings), sizeof (float[POINT_LENGTH]));
  for (int i = 0; points != NULL && i < tensor_positions (meanings); i++)
    {
      Pixel own = pixel_clamp (pixel_row (colours, 0)[i]), last = opponent (own) * colour_weight;
      Pixel kinds = pixel_clamp (pixel_row (matte, 0)[i]);
      last[3] = own[3] * (1 - kinds[MATTE_SKIN]) + 1e-4f;
      kinds *= (Pixel){ 0, 1, 1, 1 } * (0.5f / (1.05f - kinds[MATTE_SKIN]));
      float *point = memcpy (points + (gsize) i * POINT_LENGTH, tensor_at (meanings, i, 0),
                             sizeof (float[MEANING_LENGTH]));
      memcpy (point + MEANING_LENGTH, (Pixel[]){ kinds, last }, sizeof (Pixel[2]));
    }
  return points;
}

/* Soft k-means, from a grid of rectangles. It fills in the cut's meanings and kinds. `members` has a channel
 * for each centre, and spare ones of 0. */
static void
cluster (Job *job, const float *points, int across, int down, Tensor *members, Cut *cut)
{
  int count = across * down, tokens = tensor_positions (members), stride = members->channels;
  SCOPED float *centres = job_alloc (job, count, sizeof (float[POINT_LENGTH]));
  SCOPED float *weighed = job_alloc (job, tokens, sizeof (float) * count);
  if (weighed == NULL)
    return;
  memset (members->values, 0, sizeof (float) * tokens * stride);
  for (int i = 0; i < tokens; i++)
    tensor_at (members, i, 0)[i / members->width * down / members->height * across
                              + i % members->width * across / members->width] = 1;
  for (int round = 0; round < CLUSTERING_ROUNDS; round++)
    {
      float sizes[MOST_PARTS] = { 0 }, squares[MOST_PARTS];
      for (gsize i = 0; i < (gsize) tokens; i++)
        for (int k = 0; k < count; k++)
          sizes[k] += weighed[i * count + k] =
              members->values[i * stride + k] * points[(i + 1) * POINT_LENGTH - 1];
      cblas_sgemm (CblasRowMajor, CblasTrans, CblasNoTrans, count, POINT_LENGTH - 1, tokens, 1, weighed,
                   count, points, POINT_LENGTH, 0, centres, POINT_LENGTH);
      for (int k = 0; k < count; k++)
        {
          float *centre = centres + (gsize) k * POINT_LENGTH;
          cblas_sscal (POINT_LENGTH - 1, 1 / (sizes[k] + 1e-20f), centre, 1);
          squares[k] = cblas_sdot (POINT_LENGTH - 1, centre, 1, centre, 1);
        }
      cblas_sgemm (CblasRowMajor, CblasNoTrans, CblasTrans, tokens, count, POINT_LENGTH - 1, 2 / SOFTNESS,
                   points, POINT_LENGTH, centres, POINT_LENGTH, 0, members->values, stride);
      for (int i = 0; i < tokens; i++)
        {
          for (int k = 0; k < count; k++)
            tensor_at (members, i, 0)[k] -= squares[k] / SOFTNESS;
          softmax (tensor_at (members, i, 0), count);
        }
    }
  Tensor *meanings = cut->meanings;
  memset (meanings->values, 0, sizeof (float[MEANING_LENGTH]) * meanings->width);
  for (int k = 0; k < count; k++)
    {
      const float *centre = centres + (gsize) k * POINT_LENGTH;
      cblas_saxpy (MEANING_LENGTH, 1 / (cblas_snrm2 (MEANING_LENGTH, centre, 1) + 1e-20f), centre, 1,
                   tensor_at (meanings, k, 0), 1);
      memcpy (&cut->kinds[k], centre + MEANING_LENGTH, sizeof (Pixel));
      cut->kinds[k] /= cblas_sasum (4, centre + MEANING_LENGTH, 1) + 1e-6f;
    }
}

/* A cell goes more to the parts that have its colour and are as busy, so that the sky between two towers
 * stays sky. Nor does a part reach across the matte's borders. Channel 3 of the looks is the logarithm of the
 * contrast. */
static void
sort_by_looks (Job *job, Tensor *things, const Tensor *looks, const Cut *cut)
{
  if (job_stopped (job))
    return;
  Pixel usual[MOST_PARTS] = { 0 };
  float sizes[MOST_PARTS] = { 0 };
  int count = things->channels;
  for (int i = 0; i < tensor_positions (things); i += 3)
    for (int k = 0; k < count; k++)
      {
        float weight = tensor_at (things, i, 0)[k] * tensor_at (things, i, 0)[k];
        usual[k] += pixel_row (looks, 0)[i] * weight;
        sizes[k] += weight;
      }
  float columns[4][MOST_PARTS], kinds[4][MOST_PARTS];
  for (int k = 0; k < count; k++)
    for (int c = 0; c < 4; c++)
      {
        columns[c][k] = usual[k][c] / (sizes[k] + 1e-9f);
        kinds[c][k] = cut->kinds[k][c];
      }
  float hue_weight = 15, level_weight = 2;
  PARALLEL_FOR
  for (int y = 0; y < things->height; y++)
    for (int x = 0; x < things->width; x++)
      {
        Pixel look = pixel_row (looks, y)[x], kind = pixel_row (cut->matte, y)[x];
        float *own = tensor_at (things, x, y), total = 0;
#pragma omp simd reduction(+ : total)
        for (int k = 0; k < count; k++)
          {
            float gaps[] = { look[0] - columns[0][k], look[1] - columns[1][k], look[2] - columns[2][k],
                             look[3] - columns[3][k] };
            total += own[k] *=
                (0.05f + kind[MATTE_HAIR] * kinds[MATTE_HAIR][k] + kind[MATTE_FIGURE] * kinds[MATTE_FIGURE][k]
                 + kind[MATTE_GROUND] * kinds[MATTE_GROUND][k])
                / ((1 + hue_weight * (gaps[0] * gaps[0] + gaps[1] * gaps[1] + gaps[2] * gaps[2]))
                   * (1 + level_weight * gaps[3] * gaps[3]));
          }
        for (int k = 0; k < count; k++)
          own[k] *= 1 / total;
      }
}

/* Sharpens the borders between the things, and puts the skin over them. */
static Tensor *
map_with_skin (Job *job, const Tensor *things, int count, const Tensor *matte)
{
  Tensor *map =
      job_stopped (job) ? NULL : tensor_new (job, things->width, things->height, count + 1, things->wraps);
  for (int i = 0; map != NULL && i < tensor_positions (map); i++)
    {
      const float *in = tensor_at (things, i, 0), skin = pixel_row (matte, 0)[i][MATTE_SKIN];
      float *out = tensor_at (map, i, 0), total = 0;
      for (int k = 0; k < count; k++)
        total += in[k] * in[k] * in[k];
      float scale = (1 - skin) / total;
      for (int k = 0; k < count; k++)
        out[k] = in[k] > 1e-4f ? in[k] * in[k] * in[k] * scale : 0;
      out[count] = skin;
    }
  return map;
}

/* The sides of a grid of about so many squares, and at most that many, over a picture. */
static void
fit_grid (const Tensor *picture, int count, int *across, int *down)
{
  gboolean is_wide = picture->width >= picture->height;
  double aspect = (double) MAX (picture->width, picture->height) / MIN (picture->width, picture->height);
  int shorter = MAX (1, (int) (sqrt (count / aspect) + 0.4)), longer = MAX (1, count / shorter);
  *across = is_wide ? longer : shorter;
  *down = is_wide ? shorter : longer;
}

Cut
cut_picture (Job *job, const Vision *vision, const Tensor *picture, int token_count, int part_count,
             float colour_weight)
{
  Cut cut = { 0 };
  if (job_stopped (job))
    return cut;
  TIMED_PASS ("cutting into parts", 2 * tensor_bytes (picture));
  int width, height, across, down;
  fit_grid (picture, token_count, &width, &height);
  fit_grid (picture, part_count, &across, &down);
  g_auto (Sight) sight = vision_look (job, vision, picture, width, height);
  measure_cells (job, picture, &cut);
  SCOPED Tensor *fine =
      opponents_at (job, cut.colours, picture->width / SUBJECT_CELL, picture->height / SUBJECT_CELL);
  cut.marks = snap_to_edges (job, sight.marks, cut.colours, fine);
  cut.things = snap_to_edges (job, sight.things, cut.colours, fine);
  const Tensor *links = cut.links = flow_links (job, fine);
  cut.matte = matte_new (job, cut.marks, cut.things, fine, links);
  if (job_stopped (job))
    return cut;
  SCOPED float *points = points_new (job, sight.meanings, &cut, colour_weight);
  SCOPED Tensor *members = tensor_new (job, width, height, round_up (across * down, 4), picture->wraps);
  cut.meanings = tensor_new (job, across * down + 1, 1, MEANING_LENGTH, FALSE);
  if (!job_stopped (job))
    cluster (job, points, across, down, members, &cut);
  SCOPED Tensor *things = snap_to_edges (job, members, cut.colours, fine);
  if (things == NULL)
    return cut;
  for (int i = 0; i < tensor_positions (fine); i++)
    pixel_row (fine, 0)[i][3] = logf (1.3f * pixel_row (cut.contrast, 0)[i][0] + 0.006f);
  for (int round = 0; round < 2; round++)
    {
      flow (job, things, links, 1);
      sort_by_looks (job, things, fine, &cut);
    }
  cut.map = map_with_skin (job, things, across * down, cut.matte);
  return cut;
}

void
cut_clear (Cut *cut)
{
  block_clear (&cut->colours);
  block_clear (&cut->contrast);
  block_clear (&cut->links);
  block_clear (&cut->marks);
  block_clear (&cut->things);
  block_clear (&cut->matte);
  block_clear (&cut->map);
  block_clear (&cut->meanings);
}

float
subject_likeness (const Subject *part, const Subject *other)
{
  return cblas_sdot (MEANING_LENGTH, part->meaning, 1, other->meaning, 1);
}

void
subject_take_meaning (Subject *part, const Vision *vision, const Cut *cut, int number)
{
  memcpy (part->meaning, tensor_at (cut->meanings, number, 0), sizeof part->meaning);
  part->sky = ramp (vision_sky (vision, part->meaning), 0.15f, 0.55f);
  part->figure =
      ramp (cut->kinds[number][MATTE_FIGURE] + cut->kinds[number][MATTE_HAIR], 0.1f, 0.6f) * (1 - part->sky);
  part->hair = ramp (cut->kinds[number][MATTE_HAIR], 0.3f, 0.7f);
}

void
subject_add_cell (Subject *part, const Tensor *picture, const Cut *cut, int x, int y, float weight)
{
  Pixel contrast = pixel_row (cut->contrast, y)[x];
  moments_add_pixel (&part->colours, pixel_row (picture, SUBJECT_CELL * y + 2)[SUBJECT_CELL * x + 2], weight);
  part->roughness += weight * (contrast[0] + contrast[1]);
}

Palette
subjects_normalise (Subject *parts, int count)
{
  Moments whole = { 0 };
  for (int k = 0; k < count; k++)
    moments_add (&whole, &parts[k].colours, parts[k].colours.weight);
  Palette palette = palette_of_moments (&whole, 0.05, 0.015);
  float mean = 0, square = 0;
  for (Subject *part = parts; part < parts + count; part++)
    {
      /* A part with no area looks like the whole. */
      moments_add (&part->colours, &whole, 1e-7 * whole.weight + 1e-20);
      part->area = (float) (part->colours.weight / (whole.weight + 1e-20));
      part->plain /= (float) part->colours.weight;
      part->roughness /= (float) part->colours.weight;
      part->busy = logf (part->roughness + 0.006f);
      palette_locate (&palette, &part->colours, part->white);
      mean += part->area * part->busy;
      square += part->area * part->busy * part->busy;
    }
  for (int k = 0; k < count; k++)
    parts[k].busy = (parts[k].busy - mean) / (sqrtf (MAX (0, square - mean * mean)) + 0.15f);
  return palette;
}
