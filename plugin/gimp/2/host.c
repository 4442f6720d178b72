#include "host.h"

int
host_item_id (HostItem item)
{
  return item;
}

HostItem
host_item_by_id (int id)
{
  return id > 0 ? id : HOST_NONE;
}

static GArray *
array_of (const gint32 *ids, int count)
{
  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (gint32)), ids, count);
}

GArray *
host_images (void)
{
  int count;
  g_autofree gint32 *ids = gimp_image_list (&count);
  return array_of (ids, count);
}

GArray *
host_layers (HostImage image, HostItem group)
{
  int count;
  g_autofree gint32 *ids =
      group != HOST_NONE ? gimp_item_get_children (group, &count) : gimp_image_get_layers (image, &count);
  return array_of (ids, count);
}

HostItem
host_active_layer (HostImage image)
{
  return gimp_image_get_active_layer (image);
}

void
host_set_active_layer (HostImage image, HostItem layer)
{
  gimp_image_set_active_layer (image, layer);
}

HostItem
host_new_group (HostImage image)
{
  return gimp_layer_group_new (image);
}

HostItem
host_apply_filters (HostItem drawable)
{
  return drawable;
}

/* In GIMP 2.10 the profile alone describes the numbers. One with sRGB's primaries and its curve, or a linear
 * one, counts as none, since the image's precision then tells the curve. */
GimpColorProfile *
host_profile_of_numbers (HostImage image, G_GNUC_UNUSED gboolean is_linear)
{
  GimpColorProfile *profile = gimp_image_get_color_profile (image),
                   *srgb = gimp_color_profile_new_rgb_srgb ();
  if (profile != NULL && gimp_color_transform_can_gegl_copy (profile, srgb))
    g_clear_object (&profile);
  g_object_unref (srgb);
  return profile;
}

char *
host_image_path (HostImage image)
{
  return gimp_image_get_filename (image);
}

/* The Rotate dialog stores "Keep Original, and don't ask me again" for each type of file. */
static gboolean
user_keeps_orientation (const char *type)
{
  g_autofree char *name = g_strdup_printf ("gimp-metadata-exif-rotate(%s)",
                                           g_strcmp0 (type, "image/x-photoshop") == 0 ? "image/x-psd" : type);
  g_autofree char *choice = host_parasite_text (gimp_get_parasite (name));
  return g_strcmp0 (choice, "no") == 0;
}

/* GIMP resets the image's tag whether it turns the image or not, so the tag is read from the file. GIMP gets
 * absolute paths, so that it never takes a name for a web address. */
HostImage
host_load_image (GFile *file, GExiv2Orientation *due)
{
  GimpMetadata *metadata = gimp_metadata_load_from_file (file, NULL);
  GExiv2Metadata *tags = (GExiv2Metadata *) metadata;
  *due = tags != NULL && user_keeps_orientation (gexiv2_metadata_get_mime_type (tags))
             ? gexiv2_metadata_try_get_orientation (tags, NULL)
             : GEXIV2_ORIENTATION_NORMAL;
  g_clear_object (&metadata);
  return gimp_file_load (GIMP_RUN_NONINTERACTIVE, g_file_peek_path (file), g_file_peek_path (file));
}

gboolean
host_save_image (HostImage image, GFile *file)
{
  return gimp_file_save (GIMP_RUN_NONINTERACTIVE, image, gimp_image_get_active_layer (image),
                         g_file_peek_path (file), g_file_peek_path (file));
}

const char *
host_last_error (void)
{
  return gimp_get_pdb_error ();
}

char *
host_parasite_text (GimpParasite *parasite)
{
  if (parasite == NULL)
    return NULL;
  char *text = g_strndup (gimp_parasite_data (parasite), gimp_parasite_data_size (parasite));
  gimp_parasite_free (parasite);
  return text;
}
