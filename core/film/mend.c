#include "mend.h"

#include <math.h>
#include <stdlib.h>

#include "base/random.h"
#include "image/resample.h"

/* Costs are in squared differences of the scene's colours. */
#define SWITCHING_COST 0.0012f /* to start a new piece ... */
#define GROWING_COST 0.0003f   /* ... and to let it grow */
#define PAINT_WEIGHT 0.15f     /* of a difference from the paint that was there */
#define FREE_STRAIN 0.15f      /* the logarithm of a stretch that does not show */
#define STRAIN_COST 0.05f
#define TEAR_COST 0.00002f
#define FRESH_WEIGHT 0.8f /* of a difference from the freshest paint ... */
#define FREE_GAP 0.05f    /* ... beyond that of one stroke from another */
#define URGENT_COST 0.012f
#define MOST_RENEWED 0.08f /* of a frame, unless it is urgent */
#define SPACING 3          /* cells between the starts of pieces */
#define BARE_COST 10
#define TRUSTED_MISFIT 0.005f
#define BORROWED_TRUST 0.4f
#define LIGHT_SPAN 10 /* cells */
#define MOST_LIGHT 0.12f
#define REACH 2         /* cells round a place that choose its piece */
#define LARGEST_PIECE 9 /* cells from its start */
#define GUESSES 48      /* in each plate */
#define FAVOUR 0.6f

typedef struct
{
  Pixel place;  /* as in a field */
  float cost;   /* of keeping that */
  float misfit; /* the part of that which is the scene's */
  gboolean is_new;
  int visitor; /* the last piece that tried to grow here, from 1 */
} Cell;

typedef struct
{
  const Tensor *field, *freshest, *scene;
  const Plate *plates;
  Tensor *colours; /* see field_colours() */
  Cell *cells;
  int *queue;
} Mending;

static inline Pixel
middle_place (const Tensor *field, int x, int y)
{
  return pixel_row (field, SCENE_CELL * y + SCENE_CELL / 2)[SCENE_CELL * x + SCENE_CELL / 2];
}

static inline Pixel
cell_under (const Tensor *cells, int x, int y, Pixel place)
{
  return pixel_between (cells, x + place[FIELD_ACROSS] / SCENE_CELL, y + place[FIELD_DOWN] / SCENE_CELL);
}

static inline Pixel
gap_at (const Tensor *scene, const Plate *plates, int x, int y, Pixel place)
{
  return pixel_row (scene, y)[x] - cell_under (plates[(int) place[FIELD_PLATE]].scene.cells, x, y, place);
}

/* Alpha counts as a fourth colour. */
static inline float
misfit_of (Pixel gap)
{
  return pixel_energy (gap) + gap[3] * gap[3] / 3;
}

static inline gboolean
cell_holds (const Tensor *field, int x, int y, Pixel place)
{
  return field_holds (field, SCENE_CELL * x, SCENE_CELL * y, place)
         && field_holds (field, SCENE_CELL * (x + 1) - 1, SCENE_CELL * (y + 1) - 1, place);
}

/* Channel 0 is the misfit of each cell's own paint. A broad change of light is mostly left out, since the
 * paint follows that without being renewed. */
static Tensor *
misfits_new (Job *job, const Tensor *field, const Plate *plates, const Scene *scene)
{
  Tensor *gaps = tensor_new_like (job, scene->cells);
  for (int y = 0; gaps != NULL && y < gaps->height; y++)
    for (int x = 0; x < gaps->width; x++)
      {
        Pixel place = middle_place (field, x, y);
        pixel_row (gaps, y)[x] =
            cell_holds (field, x, y, place) ? gap_at (scene->cells, plates, x, y, place) : (Pixel){ 0 };
      }
  SCOPED Tensor *broad = resample_blur (job, gaps, LIGHT_SPAN);
  for (int i = 0; gaps != NULL && broad != NULL && i < tensor_positions (gaps); i++)
    {
      Pixel *gap = &pixel_row (gaps, 0)[i];
      float light = pixel_luma (pixel_row (broad, 0)[i]);
      light = 0.85f * CLAMP (light, -MOST_LIGHT, MOST_LIGHT);
      *gap = (Pixel){ lesser (misfit_of (*gap), misfit_of (*gap - (Pixel){ 1, 1, 1, 0 } * light)) };
    }
  return gaps;
}

