#include "bytes.h"

#include <string.h>

#include "pixel.h"

#define STRETCH 256 /* pixels */

void
bytes_to_pixels (const guint8 *samples, int bands, gsize count, float *pixels)
{
  guint8 padded[4 * STRETCH];
  for (gsize first = 0; first < count; first += STRETCH)
    {
      gsize length = MIN (STRETCH, count - first);
      const guint8 *own = samples + first * bands;
      /* Each pixel takes a byte of the next along, but the last has none. */
      for (gsize i = 0; bands == 3 && i + 1 < length; i++)
        {
          guint32 four;
          memcpy (&four, own + 3 * i, 4);
          four |= GUINT32_TO_LE (0xff000000);
          memcpy (padded + 4 * i, &four, 4);
        }
      if (bands == 3)
        {
          memcpy (padded + 4 * length - 4, own + 3 * length - 3, 3);
          padded[4 * length - 1] = G_MAXUINT8;
          own = padded;
        }
      float *restrict out = pixels + 4 * first;
      for (gsize i = 0; i < 4 * length; i++)
        out[i] = own[i] / (float) G_MAXUINT8;
    }
}

void
pixels_to_bytes (const float *pixels, gsize count, int bands, guint8 *samples)
{
  PixelMask wholes[STRETCH];
  guint8 padded[4 * STRETCH];
  for (gsize first = 0; first < count; first += STRETCH)
    {
      gsize length = MIN (STRETCH, count - first);
      for (gsize i = 0; i < length; i++)
        {
          Pixel pixel;
          memcpy (&pixel, pixels + 4 * (first + i), sizeof pixel);
          wholes[i] = __builtin_convertvector(pixel_clamp (pixel) * G_MAXUINT8 + 0.5f, PixelMask);
        }
      for (gsize i = 0; i < 4 * length; i++)
        padded[i] = (guint8) ((const gint32 *) wholes)[i];
      guint8 *out = samples + first * bands;
      for (gsize i = 0; bands == 3 && i + 1 < length; i++)
        memcpy (out + 3 * i, padded + 4 * i, 4);
      if (bands == 3)
        memcpy (out + 3 * length - 3, padded + 4 * length - 4, 3);
      else
        memcpy (out, padded, 4 * length);
    }
}
