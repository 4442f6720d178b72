#include "files.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "colors.h"
#include "icc.h"
#include "new-image.h"
#include "paintable.h"
#include "recipe/folders.h"
#include "recipe/xmp.h"
#include "request/outputs.h"
#include "stamp.h"

#define STRIP_ROWS 64

/* GIMP opens every directory of a TIFF file as a layer. In a file that may be painted, all but the first are
 * thumbnails, which would cover the picture. Their area tells them from the layers that Photoshop stores. */
static void
remove_thumbnails (HostImage image, GBytes *file)
{
  g_autoptr (TIFF) tiff = tiff_open_bytes (file);
  while (tiff != NULL && TIFFReadDirectory (tiff))
    {
      gint64 area = (gint64) tiff_long (tiff, TIFFTAG_IMAGEWIDTH) * tiff_long (tiff, TIFFTAG_IMAGELENGTH);
      g_autoptr (GArray) layers = host_layers (image, HOST_NONE);
      for (guint i = 0; i + 1 < layers->len; i++)
        {
          HostItem layer = g_array_index (layers, HostItem, i);
          if ((gint64) gimp_drawable_get_width (layer) * gimp_drawable_get_height (layer) == area)
            {
              gimp_image_remove_layer (image, layer);
              gimp_image_resize_to_layers (image);
            }
        }
    }
}

/* GIMP also makes a layer of each frame, page or size, in formats that file_check_paintable() does not know.
 */
static gboolean
has_several_pictures (HostImage image, const char *path, Container container)
{
  g_autoptr (GArray) layers = host_layers (image, HOST_NONE);
  return layers->len > 1 && container != CONTAINER_XCF && container != CONTAINER_TIFF
         && !has_extension (path, "xcf\\.?(gz|bz2|xz)|ps[bdp]|pspimage|ora|dds");
}

static gboolean
is_cmyk_jpeg_with_no_profile (GBytes *file)
{
  gboolean is_cmyk = FALSE, has_profile = FALSE;
  Span rest = container_chunks (file);
  for (Chunk chunk; container_of (file) == CONTAINER_JPEG && next_chunk (CONTAINER_JPEG, &rest, &chunk);)
    {
      has_profile |= span_starts_with (chunk.body, "ICC_PROFILE");
      if (*chunk.type >= 0xc0 && *chunk.type <= 0xc2) /* a frame's header, which counts the channels */
        is_cmyk = (take_number (&chunk.body, 6) & 0xff) == 4;
    }
  return is_cmyk && !has_profile;
}

/* Why GIMP would read a file wrongly and give no error, or NULL. Of a TIFF's separate planes, it shears the
 * tiles at the right edge, and loses grey and CMYK. It takes inks with no profile for linear light. */