/* As field_colours(), from misfits that are known already. */
static Tensor *
colours_new (Job *job, const Tensor *field, const Plate *plates, const Tensor *misfits)
{
  Tensor *colours = tensor_new_like (job, misfits);
  for (int y = 0; colours != NULL && y < colours->height; y++)
    for (int x = 0; x < colours->width; x++)
      {
        Pixel place = middle_place (field, x, y), *own = &pixel_row (colours, y)[x];
        float misfit = pixel_row (misfits, y)[x][0] / TRUSTED_MISFIT;
        *own = (Pixel){ 0 };
        if (!cell_holds (field, x, y, place))
          continue;
        *own = cell_under (plates[(int) place[FIELD_PLATE]].colours, x, y, place);
        (*own)[3] = lerp (1, BORROWED_TRUST, place[FIELD_BORROWED]) / (1 + misfit * misfit);
      }
  return colours;
}

Tensor *
field_colours (Job *job, const Tensor *field, const Plate *plates, const Scene *scene)
{
  SCOPED Tensor *misfits = misfits_new (job, field, plates, scene);
  return colours_new (job, field, plates, misfits);
}

Parts *
field_parts (Job *job, const Tensor *field, const Plate *plates, const Tensor *colours)
{
  Parts *parts = job_stopped (job) ? NULL : parts_new (job, colours->width, colours->height, FALSE, 1);
  for (int y = 0; parts != NULL && y < parts->height; y++)
    for (int x = 0; x < parts->width; x++)
      {
        Pixel place = middle_place (field, x, y);
        const Parts *own =
            pixel_row (colours, y)[x][3] > 0.5f ? plates[(int) place[FIELD_PLATE]].parts : NULL;
        int u = inside ((int) (x + 0.5f + place[FIELD_ACROSS] / SCENE_CELL), parts->width, FALSE),
            v = inside ((int) (y + 0.5f + place[FIELD_DOWN] / SCENE_CELL), parts->height, FALSE);
        parts->labels[y * parts->width + x] = own != NULL ? own->labels[v * parts->width + u] : G_MAXUINT8;
      }
  return parts;
}

/* What it costs that a cell's paint is stretched, squeezed or torn, or missing. Turning is free. */
static float
wear_at (const Tensor *field, int x, int y)
{
  Pixel slopes[2] = { 0 }; /* channel 3 counts the steps */
  int tears = 0;
  for (int v = SCENE_CELL * y; v < SCENE_CELL * (y + 1); v++)
    for (int u = SCENE_CELL * x; u < SCENE_CELL * (x + 1); u++)
      {
        Pixel own = pixel_row (field, v)[u],
              next[] = { pixel_row (field, v)[MIN (u + 1, field->width - 1)],
                         pixel_row (field, MIN (v + 1, field->height - 1))[u] };
        if (!field_holds (field, u, v, own))
          return BARE_COST;
        for (int i = 0; i < 2; i++)
          if (field_continues (own, next[i]))
            slopes[i] += (next[i] - own) * (Pixel){ 1, 1 } + (Pixel){ 0, 0, 0, 1 };
          else
            tears++;
      }
  Pixel across = slopes[0] / MAX (1, slopes[0][3]), down = slopes[1] / MAX (1, slopes[1][3]);
  float even = sqrtf ((2 + across[0] + down[1]) * (2 + across[0] + down[1])
                      + (across[1] - down[0]) * (across[1] - down[0]))
               / 2,
        uneven = sqrtf ((across[0] - down[1]) * (across[0] - down[1])
                        + (across[1] + down[0]) * (across[1] + down[0]))
                 / 2,
        strain = MAX (0, logf (MAX (even + uneven, 1 / MAX (0.1f, even - uneven))) - FREE_STRAIN);
  tears = MAX (0, tears - 2 * SCENE_CELL);
  return STRAIN_COST * strain * strain + TEAR_COST * tears * tears;
}

