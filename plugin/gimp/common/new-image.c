#include "new-image.h"

HostImage
image_new_like (HostImage image, int width, int height, gboolean is_grey)
{
  HostImage like = gimp_image_new_with_precision (width, height, is_grey ? GIMP_GRAY : GIMP_RGB,
                                                  gimp_image_get_precision (image));
  gimp_image_undo_disable (like);
  GimpColorProfile *profile = gimp_image_get_color_profile (image);
  gimp_image_set_color_profile (like, profile);
  g_clear_object (&profile);
  double across, down;
  gimp_image_get_resolution (image, &across, &down);
  gimp_image_set_resolution (like, across, down);
  return like;
}

void
image_hand_over (HostImage image, gboolean by_hand)
{
  gimp_image_undo_enable (image);
  if (by_hand)
    gimp_display_new (image);
}
