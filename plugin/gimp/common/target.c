#include "target.h"

#include <glib/gi18n-lib.h>

#include "earlier.h"
#include "image/stencil.h"
#include "new-image.h"
#include "results.h"
#include "selection.h"
#include "sources.h"
#include "stack.h"
#include "visible.h"

static gboolean
refuse (GError **error, const char *message)
{
  g_set_error_literal (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE, message);
  return FALSE;
}

gboolean
target_find (Target *target, HostImage image, HostItem drawable, GError **error)
{
  if (gimp_item_is_valid (drawable) && gimp_item_is_layer_mask (drawable))
    drawable = gimp_layer_from_mask (drawable);

  if (!gimp_item_is_valid (drawable) || !gimp_item_is_layer (drawable))
    return refuse (error, _ ("Motley paints layers. Choose one in the Layers dialog first."));
  if (gimp_item_get_image (drawable) != image || gimp_image_get_item_position (image, drawable) < 0)
    return refuse (error, _ ("The layer to paint is not in the image."));

  *target = (Target){ .image = image, .content = drawable };
  return TRUE;
}

gboolean
target_trace_content (Target *target, const MotleyRecipe *recipe)
{
  HostItem result = target->content, content = result_content (result, recipe);
  /* What is visible outlives any one of its layers. */
  if (content == HOST_NONE && recipe_paints_visible (recipe) && is_result (result))
    {
      g_autoptr (GArray) layers = picture_layers (target->image);
      content = layers->len > 0 ? g_array_index (layers, HostItem, layers->len - 1) : HOST_NONE;
    }
  if (content == HOST_NONE)
    return FALSE;
  target->content = content;
  target->is_visible = content != result && recipe_paints_visible (recipe);
  return TRUE;
}

Target
target_for (const Target *target, const Source *content)
{
  return (Target){ target->image, target->content, source_is_visible (content), .by_hand = target->by_hand };
}

gboolean
target_check (const Target *target, GError **error)
{
  if (!gimp_image_is_valid (target->image))
    return refuse (error, _ ("The image has been closed."));
  if (!target->is_film && !target->is_visible && !gimp_item_is_valid (target->content))
    return refuse (error, _ ("The layer to paint has been deleted."));
  if (!target->is_film && gimp_image_get_base_type (target->image) == GIMP_INDEXED)
    return refuse (error, _ ("An indexed image cannot hold new colours. Use Image > Mode > RGB first."));
  if (gimp_image_get_floating_sel (target->image) != HOST_NONE)
    return refuse (error,
                   _ ("The image has a floating selection. Anchor it, or make it a new layer, first."));
  return TRUE;
}

MotleyRect
target_rect (const Target *target)
{
  return stack_rect (target->image, target->is_visible ? HOST_NONE : target->content);
}

Source *
target_open_content (const Target *target, int thumbnail_size, GError **error)
{
  if (!target_check (&(Target){ .image = target->image, .content = target->content }, error))
    return NULL;
  Source *content = target->is_visible ? source_open_visible (target->content, thumbnail_size, error)
                                       : source_open_content (target->content, thumbnail_size, error);
  if (content != NULL)
    content->selection = selection_read (target->image, target_rect (target));
  return content;
}

HostItem
result_layer_new (HostImage image, const char *name, int width, int height)
{
  GimpImageType type = gimp_image_get_base_type (image) == GIMP_GRAY ? GIMP_GRAYA_IMAGE : GIMP_RGBA_IMAGE;
  return gimp_layer_new (image, name, width, height, type, 100,
                         gimp_image_get_default_new_layer_mode (image));
}

const Babl *
target_format (const Target *target)
{
  HostItem sample = result_layer_new (target->image, "", 1, 1);
  const Babl *format = gimp_drawable_get_format (sample);
  gimp_item_delete (sample);
  return format;
}

static HostItem
new_filled_layer (HostImage image, const Result *result)
{
  HostItem layer = result_layer_new (image, result->name, gegl_buffer_get_width (result->pixels),
                                     gegl_buffer_get_height (result->pixels));

  GeglRectangle rect = { result->region.x, result->region.y, result->region.width, result->region.height };
  GeglBuffer *buffer = gimp_drawable_get_buffer (layer);
  gegl_buffer_copy (result->pixels, &rect, GEGL_ABYSS_NONE, buffer, &rect);
  g_object_unref (buffer); /* sends the pixels to GIMP */
  result_mark (layer, result->recipe);
  return layer;
}

