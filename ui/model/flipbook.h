/* An image's layers as the frames of a film. The dialog and scripts both paint it through here. */
#pragma once

#include "film/film.h"
#include "request/variation.h"

typedef struct
{
  Source *layer;     /* opened, with its own name, and as it lies on the whole canvas */
  gboolean combines; /* the frame before it shows through */
  Source *key;       /* the artist's painting of it, or NULL */
} Frame;

/* Reference counted from any thread, and constant once handed over. */
typedef struct
{
  GArray *frames;       /* of Frame, in the order of playing */
  MotleyIdentity *keys; /* the group or folder that the keys came from, or NULL */
} Flipbook;

/* Of opened Sources, the first frame first. A layer whose name does not say combines, as GIMP plays it. But
 * if the first is see-through and they are not a GIF's, each is a whole frame, as a sprite's or a WebP's are.
 */
Flipbook *flipbook_new (const GPtrArray *layers, gboolean is_indexed);
Flipbook *flipbook_ref (Flipbook *book);
void flipbook_unref (Flipbook *book);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Flipbook, flipbook_unref)

static inline Frame *
flipbook_frame (const Flipbook *book, guint index)
{
  return &g_array_index (book->frames, Frame, index);
}

/* In milliseconds. */
int flipbook_duration (const Flipbook *book, guint index);

/* Gives each of the opened Sources to the frame that it is named like. Fails, naming it, for one that has
 * none. */
gboolean flipbook_place_keys (Flipbook *book, const GPtrArray *keys, GError **error);

/* Leaves out the layers that serve as a style. One whose name has timing is a frame all the same. */
Flipbook *flipbook_without_styles (const Flipbook *book, const GPtrArray *styles);
/* Either may be NULL. */
gboolean flipbook_equal (const Flipbook *book, const Flipbook *other);

/* Gives whole frames. The flipbook must outlive it. */
Footage flipbook_footage (Flipbook *book);

/* Paints every frame of a film that was made of the flipbook's footage. The variation may have no style. */
gboolean flipbook_paint (const Flipbook *book, const Film *film, const Variation *variation, MotleyPair *pair,
                         FrameFunc take, gpointer data, const MotleyMonitor *monitor, GError **error);
