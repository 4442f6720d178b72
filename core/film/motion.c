#include "motion.h"

#include <math.h>
#include <string.h>

#define PATCH 8
#define STRIDE 3
#define BORDER 16
#define BANDS 8        /* of rows of patches, which are searched apart */
#define MOST_STEPS 12  /* of the descent, in each of two passes */
#define DAMPING 0.125f /* of a Gauss-Newton step, so that a faint patch stays near its neighbours */

typedef float Quad __attribute__ ((vector_size (16), aligned (4), may_alias));

static inline float
total_of (Quad quad)
{
  return (quad[0] + quad[2]) + (quad[1] + quad[3]);
}

/* Each pixel is the mean of those that it covers. */
static Tensor *
halved (Job *job, const Tensor *grey)
{
  Tensor *half = job_stopped (job)
                     ? NULL
                     : tensor_new (job, MAX (1, grey->width / 2), MAX (1, grey->height / 2), 1, FALSE);
  if (half == NULL)
    return NULL;
  float across = (float) grey->width / half->width, down = (float) grey->height / half->height;
  for (int y = 0; y < half->height; y++)
    for (int x = 0; x < half->width; x++)
      *tensor_at (half, x, y) = grey_at (grey, (x + 0.5f) * across - 0.5f, (y + 0.5f) * down - 0.5f);
  return half;
}

Tensor *
motion_grey (Job *job, const Tensor *picture)
{
  SCOPED Tensor *grey =
      job_stopped (job) ? NULL : tensor_new (job, picture->width, picture->height, 1, FALSE);
  for (int i = 0; grey != NULL && i < tensor_positions (grey); i++)
    grey->values[i] = 255 * pixel_luma (pixel_row (picture, 0)[i]);
  return halved (job, grey);
}

/* One size of the two pictures. */
typedef struct
{
  const Tensor *from;
  Tensor *to;        /* with a border */
  Tensor *slopes[2]; /* of `from` */
  Tensor *patches;   /* the step of each, in two channels */
} Level;

static void
level_clear (Level *level)
{
  block_free (level->to);
  block_free (level->slopes[0]);
  block_free (level->slopes[1]);
  block_free (level->patches);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Level, level_clear)

/* By Sobel's filter. */
static void
measure_slopes (Job *job, Level *level)
{
  const Tensor *from = level->from;
  SCOPED Tensor *wide = tensor_crop (job, from, (MotleyRect){ -1, -1, from->width + 2, from->height + 2 });
  for (int y = 0; wide != NULL && y < from->height; y++)
    {
      const float *up = tensor_at (wide, 1, y), *own = tensor_at (wide, 1, y + 1),
                  *down = tensor_at (wide, 1, y + 2);
      float *restrict across = tensor_at (level->slopes[0], 0, y), *restrict along =
                                                                       tensor_at (level->slopes[1], 0, y);
      for (int x = 0; x < from->width; x++)
        {
          across[x] = (up[x + 1] - up[x - 1] + 2 * (own[x + 1] - own[x - 1]) + down[x + 1] - down[x - 1]) / 8;
          along[x] = (down[x - 1] - up[x - 1] + 2 * (down[x] - up[x]) + down[x + 1] - up[x + 1]) / 8;
        }
    }
}

/* How a patch differs from the other picture after a step, apart from their means. */
typedef struct
{
  float misfit, sum, pulls[2]; /* the last are the differences times the slopes */
} Comparison;

static inline __attribute__ ((always_inline)) Comparison
compare (const Level *level, int left, int top, const float step[2], gboolean with_pulls)
{
  const Tensor *from = level->from, *to = level->to;
  float x = CLAMP (left + step[0], 1 - PATCH, from->width - 1) + BORDER,
        y = CLAMP (top + step[1], 1 - PATCH, from->height - 1) + BORDER, right = x - (int) x,
        down = y - (int) y;
  Quad squares = { 0 }, sums = { 0 }, across = { 0 }, along = { 0 };
  for (int half = 0; half < PATCH; half += 4)
    {
      const float *other = to->values + (gsize) ((int) y * to->width + (int) x + half);
      Quad upper = *(const Quad *) other + (*(const Quad *) (other + 1) - *(const Quad *) other) * right;
      for (int row = 0, i = top * from->width + left + half; row < PATCH; row++, i += from->width)
        {
          other += to->width;
          Quad lower = *(const Quad *) other + (*(const Quad *) (other + 1) - *(const Quad *) other) * right,
               gap = upper + (lower - upper) * down - *(const Quad *) (from->values + i);
          upper = lower;
          squares += gap * gap;
          sums += gap;
          if (with_pulls)
            {
              across += gap * *(const Quad *) (level->slopes[0]->values + i);
              along += gap * *(const Quad *) (level->slopes[1]->values + i);
            }
        }
    }
  float sum = total_of (sums);
  return (Comparison){ total_of (squares) - sum * sum / (PATCH * PATCH),
                       sum,
                       { total_of (across), total_of (along) } };
}

