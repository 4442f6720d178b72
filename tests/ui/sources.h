/* Made-up pictures for the dialog's tests. */
#pragma once

#include "request/variation.h"

/* An opened layer of coloured waves, with this alpha throughout. Its colours depend on the name. */
Source *new_source (const char *name, int width, int height, float alpha);
/* Styles with the letters of the text for names. Letters in capitals share the weight of the one before. */
GPtrArray *new_styles (const char *letters);
