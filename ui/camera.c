#include "camera.h"

#include <math.h>

#define MOST_ZOOM 16

static double
fitting_zoom (const MotleyCamera *camera)
{
  return camera->screen_scale
         * MIN ((double) camera->room_width / camera->content_width,
                (double) camera->room_height / camera->content_height);
}

double
motley_camera_get_zoom (const MotleyCamera *camera)
{
  return camera->zoom > 0 ? camera->zoom : fitting_zoom (camera);
}

/* Logical pixels for each of the content's. */
static double
magnification (const MotleyCamera *camera)
{
  return motley_camera_get_zoom (camera) / camera->screen_scale;
}

/* The picture's near edge along one axis: centred if it fits, and else leaving no gap. It lies on one of the
 * screen's own pixels, so that 100% is not resampled. */
static double
edge (const MotleyCamera *camera, int room, int content, double centre)
{
  double length = content * magnification (camera);
  double place = length <= room ? (room - length) / 2
                                : CLAMP (room / 2.0 - centre * magnification (camera), room - length, 0);
  return round (place * camera->screen_scale) / camera->screen_scale;
}

cairo_rectangle_t
motley_camera_place (const MotleyCamera *camera, const MotleyRect *region)
{
  double scale = magnification (camera);
  return (cairo_rectangle_t){
    edge (camera, camera->room_width, camera->content_width, camera->centre_x) + region->x * scale,
    edge (camera, camera->room_height, camera->content_height, camera->centre_y) + region->y * scale,
    region->width * scale, region->height * scale
  };
}

cairo_rectangle_t
motley_camera_frame (const MotleyCamera *camera)
{
  return motley_camera_place (camera, &(MotleyRect){ 0, 0, camera->content_width, camera->content_height });
}

MotleyRect
motley_camera_visible_region (const MotleyCamera *camera)
{
  cairo_rectangle_t frame = motley_camera_frame (camera);
  double scale = magnification (camera);
  int left = MAX (0, (int) floor (-frame.x / scale)), top = MAX (0, (int) floor (-frame.y / scale));
  return (MotleyRect){
    left, top, (int) MIN (camera->content_width, ceil ((camera->room_width - frame.x) / scale)) - left,
    (int) MIN (camera->content_height, ceil ((camera->room_height - frame.y) / scale)) - top
  };
}

/* Puts the content's point at (x, y). */
static void
aim (MotleyCamera *camera, double content_x, double content_y, double x, double y)
{
  camera->centre_x = content_x + (camera->room_width / 2.0 - x) / magnification (camera);
  camera->centre_y = content_y + (camera->room_height / 2.0 - y) / magnification (camera);
}

void
motley_camera_set_zoom (MotleyCamera *camera, double zoom, double x, double y)
{
  cairo_rectangle_t frame = motley_camera_frame (camera);
  double scale = magnification (camera);
  camera->zoom = zoom;
  aim (camera, (x - frame.x) / scale, (y - frame.y) / scale, x, y);
}

void
motley_camera_step_zoom (MotleyCamera *camera, int direction, double x, double y)
{
  /* The tenth of a step keeps a zoom that is nearly on a level from stepping to that level. */
  double now = motley_camera_get_zoom (camera), level = 2 * log2 (now) + 0.1 * direction;
  double zoom = exp2 ((direction > 0 ? ceil (level) : floor (level)) / 2);
  if (direction < 0 && zoom <= fitting_zoom (camera))
    zoom = now < fitting_zoom (camera) ? now : 0;
  if (direction < 0 || zoom <= MOST_ZOOM)
    motley_camera_set_zoom (camera, zoom, x, y);
}

void
motley_camera_pan (MotleyCamera *camera, double dx, double dy)
{
  cairo_rectangle_t frame = motley_camera_frame (camera);
  aim (camera, 0, 0, frame.x + dx, frame.y + dy);
}
