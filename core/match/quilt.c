#include "quilt.h"

#include <string.h>

#include "quilt-cut.h"

#define PROBES_ALONG 26 /* a piece's side, at most */
#define PROBES_AT_ONCE 32
#define STARTS_ALONG 29 /* the sample's side */
#define USE_GRID 8      /* cells along a piece's side, in which its uses are counted */
#define USE_COST 0.25f  /* of the misfit, for each use more than the mean */
#define CHANCE 0.5f     /* of the misfit, at the default diversity */

/* A pixel of the canvas under a new piece. */
typedef struct
{
  Pixel colour;
  int offset; /* from the piece's corner, in the sample's pixels */
} Probe;

typedef struct
{
  const Quilting *quilting;
  Tensor *canvas;
  Matches *quilt; /* -1 where no piece lies yet */
  Tensor *uses;   /* one channel, for cells of the sample: how much more than the mean each has been used */
  Tensor *holes;  /* one channel: the count of unusable pixels above and to the left of each corner */
  Probe *probes;
  int probe_count, stride, cell;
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
  for (int y = 0; y < laying->quilting->side; y += laying->stride)
    for (int x = y / laying->stride % laying->stride; x < laying->quilting->side; x += laying->stride)
      if (matches_near (laying->quilt, left + x, top + y) >= 0)
        laying->probes[laying->probe_count++] =
            (Probe){ *(const Pixel *) tensor_near (laying->canvas, left + x, top + y),
                     y * laying->quilting->sample->width + x };
}

/* The misfit of the piece with that corner in the sample. One with holes is the last choice. It gives up at
 * `enough`. */
static float
misfit_of (const Laying *laying, int x, int y, float enough)
{
  const Pixel *corner = pixel_row (laying->quilting->sample, y) + x;
  float misfit = 1e-4f + 10 * holes_under (laying, x, y);
  for (int first = 0; first < laying->probe_count && misfit < enough; first += PROBES_AT_ONCE)
    {
      Pixel squares[2] = { 0 };
      for (int i = first; i < MIN (first + PROBES_AT_ONCE, laying->probe_count); i++)
        {
          Pixel gap = corner[laying->probes[i].offset] - laying->probes[i].colour;
          squares[i % 2] += gap * gap;
        }
      squares[0] += squares[1];
      misfit += (squares[0][0] + squares[0][1] + squares[0][2]) / laying->probe_count;
    }
  return misfit;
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

/* The best of starts that lie apart. As in SSN, each score is shifted by the seed. */
static Start
choose_start (Job *job, const Laying *laying, MotleyRect room, int left, int top, guint64 piece)
{
  const Diversity *diversity = laying->quilting->diversity;
  int columns = MIN (room.width, STARTS_ALONG) + 1, rows = MIN (room.height, STARTS_ALONG) + 1;
  Start bests[2];
  PARALLEL_FOR
  for (int half = 0; half < 2; half++)
    {
      Start best = { room.x, room.y, G_MAXFLOAT };
      for (int i = half; i < rows * columns; i += 2)
        {
          int x = room.x + i % columns * room.width / MAX (1, columns - 1),
              y = room.y + i / columns * room.height / MAX (1, rows - 1);
          float sigma = (float) (diversity->amount
                                 * draw_uniform (&diversity->draws, RANDOM_SIGMA, piece << 16 | i)),
                use = USE_COST * use_of (laying, x, y),
                factor = (1 + CHANCE * sigma) * expf (CLAMP (use, -2, 2)),
                score = misfit_of (laying, x, y, best.score / factor) * factor;
          if (score < best.score && (score += carries_on (laying, left, top, x, y)) < best.score)
            best = (Start){ x, y, score };
        }
      bests[half] = best;
    }
  return bests[bests[1].score < bests[0].score];
}

/* Returns the first pixel in the sample of the piece to lay. */
static int
choose_piece (Job *job, const Laying *laying, MotleyRect swath, int left, int top, guint64 piece)
{
  MotleyRect room = { swath.x, swath.y, swath.width - laying->quilting->side,
                      swath.height - laying->quilting->side };
  Start best = choose_start (job, laying, room, left, top, piece);
  /* It is moved to where it fits exactly. */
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
  note_use (laying, swath, best.x, best.y);
  return best.y * laying->quilting->sample->width + best.x;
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

Matches *
quilt_lay (Job *job, const Quilting *quilting, Tensor *canvas)
{
  if (job_stopped (job))
    return NULL;
  TIMED ("quilting", 0);
  const Tensor *sample = quilting->sample;
  int side = quilting->side, step = side - side / 3, cell = divide_up (side, USE_GRID);
  SCOPED Matches *quilt = matches_new (job, canvas);
  SCOPED Tensor *uses = tensor_new (job, sample->width / cell + 1, sample->height / cell + 1, 1, FALSE),
                *holes = count_holes (job, sample);
  SCOPED Probe *probes = job_alloc (job, (gsize) PROBES_ALONG * PROBES_ALONG, sizeof (Probe));
  if (quilt == NULL || uses == NULL || holes == NULL || probes == NULL)
    return NULL;
  memset (quilt->patches, -1, sizeof (gint32) * tensor_positions (canvas));
  memset (uses->values, 0, sizeof (float) * tensor_positions (uses));
  Laying laying = { quilting, canvas, quilt, uses, holes, probes, 0, divide_up (side, PROBES_ALONG), cell };

  /* Each row starts at another place, so that the joints form no lattice. */
  int rows = divide_up (canvas->height, step), columns = divide_up (canvas->width, step);
  guint64 piece = 0;
  for (int row = 0; row < rows && !job_stopped (job); row++)
    {
      int top = row * canvas->height / rows, shift = (int) (random_scramble (row) % step);
      for (int column = 0; column < columns + !canvas->wraps && !job_stopped (job); column++, piece++)
        {
          int left = (canvas->wraps ? column * canvas->width / columns : column * step) - shift;
          place_probes (&laying, left, top);
          int corner = choose_piece (job, &laying, swath_of (quilting, piece), left, top, piece);
          quilt_cut_in (job, sample, corner, (MotleyRect){ left, top, side, side }, canvas, quilt);
        }
      job_progress (job, (row + 1.0) / rows);
    }
  return job_stopped (job) ? NULL : g_steal_pointer (&quilt);
}
