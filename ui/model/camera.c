#include "camera.h"

#include <math.h>

#define MOST_ZOOM 16
/* Of the picture of a part that goes from edge to edge. */
#define MOST_PART_AREA 8e6
#define LONGEST_PART_SIDE 16384.0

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

/* How many of the content's sides can be seen along an axis: half a copy lies each way. */
static int
span_of (Camera camera, gboolean down)
{
  return wraps_along (camera.wraps, down) ? 2 : 1;
}

static double
fitting_zoom (Camera camera)
{
  return camera.screen_scale
         * MIN ((double) camera.room_width / camera.content_width / span_of (camera, FALSE),
                (double) camera.room_height / camera.content_height / span_of (camera, TRUE));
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
edge (Camera camera, gboolean down, int copy)
{
  double room = down ? camera.room_height : camera.room_width,
         centre = down ? camera.centre_y : camera.centre_x,
         length = (down ? camera.content_height : camera.content_width) * magnification (camera),
         margin = (span_of (camera, down) - 1) * length / 2;
  double place = length + 2 * margin <= room
                     ? (room - length) / 2
                     : CLAMP (room / 2 - centre * magnification (camera), room - length - margin, margin);
  return (round (place * camera.screen_scale) + round (copy * length * camera.screen_scale))
         / camera.screen_scale;
}

Bounds
camera_place (Camera camera, MotleyRect region, int right, int down)
{
  double x = edge (camera, FALSE, right), y = edge (camera, TRUE, down),
         across = camera.wraps & WRAPS_ACROSS ? (edge (camera, FALSE, right + 1) - x) / camera.content_width
                                              : magnification (camera),
         along = camera.wraps & WRAPS_DOWN ? (edge (camera, TRUE, down + 1) - y) / camera.content_height
                                           : magnification (camera);
  return (Bounds){ x + region.x * across, y + region.y * along, region.width * across,
                   region.height * along };
}

Bounds
camera_bounds (Camera camera)
{
  return camera_place (camera, (MotleyRect){ 0, 0, camera.content_width, camera.content_height }, 0, 0);
}

/* The first of the content's pixels that show along one axis, and the one after the last. */
static void
find_visible (Camera camera, gboolean down, int ends[2])
{
  int side = down ? camera.content_height : camera.content_width;
  double start = edge (camera, down, 0), first = floor (-start / magnification (camera)),
         end = ceil (((down ? camera.room_height : camera.room_width) - start) / magnification (camera));
  gboolean shows_joint = wraps_along (camera.wraps, down) && (first < 0 || end > side);
  ends[0] = shows_joint ? 0 : (int) MAX (0, first);
  ends[1] = shows_joint ? side : (int) MIN (side, end);
}

Part
camera_visible_part (Camera camera)
{
  int across[2], down[2];
  find_visible (camera, FALSE, across);
  find_visible (camera, TRUE, down);
  MotleyRect region = { across[0], down[0], across[1] - across[0], down[1] - down[0] };
  double shrink = round (1 / camera_get_zoom (camera));
  if (camera.wraps != 0)
    shrink = fmax (shrink, ceil (fmax (sqrt ((double) region.width * region.height / MOST_PART_AREA),
                                       MAX (region.width, region.height) / LONGEST_PART_SIDE)));
  return (Part){ region, (int) CLAMP (shrink, 1, MOST_SHRINK) };
}

Camera
camera_resize (Camera camera, int width, int height)
{
  camera.centre_x *= (double) width / camera.content_width;
  camera.centre_y *= (double) height / camera.content_height;
  camera.content_width = width;
  camera.content_height = height;
  return camera;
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