/* Each cell's cost has the misfit of the nine round it, as that of a new piece will. */
static void
assess (Job *job, const Mending *mending, const Tensor *misfits)
{
  int width = mending->scene->width, height = mending->scene->height;
  PARALLEL_FOR
  for (int top = 0; top < height; top += ROWS_A_PIECE)
    for (int y = top; y < MIN (top + ROWS_A_PIECE, height); y++)
      for (int x = 0; x < width; x++)
        {
          Pixel place = middle_place (mending->field, x, y);
          float wear = wear_at (mending->field, x, y);
          mending->cells[y * width + x] = (Cell){ place, wear, .misfit = pixel_row (misfits, y)[x][0] };
        }
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      for (int i = 0; i < 9; i++)
        mending->cells[y * width + x].cost +=
            mending
                ->cells[inside (y + i / 3 - 1, height, FALSE) * width + inside (x + i % 3 - 1, width, FALSE)]
                .misfit
            / 9;
}

/* Two things that look alike may be painted far apart, so the scene alone does not show that paint has crept
 * from one onto the other. Where the freshest paint fits, and plainly differs from paint that is borrowed or
 * worn, new pieces are to look like that. */
static void
heed_freshest (Job *job, const Mending *mending, const Scene *scene)
{
  SCOPED Tensor *fresh = field_colours (job, mending->freshest, mending->plates, scene);
  SCOPED Tensor *gaps = tensor_copy (job, mending->colours);
  for (int i = 0; gaps != NULL && i < tensor_positions (gaps); i++)
    pixel_row (gaps, 0)[i] = (pixel_row (gaps, 0)[i] - pixel_row (fresh, 0)[i]) * pixel_row (fresh, 0)[i][3];
  SCOPED Tensor *broad = resample_blur (job, gaps, 2);
  for (int i = 0; broad != NULL && i < tensor_positions (broad); i++)
    {
      Pixel *wanted = &pixel_row (mending->colours, 0)[i], other = pixel_row (fresh, 0)[i];
      Cell *cell = &mending->cells[i];
      float doubt = MAX (cell->place[FIELD_BORROWED], ramp (cell->cost, GROWING_COST, SWITCHING_COST)),
            gap = doubt * MAX (0, sqrtf (pixel_energy (pixel_row (broad, 0)[i])) - FREE_GAP),
            share = other[3] * (1 - (*wanted)[3] * (1 - ramp (gap, 0, 0.04f)));
      cell->cost += FRESH_WEIGHT * gap * gap;
      other[3] = 2;
      *wanted += (other - *wanted) * share;
    }
}

/* The mean cost of a piece over the cells round one. It gives up at `enough`. */
static float
cost_of (const Mending *mending, int x, int y, Pixel place, int reach, float enough)
{
  if (!cell_holds (mending->field, x, y, place))
    return G_MAXFLOAT;
  const Tensor *scene = mending->scene, *colours = mending->plates[(int) place[FIELD_PLATE]].colours;
  int left = MAX (0, x - reach), right = MIN (scene->width, x + reach + 1), top = MAX (0, y - reach),
      bottom = MIN (scene->height, y + reach + 1);
  float total = 0, count = (float) (right - left) * (bottom - top);
  for (int v = top; v < bottom && total / count < enough; v++)
    for (int u = left; u < right; u++)
      {
        Pixel was = pixel_row (mending->colours, v)[u];
        total += misfit_of (gap_at (scene, mending->plates, u, v, place))
                 + PAINT_WEIGHT * was[3] * pixel_energy (was - cell_under (colours, u, v, place));
      }
  return total / count;
}

typedef struct
{
  Pixel place;
  float cost;
} Choice;

/* A favour below 1 lets the piece win although it costs more. */
static void
consider (const Mending *mending, int x, int y, Pixel place, float favour, Choice *best)
{
  float cost = favour * cost_of (mending, x, y, place, REACH, best->cost / favour);
  if (cost < best->cost)
    *best = (Choice){ place, cost };
}

