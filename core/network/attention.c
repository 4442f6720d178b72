#include "attention.h"

#include <math.h>
#include <string.h>

#include "vision-format.h"

#define WIDTH ((gsize) VISION_WIDTH)
#define HEAD_WIDTH (VISION_WIDTH / HEADS)
#define ROWS (2 * PRODUCT_ROWS) /* queries at once */

gsize
attention_room (int count)
{
  return (gsize) round_up (count, PANEL) * (2 * HEAD_WIDTH + ROWS);
}

/* As product()'s panels, for so many tokens, of which those past the count are 0. */
static void
pack (const float *keys, const float *values, gsize count, gsize padded, float *key_panels,
      float *value_panels)
{
  static const float zeros[HEAD_WIDTH];
  const int depth = HEAD_WIDTH;
  float scale = 1 / sqrtf (depth);
  for (gsize token = 0; token < padded; token++)
    {
      const float *key = token < count ? keys + token * WIDTH : zeros,
                  *value = token < count ? values + token * WIDTH : zeros;
      for (gsize c = 0; c < HEAD_WIDTH; c++)
        key_panels[(token / PANEL * HEAD_WIDTH + c) * PANEL + token % PANEL] = key[c] * scale;
      for (gsize c = 0; c < HEAD_WIDTH; c += PANEL)
        memcpy (value_panels + c * padded + token * PANEL, value + c, sizeof (float[PANEL]));
    }
}

void
attend (const Kernels *kernels, const float *projected, int count, int head, int first, int end, float *room,
        float *out)
{
  int padded = round_up (count, PANEL);
  const float *queries = projected + (gsize) head * HEAD_WIDTH;
  float *keys = room, *values = keys + (gsize) padded * HEAD_WIDTH,
        *scores = values + (gsize) padded * HEAD_WIDTH;
  pack (queries + count * WIDTH, queries + 2 * (count * WIDTH), count, padded, keys, values);
  for (int top = first; top < end; top += ROWS)
    {
      _Alignas(BLOCK_ALIGNMENT) float own[ROWS][HEAD_WIDTH];
      float shares[ROWS];
      int used = MIN (ROWS, end - top), rows = round_up (used, PRODUCT_ROWS);
      for (int i = 0; i < rows; i++)
        memcpy (own[i], queries + (top + MIN (i, used - 1)) * WIDTH, sizeof own[i]);
      kernels->product (own[0], keys, scores, rows, HEAD_WIDTH, padded);
      for (int i = 0; i < used; i++)
        {
          float *row = scores + (gsize) i * padded;
          for (int k = count; k < padded; k++)
            row[k] = -1e30f;
          shares[i] = 1 / kernels->soften (row, padded);
        }
      kernels->product (scores, values, own[0], rows, padded, HEAD_WIDTH);
      for (int i = 0; i < used; i++)
        for (gsize c = 0; c < HEAD_WIDTH; c++)
          out[(top + i) * WIDTH + (gsize) head * HEAD_WIDTH + c] = own[i][c] * shares[i];
    }
}
