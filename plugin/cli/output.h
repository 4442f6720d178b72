/* A picture being painted, with the depth, alpha and profile of an input. */
#pragma once

#include "input.h"

typedef struct Output Output;

/* Fails if the path names no format, lies in no writable folder, or is one of the inputs. */
gboolean output_check_path (const char *path, const GPtrArray *input_paths, GError **error);

/* The input must outlive the output. With none, it is 8-bit sRGB with alpha. */
Output *output_new (int width, int height, const Input *like, GError **error);
void output_free (Output *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Output, output_free)

/* A MotleyWriteFunc. */
gboolean output_write (const MotleyRect *rect, const float *pixels, gpointer output, GError **error);
/* The file appears whole, or not at all. */
gboolean output_save (const Output *output, const char *path, GError **error);
