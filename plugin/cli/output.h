/* A picture being painted, with the depth, alpha and profile of an input, as far as its format holds them. */
#pragma once

#include "input.h"
#include "request/new-file.h"

typedef struct Output Output;
typedef struct Format Format;

/* By the path's extension, in any case. */
const Format *format_of (const char *path, GError **error);
/* Refuses a size that the format cannot hold. */
gboolean output_check_sides (const char *path, const Format *format, int width, int height, GError **error);
/* Reports that libvips has failed at work on so many bytes for this file. Returns FALSE. */
gboolean output_blame_vips (GError **error, const char *path, gsize size);

/* With no input to be like, it is 8-bit sRGB with alpha. Nothing is written yet. */
Output *output_new (const char *path, int width, int height, const Input *like, GError **error);
/* For an update, which is like the earlier result unless the content is deeper. A pixel that is written as
 * that result gave it gets the very samples that it had. */
Output *output_new_update (const char *path, const Input *content, const Input *earlier, GError **error);
void output_free (Output *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Output, output_free)

/* For a sheet: it takes the content's author, rights and date, but is no panorama. */
void output_credit (Output *output, const Input *content);

/* A MotleyWriteFunc. */
gboolean output_write (const MotleyRect *rect, const float *pixels, gpointer output, GError **error);
/* Encodes it into an open file, which the caller finishes. With no recipe, the file only gets the mark. */
gboolean output_save (const Output *output, NewFile *file, const MotleyRecipe *recipe, GError **error);