/* Improves a patch's step by gradient descent, unless that runs away. */
static void
descend (const Level *level, int left, int top, float step[2])
{
  Quad xs = { 0 }, ys = { 0 }, xxs = { 0 }, xys = { 0 }, yys = { 0 };
  for (int i = 0; i < PATCH * PATCH; i += 4)
    {
      Quad across = *(const Quad *) tensor_at (level->slopes[0], left + i % PATCH, top + i / PATCH),
           along = *(const Quad *) tensor_at (level->slopes[1], left + i % PATCH, top + i / PATCH);
      xs += across;
      ys += along;
      xxs += across * across;
      xys += across * along;
      yys += along * along;
    }
  float xx = total_of (xxs), xy = total_of (xys), yy = total_of (yys),
        rate = DAMPING / MAX (xx * yy - xy * xy, 1e-3f), mean_x = total_of (xs) / (PATCH * PATCH),
        mean_y = total_of (ys) / (PATCH * PATCH);
  float own[2] = { step[0], step[1] }, before = G_MAXFLOAT;
  for (int round = 0; round < MOST_STEPS; round++)
    {
      Comparison now = compare (level, left, top, own, TRUE);
      float x = now.pulls[0] - now.sum * mean_x, y = now.pulls[1] - now.sum * mean_y;
      own[0] -= rate * (yy * x - xy * y);
      own[1] -= rate * (xx * y - xy * x);
      if (!(now.misfit < before))
        break;
      before = now.misfit;
    }
  if ((own[0] - step[0]) * (own[0] - step[0]) + (own[1] - step[1]) * (own[1] - step[1]) <= PATCH * PATCH)
    memcpy (step, own, sizeof own);
}

/* Each patch starts from the best of its own step and those of the two before it. The way is 1 or -1. */
static void
search_band (const Level *level, int first, int end, int way)
{
  Tensor *patches = level->patches;
  for (int row = 0; row < end - first; row++)
    for (int column = 0; column < patches->width; column++)
      {
        int x = way > 0 ? column : patches->width - 1 - column, y = way > 0 ? first + row : end - 1 - row;
        float *step = tensor_at (patches, x, y),
              lowest = compare (level, STRIDE * x, STRIDE * y, step, FALSE).misfit;
        const float *others[] = { column > 0 ? tensor_at (patches, x - way, y) : NULL,
                                  row > 0 ? tensor_at (patches, x, y - way) : NULL };
        for (int i = 0; i < 2; i++)
          {
            if (others[i] == NULL)
              continue;
            float misfit = compare (level, STRIDE * x, STRIDE * y, others[i], FALSE).misfit;
            if (misfit < lowest)
              memcpy (step, others[i], sizeof (float[2]));
            lowest = MIN (lowest, misfit);
          }
        descend (level, STRIDE * x, STRIDE * y, step);
      }
}

