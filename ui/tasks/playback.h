/* Paints a film off the main thread, and keeps small copies of its frames. Main thread only. */
#pragma once

#include "model/flipbook.h"
#include "surfaces.h"

/* The copies, painted and not, take no more together, however long the film is. */
#define MOST_PLAYBACK_BYTES (192 << 20)

typedef struct Playback Playback;

/* finished() is called whenever painting ends or has stopped, and should set the variation again. */
Playback *playback_new (Flipbook *flipbook, void (*finished) (gpointer data), gpointer data);
void playback_free (Playback *playback); /* waits for the painting to stop */

Flipbook *playback_flipbook (const Playback *playback);
/* Stops painting any other variation. This one is begun once it may start. */
void playback_set_variation (Playback *playback, Variation *variation, gboolean may_start);

/* How many frames, from the first on, are that variation's. */
int playback_count_painted (const Playback *playback);
const GError *playback_failure (const Playback *playback); /* or NULL */

/* A reference, or NULL if there is none yet. A later frame may still be of an earlier variation. */
cairo_surface_t *playback_painted (Playback *playback, int frame);
cairo_surface_t *playback_original (Playback *playback, int frame);
