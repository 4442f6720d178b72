/* Renders previews off the main thread. The newest request wins, and while there is none the next seed is
 * rendered ahead. Every function and callback here runs on the main thread. */
#pragma once

#include "source.h"

typedef struct MotleyPreviewer MotleyPreviewer;

/* Answers the newest request, with either a picture or an error. */
typedef void (*MotleyPreviewFunc) (GdkPixbuf *preview, const GError *error, gpointer data);

MotleyPreviewer *motley_previewer_new (MotleySource *content, MotleyPreviewFunc answer, gpointer data);
void motley_previewer_free (MotleyPreviewer *previewer); /* waits for the render in hand to stop */

/* Withdraws any request. While the style is NULL, requests are ignored. */
void motley_previewer_set_style (MotleyPreviewer *previewer, MotleySource *style);

/* The answer comes at once if the picture is ready. */
void motley_previewer_request (MotleyPreviewer *previewer, const MotleyParams *params);

/* Whether requests from now on are for the style's heat map instead. */
void motley_previewer_want_heat_map (MotleyPreviewer *previewer, gboolean wanted);

/* Something newer to show while the answer is awaited, or NULL. */
GdkPixbuf *motley_previewer_take_draft (MotleyPreviewer *previewer);

/* How far the newest request has come, from 0 to 1. */
double motley_previewer_progress (const MotleyPreviewer *previewer);

/* The seed that Reroll goes to, and so the one rendered ahead. */
int motley_next_seed (int seed);
