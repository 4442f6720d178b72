#include "frames.h"

#include <glib/gi18n-lib.h>

#include "model/layer-names.h"
#include "recipe/recipe.h"
#include "request-host.h"
#include "results.h"
#include "selection.h"
#include "snapshot.h"
#include "sources.h"
#include "stack.h"
#include "target.h"

static gboolean
is_timed (HostItem layer)
{
  g_autofree char *name = gimp_item_get_name (layer);
  return name != NULL && layer_name_duration (name) >= 0;
}

static gboolean
holds_keys (HostItem group, const GArray *layers)
{
  if (!gimp_item_is_group (group) || is_timed (group))
    return FALSE;
  g_autoptr (GPtrArray) stems = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < layers->len; i++)
    if (g_array_index (layers, HostItem, i) != group)
      {
        g_autofree char *name = gimp_item_get_name (g_array_index (layers, HostItem, i));
        g_ptr_array_add (stems, layer_name_stem (name ?: ""));
      }
  g_autoptr (GArray) keys = host_layers (gimp_item_get_image (group), group);
  for (guint i = 0; i < keys->len; i++)
    {
      g_autofree char *name = gimp_item_get_name (g_array_index (keys, HostItem, i));
      if (name == NULL || layer_name_of_key (name, stems) == NULL)
        return FALSE;
    }
  return TRUE;
}

/* From the bottom up. The frames of a painted film may be painted again. */
static GArray *
list_own_layers (HostImage image)
{
  g_autoptr (GArray) all = host_layers (image, HOST_NONE);
  GArray *layers = g_array_new (FALSE, FALSE, sizeof (HostItem));
  for (guint i = all->len; i-- > 0;)
    {
      HostItem layer = g_array_index (all, HostItem, i);
      g_autoptr (MotleyRecipe) recipe = result_recipe (layer, NULL);
      if (recipe == NULL || recipe->first_frame > 0 || !is_result (layer))
        g_array_append_val (layers, layer);
    }
  return layers;
}

static GArray *
list_frames (HostImage image, HostItem keys)
{
  g_autoptr (GArray) layers = list_own_layers (image);
  GArray *frames = g_array_new (FALSE, FALSE, sizeof (HostItem));
  for (guint i = 0; i < layers->len; i++)
    {
      HostItem layer = g_array_index (layers, HostItem, i);
      if (layer != keys && !holds_keys (layer, layers))
        g_array_append_val (frames, layer);
    }
  return frames;
}

gboolean
frames_are_several (HostImage image)
{
  g_autoptr (GArray) frames = list_frames (image, HOST_NONE);
  return frames->len > 1;
}

gboolean
frames_are_animation (HostImage image)
{
  g_autoptr (GArray) frames = list_frames (image, HOST_NONE);
  guint count = 0;
  for (guint i = 0; i < frames->len && count < 2; i++)
    count +=
        gimp_image_get_base_type (image) == GIMP_INDEXED || is_timed (g_array_index (frames, HostItem, i));
  return count > 1;
}

GPtrArray *
frames_list_groups (HostImage image)
{
  g_autoptr (GArray) layers = list_own_layers (image);
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);
  for (guint i = layers->len; i-- > 0;)
    if (gimp_item_is_group (g_array_index (layers, HostItem, i)))
      g_ptr_array_add (names, gimp_item_get_name (g_array_index (layers, HostItem, i)));
  return names;
}

char *
frames_guess_keys (HostImage image)
{
  g_autoptr (GArray) layers = list_own_layers (image);
  for (guint i = layers->len; i-- > 0;)
    {
      HostItem group = g_array_index (layers, HostItem, i);
      g_autoptr (GArray) keys = holds_keys (group, layers) ? host_layers (image, group) : NULL;
      if (keys != NULL && keys->len > 0)
        return gimp_item_get_name (group);
    }
  return NULL;
}

/* ---- Opening ---- */

static gboolean
refuse (GError **error, char *message)
{
  g_set_error_literal (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE, message);
  g_free (message);
  return FALSE;
}

static Source *
open_on_canvas (HostItem layer, char *name, int thumbnail_size, GError **error)
{
  g_autoptr (Source) source = source_new ();
  source->name = name;
  source->origin.layer = host_item_id (layer);
  if (name == NULL)
    refuse (error, g_strdup (_ ("The layer to paint has been deleted.")));
  return name != NULL && snapshot_take_on_canvas (source, layer, thumbnail_size, error)
             ? g_steal_pointer (&source)
             : NULL;
}

