#include "camera.h"

#include <math.h>

#define MOST_ZOOM 16

Bounds
bounds_fit (double width, double height, Bounds room)
{
  double scale = MIN (room.width / width, room.height / height);
  width = MAX (1, round (width * scale));
  height = MAX (1, round (height * scale));
  return (Bounds){ floor (room.x + (room.width - width) / 2), floor (room.y + (room.height - height) / 2),
                   width, height };
}

gboolean
part_covers (const Part *part, const Part *other)
{
  const MotleyRect *outer = &part->region, *inner = &other->region;
  return part->shrink <= other->shrink && inner->x >= outer->x
         && inner->x + inner->width <= outer->x + outer->width && inner->y >= outer->y
         && inner->y + inner->height <= outer->y + outer->height;
}

static double
fitting_zoom (Camera camera)
{
  return camera.screen_scale
         * MIN ((double) camera.room_width / camera.content_width,
                (double) camera.room_height / camera.content_height);
}

double
camera_get_zoom (Camera camera)
{
  return camera.zoom > 0 ? camera.zoom : fitting_zoom (camera);
}

/* Logical pixels for each of the content's. */
static double
magnification (Camera camera)
{
  return camera_get_zoom (camera) / camera.screen_scale;
}

/* The picture's near edge along one axis: centred if it fits, and else leaving no gap. It lies on one of the
 * screen's own pixels, so that 100% is not resampled. */
static double
edge (Camera camera, int room, int content, double centre)
{
  double length = content * magnification (camera);
  double place = length <= room ? (room - length) / 2
                                : CLAMP (room / 2.0 - centre * magnification (camera), room - length, 0);
  return round (place * camera.screen_scale) / camera.screen_scale;
}

Bounds
camera_place (Camera camera, MotleyRect region)
{
  double scale = magnification (camera);
  return (Bounds){ edge (camera, camera.room_width, camera.content_width, camera.centre_x) + region.x * scale,
                   edge (camera, camera.room_height, camera.content_height, camera.centre_y)
                       + region.y * scale,
                   region.width * scale, region.height * scale };
}

Bounds
camera_bounds (Camera camera)
{
  return camera_place (camera, (MotleyRect){ 0, 0, camera.content_width, camera.content_height });
}

Part
camera_visible_part (Camera camera)
{
  Bounds bounds = camera_bounds (camera);
  double scale = magnification (camera);
  int left = (int) MAX (0, floor (-bounds.x / scale)), top = (int) MAX (0, floor (-bounds.y / scale));
  int right = (int) MIN (camera.content_width, ceil ((camera.room_width - bounds.x) / scale));
  int bottom = (int) MIN (camera.content_height, ceil ((camera.room_height - bounds.y) / scale));
  int shrink = (int) lround (1 / camera_get_zoom (camera));
  return (Part){ { left, top, right - left, bottom - top }, CLAMP (shrink, 1, MOST_SHRINK) };
}

/* Puts the content's point at (x, y). */
static Camera
aim (Camera camera, double content_x, double content_y, double x, double y)
{
  camera.centre_x = content_x + (camera.room_width / 2.0 - x) / magnification (camera);
  camera.centre_y = content_y + (camera.room_height / 2.0 - y) / magnification (camera);
  return camera;
}

Camera
camera_zoom (Camera camera, double zoom, double x, double y)
{
  Bounds bounds = camera_bounds (camera);
  double scale = magnification (camera);
  camera.zoom = zoom;
  return aim (camera, (x - bounds.x) / scale, (y - bounds.y) / scale, x, y);
}

Camera
camera_step_zoom (Camera camera, int direction, double x, double y)
{
  /* The tenth of a step keeps a zoom that is nearly on a level from stepping to that level. */
  double now = camera_get_zoom (camera), level = 2 * log2 (now) + 0.1 * direction;
  double zoom = exp2 ((direction > 0 ? ceil (level) : floor (level)) / 2);
  if (direction < 0 && zoom <= fitting_zoom (camera))
    zoom = now < fitting_zoom (camera) ? now : 0;
  return direction < 0 || zoom <= MOST_ZOOM ? camera_zoom (camera, zoom, x, y) : camera;
}

Camera
camera_pan (Camera camera, double dx, double dy)
{
  Bounds bounds = camera_bounds (camera);
  return aim (camera, 0, 0, bounds.x + dx, bounds.y + dy);
}
