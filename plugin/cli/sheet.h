/* A contact sheet: a labelled picture for each seed and each step of a sweep. */
#pragma once

#include "output.h"
#include "sweep.h"

/* For BatchPlan. Its data is a GArray of opened Steps, and it returns an Output. */
gpointer sheet_paint (MotleyPair *pair, const Source *content, const char *path, const MotleyMonitor *monitor,
                      gpointer steps, GError **error);
