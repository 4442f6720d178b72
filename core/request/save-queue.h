/* Makes the recipes and writes the files of a batch, in order. Where the host allows it, that happens on a
 * thread of its own while the engine paints. */
#pragma once

#include "request.h"

typedef struct SaveQueue SaveQueue;

/* Each file gets the variation's recipe, with its own content and seed. Both arguments must outlive the
 * queue. */
SaveQueue *save_queue_new (const Request *request, const Variation *variation);
/* Waits for the last file. */
void save_queue_free (SaveQueue *queue);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SaveQueue, save_queue_free)

/* The files that follow are of this content. */
void save_queue_set_content (SaveQueue *queue, Source *content);
/* Takes the canvas. It waits only if much is unsaved, and fails once a file could not be written. */
gboolean save_queue_add (SaveQueue *queue, gpointer canvas, const char *path, int seed, GError **error);
/* The same for any other work that writes a file, and holds so many pixels until then. Takes the data. */
typedef gboolean (*SaveFunc) (gpointer data, GError **error);
gboolean save_queue_add_work (SaveQueue *queue, SaveFunc run, gpointer data, GDestroyNotify free_data,
                              double pixels, GError **error);
/* Waits for the last file. Fails if one could not be written. */
gboolean save_queue_finish (SaveQueue *queue, GError **error);
