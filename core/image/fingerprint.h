/* A fingerprint tells where a picture has changed, and does not show the picture. Each of about 1,800 cells
 * has three sums of its pixels under random weights, of which only four middle bits are kept. Saving as a
 * JPEG moves them too little to count. Recipes store fingerprints, so how they are made must never change. */
#pragma once

#include "read.h"

/* The same as motley_picture_digest(), which in the same reading takes the fingerprint, as ASCII text. */
char *picture_digest (MotleyPicture *picture, int threads, char **fingerprint, GCancellable *cancellable,
                      GError **error);

/* A mask that is 255 where the pictures differ. NULL if they differ in size, or a text is no fingerprint. */
MotleyStencil *fingerprint_changes (const char *before, const char *now);
