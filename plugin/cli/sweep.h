/* The values of one setting that a contact sheet compares. */
#pragma once

#include "request/request.h"

typedef struct
{
  const char *name; /* of the setting; NULL with no sweep */
  char *value;
  Variation *variation; /* NULL until it is opened */
} Step;

/* Steps for "name=a,b,c", or for "name": each choice, or five values across its range. A NULL text gives one
 * step that changes nothing. The request is resolved. Any error is one of usage. */
GArray *sweep_parse (const char *text, const Request *request, GError **error);
/* Gives each step its variation. The request is opened. */
gboolean sweep_open (GArray *steps, Request *request, GError **error);
