#include "underpainting.h"

#include <cblas.h>
#include <math.h>
#include <string.h>

#include "match/shortlist.h"
#include "passages.h"

#define SIDE 80         /* of a piece, in pixels */
#define STEP 8          /* between the squares of the style */
#define SPACING 36      /* between pieces, before they are scattered */
#define MOST_TRIED 2000 /* squares */
#define CHOICES 160
#define CELLS 20 /* along a piece */

G_STATIC_ASSERT (SIDE == CELLS * SUBJECT_CELL);
#define OPACITY 0.85f
#define LOUDEST_GRAIN 0.075f /* a deviation; a bolder piece is toned down to it */

Tensor *
underpainting_survey (Job *job, const StyleSubjects *style)
{
  if (job_stopped (job))
    return NULL;
  const Tensor *cells = style->cells;
  SCOPED Tensor *energies = tensor_new (job, cells->width, cells->height, 1, FALSE);
  Tensor *squares = tensor_new (job, (style->grain->width - SIDE) / STEP,
                                (style->grain->height - SIDE) / STEP, style->count + 1, FALSE);
  if (squares == NULL)
    return NULL;
  PARALLEL_FOR
  for (int y = 0; y < cells->height; y++)
    for (int x = 0; x < cells->width; x++)
      {
        const Pixel *upper = pixel_row (style->grain, SUBJECT_CELL * y) + (gsize) SUBJECT_CELL * x,
                    *lower = upper + (gsize) 2 * style->grain->width;
        float energy = (pixel_energy (upper[0]) + pixel_energy (upper[2]) + pixel_energy (lower[1])
                        + pixel_energy (lower[3]))
                       / 4;
        gboolean is_barred = style->parts[style->labels->labels[y * cells->width + x]].role >= ROLE_FEATURES;
        /* Squared again, so that one bold mark spoils a square. */
        *tensor_at (energies, x, y) =
            pixel_row (cells, y)[x][3] == 0 ? 1 : energy * energy + is_barred * 1e-3f;
      }
  PARALLEL_FOR
  for (int y = 0; y < squares->height; y++)
    for (int x = 0; x < squares->width; x++)
      {
        float *own = memset (tensor_at (squares, x, y), 0, sizeof (float) * squares->channels), total = 0;
        int corner = (y * cells->width + x) * (STEP / SUBJECT_CELL), middle = CELLS / 2;
        for (int v = 3; v < CELLS - 3; v++)
          for (int u = 3; u < CELLS - 3; u++)
            total += energies->values[corner + v * cells->width + u];
        for (int v = middle - 6; v <= middle + 6; v += 4)
          for (int u = middle - 6; u <= middle + 6; u += 4)
            own[style->labels->labels[corner + v * cells->width + u]] += 1.0f / 16;
        own[style->count] = 1 / (sqrtf (sqrtf (total / ((CELLS - 6) * (CELLS - 6)))) + 0.01f);
      }
  return squares;
}

/* The squares that suit a part best, of a seed's random choice. */
static void
list_choices (const Pairing *pairing, int k, const float *luck, Candidate choices[CHOICES])
{
  const StyleSubjects *style = pairing->style;
  float allowed[MOST_PARTS];
  for (int r = 0; r < style->count; r++)
    allowed[r] = sqrtf (pairing->plan[k][r] / (style->parts[r].area + 0.01f));
  for (int i = 0; i < CHOICES; i++)
    choices[i] = (Candidate){ -INFINITY, 0 };
  int step = tensor_positions (style->squares) / MOST_TRIED + 1;
  for (int i = 0; i < tensor_positions (style->squares); i += step)
    {
      const float *square = tensor_at (style->squares, i, 0);
      float fit = 1e-6f;
#pragma omp simd reduction(+ : fit)
      for (int r = 0; r < style->count; r++)
        fit += allowed[r] * square[r];
      float score = fit * fit * square[style->count] * luck[i];
      if (score > choices[0].score)
        shortlist_offer (choices, CHOICES, (Candidate){ score, i });
    }
}

typedef struct
{
  int x, y, u, v; /* its corner in the picture, and in the style */
  float gain;
  gboolean is_mirrored;
} Piece;

static float
amount_at (const Pairing *pairing, const Tensor *cover, int x, int y)
{
  const float *care = tensor_near (pairing->content->care, x, y);
  return OPACITY * pairing->things * care[CARE_PLAIN] * (1 - care[CARE_LETTERING])
         * (1 - tensor_near (cover, x, y)[COVER_ALL]);
}

