/* A contact sheet: a labelled picture for each seed and each step of a sweep. */
#pragma once

#include "output.h"
#include "painter.h"
#include "progress.h"

/* The painter has the content already. Counts each picture on the bar. */
Output *sheet_paint (Painter *painter, const Input *content, const char *path, ProgressBar *bar,
                     GError **error);
