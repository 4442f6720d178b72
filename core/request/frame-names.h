/* What the names of a film's files or layers say: the order of its frames, and which of them a key stands
 * for. */
#pragma once

#include "motley.h"

/* Of frames that have no timing of their own. */
#define DEFAULT_FRAME_RATE 24

/* Natural order: 2 comes before 10, and capitals do not matter. It is the same in any locale, and 0 only for
 * equal names. */
int frame_names_compare (const char *name, const char *other);

typedef struct
{
  int frame, key; /* indices into their names */
} KeyPlace;

/* Of KeyPlace, by rising frame. A key has its frame's name, whatever the capitals and the picture extensions.
 * Where `frames` is NULL, as in a video, the last number in a key's name counts them from 1. Fails, naming
 * it, for a key that matches no frame or several, and for two keys of one frame. The names have no folder. */
GArray *keys_match (const char *const *keys, int key_count, const char *const *frames, int frame_count,
                    GError **error);
