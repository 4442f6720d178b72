/* Paints many pictures with one look. */
#pragma once

#include "services.h"
#include "target.h"

/* As Services.apply_to_many, for a dialog that was opened on the target. */
gboolean many_apply (const Target *target, const Variation *look, const Many *many,
                     const MotleyMonitor *monitor, ManyReport *report, GError **error);

/* Checks what would fail every picture of a folder. */
gboolean many_check_folders (const char *folder, const char *output_folder, const char *extension,
                             GError **error);

/* Adds a line with the picture's name and the cause. */
void many_note_failure (GString *notices, const char *name, const GError *cause);
