#include "quilt.h"

#include <string.h>

#include "quilt-cut.h"

#define PROBES_ALONG 26 /* a piece's side, at most */
#define PROBE_SKIP 419  /* a prime: places from one to the next, so that the first few lie all over it */
#define PROBES_AT_ONCE 32
#define BENEFIT_OF_DOUBT 0.7f /* for the probes that are not looked at yet */
#define STARTS_ALONG 29       /* the sample's side */
#define TRIED_CUTS 17
#define LAG 3      /* pieces, by which a row keeps behind the one above, so that both can be laid at once */
#define USE_GRID 8 /* cells along a piece's side, in which its uses are counted */
#define USE_COST 0.25f /* of the misfit, for each use more than the mean */
#define CHANCE 0.5f    /* of the misfit, at the default diversity */

/* A pixel of the quilt under a new piece. */
typedef struct
{
  Pixel colour;
  int offset; /* from the piece's corner, in the sample's pixels */
} Probe;

typedef struct
{
  const Quilting *quilting;
  Matches *quilt; /* -1 where no piece lies yet */
  Tensor *uses;   /* one channel, for cells of the sample: how much more than the mean each has been used */
  Tensor *holes;  /* one channel: the count of unusable pixels above and to the left of each corner */
  int stride, cell;

  /* Of the piece that is being laid. */
  guint64 piece;
  int probe_count;
  Probe *probes;
} Laying;

static Tensor *
count_holes (Job *job, const Tensor *sample)
{
  Tensor *holes = tensor_new (job, sample->width + 1, sample->height + 1, 1, FALSE);
  for (int y = 0; holes != NULL && y < holes->height; y++)
    for (int x = 0, in_row = 0; x < holes->width; x++)
      {
        in_row += x > 0 && y > 0 && !(pixel_row (sample, y - 1)[x - 1][3] > 0);
        *tensor_at (holes, x, y) = (y > 0 ? *tensor_at (holes, x, y - 1) : 0) + in_row;
      }
  return holes;
}

static inline float
holes_under (const Laying *laying, int x, int y)
{
  int side = laying->quilting->side;
  return *tensor_at (laying->holes, x + side, y + side) - *tensor_at (laying->holes, x, y + side)
         - *tensor_at (laying->holes, x + side, y) + *tensor_at (laying->holes, x, y);
}

static void
place_probes (Laying *laying, int left, int top)
{
  laying->probe_count = 0;
  int stride = laying->stride, side = laying->quilting->side, along = divide_up (side, stride);
  for (int i = 0; i < along * along; i++)
    {
      int place = i * PROBE_SKIP % (along * along), row = place / along,
          x = place % along * stride + row % stride, y = row * stride;
      int under = x < side && y < side ? matches_near (laying->quilt, left + x, top + y) : -1;
      if (under >= 0)
        laying->probes[laying->probe_count++] = (Probe){ pixel_row (laying->quilting->sample, 0)[under],
                                                         y * laying->quilting->sample->width + x };
    }
}

/* The misfit of the piece with that corner in the sample. One with holes is the last choice. It gives up once
 * that looks like passing `enough`. */
static float
misfit_of (const Laying *laying, int x, int y, float enough)
{
  const Pixel *corner = pixel_row (laying->quilting->sample, y) + x;
  float least = 1e-4f + 10 * holes_under (laying, x, y), total = 0, likely = 0;
  for (int first = 0; first < laying->probe_count && least + likely < enough; first += PROBES_AT_ONCE)
    {
      Pixel squares[2] = { 0 };
      int end = MIN (first + PROBES_AT_ONCE, laying->probe_count);
      for (int i = first; i < end; i++)
        {
          Pixel gap = corner[laying->probes[i].offset] - laying->probes[i].colour;
          squares[i % 2] += gap * gap;
        }
      squares[0] += squares[1];
      total += squares[0][0] + squares[0][1] + squares[0][2];
      likely = lerp (total / laying->probe_count, total / end, BENEFIT_OF_DOUBT);
    }
  return least + likely;
}

static float
use_of (const Laying *laying, int x, int y)
{
  float total = 0;
  for (int i = 0, side = laying->quilting->side; i < 9; i++)
    total += *tensor_at (laying->uses, (x + (2 * (i % 3) + 1) * side / 6) / laying->cell,
                         (y + (2 * (i / 3) + 1) * side / 6) / laying->cell);
  return total / 9;
}

static void
note_use (const Laying *laying, MotleyRect swath, int x, int y)
{
  int side = laying->quilting->side, cell = laying->cell;
  float mean = (float) side * side / swath.width / swath.height;
  for (int v = swath.y / cell; v <= (swath.y + swath.height - 1) / cell; v++)
    for (int u = swath.x / cell; u <= (swath.x + swath.width - 1) / cell; u++)
      *tensor_at (laying->uses, u, v) +=
          (u >= x / cell && u <= (x + side - 1) / cell && v >= y / cell && v <= (y + side - 1) / cell) - mean;
}

