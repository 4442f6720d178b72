/* Works through a list of requests off the main thread, one at a time, and keeps recent previews. With
 * nothing left to do, it uses no processor time. Every function and callback here runs on the main thread. */
#pragma once

#include "preview-image.h"

typedef struct PreviewQueue PreviewQueue;

/* One of the two is set. */
typedef struct
{
  GPtrArray *pictures;
  GError *error;
} RenderResult;

/* finished() is called whenever a render ends, and should set the requests again. The content is read at once
 * for the expected settings, while the window is still being built. */
PreviewQueue *preview_queue_new (const Subject *subject, const MotleyParams *expected, int screen_scale,
                                 void (*finished) (gpointer data), gpointer data);
void preview_queue_free (PreviewQueue *queue); /* waits for the running render to stop */

/* Takes RenderRequests, the most urgent first, in place of the earlier ones. The running render stops unless
 * it is for the first that has no result. */
void preview_queue_set_requests (PreviewQueue *queue, const GArray *requests);
/* NULL if it is not rendered yet. The result lasts for as long as it is requested. */
const RenderResult *preview_queue_find (const PreviewQueue *queue, const RenderRequest *request);
/* Something newer to show while the first request is awaited, or NULL. */
cairo_surface_t *preview_queue_take_draft (PreviewQueue *queue);
/* How far the running render has come, from 0 to 1. */
double preview_queue_progress (const PreviewQueue *queue);
