#include "input.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "samples.h"
#include "tiff-reader.h"

typedef VipsSource ByteStream;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ByteStream, g_object_unref)

static gboolean
read_stored (const MotleyRect *rect, float *pixels, gpointer data, GError **error G_GNUC_UNUSED)
{
  const Input *input = data;
  const VipsImage *image = input->image;
  for (gsize row = 0; row < (gsize) rect->height; row++)
    samples_to_pixels (image->data
                           + ((rect->y + row) * image->Xsize + rect->x) * VIPS_IMAGE_SIZEOF_PEL (image),
                       image->BandFmt, image->Bands, rect->width, pixels + 4 * row * rect->width);
  return TRUE;
}

static gboolean
read_pixels (const MotleyRect *rect, float *pixels, gpointer data, GError **error)
{
  const Input *input = data;
  read_stored (rect, pixels, data, error);
  conversion_apply (input->colors.to_srgb, pixels, (gsize) rect->width * rect->height);
  return TRUE;
}

static void
clear_input (gpointer data)
{
  Input *input = data;
  g_clear_object (&input->image);
  colors_clear (&input->colors);
}

static void
release_input (gpointer input)
{
  g_atomic_rc_box_release_full (input, clear_input);
}

void
input_unref (Input *input)
{
  motley_picture_unref (input->stored);
  motley_picture_unref (input->picture);
}

/* CMYK and Lab become sRGB, and lose their profile. */
static gboolean
make_grey_or_rgb (VipsImage **image)
{
  VipsInterpretation space = (*image)->Type;
  if ((*image)->Coding == VIPS_CODING_RAD)
    return APPLY (vips_rad2float, *image, NULL);
  if (space != VIPS_INTERPRETATION_CMYK && space != VIPS_INTERPRETATION_LAB
      && space != VIPS_INTERPRETATION_LABS && space != VIPS_INTERPRETATION_LABQ
      && space != VIPS_INTERPRETATION_XYZ)
    return TRUE;
  gboolean is_deep = (*image)->BandFmt != VIPS_FORMAT_UCHAR;
  if (!(space == VIPS_INTERPRETATION_CMYK
            ? APPLY (vips_icc_transform, *image, "srgb", "embedded", TRUE, "input_profile", "cmyk", "depth",
                     is_deep ? 16 : 8, "black_point_compensation", TRUE, NULL)
            : APPLY (vips_colourspace, *image, is_deep ? VIPS_INTERPRETATION_RGB16 : VIPS_INTERPRETATION_sRGB,
                     NULL))
      || !APPLY (vips_copy, *image, NULL))
    return FALSE;
  vips_image_remove (*image, VIPS_META_ICC_NAME);
  return TRUE;
}

/* libvips leaves a PPM file's own white, such as 1023, and an EXR file's premultiplied alpha as they are. */
static gboolean
scale_samples (VipsImage **image)
{
  VipsBandFormat format = (*image)->BandFmt;
  double white = 0, full = format == VIPS_FORMAT_UCHAR ? G_MAXUINT8 : G_MAXUINT16;
  if (vips_image_get_typeof (*image, "ppm-max-value") != 0)
    vips_image_get_double (*image, "ppm-max-value", &white);
  if (white > 0 && white < full)
    return APPLY (vips_linear1, *image, full / white, 0.5, NULL) && APPLY (vips_cast, *image, format, NULL);
  const char *loader = "";
  if (vips_image_get_typeof (*image, VIPS_META_LOADER) != 0)
    vips_image_get_string (*image, VIPS_META_LOADER, &loader);
  double scales[] = { 1, 1, 1, vips_version (0) == 8 && vips_version (1) < 15 ? 1 / 255.0 : 1 },
         shifts[4] = { 0 };
  return !g_str_has_prefix (loader, "openexr")
         || (APPLY (vips_linear, *image, scales, shifts, 4, NULL)
             && APPLY (vips_unpremultiply, *image, "max_alpha", 1.0, NULL));
}

static gboolean
bring_into_memory (VipsImage **image)
{
  g_autoptr (Image) lazy = g_steal_pointer (image);
  *image = vips_image_copy_memory (lazy);
  return *image != NULL && vips_image_wio_input (*image) == 0;
}

static gboolean
decode (VipsImage **image)
{
  return scale_samples (image) && make_grey_or_rgb (image)
         && ((*image)->Bands <= 4 || APPLY (vips_extract_band, *image, 0, "n", 4, NULL))
         && bring_into_memory (image)
         && (vips_image_get_orientation (*image) == 1
             || (APPLY (vips_autorot, *image, NULL) && bring_into_memory (image)));
}

static Input *
refuse (GError **error, const char *path, const char *cause)
{
  fail_on_file (error, _ ("Cannot read “%s”: %s"), path, cause);
  return NULL;
}

/* ImageMagick would give one layer of it, not what GIMP shows. */
static gboolean
is_xcf (VipsSource *source)
{
  const guint8 *start = vips_source_sniff (source, strlen ("gimp xcf"));
  return start != NULL && memcmp (start, "gimp xcf", strlen ("gimp xcf")) == 0;
}

Input *
input_open (const char *path, GError **error)
{
  if (g_access (path, R_OK) != 0)
    return refuse (error, path, g_strerror (errno));
  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    return refuse (error, path, g_strerror (EISDIR));

  /* Through a source, since libvips would take brackets in a file's name for options. */
  g_autoptr (ByteStream) source = vips_source_new_from_file (path);
  if (source == NULL)
    return refuse (error, path, NULL);
  if (is_xcf (source))
    return refuse (error, path, _ ("only GIMP reads XCF. Export it as PNG or TIFF, or use Motley in GIMP."));
  const char *loader = vips_foreign_find_load_source (source);
  if (loader == NULL)
    {
      load_vips_modules ();
      loader = vips_foreign_find_load_source (source); /* still NULL for some that it reads, such as BMP */
      vips_error_clear ();
    }
  g_autoptr (Image) image = vips_image_new_from_source (source, "", "access", VIPS_ACCESS_SEQUENTIAL,
                                                        "fail_on", VIPS_FAIL_ON_TRUNCATED, NULL);
  if (image == NULL && loader == NULL)
    return refuse (error, path, _ ("it is not a picture, or not in a format that Motley reads."));
  if (image == NULL && strstr (loader, "Tiff") != NULL)
    image = tiff_read_rare_floats (path);
  if (image == NULL)
    return refuse (error, path, NULL);

  g_autofree char *name = g_filename_display_name (path);
  int sides[] = { image->Xsize, image->Ysize }, turned = vips_image_get_orientation_swap (image);
  Input *input = g_atomic_rc_box_new0 (Input);
  g_autoptr (MotleyPicture) picture =
      motley_picture_new (name, sides[turned], sides[!turned], read_pixels, input, release_input, error);
  if (picture == NULL)
    return NULL;
  /* The HEIF loader owns the bytes of the metadata, and copies of its image only point to them. */
  G_GNUC_UNUSED g_autoptr (Image) loaded = g_object_ref (image);
  if (!decode (&image))
    return refuse (error, path, NULL);
  if (!samples_are_known (image->BandFmt))
    return refuse (error, path, _ ("its samples are neither unsigned integers nor floats."));
  input->colors = colors_of (image);
  input->image = g_steal_pointer (&image);
  input->stored = motley_picture_new (name, sides[turned], sides[!turned], read_stored,
                                      g_atomic_rc_box_acquire (input), release_input, NULL);
  input->picture = g_steal_pointer (&picture);
  return input;
}
