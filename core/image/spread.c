#include "spread.h"

#define ROUNDS 2
#define LEAD 48 /* pixels before the first of a picture that wraps, from which colour still arrives */

/* A few rows, or columns if `down`, one way. */
static inline void
sweep (Tensor *picture, const Tensor *links, int first, gboolean down, gboolean backwards)
{
  int length = down ? picture->height : picture->width,
      start = wraps_along (picture->wraps, down) ? -LEAD : 0;
  gsize along = down ? picture->width : 1, aside = down ? 1 : picture->width;
  Pixel *pixels = pixel_row (picture, 0) + first * aside, carried[ROWS_A_PIECE] = { 0 };
  const Pixel *own_links = pixel_row (links, 0) + first * aside;
  for (int i = start; i < length; i++)
    {
      int place = backwards ? length - 1 - i : i;
      Pixel *own = pixels + along * inside (place, length, TRUE);
      const Pixel *link = own_links + along * inside (place + backwards, length, TRUE);
      for (int line = 0; line < ROWS_A_PIECE; line++)
        {
          Pixel pixel = own[line * aside];
          carried[line] = pixel + (carried[line] - pixel) * (i > start ? link[line * aside][down] : 0);
          if (i >= 0)
            own[line * aside] = carried[line];
        }
    }
}

void
spread_colours (Job *job, Tensor *picture, const Tensor *links)
{
  for (int pass = 0; pass < 2 * ROUNDS && !job_stopped (job); pass++)
    {
      gboolean down = pass % 2;
      PARALLEL_FOR
      for (int first = 0; first < (down ? picture->width : picture->height); first += ROWS_A_PIECE)
        {
          sweep (picture, links, first, down, FALSE);
          sweep (picture, links, first, down, TRUE);
        }
    }
}
