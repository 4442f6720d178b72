#include "patchwork.h"

#include <string.h>

#include "image/resample.h"
#include "image/seamless.h"
#include "quilt.h"

#define PIECE_SHARE 0.3    /* of the picture's shorter side */
#define BROAD_SHARE 0.6    /* of a piece's side: what is broader than that is colour, and the rest is shape */
#define COLOUR_WEIGHT 0.5f /* against shape, when a piece is chosen */
#define FAINTEST_STEP 2e-5f /* squared */

/* The squared step, as far as it shows, from the pixel before `depth` to that one. A joint is at depth 0. */
static float
step_at (const Tensor *picture, gboolean down, int along, int depth)
{
  Pixel sides[2];
  for (int i = 0; i < 2; i++)
    {
      int place = inside (depth - i, down ? picture->height : picture->width, TRUE);
      sides[i] = down ? pixel_row (picture, place)[along] : pixel_row (picture, along)[place];
    }
  return pixel_energy (sides[0] - sides[1]) * sides[0][3] * sides[1][3];
}

/* Adds the positions where a joint shows, and returns whether it does. */
static gboolean
open_joint (const Tensor *picture, gboolean down, GArray *spots)
{
  int length = down ? picture->width : picture->height;
  float joint = 0, beside = 0;
  for (int i = 0; i < length; i++)
    {
      joint += step_at (picture, down, i, 0);
      beside += step_at (picture, down, i, -2) + step_at (picture, down, i, 2);
    }
  gboolean shows = joint > beside + FAINTEST_STEP * length;
  for (int i = 0; shows && i < length; i++)
    if (step_at (picture, down, i, 0) > FAINTEST_STEP)
      g_array_append_vals (spots, &(int){ down ? i : i * picture->width }, 1);
  return shows;
}

Patchwork
patchwork_new (Job *job, Tensor *picture, Wraps wraps)
{
  SCOPED Matches *sources = matches_new (job, picture);
  if (sources == NULL)
    return (Patchwork){ 0 };
  for (int i = 0; i < tensor_positions (picture); i++)
    sources->patches[i] = i;
  g_autoptr (GArray) spots = g_array_new (FALSE, FALSE, sizeof (int));
  Wraps open = (wraps & WRAPS_ACROSS) && open_joint (picture, FALSE, spots) ? WRAPS_ACROSS : 0;
  open |= (wraps & WRAPS_DOWN) && open_joint (picture, TRUE, spots) ? WRAPS_DOWN : 0;
  int side = (int) (PIECE_SHARE * MIN (picture->width, picture->height));
  SCOPED Tensor *broad = open != 0 ? resample_blur (job, picture, (int) (BROAD_SHARE * side)) : NULL;
  picture->wraps = sources->wraps = wraps;
  if (broad == NULL)
    return (Patchwork){ 0 };
  SCOPED Tensor *shifts = tensor_copy (job, broad), *sample = tensor_copy (job, picture);
  seamless_join_edges (job, shifts, open);
  for (int i = 0; sample != NULL && i < tensor_positions (picture); i++)
    {
      pixel_row (sample, 0)[i] -= pixel_row (broad, 0)[i] * (1 - COLOUR_WEIGHT);
      pixel_row (sample, 0)[i][3] = pixel_row (picture, 0)[i][3] > 0.5f;
    }
  Swath whole = { { 0, 0, picture->width, picture->height }, 1 };
  quilt_cover (job, &(Quilting){ sample, &whole, 1, side, &(Diversity){ 0 } }, spots, sources);
  if (sample == NULL || job_stopped (job))
    return (Patchwork){ 0 };
  memcpy (sample->values, picture->values, sizeof (Pixel) * tensor_positions (picture));
  for (int i = 0; i < tensor_positions (picture); i++)
    {
      Pixel *shift = &pixel_row (shifts, 0)[i];
      *shift = (*shift - pixel_row (broad, 0)[sources->patches[i]]) * (Pixel){ 1, 1, 1, 0 };
      pixel_row (picture, 0)[i] = pixel_clamp (pixel_row (sample, 0)[sources->patches[i]] + *shift);
      pixel_row (picture, 0)[i][3] = pixel_row (sample, 0)[i][3];
    }
  shifts->wraps = wraps;
  return (Patchwork){ g_steal_pointer (&sources), g_steal_pointer (&shifts) };
}

Patchwork
patchwork_copy (Job *job, const Patchwork *patchwork)
{
  if (patchwork->sources == NULL)
    return (Patchwork){ 0 };
  return (Patchwork){ matches_copy (job, patchwork->sources), tensor_copy (job, patchwork->shifts) };
}

