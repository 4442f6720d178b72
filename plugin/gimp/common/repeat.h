#pragma once

#include "target.h"

/* Filters > Repeat: paints with the last styles and settings. Returns the new layers' HostItems. */
GArray *repeat_run (Target *target, GError **error);
