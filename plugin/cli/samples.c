#include "samples.h"

#include "image/bytes.h"

/* X (format, type of a sample, type to count in, white) */
#define EACH_FORMAT(X)                                                                                       \
  X (VIPS_FORMAT_UCHAR, guint8, float, G_MAXUINT8)                                                           \
  X (VIPS_FORMAT_USHORT, guint16, float, G_MAXUINT16)                                                        \
  X (VIPS_FORMAT_UINT, guint32, double, G_MAXUINT32)                                                         \
  X (VIPS_FORMAT_FLOAT, float, float, 1)                                                                     \
  X (VIPS_FORMAT_DOUBLE, double, double, 1)

gboolean
samples_are_known (VipsBandFormat format)
{
  return vips_band_format_isuint (format) || vips_band_format_isfloat (format);
}

/* The compiler makes a loop for each number of bands. */
static inline __attribute__ ((always_inline)) void
unpack (const void *samples, VipsBandFormat format, int bands, gsize count, float *restrict pixels)
{
#define UNPACK(name, Sample, Real, white)                                                                    \
  if (format == (name))                                                                                      \
    for (gsize i = 0; i < count; i++)                                                                        \
      for (int c = 0; c < 4; c++)                                                                            \
        {                                                                                                    \
          int band = c == 3 ? bands - 1 : bands < 3 ? 0 : c;                                                 \
          pixels[4 * i + c] =                                                                                \
              c == 3 && bands % 2 == 1 ? 1 : ((const Sample *) samples)[i * bands + band] / (Real) (white);  \
        }
  EACH_FORMAT (UNPACK)
}

void
samples_to_pixels (const void *samples, VipsBandFormat format, int bands, gsize count, float *pixels)
{
  if (format == VIPS_FORMAT_UCHAR && bands >= 3)
    bytes_to_pixels (samples, bands, count, pixels);
  else if (bands == 3)
    unpack (samples, format, 3, count, pixels);
  else if (bands == 4)
    unpack (samples, format, 4, count, pixels);
  else
    unpack (samples, format, bands, count, pixels);
}

static inline __attribute__ ((always_inline)) void
pack (const float *restrict pixels, gsize count, VipsBandFormat format, int bands, void *restrict samples)
{
#define PACK(name, Sample, Real, white)                                                                      \
  if (format == (name))                                                                                      \
    for (gsize i = 0; i < count; i++)                                                                        \
      for (int c = 0; c < bands; c++)                                                                        \
        {                                                                                                    \
          Real value = pixels[4 * i + c], level = value * (white) + 0.5f;                                    \
          level = level > 0 ? level : 0; /* NaN too */                                                       \
          ((Sample *) samples)[i * bands + c] =                                                              \
              (Sample) ((white) == 1 ? value : MIN (level, (Real) (white)));                                 \
        }
  EACH_FORMAT (PACK)
}

void
pixels_to_samples (const float *pixels, gsize count, VipsBandFormat format, int bands, void *samples)
{
  if (format == VIPS_FORMAT_UCHAR)
    pixels_to_bytes (pixels, count, bands, samples);
  else if (bands == 3)
    pack (pixels, count, format, 3, samples);
  else
    pack (pixels, count, format, 4, samples);
}

void
pixels_lay_on_white (float *pixels, gsize count)
{
  for (float *pixel = pixels; pixel < pixels + 4 * count; pixel += 4)
    for (int c = 0; c < 4; c++)
      pixel[c] = c == 3 ? 1 : pixel[c] * pixel[3] + (1 - pixel[3]);
}