static const char *
find_misreading (GBytes *file)
{
  g_autoptr (TIFF) tiff = container_of (file) == CONTAINER_TIFF ? tiff_open_bytes (file) : NULL;
  int photometric = tiff != NULL ? tiff_short (tiff, TIFFTAG_PHOTOMETRIC) : 0;
  if (tiff != NULL && tiff_short (tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE
      && tiff_short (tiff, TIFFTAG_SAMPLESPERPIXEL) > 1
      && (TIFFIsTiled (tiff) || photometric != PHOTOMETRIC_RGB))
    return _ ("GIMP misreads a TIFF file with such separate planes. Export it as PNG, or as TIFF with "
              "interleaved channels.");
  if ((photometric == PHOTOMETRIC_SEPARATED
       && !TIFFGetField (tiff, TIFFTAG_ICCPROFILE, &(guint32){ 0 }, &(void *){ NULL }))
      || (GIMP_MAJOR_VERSION >= 3 && is_cmyk_jpeg_with_no_profile (file)))
    return _ ("GIMP misreads a CMYK file with no profile. Export it as RGB, or with its profile.");
  return NULL;
}

static GBytes *
profile_bytes (HostImage image)
{
  gsize size;
  GimpColorProfile *profile = gimp_image_get_color_profile (image);
  const guint8 *bytes = profile != NULL ? gimp_color_profile_get_icc_profile (profile, &size) : NULL;
  return bytes != NULL ? g_bytes_new_with_free_func (bytes, size, g_object_unref, profile) : NULL;
}

/* Gives the image the profile of the file's colour tag, or else its own. Either loses any padding, for which
 * GIMP's PNG exporter would drop it. */
static void
correct_profile (HostImage image, GBytes *file)
{
  g_autoptr (GBytes) icc = file_color_tag_profile (file) ?: profile_bytes (image);
  if (icc == NULL || gimp_image_get_base_type (image) == GIMP_GRAY)
    return;
  Colors colors = colors_from_profile (g_bytes_get_data (icc, NULL), g_bytes_get_size (icc), FALSE, FALSE);
  if (colors.profile != NULL)
    {
      GimpColorProfile *profile = gimp_color_profile_new_from_icc_profile (
          g_bytes_get_data (colors.profile, NULL), g_bytes_get_size (colors.profile), NULL);
      gimp_image_set_color_profile (image, profile);
      g_clear_object (&profile);
    }
  colors_clear (&colors);
}

/* Applies an EXIF orientation. Each one is a number of clockwise quarter turns, and then perhaps a mirror. */
static void
turn (HostImage image, GExiv2Orientation orientation)
{
  static const struct
  {
    int quarters;
    gboolean mirror;
  } steps[] = { [2] = { 0, TRUE }, { 2, FALSE }, { 2, TRUE }, { 1, TRUE },
                { 1, FALSE },      { 3, TRUE },  { 3, FALSE } };
  if (orientation >= G_N_ELEMENTS (steps))
    return;
  if (steps[orientation].quarters > 0)
    gimp_image_rotate (image, steps[orientation].quarters - 1); /* GimpRotationType counts from 90 degrees */
  if (steps[orientation].mirror)
    gimp_image_flip (image, GIMP_ORIENTATION_HORIZONTAL);
}

HostImage
load_image (const char *path, GError **error)
{
  if (!file_check_paintable (path, error))
    return HOST_NONE;

  g_autoptr (GBytes) bytes = file_bytes (path);
  const char *cause = bytes != NULL ? find_misreading (bytes) : g_strerror (errno);
  if (cause != NULL)
    {
      fail_to_read (error, path, cause);
      return HOST_NONE;
    }
  g_autoptr (GFile) file = g_file_new_for_path (path);
  GExiv2Orientation orientation;
  HostImage image = host_load_image (file, &orientation);
  if (image == HOST_NONE)
    {
      g_autofree char *name = g_file_get_parse_name (file);
      g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
                   _ ("“%s” is damaged, or is not a picture that GIMP can open."), name);
      return HOST_NONE;
    }
  if (has_several_pictures (image, path, container_of (bytes)))
    {
      gimp_image_delete (image);
      fail_to_read (error, path, cause_several_pictures ());
      return HOST_NONE;
    }

  gimp_image_undo_disable (image);
  if (container_of (bytes) == CONTAINER_TIFF)
    remove_thumbnails (image, bytes);
  correct_profile (image, bytes);
  turn (image, orientation);
  return image;
}

/* Returns a new image with only the layer, the profile and the resolution. The content's metadata, comment,
 * parasites, channels and paths stay behind. */
static HostImage
copy_bare (HostImage image)
{
  HostImage bare = image_new_like (image, gimp_image_get_width (image), gimp_image_get_height (image),
                                   gimp_image_get_base_type (image) == GIMP_GRAY);
  double across, down;
  gimp_image_get_resolution (image, &across, &down);
  /* PNG counts pixels a metre, so 300 an inch arrives as 299.9994, which the JPEG exporter cuts to 299. */
  gimp_image_set_resolution (bare, RINT (across * 100) / 100, RINT (down * 100) / 100);

  g_autoptr (GArray) layers = host_layers (image, HOST_NONE);
  HostItem layer = g_array_index (layers, HostItem, 0), copy = gimp_layer_new_from_drawable (layer, bare);
  g_autofree char *name = gimp_item_get_name (layer);
  gimp_image_insert_layer (bare, copy, HOST_NONE, 0);
  gimp_item_set_name (copy, name);
  /* A result with another tattoo would count as a duplicate of itself. */
  gimp_item_set_tattoo (copy, gimp_item_get_tattoo (layer));
  gimp_image_set_tattoo_state (bare, gimp_image_get_tattoo_state (image));
  return bare;
}

/* GIMP would use the background colour, and mix in linear light. The command line mixes in sRGB. */
static void
lay_on_white (HostImage image)
{
  HostItem layer = host_active_layer (image);
  if (!gimp_drawable_has_alpha (layer))
    return;
  GeglRectangle strip = { .width = gimp_drawable_get_width (layer) };
  int height = gimp_drawable_get_height (layer);
  GeglBuffer *buffer = gimp_drawable_get_buffer (layer);
  g_autoptr (ImageColors) colors = image_colors_new (image, gegl_buffer_get_format (buffer));
  g_autofree float *pixels = g_new (float, (gsize) 4 * STRIP_ROWS * strip.width);
  for (; strip.y < height; strip.y += STRIP_ROWS)
    {
      strip.height = MIN (STRIP_ROWS, height - strip.y);
      image_colors_read (colors, buffer, &strip, 1, pixels);
      for (float *pixel = pixels; pixel < pixels + (gsize) 4 * strip.width * strip.height; pixel += 4)
        for (int c = 0; c < 4; c++)
          pixel[c] = c == 3 ? 1 : pixel[c] * pixel[3] + (1 - pixel[3]);
      image_colors_write (colors, buffer, &strip, pixels);
    }
  g_object_unref (buffer);
  gimp_layer_flatten (layer);
}