/* Pieces lie on a grid with a random shift each. Those that would not show are left out. */
static GArray *
scatter (Job *job, const Pairing *pairing, const Tensor *cover, const Tensor *picture)
{
  const ContentSubjects *content = pairing->content;
  const Tensor *squares = pairing->style->squares;
  SCOPED float *luck = job_alloc (job, tensor_positions (squares), sizeof (float));
  GArray *pieces = g_array_new (FALSE, FALSE, sizeof (Piece));
  for (int i = 0; luck != NULL && i < tensor_positions (squares); i++)
    luck[i] = 1 + (float) (pairing_draw (pairing, RANDOM_SQUARE, i) >> 40) * 0x1p-24f;
  Candidate choices[MOST_CONTENT_PARTS][CHOICES];
  gboolean is_listed[MOST_CONTENT_PARTS] = { 0 };
  int across = divide_up (picture->width, SPACING) + !(picture->wraps & WRAPS_ACROSS),
      down = divide_up (picture->height, SPACING) + !(picture->wraps & WRAPS_DOWN);
  for (int i = 0; luck != NULL && i < across * down; i++)
    {
      guint64 own = pairing_draw (pairing, RANDOM_PIECE, i);
      int x = i % across * SPACING + (int) (own % 16) - 8,
          y = i / across * SPACING + (int) (own / 16 % 16) - 8;
      float shown = 0;
      for (int corner = 0; corner < 9; corner++)
        shown += amount_at (pairing, cover, x / SUBJECT_CELL + 5 * (corner % 3 - 1),
                            y / SUBJECT_CELL + 5 * (corner / 3 - 1));
      if (shown < 0.1f)
        continue;
      int k = (int) cblas_isamax (content->count,
                                  tensor_near (content->map, x / SUBJECT_CELL, y / SUBJECT_CELL), 1);
      if (!is_listed[k])
        list_choices (pairing, k, luck, choices[k]);
      is_listed[k] = TRUE;
      Candidate best = { -INFINITY, 0 };
      for (const Candidate *choice = choices[k]; choice < choices[k] + CHOICES; choice++)
        {
          float chance = (float) (random_scramble (own ^ choice->patch) >> 40) + 1,
                score = choice->score * chance * chance * chance * chance;
          best = score > best.score ? (Candidate){ score, choice->patch } : best;
        }
      Piece piece = { x - SIDE / 2,
                      y - SIDE / 2,
                      best.patch % squares->width * STEP + (int) (own / 256 % STEP),
                      best.patch / squares->width * STEP + (int) (own / 4096 % STEP),
                      MIN (1, LOUDEST_GRAIN * tensor_at (squares, best.patch, 0)[pairing->style->count]),
                      own >> 20 & 1 };
      g_array_append_val (pieces, piece);
    }
  return pieces;
}

void
underpaint (Job *job, const Pairing *pairing, const Tensor *cover, Tensor *picture)
{
  if (job_stopped (job))
    return;
  TIMED_PASS ("underpainting", 3 * tensor_bytes (picture));
  g_autoptr (GArray) pieces = scatter (job, pairing, cover, picture);
  SCOPED Pixel *scratch = job_alloc (job, (gsize) job->threads * picture->width, sizeof (Pixel));
  if (scratch == NULL || pieces->len == 0)
    return;
  float window[SIDE];
  for (int i = 0; i < SIDE; i++)
    window[i] = (float) pow (sin (G_PI * (i + 0.5) / SIDE), 4);
  PARALLEL_FOR
  for (int y = 0; y < picture->height; y++)
    {
      /* Channel 3 adds up the squared weights, so that overlaps keep their contrast. */
      Pixel *laid = memset (scratch + (gsize) omp_get_thread_num () * picture->width, 0,
                            sizeof (Pixel) * picture->width);
      for (const Piece *piece = (Piece *) pieces->data, *end = piece + pieces->len; piece < end; piece++)
        for (int row = picture->wraps & WRAPS_DOWN ? inside (y - piece->y, picture->height, TRUE)
                                                   : y - piece->y;
             row >= 0 && row < SIDE; row += picture->wraps & WRAPS_DOWN ? picture->height : SIDE)
          {
            const Pixel *grain = pixel_row (pairing->style->grain, piece->v + row) + piece->u;
            Pixel gain = { piece->gain, piece->gain, piece->gain, 0 };
            int first = picture->wraps & WRAPS_ACROSS ? 0 : MAX (0, -piece->x),
                last = picture->wraps & WRAPS_ACROSS ? SIDE : MIN (SIDE, picture->width - piece->x);
            for (int i = first, x = inside (piece->x + first, picture->width, TRUE); i < last;
                 i++, x = x + 1 < picture->width ? x + 1 : 0)
              {
                float weight = window[row] * window[i];
                laid[x] += (grain[piece->is_mirrored ? SIDE - 1 - i : i] * gain + (Pixel){ 0, 0, 0, weight })
                           * weight;
              }
          }
      for (int cell = 0; cell < picture->width / SUBJECT_CELL; cell++)
        {
          float amount = amount_at (pairing, cover, cell, y / SUBJECT_CELL);
          if (amount <= 0)
            continue;
          Pixel *marks = laid + (gsize) cell * SUBJECT_CELL,
                *row = pixel_row (picture, y) + (gsize) cell * SUBJECT_CELL;
          for (int i = 0; i < SUBJECT_CELL; i++)
            marks[i] *= 1 / sqrtf (marks[i][3] + 1e-4f);
          tame_row (marks, 0.1f, 0.5f);
          for (int i = 0; i < SUBJECT_CELL; i++)
            row[i] = pixel_clamp (row[i] + marks[i] * amount);
        }
    }
}