/* The best piece to start at a cell. One that lies in its own place, or beside the cell already, is favoured.
 */
static Pixel
choose_piece (const Mending *mending, int x, int y, guint64 salt)
{
  int width = mending->scene->width, height = mending->scene->height;
  Choice own = { .cost = G_MAXFLOAT }, guess = own;
  for (int plate = 0; plate < MOST_PLATES; plate++)
    if (mending->plates[plate].paint != NULL)
      consider (mending, x, y, (Pixel){ 0, 0, (float) plate }, FAVOUR, &own);
  if (mending->freshest != NULL)
    consider (mending, x, y, middle_place (mending->freshest, x, y), FAVOUR, &own);
  for (int i = 0; i < 18; i++)
    {
      int apart = i < 9 ? 1 : 4;
      const Cell *near = &mending->cells[inside (y + apart * (i % 9 / 3 - 1), height, FALSE) * width
                                         + inside (x + apart * (i % 3 - 1), width, FALSE)];
      consider (mending, x, y, (Pixel){ near->place[0], near->place[1], near->place[2], 1 }, FAVOUR, &own);
    }
  for (int i = 0; i < GUESSES * MOST_PLATES; i++)
    if (mending->plates[i % MOST_PLATES].paint != NULL)
      {
        guint64 bits = random_scramble (salt + i);
        consider (mending, x, y,
                  (Pixel){ (float) SCENE_CELL * ((int) ((bits & 0xffffff) % width) - x),
                           (float) SCENE_CELL * ((int) ((bits >> 32) % height) - y),
                           (float) (i % MOST_PLATES), 1 },
                  1, &guess);
      }
  Choice *const choices[] = { &guess, &own };
  for (int k = 0; k < 2; k++)
    {
      Choice best = *choices[k];
      for (int step = 16; step > 0 && best.cost < G_MAXFLOAT; step /= 2)
        {
          Pixel middle = best.place;
          for (int i = 0; i < 9; i++)
            if (i != 4)
              consider (mending, x, y,
                        middle + (Pixel){ (float) (i % 3 - 1), (float) (int) (i / 3) - 1 } * (float) step, 1,
                        &best);
        }
      *choices[k] = best;
    }
  return guess.cost < own.cost ? guess.place : own.place;
}

/* The piece spreads from a cell as far as it does better than what is there. Returns how many cells lose
 * their paint to it. */
static int
grow_piece (const Mending *mending, int start, Pixel place)
{
  int width = mending->scene->width, height = mending->scene->height, count = 0, renewed = 0;
  mending->queue[count++] = start;
  mending->cells[start].visitor = start + 1;
  for (int next = 0; next < count; next++)
    {
      int x = mending->queue[next] % width, y = mending->queue[next] / width;
      Cell *cell = &mending->cells[mending->queue[next]];
      float toll = next == 0 ? SWITCHING_COST : GROWING_COST,
            cost = cost_of (mending, x, y, place, 1, cell->cost - toll);
      if (cost >= cell->cost - toll)
        continue;
      renewed += !cell->is_new && cell->cost < BARE_COST;
      *cell = (Cell){ place, cost, misfit_of (gap_at (mending->scene, mending->plates, x, y, place)), TRUE,
                      start + 1 };
      for (int i = 1; i < 9; i += 2)
        {
          int u = x + i % 3 - 1, v = y + i / 3 - 1, across = u - start % width, down = v - start / width;
          if (u >= 0 && v >= 0 && u < width && v < height
              && mending->cells[v * width + u].visitor != start + 1
              && across * across + down * down <= LARGEST_PIECE * LARGEST_PIECE)
            mending->cells[mending->queue[count++] = v * width + u].visitor = start + 1;
        }
    }
  return renewed;
}