static GPtrArray *
open_layers (const GArray *layers, GError **error)
{
  g_autoptr (GPtrArray) sources = sources_new ();
  for (guint i = 0; i < layers->len; i++)
    {
      HostItem layer = g_array_index (layers, HostItem, i);
      Source *source = open_on_canvas (layer, gimp_item_get_name (layer), 0, error);
      if (source == NULL)
        return NULL;
      g_ptr_array_add (sources, source);
    }
  return g_steal_pointer (&sources);
}

static GPtrArray *
open_files (const char *folder, GError **error)
{
  g_autoptr (GPtrArray) paths = motley_list_pictures (folder, error), sources = sources_new ();
  for (guint i = 0; paths != NULL && i < paths->len; i++)
    {
      Source *source = source_open_file (paths->pdata[i], 0, error);
      if (source == NULL)
        return NULL;
      g_ptr_array_add (sources, source);
    }
  return paths != NULL ? g_steal_pointer (&sources) : NULL;
}

static gboolean
add_keys (Flipbook *book, HostImage image, HostItem group, const char *name, GError **error)
{
  g_autoptr (GArray) layers = group != HOST_NONE ? host_layers (image, group) : NULL;
  g_autoptr (GPtrArray) keys = layers != NULL ? open_layers (layers, error) : open_files (name, error);
  if (keys == NULL)
    return FALSE;
  g_autofree char *own = layers != NULL ? gimp_item_get_name (group) : NULL;
  book->keys = own != NULL ? motley_identity_new_for_layer (own, 0) : identity_new_for_frames (name, "");
  return keys->len > 0 ? flipbook_place_keys (book, keys, error)
                       : refuse (error, g_strdup_printf (_ ("There are no keys in “%s”."), book->keys->name));
}

static gboolean
check_film (HostImage image, const char *keys, HostItem group, GError **error)
{
  if (group != HOST_NONE ? !gimp_item_is_group (group)
                         : keys != NULL && !g_file_test (keys, G_FILE_TEST_IS_DIR))
    return refuse (
        error,
        g_strdup_printf (_ ("The keys “%s” are neither a layer group of the image nor a folder."), keys));
  if ((double) gimp_image_get_width (image) * gimp_image_get_height (image) > MOST_FRAME_MEGAPIXELS * 1e6)
    return refuse (error,
                   g_strdup_printf (_ ("The image is too large for a film: a frame may have %d megapixels."),
                                    MOST_FRAME_MEGAPIXELS));
  return TRUE;
}

gboolean
frames_open (Subject *film, HostImage image, const char *keys, const GPtrArray *left_out, int thumbnail_size,
             GError **error)
{
  if (!target_check (&(Target){ image, HOST_NONE, .is_film = TRUE }, error))
    return FALSE;
  HostItem group = keys != NULL ? request_host_find_item (image, keys) : HOST_NONE;
  if (!check_film (image, keys, group, error))
    return FALSE;
  g_autoptr (GArray) frames = list_frames (image, group);
  g_autoptr (GPtrArray) layers = open_layers (frames, error);
  if (layers == NULL)
    return FALSE;
  g_autoptr (Flipbook) all = flipbook_new (layers, gimp_image_get_base_type (image) == GIMP_INDEXED),
                       book = flipbook_without_styles (all, left_out);
  if (book->frames->len < 2)
    return refuse (error, g_strdup (_ ("A film needs two or more layers, apart from its style, its keys and "
                                       "Motley's results.")));
  if (keys != NULL && !add_keys (book, image, group, keys, error))
    return FALSE;

  HostItem first = host_item_by_id (flipbook_frame (book, 0)->layer->origin.layer);
  Source *content = open_on_canvas (first, name_of_image (image), thumbnail_size, error);
  if (content == NULL)
    return FALSE;
  /* Like all that is visible, it has the canvas's place. */
  content->identity = motley_identity_new_for_layer (content->name, 0);
  content->identity->is_visible = TRUE;
  content->selection = selection_read (image, stack_rect (image, HOST_NONE));
  *film = (Subject){ content, .flipbook = g_steal_pointer (&book) };
  return TRUE;
}
