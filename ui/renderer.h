/* Works through a list of wishes off the main thread, one at a time, and keeps recent previews. With nothing
 * left to do, it uses no processor time. Every function and callback here runs on the main thread. */
#pragma once

#include "render.h"

typedef struct MotleyRenderer MotleyRenderer;

/* One of the two is set. */
typedef struct
{
  GPtrArray *pictures;
  GError *error;
} MotleyOutcome;

/* finished() is called whenever a render ends, and should set the wishes again. */
MotleyRenderer *motley_renderer_new (Source *content, int screen_scale, void (*finished) (gpointer data),
                                     gpointer data);
void motley_renderer_free (MotleyRenderer *renderer); /* waits for the render in hand to stop */

/* Of MotleyWish, the most urgent first. They replace the earlier ones, and work in hand stops unless it is
 * for the first that is still unmet. */
void motley_renderer_set_wishes (MotleyRenderer *renderer, const GArray *wishes);

/* NULL if the wish is unmet. Valid until the wishes are next set. */
const MotleyOutcome *motley_renderer_find (const MotleyRenderer *renderer, const MotleyWish *wish);

/* Something newer to show while the first wish is awaited, or NULL. */
cairo_surface_t *motley_renderer_take_draft (MotleyRenderer *renderer);

/* How far the work in hand has come, from 0 to 1. */
double motley_renderer_progress (const MotleyRenderer *renderer);
