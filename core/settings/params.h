/* The table of settings: their values and ranges. options.c has their text form, and methods/method.c has
 * all that depends on the method. */
#pragma once

#include "base/tensor.h"

/* What was made for one set of settings and does not serve the other. 0 if both give the same picture. */
MotleyStale params_stale (const MotleyParams *before, const MotleyParams *after);

/* What a value is written as, or NULL if that is a number. */
const char *param_word (const MotleyParamInfo *info, double value);

Wraps params_wraps (const MotleyParams *params);
