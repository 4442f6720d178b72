/* GIMP 2.10's handles, and its calls that GIMP 3 only renamed, under their new names. */
#pragma once

#include <libgimp/gimp.h>

typedef gint32 HostImage;
typedef gint32 HostItem;
#define HOST_NONE (-1)

#define gimp_drawable_get_width gimp_drawable_width
#define gimp_drawable_get_height gimp_drawable_height
#define gimp_drawable_get_offsets gimp_drawable_offsets
#define gimp_image_get_base_type gimp_image_base_type
#define gimp_image_get_width gimp_image_width
#define gimp_image_get_height gimp_image_height
