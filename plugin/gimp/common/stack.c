#include "stack.h"

static void
list_branch (GArray *all, HostImage image, HostItem group)
{
  g_autoptr (GArray) layers = host_layers (image, group);
  for (guint i = 0; i < layers->len; i++)
    {
      HostItem layer = g_array_index (layers, HostItem, i);
      g_array_append_val (all, layer);
      if (gimp_item_is_group (layer))
        list_branch (all, image, layer);
    }
}

GArray *
stack_list (HostImage image)
{
  GArray *all = g_array_new (FALSE, FALSE, sizeof (HostItem));
  list_branch (all, image, HOST_NONE);
  return all;
}

gboolean
stack_is_within (HostItem layer, HostItem other)
{
  while (layer != HOST_NONE && layer != other)
    layer = gimp_item_get_parent (layer);
  return layer != HOST_NONE;
}

gboolean
stack_is_shown (HostItem layer)
{
  while (layer != HOST_NONE && gimp_item_get_visible (layer))
    layer = gimp_item_get_parent (layer);
  return layer == HOST_NONE;
}

MotleyRect
stack_rect (HostImage image, HostItem drawable)
{
  if (drawable == HOST_NONE)
    return (MotleyRect){ 0, 0, gimp_image_get_width (image), gimp_image_get_height (image) };
  MotleyRect rect = { 0, 0, gimp_drawable_get_width (drawable), gimp_drawable_get_height (drawable) };
  gimp_drawable_get_offsets (drawable, &rect.x, &rect.y);
  return rect;
}

void
stack_insert_above (HostImage image, HostItem layer, HostItem anchor)
{
  HostItem parent = anchor != HOST_NONE ? gimp_item_get_parent (anchor) : HOST_NONE;
  gimp_image_insert_layer (image, layer, parent,
                           anchor != HOST_NONE ? gimp_image_get_item_position (image, anchor) : 0);
}
