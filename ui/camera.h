/* Which part of the content the preview shows, and how large. Plain geometry, in the screen's logical pixels.
 */
#pragma once

#include <cairo.h>

#include "motley.h"

typedef struct
{
  int content_width, content_height;
  int room_width, room_height;
  int screen_scale;
  double zoom;               /* the screen's own pixels for each of the content's; 0 fits the room */
  double centre_x, centre_y; /* in the content's pixels */
} MotleyCamera;

double motley_camera_get_zoom (const MotleyCamera *camera); /* never 0 */
/* Keeps what lies under the point (x, y) there. */
void motley_camera_set_zoom (MotleyCamera *camera, double zoom, double x, double y);
/* To the next power of √2, in (+1) or out (-1). Zooming out ends with the whole picture. */
void motley_camera_step_zoom (MotleyCamera *camera, int direction, double x, double y);
void motley_camera_pan (MotleyCamera *camera, double dx, double dy);

/* Where the whole content lies, which may be far beyond the room. */
cairo_rectangle_t motley_camera_frame (const MotleyCamera *camera);
/* Where a region of the content lies. */
cairo_rectangle_t motley_camera_place (const MotleyCamera *camera, const MotleyRect *region);
MotleyRect motley_camera_visible_region (const MotleyCamera *camera);
