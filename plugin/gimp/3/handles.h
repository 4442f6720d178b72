/* GIMP 3's handles. They are untyped because libgimp takes one layer as an item, a drawable or a layer, call
 * by call, and the shared code cannot cast. libgimp checks them, and owns them. */
#pragma once

#include <libgimp/gimp.h>

typedef gpointer HostImage;
typedef gpointer HostItem;
#define HOST_NONE NULL
