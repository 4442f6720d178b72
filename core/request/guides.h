/* The pictures that a request lays over its content and its styles. */
#pragma once

#include "request.h"

/* A channel or layer of that name, where the host has them, or else a file. It lies over a style, or for NULL
 * over the content. The setting's name is for messages. */
MotleyPicture *request_open_overlay (Request *request, const char *setting, const char *name,
                                     const Source *style, GError **error);

/* The request's settings and styles with its guides, or else the recipe's, and with no lock. One more setting
 * may be given; its name is NULL for none. A colour that has no partner is named. */
Variation *request_open_guides (Request *request, const char *name, const char *value, GError **error);
