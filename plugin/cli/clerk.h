/* Keeps the recipe and saves the files, on a thread of its own, while the engine paints. */
#pragma once

#include "output.h"
#include "painter.h"

typedef struct Clerk Clerk;

/* Starts on the digests of the styles and the model. The painter must outlive the clerk. */
Clerk *clerk_new (const Painter *painter);
/* Waits for the last file. Returns FALSE if one could not be written. */
gboolean clerk_finish (Clerk *clerk, GError **error);
/* Waits too. */
void clerk_free (Clerk *clerk);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Clerk, clerk_free)

/* The files that follow are of this content. Says so if it, a style or the model is not as in --recipe. */
void clerk_set_content (Clerk *clerk, const char *path, MotleyPicture *content);
/* Takes the output. Waits only if much is unsaved. Fails if an earlier file could not be written. */
gboolean clerk_save (Clerk *clerk, Output *output, int seed, GError **error);

/* Whether the file is newer than its content and, if its format holds a recipe, has the one it would get now.
 */
gboolean clerk_finds_done (Clerk *clerk, const char *path, const char *content_path, int seed);

gboolean save_whole (const Output *output, const MotleyRecipe *recipe, GError **error);
