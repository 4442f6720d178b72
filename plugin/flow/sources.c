#include "sources.h"

#include <glib/gi18n-lib.h>

#include "snapshot.h"

static char *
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
static MotleySource *
describe_layer (HostItem layer)
{
  char *names[] = { gimp_item_get_name (layer), name_of_image (gimp_item_get_image (layer)) };
  gboolean whole = is_whole_image (layer);

  MotleySource *source = motley_source_new ();
  source->origin.layer = host_item_id (layer);
  source->name = names[whole ? 1 : 0];
  source->place = names[whole ? 0 : 1];
  return source;
}

static MotleySource *
open_layer (HostItem layer, MotleySelectionRole role, int thumbnail_size, GError **error)
{
  g_autoptr (MotleySource) source = describe_layer (layer);
  return motley_snapshot_take (source, layer, role, thumbnail_size, error) ? g_steal_pointer (&source) : NULL;
}

MotleySource *
motley_open_content (HostItem layer, int thumbnail_size, GError **error)
{
  return open_layer (layer, MOTLEY_SELECTION_IS_PAINTED, thumbnail_size, error);
}

static MotleySource *
open_style_layer (HostItem layer, HostImage content_image, int thumbnail_size, GError **error)
{
  if (!gimp_item_is_valid (layer))
    {
      g_set_error_literal (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
                           _ ("The style layer has been closed or deleted. Choose another style."));
      return NULL;
    }

  HostImage image = gimp_item_get_image (layer);
  if (image == content_image || gimp_selection_is_empty (image))
    return open_layer (layer, MOTLEY_SELECTION_IGNORED, thumbnail_size, error);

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
  return open_layer (layer, MOTLEY_SELECTION_IS_USED, thumbnail_size, error);
}

static HostImage
load_image (GFile *file, GError **error)
{
  /* GIMP's own messages do not tell a missing or forbidden file from a damaged one. */
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, error);
  if (stream == NULL)
    {
      g_prefix_error (error, "%s", _ ("Cannot read the style: "));
      return HOST_NONE;
    }

  HostImage image = host_load_image (file);
  if (image == HOST_NONE)
    {
      g_autofree char *name = g_file_get_parse_name (file);
      g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
                   _ ("The style “%s” is damaged, or is not a picture that GIMP can open."), name);
    }
  return image;
}

static MotleySource *
open_style_file (const char *path, int thumbnail_size, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  HostImage image = load_image (file, error);
  if (image == HOST_NONE)
    return NULL;

  g_autoptr (MotleySource) source = motley_source_new ();
  g_autofree char *folder = g_path_get_dirname (g_file_peek_path (file));
  source->origin.path = g_intern_string (path);
  source->name = g_filename_display_basename (path);
  source->place = g_filename_display_basename (folder);

  HostItem composite = gimp_layer_new_from_visible (image, image, source->name);
  gboolean taken = motley_snapshot_take (source, composite, MOTLEY_SELECTION_IGNORED, thumbnail_size, error);
  gimp_item_delete (composite);
  gimp_image_delete (image);
  return taken ? g_steal_pointer (&source) : NULL;
}

MotleySource *
motley_open_style (MotleyOrigin origin, HostImage content_image, int thumbnail_size, GError **error)
{
  if (origin.path != NULL)
    return open_style_file (origin.path, thumbnail_size, error);
  return open_style_layer (host_item_by_id (origin.layer), content_image, thumbnail_size, error);
}

GPtrArray *
motley_open_styles (const MotleyOrigin *origins, guint count, HostImage content_image, GError **error)
{
  g_autoptr (GPtrArray) styles = g_ptr_array_new_with_free_func ((GDestroyNotify) motley_source_unref);
  for (guint i = 0; i < count; i++)
    {
      g_autoptr (GPtrArray) files =
          origins[i].path != NULL ? motley_style_files (origins[i].path, error) : NULL;
      guint members = files != NULL ? files->len : 1;
      if ((origins[i].path != NULL && files == NULL)
          || !motley_check_style_count (styles->len + members + count - i - 1, error))
        return NULL;
      for (guint member = 0; member < members; member++)
        {
          MotleyOrigin origin = files != NULL ? (MotleyOrigin){ .path = files->pdata[member] } : origins[i];
          MotleySource *style = motley_open_style (origin, content_image, 0, error);
          if (style == NULL)
            return NULL;
          style->shares_weight = member > 0;
          g_ptr_array_add (styles, style);
        }
    }
  return g_steal_pointer (&styles);
}

static void
list_branch (GPtrArray *sources, HostImage image, HostItem group, int thumbnail_size)
{
  g_autoptr (GArray) layers = host_layers (image, group);
  for (guint i = 0; i < layers->len; i++)
    {
      HostItem layer = g_array_index (layers, HostItem, i);
      g_autoptr (MotleySource) source = describe_layer (layer);
      if (source->name == NULL || source->place == NULL) /* closed a moment ago */
        continue;

      source->thumbnail =
          gimp_drawable_get_thumbnail (layer, thumbnail_size, thumbnail_size, GIMP_PIXBUF_SMALL_CHECKS);
      g_ptr_array_add (sources, g_steal_pointer (&source));
      if (gimp_item_is_group (layer))
        list_branch (sources, image, layer, thumbnail_size);
    }
}

GPtrArray *
motley_list_layers (int thumbnail_size)
{
  GPtrArray *sources = g_ptr_array_new_with_free_func ((GDestroyNotify) motley_source_unref);
  g_autoptr (GArray) images = host_images ();
  for (guint i = 0; i < images->len; i++)
    list_branch (sources, g_array_index (images, HostImage, i), HOST_NONE, thumbnail_size);
  return sources;
}

MotleyOrigin
motley_suggest_style (HostImage content_image)
{
  g_autoptr (GArray) images = host_images ();
  for (guint i = 0; i < images->len; i++)
    {
      HostImage image = g_array_index (images, HostImage, i);
      HostItem layer = host_active_layer (image);
      if (image != content_image && layer != HOST_NONE)
        return (MotleyOrigin){ .layer = host_item_id (layer) };
    }
  return (MotleyOrigin){ 0 };
}
