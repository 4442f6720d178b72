#include "input.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "image/read.h"
#include "paintable.h"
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
  metadata_clear (&input->metadata);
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

/* libvips reads the header, but can only ignore all of libjpeg's warnings or fail on all of them. */
static gboolean
decode_jpeg (VipsImage **image, GBytes *file)
{
  g_autoptr (Image) header = g_steal_pointer (image);
  *image = vips_image_new_memory ();
  return vips_image_pipelinev (*image, VIPS_DEMAND_STYLE_ANY, header, NULL) == 0
         && vips_image_write_prepare (*image) == 0 && jpeg_decode (file, (*image)->data) == NULL
         && vips_image_wio_input (*image) == 0;
}

static gboolean
decode (VipsImage **image, GBytes *file)
{
  return (container_of (file) != CONTAINER_JPEG || decode_jpeg (image, file)) && scale_samples (image)
         && make_grey_or_rgb (image)
         && ((*image)->Bands <= 4 || APPLY (vips_extract_band, *image, 0, "n", 4, NULL))
         && bring_into_memory (image)
         && (vips_image_get_orientation (*image) == 1
             || (APPLY (vips_autorot, *image, NULL) && bring_into_memory (image)));
}

/* With no profile and no colour tag, floats are linear light and integers are sRGB. */
static Colors
colors_of (VipsImage *image, GBytes *file)
{
  g_autoptr (GBytes) tagged = file_color_tag_profile (file);
  size_t size = 0;
  const void *profile = tagged != NULL ? g_bytes_get_data (tagged, &size) : NULL;
  if (profile == NULL && vips_image_get_typeof (image, VIPS_META_ICC_NAME) != 0)
    vips_image_get_blob (image, VIPS_META_ICC_NAME, &profile, &size);
  return colors_from_profile (profile, size, image->Bands < 3, vips_band_format_isfloat (image->BandFmt));
}

/* libheif has a package of its own for each codec, and fails alike when one is missing. */
static const char *
cause_undecodable (GBytes *file)
{
  return container_of (file) == CONTAINER_HEIF
             ? _ ("it is damaged, or this system's libheif has no decoder for it.")
             : cause_damaged ();
}

/* Reads the file's header. Returns the cause of a failure, or NULL. */
static const char *
open_image (const char *path, GBytes *file, VipsImage **image)
{
  Container container = container_of (file);
  if (container == CONTAINER_XCF) /* ImageMagick would give one layer of it, not what GIMP shows */
    return _ ("only GIMP reads XCF. Export it as PNG or TIFF, or use Motley in GIMP.");
  const char *unknown_layout = _ ("Motley does not read TIFF files of this layout. Export it as PNG, or as "
                                  "TIFF with no tiles and with interleaved channels.");
  if (container == CONTAINER_TIFF && (*image = tiff_read_rare_floats (file)) != NULL)
    return NULL;
  if (container == CONTAINER_TIFF && tiff_is_misread_by_vips (file))
    return unknown_layout;

  /* Through a source, since libvips would take brackets in a file's name for options. A pipe has been read
   * already, and a JPEG's header must be from the same bytes as its pixels. */
  g_autoptr (ByteStream) source =
      container != CONTAINER_JPEG && g_file_test (path, G_FILE_TEST_IS_REGULAR)
          ? vips_source_new_from_file (path)
          : vips_source_new_from_memory (span_of (file).at, g_bytes_get_size (file));
  if (source == NULL)
    return g_strerror (errno);
  gboolean is_known = vips_foreign_find_load_source (source) != NULL;
  if (!is_known)
    load_vips_modules ();
  *image = vips_image_new_from_source (source, "", "access", VIPS_ACCESS_SEQUENTIAL, "fail_on",
                                       VIPS_FAIL_ON_TRUNCATED, NULL);
  if (*image == NULL && !is_known && container != CONTAINER_HEIF)
    return _ ("it is not a picture, or not in a format that Motley reads.");
  if (*image == NULL)
    return unless_memory_is_short (g_bytes_get_size (file),
                                   container == CONTAINER_TIFF ? unknown_layout : cause_undecodable (file));
  /* In other formats, libvips also counts layers or reduced copies as pages. */
  if (vips_image_get_n_pages (*image) > 1 && span_starts_with (span_of (file), "%PDF"))
    return cause_several_pictures ();
  return NULL;
}

static Input *
refuse (GError **error, const char *path, const char *cause)
{
  fail_to_read (error, path, cause);
  return NULL;
}

Input *
input_open (const char *path, GError **error)
{
  if (g_access (path, R_OK) != 0)
    return refuse (error, path, g_strerror (errno));
  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    return refuse (error, path, g_strerror (EISDIR));
  g_autoptr (GBytes) file = file_bytes (path);
  /* The HEIF loader owns the bytes of the profile, and copies of its image only point to them. */
  g_autoptr (Image) loaded = NULL;
  const char *cause = file == NULL ? g_strerror (errno) : file_find_fault (file) ?: open_image (path, file, &loaded);
  if (loaded == NULL || cause != NULL)
    return refuse (error, path, cause);
  return input_decode (path, loaded, file, error);
}

Input *
input_decode (const char *path, VipsImage *loaded, GBytes *file, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  int sides[] = { loaded->Xsize, loaded->Ysize }, turned = vips_image_get_orientation_swap (loaded);
  Input *input = g_atomic_rc_box_new0 (Input);
  g_autoptr (MotleyPicture) picture =
      motley_picture_new (name, sides[turned], sides[!turned], read_pixels, input, release_input, error);
  if (picture == NULL)
    return NULL;
  input->image = g_object_ref (loaded);
  if (!decode (&input->image, file))
    return refuse (error, path,
                   unless_memory_is_short (2 * VIPS_IMAGE_SIZEOF_IMAGE (loaded), cause_undecodable (file)));
  if (!samples_are_known (input->image->BandFmt))
    return refuse (error, path, _ ("its samples are neither unsigned integers nor floats."));
  input->colors = colors_of (input->image, file);
  input->metadata = metadata_read (file);
  input->stored = motley_picture_new (name, sides[turned], sides[!turned], read_stored,
                                      g_atomic_rc_box_acquire (input), release_input, NULL);
  picture->is_threadsafe = input->stored->is_threadsafe = TRUE;
  input->picture = g_steal_pointer (&picture);
  return input;
}

Source *
input_to_source (Input *input, const char *path)
{
  if (input == NULL)
    return NULL;
  Source *source = source_new ();
  *source = (Source){ .name = g_filename_display_basename (path),
                      .width = input->image->Xsize,
                      .height = input->image->Ysize,
                      .picture = motley_picture_ref (input->picture),
                      .stored = motley_picture_ref (input->stored),
                      .file = input,
                      .free_file = (GDestroyNotify) input_unref };
  return source;
}

gboolean
input_read_bytes (const char *path, int width, int height, int bands, guint8 *samples, GError **error)
{
  g_autoptr (Input) input = input_open (path, error);
  if (input == NULL)
    return FALSE;
  if (input->image->Xsize != width || input->image->Ysize != height)
    return fail_to_read (error, path, _ ("its size is not the film's."));
  g_autofree float *row = g_new (float, (gsize) 4 * width);
  for (int y = 0; y < height; y++)
    {
      read_pixels (&(MotleyRect){ 0, y, width, 1 }, row, input, NULL);
      if (bands == 3)
        pixels_lay_on_white (row, width);
      pixels_to_samples (row, width, VIPS_FORMAT_UCHAR, bands, samples + (gsize) y * width * bands);
    }
  return TRUE;
}
