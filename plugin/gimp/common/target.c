#include "target.h"

#include <glib/gi18n-lib.h>

#include "results.h"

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

  *target = (Target){ .image = image, .content = drawable, .anchor = drawable };
  return TRUE;
}

gboolean
target_check (const Target *target, MotleyRect *region, GError **error)
{
  if (!gimp_image_is_valid (target->image))
    return refuse (error, _ ("The image has been closed."));
  if (!gimp_item_is_valid (target->content))
    return refuse (error, _ ("The layer to paint has been deleted."));
  if (gimp_image_get_base_type (target->image) == GIMP_INDEXED)
    return refuse (error, _ ("An indexed image cannot hold new colours. Use Image > Mode > RGB first."));
  if (gimp_image_get_floating_sel (target->image) != HOST_NONE)
    return refuse (error,
                   _ ("The image has a floating selection. Anchor it, or make it a new layer, first."));
  if (!gimp_drawable_mask_intersect (target->content, &region->x, &region->y, &region->width,
                                     &region->height))
    return refuse (error, _ ("The selection misses the layer to paint. Select a part of it, or nothing."));
  return TRUE;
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
new_result_layer (const Target *target, const Result *result, const MotleyRect *region)
{
  g_autofree char *name = result_name (result->recipe);
  HostItem layer = result_layer_new (target->image, name, gegl_buffer_get_width (result->pixels),
                                     gegl_buffer_get_height (result->pixels));

  GeglRectangle rect = { region->x, region->y, region->width, region->height };
  GeglBuffer *buffer = gimp_drawable_get_buffer (layer);
  gegl_buffer_copy (result->pixels, &rect, GEGL_ABYSS_NONE, buffer, &rect);
  g_object_unref (buffer); /* sends the pixels to GIMP */
  result_mark (layer, result->recipe);

  int x, y;
  gimp_drawable_get_offsets (target->content, &x, &y);
  gimp_layer_set_offsets (layer, x, y);
  if (!gimp_selection_is_empty (target->image))
    {
      gimp_layer_add_mask (layer, (HostItem) gimp_layer_create_mask (layer, GIMP_ADD_MASK_SELECTION));
      gimp_layer_set_edit_mask (layer, FALSE);
    }
  return layer;
}

/* It has its top layer's recipe, so that Motley on the group goes back to the content too. */
static HostItem
new_group (const Target *target, const Result *top)
{
  HostItem group = host_new_group (target->image);
  gimp_item_set_name (group, _ ("Motley variations"));
  result_mark (group, top->recipe);
  return group;
}

static void
insert_layers (Target *target, const GArray *layers, HostItem group)
{
  HostItem anchor =
      gimp_item_is_valid (target->anchor) ? target->anchor : target->content; /* it may be undone */
  HostItem parent = gimp_item_get_parent (anchor), top = g_array_index (layers, HostItem, 0);
  int position = gimp_image_get_item_position (target->image, anchor);

  gimp_image_undo_group_start (target->image);
  if (group != HOST_NONE)
    {
      gimp_image_insert_layer (target->image, group, parent, position);
      parent = group;
      position = 0;
    }
  for (guint i = 0; i < layers->len; i++)
    gimp_image_insert_layer (target->image, g_array_index (layers, HostItem, i), parent, position + (int) i);
  host_set_active_layer (target->image, top);
  gimp_image_undo_group_end (target->image);
  target->anchor = group != HOST_NONE ? group : top;
}

GArray *
target_add_layers (Target *target, GArray *results, const MotleyRect *region)
{
  /* The slow part, filling the layers, leaves no mark on the image if the user cancels during it. */
  GArray *layers = g_array_new (FALSE, FALSE, sizeof (HostItem));
  for (guint i = 0; i < results->len; i++)
    {
      Result *result = &g_array_index (results, Result, i);
      HostItem layer = new_result_layer (target, result, region);
      g_array_append_val (layers, layer);
      g_clear_object (&result->pixels);
    }

  gboolean grouped = target->by_hand && layers->len > 1;
  insert_layers (target, layers,
                 grouped ? new_group (target, &g_array_index (results, Result, 0)) : HOST_NONE);
  if (target->by_hand)
    gimp_displays_flush ();
  return layers;
}
