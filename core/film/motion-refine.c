/* Variational refinement, after Brox et al.: brightness and its slopes stay the same along the motion, and
 * the motion is smooth. Each term is robust, so it is weighed anew in each round. */
#include <math.h>

#include "motion.h"

#define ROUNDS 5
#define SWEEPS 5 /* of over-relaxation, in each round */
#define OVER_RELAXATION 1.6f
#define SMOOTHNESS 10.0f
#define BRIGHTNESS 2.5f
#define SLOPES 5.0f
#define FLOOR 0.01f /* of a squared slope */
#define TINY 1e-6f

/* Each has a border of one pixel, which in the links is 0. The letters are the axes of derivatives, and T is
 * time. */
typedef enum
{
  MEAN,
  T,
  X,
  Y,
  XT,
  YT,
  XX,
  XY,
  YY,
  U,
  V, /* the steps as they came */
  MORE_U,
  MORE_V, /* what is added to them */
  LINK_RIGHT,
  LINK_DOWN,
  OWN_U,
  OWN_V,
  CROSS,
  PULL_U,
  PULL_V, /* each pixel's two equations; the first two are inverses */
  PLANE_COUNT,
} Plane;

typedef struct
{
  int width, height, stride;
  float *planes[PLANE_COUNT]; /* at the first pixel inside the border */
} Grid;

/* Loops with `i` as the index. A plane is read and written in place only at that, or at those of the
 * chessboard's other colour. */
#define EACH_PIXEL(grid)                                                                                     \
  for (int row = 0; row < (grid)->height; row++)                                                             \
  _Pragma ("omp simd") for (int i = row * (grid)->stride; i < row * (grid)->stride + (grid)->width; i++)

static void
repeat_edges (const Grid *grid, Plane which)
{
  float *plane = grid->planes[which];
  for (int y = 0, i = 0; y < grid->height; y++, i += grid->stride)
    {
      plane[i - 1] = plane[i];
      plane[i + grid->width] = plane[i + grid->width - 1];
    }
  for (int x = 0, last = (grid->height - 1) * grid->stride; x < grid->width; x++)
    {
      plane[x - grid->stride] = plane[x];
      plane[last + grid->stride + x] = plane[last + x];
    }
}

static void
differentiate (const Grid *given, Plane of, int step, Plane into)
{
  const Grid grid = *given;
  repeat_edges (&grid, of);
  EACH_PIXEL (&grid)
  grid.planes[into][i] = grid.planes[of][i + step] - grid.planes[of][i - step];
}

static void
measure (const Grid *grid, const Tensor *from, const Tensor *to, Tensor *steps[2])
{
  for (int y = 0; y < grid->height; y++)
    for (int x = 0, i = y * grid->stride; x < grid->width; x++, i++)
      {
        float u = grid->planes[U][i] = *tensor_at (steps[0], x, y),
              v = grid->planes[V][i] = *tensor_at (steps[1], x, y), own = *tensor_at (from, x, y),
              other = grey_at (to, x + u, y + v);
        grid->planes[MEAN][i] = (own + other) / 2;
        grid->planes[T][i] = other - own;
      }
  differentiate (grid, MEAN, 1, X);
  differentiate (grid, MEAN, grid->stride, Y);
  differentiate (grid, T, 1, XT);
  differentiate (grid, T, grid->stride, YT);
  differentiate (grid, X, 1, XX);
  differentiate (grid, X, grid->stride, XY);
  differentiate (grid, Y, grid->stride, YY);
  repeat_edges (grid, U);
  repeat_edges (grid, V);
}

static void
weigh_links (const Grid *grid)
{
  repeat_edges (grid, MORE_U);
  repeat_edges (grid, MORE_V);
  const float *u = grid->planes[U], *v = grid->planes[V], *more_u = grid->planes[MORE_U],
              *more_v = grid->planes[MORE_V];
  float *right = grid->planes[LINK_RIGHT], *down = grid->planes[LINK_DOWN];
  int stride = grid->stride;
  EACH_PIXEL (grid)
  {
    float own_u = u[i] + more_u[i], own_v = v[i] + more_v[i], ux = u[i + 1] + more_u[i + 1] - own_u,
          vx = v[i + 1] + more_v[i + 1] - own_v, uy = u[i + stride] + more_u[i + stride] - own_u,
          vy = v[i + stride] + more_v[i + stride] - own_v;
    right[i] = down[i] = SMOOTHNESS / sqrtf (ux * ux + vx * vx + uy * uy + vy * vy + TINY);
  }
  for (int y = 0; y < grid->height; y++)
    right[y * stride + grid->width - 1] = 0;
  for (int x = 0; x < grid->width; x++)
    down[(grid->height - 1) * stride + x] = 0;
}