/* The cells' edges wander, or the pieces would be seen to be made of squares. */
static void
lay_pieces (Job *job, const Mending *mending, Tensor *field, guint64 salt)
{
  int width = mending->scene->width, height = mending->scene->height;
  static const int wander[] = {
    0, 1, 2, 2, 1, 1, 0, -1, -1, 0, 1, 0, -1, -2, -2, -2, -1, -1, 0, 1, 1, 0, -1
  };
  PARALLEL_FOR
  for (int top = 0; top < field->height; top += ROWS_A_PIECE)
    for (int y = top; y < MIN (top + ROWS_A_PIECE, field->height); y++)
      for (int x = 0; x < field->width; x++)
        {
          int u = x + wander[(y + x / 3 + salt % 64) % G_N_ELEMENTS (wander)],
              v = y + wander[(x + y / 3 + salt % 61) % G_N_ELEMENTS (wander)];
          const Cell *near = &mending->cells[CLAMP (v / SCENE_CELL, 0, height - 1) * width
                                             + CLAMP (u / SCENE_CELL, 0, width - 1)],
                     *own = &mending->cells[y / SCENE_CELL * width + x / SCENE_CELL];
          Pixel *place = &pixel_row (field, y)[x];
          if (near->is_new && field_holds (field, x, y, near->place))
            *place = near->place;
          else if (own->is_new)
            *place = own->place;
        }
}

typedef struct
{
  float cost;
  int cell;
} Start;

static int
compare_starts (const void *a, const void *b)
{
  const Start *one = a, *other = b;
  return one->cost != other->cost ? (one->cost < other->cost) - (one->cost > other->cost)
                                  : one->cell - other->cell;
}

/* Pieces start on a lattice, and then on any cell that is still bare. */
static void
choose_pieces (const Mending *mending, Start *starts, guint64 salt)
{
  int width = mending->scene->width, all = tensor_positions (mending->scene), count = 0;
  float room = MOST_RENEWED * all;
  for (int y = (int) (salt % SPACING); y < mending->scene->height; y += SPACING)
    for (int x = (int) (salt / SPACING % SPACING); x < width; x += SPACING)
      if (mending->cells[y * width + x].cost > 1.5f * SWITCHING_COST)
        starts[count++] = (Start){ mending->cells[y * width + x].cost, y * width + x };
  qsort (starts, count, sizeof (Start), compare_starts);
  for (int k = 0; k < count + all; k++)
    {
      int i = k < count ? starts[k].cell : k - count;
      const Cell *cell = &mending->cells[i];
      if (!cell->is_new && cell->cost >= (k >= count ? BARE_COST : room > 0 ? 0 : URGENT_COST))
        room -=
            grow_piece (mending, i, choose_piece (mending, i % width, i / width, random_scramble (salt + i)));
    }
}

float
field_mend (Job *job, Tensor *field, const Plate *plates, const Scene *scene, const Tensor *freshest,
            guint64 salt)
{
  SCOPED Tensor *misfits = misfits_new (job, field, plates, scene);
  SCOPED Tensor *colours = colours_new (job, field, plates, misfits);
  int count = colours != NULL ? tensor_positions (colours) : 0;
  SCOPED Cell *cells = job_alloc (job, count, sizeof (Cell));
  SCOPED int *queue = job_alloc (job, count, sizeof (int));
  SCOPED Start *starts = job_alloc (job, count, sizeof (Start));
  if (colours == NULL || job_stopped (job))
    return 0;
  TIMED ("mending paint", 0);
  Mending mending = { field, freshest, scene->cells, plates, colours, cells, queue };
  assess (job, &mending, misfits);
  if (freshest != NULL)
    heed_freshest (job, &mending, scene);
  choose_pieces (&mending, starts, random_scramble (salt));
  lay_pieces (job, &mending, field, random_scramble (salt));
  /* A small thing that is quite wrong counts for more than its area. */
  float unlike = 0;
  for (int i = 0; i < count; i++)
    unlike += (ramp (sqrtf (cells[i].misfit), 0.025f, 0.1f) + 6 * ramp (sqrtf (cells[i].misfit), 0.1f, 0.25f))
              / count;
  return unlike;
}