/* Only GIMP reads the metadata in an XCF. For other files the command line's reader is used, so that both
 * hosts keep the same. */
static Metadata
read_metadata (HostImage image, const char *content_path)
{
  g_autoptr (GBytes) content = content_path != NULL ? file_bytes (content_path) : NULL;
  if (content != NULL && container_of (content) != CONTAINER_XCF)
    return metadata_read (content);
  GimpMetadata *all = gimp_image_get_metadata (image);
  Metadata kept = all != NULL ? metadata_keep ((GExiv2Metadata *) all) : (Metadata){ 0 };
  g_clear_object (&all);
  return kept;
}

/* GIMP does not read the stamp of an XCF, so the image itself gets the stamp's metadata. */
static void
set_metadata (HostImage image, const Metadata *kept)
{
  g_autoptr (GBytes) exif = metadata_to_exif (kept, (double[2]){ 0 });
  g_autofree char *descriptions = g_strconcat (kept->credits ?: "", kept->projection, NULL),
                  *xmp = xmp_extension_new (NULL, descriptions);
  GimpMetadata *metadata = gimp_metadata_new ();
  if (exif != NULL)
    {
      g_autoptr (GString) segment = g_string_new_len ("Exif\0\0", 6);
      g_string_append_len (segment, g_bytes_get_data (exif, NULL), (gssize) g_bytes_get_size (exif));
      gimp_metadata_set_from_exif (metadata, (guchar *) segment->str, (int) segment->len, NULL);
    }
  gimp_metadata_set_from_xmp (metadata, (guchar *) xmp, (int) strlen (xmp), NULL);
  gimp_image_set_metadata (image, metadata);
  g_object_unref (metadata);
}

/* The preferences may have GIMP leave the profile out of exports, and a file without one must be sRGB. */
static void
convert_to_srgb (HostImage image)
{
  static GimpColorProfile *(*const new_profile[2][2]) (void) = {
    { gimp_color_profile_new_rgb_srgb, gimp_color_profile_new_rgb_srgb_linear },
    { gimp_color_profile_new_d65_gray_srgb_trc, gimp_color_profile_new_d65_gray_linear },
  };
  BablModelFlag flags = babl_get_model_flags (gimp_drawable_get_format (host_active_layer (image)));
  GimpColorProfile *srgb =
      new_profile[(flags & BABL_MODEL_FLAG_GRAY) != 0][(flags & BABL_MODEL_FLAG_LINEAR) != 0]();
  gimp_image_convert_color_profile (image, srgb, GIMP_COLOR_RENDERING_INTENT_RELATIVE_COLORIMETRIC, FALSE);
  g_object_unref (srgb);
}

/* On a full disk GIMP's exporters give their libraries' words, or leave a cut file and say nothing. Writing
 * one more file beside theirs tells the cause. */
static gboolean
check_room (const char *folder, GError **error)
{
  static const char block[4096];
  g_autofree char *path = g_build_filename (folder, "probe", NULL);
  g_auto (NewFile) probe = { 0 };
  return (new_file_open (&probe, path) && new_file_append (&probe, block, sizeof block))
         || output_refuse (error, g_get_tmp_dir (), g_strerror (errno));
}

/* Some exporters write a second file, such as a palette. */
static void
remove_folder (const char *folder)
{
  GDir *listing = g_dir_open (folder, 0, NULL);
  for (const char *name; listing != NULL && (name = g_dir_read_name (listing)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_unlink (path);
    }
  g_clear_pointer (&listing, g_dir_close);
  g_rmdir (folder);
}

gboolean
export_image (HostImage image, NewFile *file, const char *content_path, const MotleyRecipe *recipe,
              GError **error)
{
  g_autofree char *folder = g_build_filename (g_get_tmp_dir (), "motley-XXXXXX", NULL);
  if (g_mkdtemp (folder) == NULL)
    return output_refuse (error, g_get_tmp_dir (), g_strerror (errno));

  g_auto (Metadata) metadata = read_metadata (image, content_path);
  HostImage bare = copy_bare (image);
  if (has_extension (file->path, "jpe?g"))
    lay_on_white (bare);
  if (has_extension (file->path, "xcf"))
    set_metadata (bare, &metadata);
  else if (!gimp_export_color_profile ())
    convert_to_srgb (bare);
  g_autofree char *name = g_path_get_basename (file->path);
  g_autoptr (GFile) draft = g_file_new_build_filename (folder, name, NULL);
  g_autofree char *failure = host_save_image (bare, draft) ? NULL : g_strdup (host_last_error ());
  gimp_image_delete (bare);

  gboolean saved = check_room (folder, error)
                   && (failure == NULL || output_refuse (error, file->path, failure))
                   && file_stamp (g_file_peek_path (draft), file,
                                  &(Stamp){ .recipe = recipe, .metadata = metadata }, error);
  remove_folder (folder);
  return saved;
}

void
end_file_progress (void)
{
  gimp_progress_init ("");
  gimp_progress_end ();
}
