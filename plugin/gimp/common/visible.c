#include "visible.h"

#include "results.h"
#include "snapshot.h"
#include "stack.h"

GArray *
picture_layers (HostImage image)
{
  g_autoptr (GArray) all = stack_list (image);
  GArray *layers = g_array_new (FALSE, FALSE, sizeof (HostItem));
  HostItem result = HOST_NONE;
  for (guint i = 0; i < all->len; i++)
    {
      HostItem layer = g_array_index (all, HostItem, i);
      if (result != HOST_NONE && stack_is_within (layer, result))
        continue;
      result = is_result (layer) ? layer : HOST_NONE;
      if (result == HOST_NONE && !gimp_item_is_group (layer))
        g_array_append_val (layers, layer);
    }
  return layers;
}

gboolean
visible_has_other_layers (HostItem layer)
{
  g_autoptr (GArray) layers = picture_layers (gimp_item_get_image (layer));
  for (guint i = 0; i < layers->len; i++)
    {
      HostItem other = g_array_index (layers, HostItem, i);
      if (stack_is_shown (other) && !stack_is_within (other, layer))
        return TRUE;
    }
  return FALSE;
}

gboolean
visible_take (Source *source, HostImage image, int thumbnail_size, GError **error)
{
  HostImage copy = gimp_image_duplicate (image);
  /* A copy has other tattoos, so the results are told in the image itself. */
  g_autoptr (GArray) layers = stack_list (image), copies = stack_list (copy);
  for (guint i = 0; i < MIN (layers->len, copies->len); i++)
    if (is_result (g_array_index (layers, HostItem, i)))
      gimp_item_set_visible (g_array_index (copies, HostItem, i), FALSE);
  gboolean taken = snapshot_take_composite (source, copy, thumbnail_size, error);
  gimp_image_delete (copy);
  return taken;
}
