#include "tiff-reader.h"

#include <math.h>
#include <string.h>

#include "motley.h"

static gboolean
has_premultiplied_floats (TIFF *tiff)
{
  guint16 count, *extras;
  return tiff_short (tiff, TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_IEEEFP
         && TIFFGetField (tiff, TIFFTAG_EXTRASAMPLES, &count, &extras) && count > 0
         && extras[0] == EXTRASAMPLE_ASSOCALPHA;
}

gboolean
tiff_is_misread_by_vips (GBytes *file)
{
  g_autoptr (TIFF) tiff = tiff_open_bytes (file);
  return has_premultiplied_floats (tiff)
         || (tiff_short (tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE
             && tiff_short (tiff, TIFFTAG_SAMPLESPERPIXEL) > 1
             && (TIFFIsTiled (tiff) || tiff_short (tiff, TIFFTAG_PHOTOMETRIC) <= PHOTOMETRIC_MINISBLACK));
}

/* In place, so from the end. */
static void
widen_halves (guint8 *row, gsize count)
{
  for (gsize i = count; i-- > 0;)
    {
      guint16 half;
      memcpy (&half, row + 2 * i, sizeof half);
      int exponent = half >> 10 & 31, mantissa = half & 1023;
      float size = exponent == 31 ? NAN : ldexpf (mantissa + (exponent > 0) * 1024, MAX (exponent, 1) - 25);
      memcpy (row + 4 * i, &(float){ half >> 15 ? -size : size }, sizeof (float));
    }
}

static void
copy_metadata (TIFF *file, VipsImage *image)
{
  guint32 size;
  const void *profile;
  if (TIFFGetField (file, TIFFTAG_ICCPROFILE, &size, &profile))
    vips_image_set_blob_copy (image, VIPS_META_ICC_NAME, profile, size);
  vips_image_set_int (image, VIPS_META_ORIENTATION, tiff_short (file, TIFFTAG_ORIENTATION));
  float across = 72, down = 72;
  TIFFGetField (file, TIFFTAG_XRESOLUTION, &across);
  TIFFGetField (file, TIFFTAG_YRESOLUTION, &down);
  double millimetres = tiff_short (file, TIFFTAG_RESOLUTIONUNIT) == RESUNIT_CENTIMETER ? 10 : 25.4;
  image->Xres = across / millimetres;
  image->Yres = down / millimetres;
}

VipsImage *
tiff_read_rare_floats (GBytes *bytes)
{
  g_autoptr (TIFF) file = tiff_open_bytes (bytes);
  guint32 width = tiff_long (file, TIFFTAG_IMAGEWIDTH), height = tiff_long (file, TIFFTAG_IMAGELENGTH);
  int bits = tiff_short (file, TIFFTAG_BITSPERSAMPLE), bands = tiff_short (file, TIFFTAG_SAMPLESPERPIXEL);
  if (tiff_short (file, TIFFTAG_SAMPLEFORMAT) != SAMPLEFORMAT_IEEEFP
      || !(bits == 16 || bits == 64 || (bits == 32 && has_premultiplied_floats (file)))
      || tiff_short (file, TIFFTAG_PHOTOMETRIC) != (bands < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB)
      || (double) width * height > MOTLEY_MOST_MEGAPIXELS * 1e6
      || TIFFScanlineSize64 (file)
             != (guint64) width * bands * bits / 8) /* it is, unless the bands lie apart */
    return NULL;

  g_autoptr (Image) image = vips_image_new_memory ();
  vips_image_init_fields (image, (int) width, (int) height, bands,
                          bits < 64 ? VIPS_FORMAT_FLOAT : VIPS_FORMAT_DOUBLE, VIPS_CODING_NONE,
                          bands < 3 ? VIPS_INTERPRETATION_B_W : VIPS_INTERPRETATION_scRGB, 1, 1);
  if (vips_image_write_prepare (image) != 0)
    return NULL;
  for (guint32 y = 0; y < height; y++)
    {
      guint8 *row = image->data + y * VIPS_IMAGE_SIZEOF_LINE (image);
      if (TIFFReadScanline (file, row, y, 0) < 0)
        return NULL;
      if (bits == 16)
        widen_halves (row, (gsize) width * bands);
    }
  copy_metadata (file, image);
  if (has_premultiplied_floats (file) && !APPLY (vips_unpremultiply, image, "max_alpha", 1.0, NULL))
    return NULL;
  return g_steal_pointer (&image);
}