/* Whether the piece would only carry on one that is there, and so copy the sample whole. */
static gboolean
carries_on (const Laying *laying, int left, int top, int x, int y)
{
  int width = laying->quilting->sample->width, last = laying->quilting->side - 1;
  for (int i = 0; i < 9; i++)
    {
      int across = i % 3 * last / 2, down = i / 3 * last / 2,
          there = matches_near (laying->quilt, left + across, top + down);
      if (there >= 0 && ABS (there % width - x - across) <= laying->stride
          && ABS (there / width - y - down) <= laying->stride)
        return TRUE;
    }
  return FALSE;
}

typedef struct
{
  int x, y; /* the piece's corner in the sample */
  float score;
} Start;

/* The best of every so many starts, which lie apart. As in SSN, each score is shifted by the seed. */
static Start
choose_start (const Laying *laying, MotleyRect room, int left, int top, int first, int every)
{
  const Diversity *diversity = laying->quilting->diversity;
  int columns = MIN (room.width, STARTS_ALONG) + 1, rows = MIN (room.height, STARTS_ALONG) + 1;
  Start best = { room.x, room.y, G_MAXFLOAT };
  for (int i = first; i < rows * columns; i += every)
    {
      int x = room.x + i % columns * room.width / MAX (1, columns - 1),
          y = room.y + i / columns * room.height / MAX (1, rows - 1);
      float sigma = (float) (diversity->amount
                             * draw_uniform (&diversity->draws, RANDOM_SIGMA, laying->piece << 16 | i)),
            use = USE_COST * use_of (laying, x, y), factor = (1 + CHANCE * sigma) * expf (CLAMP (use, -2, 2)),
            score = misfit_of (laying, x, y, best.score / factor) * factor;
      if (score < best.score && (score += carries_on (laying, left, top, x, y)) < best.score)
        best = (Start){ x, y, score };
    }
  return best;
}

/* Moves a start to where it fits exactly. */
static Start
settle (const Laying *laying, MotleyRect room, Start best)
{
  best.score = misfit_of (laying, best.x, best.y, G_MAXFLOAT);
  for (int step = divide_up (MAX (room.width, room.height), 2 * STARTS_ALONG); step > 0;
       step = step > 1 ? divide_up (step, 2) : 0)
    for (int i = 0, middle_x = best.x, middle_y = best.y; i < 9; i++)
      {
        int x = CLAMP (middle_x + (i % 3 - 1) * step, room.x, room.x + room.width),
            y = CLAMP (middle_y + (i / 3 - 1) * step, room.y, room.y + room.height);
        float misfit = misfit_of (laying, x, y, best.score);
        best = misfit < best.score ? (Start){ x, y, misfit } : best;
      }
  return best;
}

/* Of several starts, the one whose cuts hide best. */
static Start
choose_by_cuts (Job *job, const Laying *laying, MotleyRect room, MotleyRect square)
{
  const Tensor *sample = laying->quilting->sample;
  Start best = { room.x, room.y, G_MAXFLOAT };
  for (int i = 0; i < TRIED_CUTS; i++)
    {
      Start start = choose_start (laying, room, square.x, square.y, i, TRIED_CUTS);
      if (start.score == G_MAXFLOAT)
        continue;
      float fit = sqrtf (start.score);
      start = settle (laying, room, start);
      start.score =
          fit * quilt_cut_cost (job, sample, start.y * sample->width + start.x, square, laying->quilt);
      best = start.score < best.score ? start : best;
    }
  return best;
}

/* By the golden ratio, so that each swath gets its share of any run of pieces. */
static MotleyRect
swath_of (const Quilting *quilting, guint64 piece)
{
  double total = 0;
  for (int i = 0; i < quilting->swath_count; i++)
    total += quilting->swaths[i].weight;
  double place = fmod (0.618034 * (double) piece, 1) * total;
  int i = 0;
  while (i + 1 < quilting->swath_count && (place -= quilting->swaths[i].weight) >= 0)
    i++;
  return quilting->swaths[i].rect;
}

