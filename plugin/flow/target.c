#include "target.h"

#include <glib/gi18n-lib.h>

static gboolean
refuse (GError **error, const char *message)
{
  g_set_error_literal (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE, message);
  return FALSE;
}

gboolean
motley_target_find (MotleyTarget *target, HostImage image, HostItem drawable, GError **error)
{
  if (gimp_item_is_valid (drawable) && gimp_item_is_layer_mask (drawable))
    drawable = gimp_layer_from_mask (drawable);

  if (!gimp_item_is_valid (drawable) || !gimp_item_is_layer (drawable))
    return refuse (error, _ ("Motley paints layers. Choose one in the Layers dialog first."));
  if (gimp_item_get_image (drawable) != image || gimp_image_get_item_position (image, drawable) < 0)
    return refuse (error, _ ("The layer to paint is not in the image."));

  *target = (MotleyTarget){ .image = image, .content = drawable, .anchor = drawable };
  return TRUE;
}

gboolean
motley_target_check (const MotleyTarget *target, MotleyRect *region, GError **error)
{
  if (!gimp_image_is_valid (target->image))
    return refuse (error, _ ("The image has been closed."));
  if (!gimp_item_is_valid (target->content) || !gimp_item_is_valid (target->anchor))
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

/* With alpha even when the content has none, since only the selected part is painted. */
static HostItem
new_layer (const MotleyTarget *target, const char *name, int width, int height)
{
  GimpImageType type =
      gimp_image_get_base_type (target->image) == GIMP_GRAY ? GIMP_GRAYA_IMAGE : GIMP_RGBA_IMAGE;
  return gimp_layer_new (target->image, name, width, height, type, 100,
                         gimp_image_get_default_new_layer_mode (target->image));
}

GeglBuffer *
motley_target_new_buffer (const MotleyTarget *target, int width, int height)
{
  HostItem sample = new_layer (target, "", 1, 1);
  const Babl *format = gimp_drawable_get_format (sample);
  gimp_item_delete (sample);
  return gegl_buffer_new (GEGL_RECTANGLE (0, 0, width, height), format);
}

static HostItem
new_filled_layer (const MotleyTarget *target, GeglBuffer *pixels, const MotleyRect *region, int seed)
{
  g_autofree char *name = g_strdup_printf (_ ("Motley seed %d"), seed);
  HostItem layer = new_layer (target, name, gegl_buffer_get_width (pixels), gegl_buffer_get_height (pixels));

  GeglRectangle rect = { region->x, region->y, region->width, region->height };
  GeglBuffer *buffer = gimp_drawable_get_buffer (layer);
  gegl_buffer_copy (pixels, &rect, GEGL_ABYSS_NONE, buffer, &rect);
  g_object_unref (buffer); /* sends the pixels to GIMP */
  return layer;
}

static void
insert_above_anchor (const MotleyTarget *target, HostItem layer)
{
  int x, y;
  gimp_drawable_get_offsets (target->content, &x, &y);
  gimp_layer_set_offsets (layer, x, y);

  if (!gimp_selection_is_empty (target->image))
    {
      gimp_layer_add_mask (layer, gimp_layer_create_mask (layer, GIMP_ADD_MASK_SELECTION));
      gimp_layer_set_edit_mask (layer, FALSE);
    }

  gimp_image_insert_layer (target->image, layer, gimp_item_get_parent (target->anchor),
                           gimp_image_get_item_position (target->image, target->anchor));
}

GArray *
motley_target_add_layers (const MotleyTarget *target, GPtrArray *buffers, const MotleyRect *region,
                          int first_seed)
{
  /* The slow part, filling the layers, leaves no mark on the image if the user cancels during it. */
  GArray *layers = g_array_new (FALSE, FALSE, sizeof (HostItem));
  while (buffers->len > 0)
    {
      HostItem layer = new_filled_layer (target, buffers->pdata[0], region, first_seed + (int) layers->len);
      g_array_append_val (layers, layer);
      g_ptr_array_remove_index (buffers, 0);
    }

  gimp_image_undo_group_start (target->image);
  for (guint i = 0; i < layers->len; i++)
    insert_above_anchor (target, g_array_index (layers, HostItem, i));
  host_set_active_layer (target->image, g_array_index (layers, HostItem, 0));
  gimp_image_undo_group_end (target->image);
  return layers;
}
