#include "sources.h"

#include <glib/gi18n-lib.h>

#include "snapshot.h"

static char *
name_of_image (gint32 image)
{
  g_autofree char *path = gimp_image_get_filename (image);
  return path != NULL ? g_filename_display_basename (path) : gimp_image_get_name (image);
}

static gboolean
is_whole_image (gint32 layer)
{
  int count;
  g_autofree gint32 *layers = gimp_image_get_layers (gimp_item_get_image (layer), &count);
  return count == 1 && layers[0] == layer;
}

/* The layer of a plain picture is called “Background”, so it goes by its image's name instead. */
static MotleySource *
describe_layer (gint32 layer)
{
  char *names[] = { gimp_item_get_name (layer), name_of_image (gimp_item_get_image (layer)) };
  gboolean whole = is_whole_image (layer);

  MotleySource *source = motley_source_new ();
  source->origin.layer = layer;
  source->name = names[whole ? 1 : 0];
  source->place = names[whole ? 0 : 1];
  return source;
}

static MotleySource *
open_layer (gint32 layer, MotleySelectionRole role, int thumbnail_size, GError **error)
{
  g_autoptr (MotleySource) source = describe_layer (layer);
  return motley_snapshot_take (source, layer, role, thumbnail_size, error) ? g_steal_pointer (&source) : NULL;
}

MotleySource *
motley_open_content (gint32 layer, int thumbnail_size, GError **error)
{
  return open_layer (layer, MOTLEY_SELECTION_IS_PAINTED, thumbnail_size, error);
}

static MotleySource *
open_style_layer (gint32 layer, gint32 content_image, int thumbnail_size, GError **error)
{
  if (!gimp_item_is_valid (layer))
    {
      g_set_error_literal (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
                           _ ("The style layer has been closed or deleted. Choose another style."));
      return NULL;
    }

  gint32 image = gimp_item_get_image (layer);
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

static gint32
load_image (GFile *file, GError **error)
{
  /* GIMP's own messages do not tell a missing or forbidden file from a damaged one. */
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, error);
  if (stream == NULL)
    {
      g_prefix_error (error, "%s", _ ("Cannot read the style: "));
      return -1;
    }

  /* The absolute path, so that GIMP never takes a name for a web address. */
  const char *path = g_file_peek_path (file);
  gint32 image = gimp_file_load (GIMP_RUN_NONINTERACTIVE, path, path);
  if (image == -1)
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
  gint32 image = load_image (file, error);
  if (image == -1)
    return NULL;

  g_autoptr (MotleySource) source = motley_source_new ();
  g_autofree char *folder = g_path_get_dirname (g_file_peek_path (file));
  source->origin.path = g_intern_string (path);
  source->name = g_filename_display_basename (path);
  source->place = g_filename_display_basename (folder);

  gint32 composite = gimp_layer_new_from_visible (image, image, source->name);
  gboolean taken = motley_snapshot_take (source, composite, MOTLEY_SELECTION_IGNORED, thumbnail_size, error);
  gimp_item_delete (composite);
  gimp_image_delete (image);
  return taken ? g_steal_pointer (&source) : NULL;
}

MotleySource *
motley_open_style (MotleyOrigin origin, gint32 content_image, int thumbnail_size, GError **error)
{
  if (origin.path != NULL)
    return open_style_file (origin.path, thumbnail_size, error);
  return open_style_layer (origin.layer, content_image, thumbnail_size, error);
}

GPtrArray *
motley_open_styles (const MotleyOrigin *origins, guint count, gint32 content_image, GError **error)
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
list_branch (GPtrArray *sources, const gint32 *layers, int count, int thumbnail_size)
{
  for (int i = 0; i < count; i++)
    {
      g_autoptr (MotleySource) source = describe_layer (layers[i]);
      if (source->name == NULL || source->place == NULL) /* closed a moment ago */
        continue;

      source->thumbnail =
          gimp_drawable_get_thumbnail (layers[i], thumbnail_size, thumbnail_size, GIMP_PIXBUF_SMALL_CHECKS);
      g_ptr_array_add (sources, g_steal_pointer (&source));

      if (gimp_item_is_group (layers[i]))
        {
          int child_count;
          g_autofree gint32 *children = gimp_item_get_children (layers[i], &child_count);
          list_branch (sources, children, child_count, thumbnail_size);
        }
    }
}

GPtrArray *
motley_list_layers (int thumbnail_size)
{
  GPtrArray *sources = g_ptr_array_new_with_free_func ((GDestroyNotify) motley_source_unref);
  int image_count;
  g_autofree gint32 *images = gimp_image_list (&image_count);
  for (int i = 0; i < image_count; i++)
    {
      int count;
      g_autofree gint32 *layers = gimp_image_get_layers (images[i], &count);
      list_branch (sources, layers, count, thumbnail_size);
    }
  return sources;
}

MotleyOrigin
motley_suggest_style (gint32 content_image)
{
  int count;
  g_autofree gint32 *images = gimp_image_list (&count);
  for (int i = 0; i < count; i++)
    {
      gint32 layer = gimp_image_get_active_layer (images[i]);
      if (images[i] != content_image && layer != -1)
        return (MotleyOrigin){ .layer = layer };
    }
  return (MotleyOrigin){ 0 };
}