static void
laying_clear (Laying *laying)
{
  block_free (laying->uses);
  block_free (laying->holes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Laying, laying_clear)

static Laying
laying_new (Job *job, const Quilting *quilting, Matches *quilt)
{
  const Tensor *sample = quilting->sample;
  int cell = divide_up (quilting->side, USE_GRID);
  Laying laying = { quilting, quilt, .stride = divide_up (quilting->side, PROBES_ALONG), cell };
  laying.uses = tensor_new (job, sample->width / cell + 1, sample->height / cell + 1, 1, FALSE);
  laying.holes = count_holes (job, sample);
  if (laying.uses != NULL)
    memset (laying.uses->values, 0, sizeof (float) * tensor_positions (laying.uses));
  return laying;
}

/* It changes only its own square of the quilt, and leaves the uses to be noted. */
static Start
lay_piece (Job *job, Laying laying, guint64 piece, int left, int top, gboolean tries_cuts)
{
  const Quilting *quilting = laying.quilting;
  MotleyRect room = swath_of (quilting, piece), square = { left, top, quilting->side, quilting->side };
  room.width -= square.width;
  room.height -= square.height;
  Probe probes[PROBES_ALONG * PROBES_ALONG];
  laying.probes = probes;
  laying.piece = piece;
  place_probes (&laying, left, top);
  Start start = tries_cuts ? choose_by_cuts (job, &laying, room, square)
                           : settle (&laying, room, choose_start (&laying, room, left, top, 0, 1));
  quilt_cut_in (job, quilting->sample, start.y * quilting->sample->width + start.x, square, laying.quilt);
  return start;
}

/* Where a quilt's pieces lie. They are laid in waves, in each of which a row is `lag` behind the one above.
 */
typedef struct
{
  int step, rows, columns, lag;
} Grid;

static void
lay_wave (Job *job, const Laying *laying, Grid grid, int wave, Start *starts)
{
  const Matches *quilt = laying->quilt;
  int first = divide_up (MAX (0, wave + 1 - grid.columns), grid.lag),
      end = MIN (grid.rows, wave / grid.lag + 1);
  GError *failure = NULL;
#pragma omp parallel for schedule(dynamic) num_threads(job->threads) if (end - first > 1)
  for (int row = first; row < end; row++)
    {
      /* Each row starts at another place, so that the joints form no lattice. */
      int column = wave - row * grid.lag, shift = (int) (random_scramble (row) % grid.step),
          left = quilt->wraps & WRAPS_ACROSS ? column * quilt->width / grid.columns : column * grid.step;
      Job own = *job;
      starts[row] = lay_piece (&own, *laying, (guint64) row * grid.columns + column, left - shift,
                               row * quilt->height / grid.rows, FALSE);
      if (own.error != NULL && !g_atomic_pointer_compare_and_exchange (&failure, NULL, own.error))
        g_error_free (own.error);
    }
  job->error = failure;
  for (int row = first; row < end; row++)
    note_use (laying, swath_of (laying->quilting, (guint64) row * (grid.columns - grid.lag) + wave),
              starts[row].x, starts[row].y);
}

Matches *
quilt_lay (Job *job, const Quilting *quilting, int width, int height, Wraps wraps)
{
  SCOPED Matches *quilt = matches_new (job, &(Tensor){ width, height, 0, wraps });
  if (quilt == NULL)
    return NULL;
  TIMED ("quilting", 0);
  memset (quilt->patches, -1, sizeof (gint32) * width * height);
  g_auto (Laying) laying = laying_new (job, quilting, quilt);
  int step = quilting->side - quilting->side / 3,
      columns = divide_up (quilt->width, step) + !(quilt->wraps & WRAPS_ACROSS);
  /* On a quilt that comes round, far ends meet. So one piece is laid at a time. */
  Grid grid = { step, divide_up (quilt->height, step), columns, quilt->wraps ? columns : MIN (LAG, columns) };
  SCOPED Start *starts = job_alloc (job, grid.rows, sizeof (Start));
  for (int wave = 0, waves = (grid.rows - 1) * grid.lag + columns; wave < waves && !job_stopped (job); wave++)
    {
      lay_wave (job, &laying, grid, wave, starts);
      job_progress (job, (wave + 1.0) / waves);
    }
  return job_stopped (job) ? NULL : g_steal_pointer (&quilt);
}

void
quilt_cover (Job *job, const Quilting *quilting, const GArray *spots, Matches *quilt)
{
  if (job_stopped (job))
    return;
  TIMED ("quilting", 0);
  g_auto (Laying) laying = laying_new (job, quilting, quilt);
  int half = quilting->side / 2, overlap = quilting->side / 3;
  for (guint i = 0; laying.uses != NULL && laying.holes != NULL && i < spots->len && !job_stopped (job); i++)
    {
      int spot = g_array_index (spots, int, i), x = spot % quilt->width, y = spot / quilt->width;
      /* No cut reaches the middle third of a piece. */
      if (quilt->patches[spot] != spot)
        continue;
      Start start =
          lay_piece (job, laying, i, x == 0 ? -half : x - overlap, y == 0 ? -half : y - overlap, TRUE);
      note_use (&laying, swath_of (quilting, i), start.x, start.y);
    }
}
