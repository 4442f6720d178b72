/* Which part of the content the preview shows, and how large. Places are in the screen's logical pixels. */
#pragma once

#include "base/tensor.h"

#define MOST_SHRINK 16 /* so that a square of bytes adds up in 16 bits */

typedef struct
{
  double x, y, width, height;
} Bounds;

/* A region of the content, and how finely a picture shows it. */
typedef struct
{
  MotleyRect region;
  int shrink; /* each pixel of the picture is the mean of a square of this side */
} Part;

typedef struct
{
  int content_width, content_height; /* at the size of its result, as are all its pixels here */
  int room_width, room_height;
  int screen_scale;
  double zoom;               /* the screen's own pixels for each of the content's; 0 fits the room */
  double centre_x, centre_y; /* in the content's pixels */
  Wraps wraps; /* the ways in which copies lie round a seamless picture, so that its joints show */
} Camera;

/* The largest rectangle of that shape, centred in the room, on whole pixels. */
Bounds bounds_fit (double width, double height, Bounds room);
/* Whether a picture of the one part shows all of the other, at least as finely. */
gboolean part_covers (const Part *part, const Part *other);

double camera_get_zoom (Camera camera); /* never 0 */
/* Where the whole content lies, which may be far beyond the room. */
Bounds camera_bounds (Camera camera);
/* Where a region of the content lies, in the copy that is so many to the right and down. Copies meet on whole
 * pixels of the screen, or a hairline would pass for a joint. */
Bounds camera_place (Camera camera, MotleyRect region, int right, int down);
/* What is in the room, at about the screen's resolution. With a joint in view, it goes from edge to edge. */
Part camera_visible_part (Camera camera);

/* The same view of a result of another size. */
Camera camera_resize (Camera camera, int width, int height);

/* Zooming keeps what lies under the point (x, y) there. */
Camera camera_zoom (Camera camera, double zoom, double x, double y);
/* Zooms to the next power of √2, in (+1) or out (-1). Zooming out ends with the whole picture. */
Camera camera_step_zoom (Camera camera, int direction, double x, double y);
Camera camera_pan (Camera camera, double dx, double dy);