/* Results of one size share an image, the first on top. `images` has those made so far. */
static HostItem
new_larger_layer (const Target *target, const Result *result, GArray *images)
{
  int width = gegl_buffer_get_width (result->pixels), height = gegl_buffer_get_height (result->pixels);
  HostImage image = HOST_NONE;
  for (guint i = 0; i < images->len; i++)
    {
      MotleyRect rect = stack_rect (g_array_index (images, HostImage, i), HOST_NONE);
      image = rect.width == width && rect.height == height ? g_array_index (images, HostImage, i) : image;
    }
  if (image == HOST_NONE)
    {
      image = image_new_like (target->image, width, height,
                              gimp_image_get_base_type (target->image) == GIMP_GRAY);
      g_array_append_val (images, image);
    }
  /* A tattoo would name some other layer there. */
  result->recipe->content->tattoo = 0;
  for (guint i = 0; i < result->recipe->styles->len; i++)
    ((MotleyIdentity *) result->recipe->styles->pdata[i])->tattoo = 0;
  HostItem layer = new_filled_layer (image, result);
  g_autoptr (GArray) others = host_layers (image, HOST_NONE);
  gimp_image_insert_layer (image, layer, HOST_NONE, (int) others->len);
  return layer;
}

static HostItem
new_result_layer (const Target *target, const Result *result)
{
  HostItem layer = new_filled_layer (target->image, result);
  MotleyRect place = target_rect (target);
  gimp_layer_set_offsets (layer, place.x, place.y);
  return layer;
}

static HostItem
new_updated_layer (const Target *target, const Result *result)
{
  HostItem layer = earlier_copy_layer (host_item_by_id (target->earlier), result->pixels, result->repainted);
  gimp_item_set_name (layer, result->name);
  result_mark (layer, result->recipe);
  return layer;
}

GArray *
target_new_layers (const Target *target, GArray *results)
{
  g_autoptr (MotleyStencil) live = NULL;
  g_autoptr (GArray) images = g_array_new (FALSE, FALSE, sizeof (HostImage));
  GArray *layers = g_array_new (FALSE, FALSE, sizeof (HostItem));
  for (guint i = 0; i < results->len; i++)
    {
      Result *result = &g_array_index (results, Result, i);
      gboolean is_larger = recipe_is_larger (result->recipe);
      HostItem layer = is_larger
                           ? new_larger_layer (target, result, images)
                           : (target->earlier != 0 ? new_updated_layer : new_result_layer) (target, result);
      g_array_append_val (layers, layer);
      g_clear_object (&result->pixels);

      /* GIMP's own selection may be finer than the stencil that was made of it. */
      const MotleyStencil *selection =
          target->earlier == 0 && !is_larger ? result->recipe->guides.selection : NULL;
      if (selection != NULL && live == NULL)
        live = selection_read (target->image, target_rect (target));
      if (selection != NULL)
        selection_add_mask (layer, stencil_equal (selection, live) ? NULL : selection);
    }
  for (guint i = 0; i < images->len; i++)
    image_hand_over (g_array_index (images, HostImage, i), target->by_hand);
  return layers;
}

/* It has its top layer's recipe, so that Motley on the group goes back to the content too. */
static HostItem
new_group (const Target *target, const MotleyRecipe *top)
{
  HostItem group = host_new_group (target->image);
  gimp_item_set_name (group, _ ("Motley variations"));
  result_mark (group, top);
  return group;
}

/* The content's topmost result, or else the content. One that has been put away in a hidden group is passed
 * over. */
static HostItem
find_topmost (const Target *target)
{
  g_autoptr (GArray) layers = stack_list (target->image);
  HostItem home = gimp_item_get_parent (target->content);
  for (guint i = 0; i < layers->len && g_array_index (layers, HostItem, i) != target->content; i++)
    {
      HostItem layer = g_array_index (layers, HostItem, i), parent = gimp_item_get_parent (layer);
      if (is_result_of (layer, target->content) && (parent == home || stack_is_shown (parent)))
        return layer;
    }
  return target->content;
}

void
target_insert (const Target *target, const GArray *all, const GArray *results)
{
  g_autoptr (GArray) layers = g_array_new (FALSE, FALSE, sizeof (HostItem));
  const MotleyRecipe *recipe = NULL;
  for (guint i = 0; i < all->len; i++)
    if (!recipe_is_larger (g_array_index (results, Result, i).recipe))
      {
        g_array_append_val (layers, g_array_index (all, HostItem, i));
        recipe = recipe ?: g_array_index (results, Result, i).recipe;
      }
  if (layers->len == 0)
    return;
  HostItem earlier = target->earlier != 0 ? host_item_by_id (target->earlier) : HOST_NONE;
  HostItem anchor = earlier != HOST_NONE ? earlier
                    : target->is_visible ? HOST_NONE
                    : target->by_hand    ? find_topmost (target)
                                         : target->content;
  HostItem group = target->by_hand && layers->len > 1 ? new_group (target, recipe) : HOST_NONE;

  gimp_image_undo_group_start (target->image);
  if (group != HOST_NONE)
    stack_insert_above (target->image, group, anchor);
  for (guint i = layers->len; i-- > 0;)
    {
      HostItem layer = g_array_index (layers, HostItem, i);
      if (group != HOST_NONE)
        gimp_image_insert_layer (target->image, layer, group, 0);
      else
        stack_insert_above (target->image, layer, anchor);
      anchor = layer;
    }
  if (earlier != HOST_NONE)
    gimp_item_set_visible (earlier, FALSE);
  host_set_active_layer (target->image, anchor);
  gimp_image_undo_group_end (target->image);
  if (target->by_hand)
    gimp_displays_flush ();
}