/* Each pixel takes the steps of the patches over it, as far as they fit it. */
static void
spread_patches (Job *job, const Level *level, Tensor *steps[2])
{
  const Tensor *from = level->from, *patches = level->patches;
  SCOPED Tensor *weights = tensor_new_like (job, from);
  if (weights == NULL)
    return;
  PARALLEL_FOR
  for (int y = 0; y < from->height; y++)
    {
      float *totals[] = { tensor_at (steps[0], 0, y), tensor_at (steps[1], 0, y), tensor_at (weights, 0, y) };
      for (int i = 0; i < 3; i++)
        memset (totals[i], 0, sizeof (float) * from->width);
      int last = MIN (y / STRIDE, patches->height - 1);
      for (int row = MIN (last, MAX (0, y - PATCH + STRIDE) / STRIDE); row <= last; row++)
        for (int column = 0; column < patches->width; column++)
          {
            const float *step = tensor_at (patches, column, row);
            float u = CLAMP (STRIDE * column + step[0], 1 - PATCH, from->width - 1) + BORDER,
                  v = CLAMP (y + step[1], 0, from->height - 1) + BORDER, right = u - (int) u,
                  down = v - (int) v;
            const float *upper = tensor_at (level->to, (int) u, (int) v), *lower = upper + level->to->width;
            for (int i = 0, x = STRIDE * column; i < PATCH; i += 4, x += 4)
              {
                Quad near = *(const Quad *) (upper + i) * (1 - down) + *(const Quad *) (lower + i) * down,
                     far = *(const Quad *) (upper + i + 1) * (1 - down)
                           + *(const Quad *) (lower + i + 1) * down,
                     gap = near + (far - near) * right - *(const Quad *) tensor_at (from, x, y), weight;
                for (int k = 0; k < 4; k++)
                  weight[k] = 1 / MAX (1, fabsf (gap[k]));
                *(Quad *) (totals[0] + x) += weight * step[0];
                *(Quad *) (totals[1] + x) += weight * step[1];
                *(Quad *) (totals[2] + x) += weight;
              }
          }
      for (int x = 0, covered = STRIDE * (patches->width - 1) + PATCH; x < from->width; x++)
        for (int i = 0; i < 2; i++)
          totals[i][x] = x < covered ? totals[i][x] / totals[2][x] : totals[i][x - 1];
    }
}

static void
search_patches (Job *job, const Tensor *from, const Tensor *to, Tensor *steps[2])
{
  g_auto (Level) level = {
    from,
    tensor_crop (job, to, (MotleyRect){ -BORDER, -BORDER, to->width + 2 * BORDER, to->height + 2 * BORDER }),
    { tensor_new_like (job, from), tensor_new_like (job, from) },
    tensor_new (job, 1 + (from->width - PATCH) / STRIDE, 1 + (from->height - PATCH) / STRIDE, 2, FALSE),
  };
  measure_slopes (job, &level);
  if (job_stopped (job))
    return;
  Tensor *patches = level.patches;
  for (int y = 0; y < patches->height; y++)
    for (int i = 0; i < 2 * patches->width; i++)
      tensor_at (patches, 0, y)[i] =
          *tensor_at (steps[i % 2], i / 2 * STRIDE + PATCH / 2, y * STRIDE + PATCH / 2);
  int rows = divide_up (patches->height, BANDS);
  PARALLEL_FOR
  for (int first = 0; first < patches->height; first += rows)
    for (int way = 1; way >= -1; way -= 2)
      search_band (&level, first, MIN (first + rows, patches->height), way);
  spread_patches (job, &level, steps);
}

/* The steps start from those between the halved pictures, as long as these hold a few patches. */
static void
find_steps (Job *job, const Tensor *from, const Tensor *to, Tensor *steps[2])
{
  Tensor *coarse[2] = { NULL, NULL };
  if (!job_stopped (job) && MAX (from->width, from->height) > 5.6 * PATCH
      && MIN (from->width, from->height) >= 2 * PATCH)
    {
      SCOPED Tensor *half_from = halved (job, from), *half_to = halved (job, to);
      find_steps (job, half_from, half_to, coarse);
    }
  for (int i = 0; i < 2; i++)
    {
      SCOPED Tensor *half = coarse[i];
      steps[i] = tensor_new_like (job, from);
      for (int y = 0; steps[i] != NULL && y < from->height; y++)
        for (int x = 0; x < from->width; x++)
          *tensor_at (steps[i], x, y) =
              half == NULL ? 0
                           : 2
                                 * grey_at (half, (x + 0.5f) * half->width / from->width - 0.5f,
                                            (y + 0.5f) * half->height / from->height - 0.5f);
    }
  if (steps[0] == NULL || steps[1] == NULL || MIN (from->width, from->height) < PATCH)
    return;
  search_patches (job, from, to, steps);
  motion_refine (job, from, to, steps);
}

Tensor *
motion_between (Job *job, const Tensor *from, const Tensor *to)
{
  TIMED ("motion", 0);
  Tensor *steps[2];
  find_steps (job, from, to, steps);
  SCOPED Tensor *across = steps[0], *down = steps[1];
  Tensor *motion = job_stopped (job) ? NULL : picture_new (job, from->width, from->height, FALSE);
  for (int i = 0; motion != NULL && i < tensor_positions (motion); i++)
    pixel_row (motion, 0)[i] = (Pixel){ across->values[i], down->values[i] };
  return motion;
}
