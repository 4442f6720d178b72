#include "colors.h"

Colors
colors_of (VipsImage *image)
{
  const void *bytes = NULL;
  size_t size = 0;
  if (vips_image_get_typeof (image, VIPS_META_ICC_NAME) != 0)
    vips_image_get_blob (image, VIPS_META_ICC_NAME, &bytes, &size);
  return colors_from_profile (bytes, size, image->Bands < 3, vips_band_format_isfloat (image->BandFmt));
}