void
patchwork_clear (Patchwork *patchwork)
{
  block_clear (&patchwork->sources);
  block_clear (&patchwork->shifts);
}

/* ---- At full size ---- */

/* The way from a working pixel to its source, as a number that is the same all over one piece, and 0 off the
 * pieces. Its two halves are moved up by the sides, so that neither is negative. */
static inline gint64
piece_at (const Matches *sources, int x, int y)
{
  x = CLAMP (x, 0, sources->width - 1);
  y = CLAMP (y, 0, sources->height - 1);
  int source = sources->patches[y * sources->width + x];
  if (source == y * sources->width + x)
    return 0;
  return (gint64) (source / sources->width - y + sources->height) << 32
         | (source % sources->width - x + sources->width);
}

/* The lowest piece after one, among a rectangle of working pixels; 0 if there is none. */
static gint64
next_piece (const Matches *sources, MotleyRect cells, gint64 last)
{
  gint64 next = G_MAXINT64;
  for (int y = cells.y; y < cells.y + cells.height; y++)
    for (int x = cells.x; x < cells.x + cells.width; x++)
      {
        gint64 piece = piece_at (sources, x, y);
        next = piece > last ? MIN (next, piece) : next;
      }
  return next < G_MAXINT64 ? next : 0;
}

/* 0-1: how much of a point, in working pixels, the piece covers. */
static inline float
cover_at (const Matches *sources, gint64 piece, double u, double v)
{
  int left = (int) (u + 0.5) - 1, top = (int) (v + 0.5) - 1;
  float across = (float) (u - 0.5 - left), down = (float) (v - 0.5 - top), cover = 0;
  for (int i = 0; i < 4; i++)
    if (piece_at (sources, left + i % 2, top + i / 2) == piece)
      cover += (i % 2 ? across : 1 - across) * (i / 2 ? down : 1 - down);
  return cover;
}

/* Adds to the change what one piece makes of the picture's own pixels. */
static void
add_piece (Job *job, const Matches *sources, gint64 piece, const MotleyPicture *picture, MotleyRect rect,
           const Tensor *own, Tensor *change)
{
  double across = (double) picture->width / sources->width, down = (double) picture->height / sources->height;
  int left = rect.x + (int) floor ((double) ((piece & G_MAXINT32) - sources->width) * across + 0.501),
      top = rect.y + (int) floor ((double) ((piece >> 32) - sources->height) * down + 0.501);
  MotleyRect from = { CLAMP (left, 0, picture->width - rect.width),
                      CLAMP (top, 0, picture->height - rect.height), rect.width, rect.height };
  SCOPED Tensor *pixels = picture_read (job, picture, from);
  if (pixels == NULL)
    return;
  PARALLEL_FOR
  for (int y = 0; y < rect.height; y++)
    for (int x = 0; x < rect.width; x++)
      {
        float cover = cover_at (sources, piece, (rect.x + x + 0.5) / across, (rect.y + y + 0.5) / down);
        Pixel old = pixel_row (own, y)[x],
              fresh = *(const Pixel *) tensor_near (pixels, left - from.x + x, top - from.y + y);
        /* Colour that is hidden by transparency must not come to show. */
        if (cover > 0 && old[3] > 0 && fresh[3] > 0)
          pixel_row (change, y)[x] +=
              (fresh - old) * (Pixel){ 1, 1, 1, 0 } * (cover * MIN (1, fresh[3] / old[3]));
      }
}

Tensor *
patchwork_read (Job *job, const Patchwork *patchwork, const MotleyPicture *picture, const Tensor *own,
                MotleyRect rect)
{
  const Matches *sources = patchwork->sources;
  Tensor *patched = tensor_copy (job, own);
  SCOPED Tensor *change = resample_part (job, patchwork->shifts, rect, picture->width, picture->height);
  double across = (double) sources->width / picture->width, down = (double) sources->height / picture->height;
  MotleyRect cells = { (int) (rect.x * across) - 1, (int) (rect.y * down) - 1,
                       (int) (rect.width * across) + 4, (int) (rect.height * down) + 4 };
  for (gint64 piece = 0; (piece = next_piece (sources, cells, piece)) != 0;)
    add_piece (job, sources, piece, picture, rect, own, change);
  for (int i = 0; !job_stopped (job) && i < tensor_positions (own); i++)
    {
      /* The change may not push a colour out of 0-1, but one that is already wide stays so. */
      Pixel *pixel = &pixel_row (patched, 0)[i], narrow = pixel_clamp (*pixel);
      *pixel += pixel_clamp (narrow + pixel_row (change, 0)[i]) - narrow;
    }
  return patched;
}