/* The sum of a pixel's four neighbours, each times its link. */
static inline float
linked (const float *plane, const float *right, const float *down, int i, int stride)
{
  return right[i] * plane[i + 1] + right[i - 1] * plane[i - 1] + down[i] * plane[i + stride]
         + down[i - stride] * plane[i - stride];
}

static void
set_up_equations (const Grid *given)
{
  const Grid grid = *given;
  float *const *planes = grid.planes, *right = planes[LINK_RIGHT], *down = planes[LINK_DOWN];
  EACH_PIXEL (&grid)
  {
    float u = planes[MORE_U][i], v = planes[MORE_V][i], t = planes[T][i], x = planes[X][i], y = planes[Y][i],
          xt = planes[XT][i], yt = planes[YT][i], xx = planes[XX][i], xy = planes[XY][i], yy = planes[YY][i];
    float plain = 1 / (x * x + y * y + FLOOR), across = 1 / (xx * xx + xy * xy + FLOOR),
          along = 1 / (yy * yy + xy * xy + FLOOR), left = t + x * u + y * v, left_x = xt + xx * u + xy * v,
          left_y = yt + xy * u + yy * v,
          slopes = SLOPES / sqrtf (left_x * left_x * across + left_y * left_y * along + TINY),
          links = right[i] + right[i - 1] + down[i] + down[i - grid.stride];
    plain *= BRIGHTNESS / sqrtf (left * left * plain + TINY);
    across *= slopes;
    along *= slopes;
    planes[OWN_U][i] = 1 / (plain * x * x + across * xx * xx + along * xy * xy + links + FLOOR);
    planes[OWN_V][i] = 1 / (plain * y * y + across * xy * xy + along * yy * yy + links + FLOOR);
    planes[CROSS][i] = plain * x * y + across * xx * xy + along * xy * yy;
    planes[PULL_U][i] = linked (planes[U], right, down, i, grid.stride) - links * planes[U][i]
                        - (plain * x * t + across * xx * xt + along * xy * yt);
    planes[PULL_V][i] = linked (planes[V], right, down, i, grid.stride) - links * planes[V][i]
                        - (plain * y * t + across * xy * xt + along * yy * yt);
  }
}

/* One colour of a chessboard. */
static void
relax (const Grid *given, int colour)
{
  const Grid grid = *given;
  float *const *planes = grid.planes, *right = planes[LINK_RIGHT], *down = planes[LINK_DOWN],
               *u = planes[MORE_U], *v = planes[MORE_V];
  for (int y = 0; y < grid.height; y++)
#pragma omp simd
    for (int i = y * grid.stride + (y + colour) % 2; i < y * grid.stride + grid.width; i += 2)
      {
        float pull_u = linked (u, right, down, i, grid.stride) + planes[PULL_U][i],
              pull_v = linked (v, right, down, i, grid.stride) + planes[PULL_V][i],
              own = u[i] + OVER_RELAXATION * ((pull_u - planes[CROSS][i] * v[i]) * planes[OWN_U][i] - u[i]);
        u[i] = own;
        v[i] += OVER_RELAXATION * ((pull_v - planes[CROSS][i] * own) * planes[OWN_V][i] - v[i]);
      }
}

void
motion_refine (Job *job, const Tensor *from, const Tensor *to, Tensor *steps[2])
{
  Grid grid = { from->width, from->height, .stride = from->width + 2 };
  gsize size = (gsize) grid.stride * (grid.height + 2);
  SCOPED float *memory = job_alloc0 (job, PLANE_COUNT * size, sizeof (float));
  if (memory == NULL)
    return;
  for (int plane = 0; plane < PLANE_COUNT; plane++)
    grid.planes[plane] = memory + plane * size + grid.stride + 1;
  measure (&grid, from, to, steps);
  for (int round = 0; round < ROUNDS; round++)
    {
      weigh_links (&grid);
      set_up_equations (&grid);
      for (int sweep = 0; sweep < 2 * SWEEPS; sweep++)
        relax (&grid, sweep % 2);
    }
  for (int y = 0; y < grid.height; y++)
    for (int x = 0; x < grid.width; x++)
      for (int i = 0; i < 2; i++)
        *tensor_at (steps[i], x, y) += grid.planes[MORE_U + i][y * grid.stride + x];
}
