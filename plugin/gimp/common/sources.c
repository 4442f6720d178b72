#include "sources.h"

#include <glib/gi18n-lib.h>

#include "files.h"
#include "pixbufs.h"
#include "recipe/folders.h"
#include "request/bundled.h"
#include "snapshot.h"
#include "visible.h"

char *
name_of_image (HostImage image)
{
  g_autofree char *path = host_image_path (image);
  return path != NULL ? g_filename_display_basename (path) : gimp_image_get_name (image);
}

static gboolean
is_whole_image (HostItem layer)
{
  g_autoptr (GArray) layers = host_layers (gimp_item_get_image (layer), HOST_NONE);
  return layers->len == 1 && g_array_index (layers, HostItem, 0) == layer;
}

/* The layer of a plain picture is called “Background”, so it goes by its image's name instead. */
static Source *
describe_layer (HostItem layer)
{
  char *names[] = { gimp_item_get_name (layer), name_of_image (gimp_item_get_image (layer)) };
  gboolean whole = is_whole_image (layer);

  Source *source = source_new ();
  source->origin.layer = host_item_id (layer);
  source->name = names[whole ? 1 : 0];
  source->place = names[whole ? 0 : 1];
  return source;
}

/* A picture that is open just as it was loaded goes by its file, which a recipe can find once it is closed.
 */
static MotleyIdentity *
identify_layer (const Source *source, HostItem layer, HostImage content_image)
{
  HostImage image = gimp_item_get_image (layer);
  g_autofree char *name = gimp_item_get_name (layer), *path = host_image_path (image);
  if (image == content_image)
    return motley_identity_new_for_layer (name, gimp_item_get_tattoo (layer));

  gboolean as_loaded = path != NULL && is_whole_image (layer) && !gimp_image_is_dirty (image)
                       && gimp_selection_is_empty (image) && source->width == gimp_image_get_width (image)
                       && source->height == gimp_image_get_height (image);
  g_autoptr (MotleyIdentity) file = as_loaded ? motley_identity_new_for_path (path) : NULL;
  return file != NULL && file->kind == MOTLEY_IDENTITY_FILE ? g_steal_pointer (&file)
                                                            : motley_identity_new_for_layer (source->name, 0);
}

static Source *
open_layer (HostItem layer, HostImage content_image, SelectionRole role, int thumbnail_size, GError **error)
{
  g_autoptr (Source) source = describe_layer (layer);
  if (!snapshot_take (source, layer, role, thumbnail_size, error))
    return NULL;
  source->identity = identify_layer (source, layer, content_image);
  return g_steal_pointer (&source);
}

Source *
source_open_content (HostItem layer, int thumbnail_size, GError **error)
{
  return open_layer (layer, gimp_item_get_image (layer), SELECTION_IGNORED, thumbnail_size, error);
}

Source *
source_open_visible (HostItem layer, int thumbnail_size, GError **error)
{
  HostImage image = gimp_item_get_image (layer);
  g_autoptr (Source) source = source_new ();
  source->name = name_of_image (image);
  if (!visible_take (source, image, thumbnail_size, error))
    return NULL;
  source->identity = identify_layer (source, layer, image);
  source->identity->is_visible = TRUE;
  return g_steal_pointer (&source);
}

Source *
source_open_style_layer (HostItem layer, HostImage content_image, int thumbnail_size, GError **error)
{
  if (!gimp_item_is_valid (layer))
    {
      g_set_error_literal (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
                           _ ("The style layer has been closed or deleted. Choose another style."));
      return NULL;
    }

  HostImage image = gimp_item_get_image (layer);
  if (image == content_image || gimp_selection_is_empty (image))
    return open_layer (layer, content_image, SELECTION_IGNORED, thumbnail_size, error);

  MotleyRect part;
  if (!gimp_drawable_mask_intersect (layer, &part.x, &part.y, &part.width, &part.height))
    {
      g_autofree char *name = gimp_item_get_name (layer);
      g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
                   _ ("The selection in the style's image misses the layer “%s”. Select a part of it, or "
                      "nothing."),
                   name);
      return NULL;
    }
  return open_layer (layer, content_image, SELECTION_IS_USED, thumbnail_size, error);
}

Source *
source_open_file (const char *path, int thumbnail_size, GError **error)
{
  if (bundled_has (path))
    return source_open_painting (path, error);

  HostImage image = load_image (path, error);
  if (image == HOST_NONE)
    return NULL;

  g_autoptr (Source) source = source_new ();
  g_autofree char *absolute = file_absolute_path (path, NULL), *folder = g_path_get_dirname (absolute);
  source->name = g_filename_display_basename (path);
  source->place = g_filename_display_basename (folder);

  gboolean taken = snapshot_take_composite (source, image, thumbnail_size, error);
  gimp_image_delete (image);
  return taken ? g_steal_pointer (&source) : NULL;
}

static void
list_branch (GPtrArray *sources, HostImage image, HostItem group, int thumbnail_size)
{
  g_autoptr (GArray) layers = host_layers (image, group);
  for (guint i = 0; i < layers->len; i++)
    {
      HostItem layer = g_array_index (layers, HostItem, i);
      g_autoptr (Source) source = describe_layer (layer);
      if (source->name == NULL || source->place == NULL) /* closed a moment ago */
        continue;

      if (thumbnail_size > 0)
        source->thumbnail =
            gimp_drawable_get_thumbnail (layer, thumbnail_size, thumbnail_size, GIMP_PIXBUF_SMALL_CHECKS);
      g_ptr_array_add (sources, g_steal_pointer (&source));
      if (gimp_item_is_group (layer))
        list_branch (sources, image, layer, thumbnail_size);
    }
}

GPtrArray *
list_layers (int thumbnail_size)
{
  GPtrArray *sources = g_ptr_array_new_with_free_func ((GDestroyNotify) source_unref);
  g_autoptr (GArray) images = host_images ();
  for (guint i = 0; i < images->len; i++)
    list_branch (sources, g_array_index (images, HostImage, i), HOST_NONE, thumbnail_size);
  return sources;
}

Origin
suggest_style (HostImage content_image)
{
  g_autoptr (GArray) images = host_images ();
  for (guint i = 0; i < images->len; i++)
    {
      HostImage image = g_array_index (images, HostImage, i);
      HostItem layer = host_active_layer (image);
      if (image != content_image && layer != HOST_NONE)
        return (Origin){ .layer = host_item_id (layer) };
    }
  return (Origin){ 0 };
}
