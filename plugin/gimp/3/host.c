#include "host.h"

#include <libgimp/gimpui.h>

#include "files.h"
#include "recipe/folders.h"

int
host_item_id (HostItem item)
{
  return gimp_item_get_id (item);
}

HostItem
host_item_by_id (int id)
{
  return gimp_item_get_by_id (id);
}

/* Frees the list, which ends with NULL and may itself be NULL. */
static GArray *
array_of (gpointer list)
{
  g_autofree gpointer *handles = list;
  GArray *array = g_array_new (FALSE, FALSE, sizeof (gpointer));
  for (int i = 0; handles != NULL && handles[i] != NULL; i++)
    g_array_append_val (array, handles[i]);
  return array;
}

GArray *
host_images (void)
{
  return array_of (gimp_get_images ());
}

GArray *
host_layers (HostImage image, HostItem group)
{
  return group != NULL ? array_of (gimp_item_get_children (group)) : array_of (gimp_image_get_layers (image));
}

HostItem
host_active_layer (HostImage image)
{
  g_autofree GimpLayer **selected = gimp_image_get_selected_layers (image);
  return selected != NULL ? selected[0] : NULL;
}

void
host_set_active_layer (HostImage image, HostItem layer)
{
  gimp_image_set_selected_layers (image, (const GimpLayer *[]){ layer, NULL });
}

HostItem
host_new_group (HostImage image)
{
  return gimp_group_layer_new (image, NULL);
}

static gboolean
shows_a_filter (HostItem drawable)
{
  g_autofree GimpDrawableFilter **filters = gimp_drawable_get_filters (drawable);
  gboolean found = FALSE;
  for (int i = 0; filters != NULL && filters[i] != NULL; i++)
    found |= gimp_drawable_filter_get_visible (filters[i]);
  return found;
}

HostItem
host_apply_filters (HostItem drawable)
{
  if (!shows_a_filter (drawable))
    return drawable;

  /* The image has the drawable's size, since a filter such as a shadow may paint past it. Floats hold the
   * numbers of a channel or a mask exactly, whether they are linear or not. */
  GimpImage *image = gimp_item_get_image (drawable);
  gboolean is_layer = gimp_item_is_layer (drawable);
  GimpImage *scratch = gimp_image_new_with_precision (
      gimp_drawable_get_width (drawable), gimp_drawable_get_height (drawable),
      gimp_drawable_is_gray (drawable) ? GIMP_GRAY : GIMP_RGB,
      is_layer ? gimp_image_get_precision (image) : GIMP_PRECISION_FLOAT_LINEAR);
  g_autoptr (GimpColorProfile) profile = is_layer ? gimp_image_get_color_profile (image) : NULL;
  gimp_image_set_color_profile (scratch, profile);

  GimpLayer *copy = gimp_layer_new_from_drawable (drawable, scratch);
  gimp_image_insert_layer (scratch, copy, NULL, 0);
  if (gimp_layer_get_mask (copy) != NULL)
    gimp_layer_remove_mask (copy, GIMP_MASK_DISCARD);
  gimp_item_set_lock_position (GIMP_ITEM (copy), FALSE);
  gimp_item_set_visible (GIMP_ITEM (copy), TRUE);
  gimp_layer_set_offsets (copy, 0, 0);
  gimp_layer_set_opacity (copy, 100);
  return gimp_layer_new_from_visible (scratch, scratch, NULL);
}

/* In GIMP 3 an image that stores linear light keeps a profile with a curve, so a linear one is made of it. */
GimpColorProfile *
host_profile_of_numbers (HostImage image, gboolean is_linear)
{
  g_autoptr (GimpColorProfile) profile = gimp_image_get_color_profile (image);
  if (profile == NULL || !is_linear)
    return g_steal_pointer (&profile);
  return gimp_color_profile_is_rgb (profile) ? gimp_color_profile_new_linear_from_color_profile (profile)
                                             : NULL;
}

char *
host_image_path (HostImage image)
{
  g_autoptr (GFile) file = gimp_image_get_file (image);
  return file != NULL ? g_file_get_path (file) : NULL;
}

/* gimp_image_policy_rotate() would turn the image only if the user's preference allows it. */
HostImage
host_load_image (GFile *file, GExiv2Orientation *due)
{
  GimpImage *image = gimp_file_load (GIMP_RUN_NONINTERACTIVE, file);
  g_autoptr (GimpMetadata) metadata = image != NULL ? gimp_image_get_metadata (image) : NULL;
  *due = metadata != NULL ? gexiv2_metadata_try_get_orientation (GEXIV2_METADATA (metadata), NULL)
                          : GEXIV2_ORIENTATION_NORMAL;
  return image;
}

/* gimp_file_save() leaves the profile out, whatever the preferences say, and a PNG then has wrong colours. */
gboolean
host_save_image (HostImage image, GFile *file)
{
  const char *path = g_file_peek_path (file);
  const char *exporter = has_extension (path, "png")     ? "file-png-export"
                         : has_extension (path, "jpe?g") ? "file-jpeg-export"
                         : has_extension (path, "tiff?") ? "file-tiff-export"
                                                         : NULL;
  GimpProcedure *procedure = exporter != NULL ? gimp_pdb_lookup_procedure (gimp_get_pdb (), exporter) : NULL;
  if (procedure == NULL)
    return gimp_file_save (GIMP_RUN_NONINTERACTIVE, image, file, NULL);
  GimpValueArray *results =
      gimp_procedure_run (procedure, "run-mode", GIMP_RUN_NONINTERACTIVE, "image", image, "file", file,
                          "include-color-profile", TRUE, "include-thumbnail", FALSE, NULL);
  gboolean saved = GIMP_VALUES_GET_ENUM (results, 0) == GIMP_PDB_SUCCESS;
  gimp_value_array_unref (results);
  return saved;
}

const char *
host_last_error (void)
{
  return gimp_pdb_get_last_error (gimp_get_pdb ());
}

char *
host_parasite_text (GimpParasite *parasite)
{
  if (parasite == NULL)
    return NULL;
  guint32 size;
  const char *data = gimp_parasite_get_data (parasite, &size);
  char *text = g_strndup (data, size);
  gimp_parasite_free (parasite);
  return text;
}

gboolean
host_start_gtk (void)
{
  /* With no display, gimp_ui_init() would end the process. If GIMP names a display, it opens that one. */
  if (gimp_display_name () == NULL && !gtk_init_check (NULL, NULL))
    return FALSE;
  gimp_ui_init ("motley-gimp3");
  return TRUE;
}

void
host_adopt_window (GdkWindow *window)
{
  gpointer widget;
  gdk_window_get_user_data (window, &widget);
  gimp_window_set_transient (widget);
}
