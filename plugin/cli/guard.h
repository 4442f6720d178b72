/* Finds what is wrong with a command's outputs before it paints. */
#pragma once

#include "plan.h"

/* Fails if an output names no format, lies in no writable folder, or is an input or another output. Where the
 * outputs are named after the contents, their folders are made. */
gboolean guard_outputs (const Plan *plan, GError **error);
