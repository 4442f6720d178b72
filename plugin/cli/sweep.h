/* The values of one setting that a contact sheet compares. */
#pragma once

#include "motley.h"

typedef struct
{
  MotleyParams params;
  char *label; /* such as "strength 0.5"; NULL with no sweep, and for one of seeds */
} Step;

/* Steps for "name=a,b,c", or for "name": each choice, or five values across its range. A NULL text gives the
 * params alone. Any error is one of usage. */
GArray *sweep_parse (const char *text, const MotleyParams *params, GError **error);
