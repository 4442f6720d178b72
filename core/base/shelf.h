/* The cache on disk: results that are slow to work out, each under a key that names all that it came from. It
 * is off until motley_use_cache(). Whatever goes wrong with it, the result is only worked out again. */
#pragma once

#include "job.h"

#define SHELF_BYTES (64 << 20) /* past this, those that were used longest ago are removed */

/* Starts a key with the engine's build and the arithmetic of this machine. NULL while the cache is off. */
GChecksum *shelf_key_new (const Job *job);

/* Fills in so many blocks, as they were put. False, with none filled in, if they are not there whole. */
gboolean shelf_take (Job *job, GChecksum *key, void **blocks, int count);
/* The blocks hold no pointers. Nothing is kept of a job that has stopped. */
void shelf_put (Job *job, GChecksum *key, const void *const *blocks, const gsize *sizes, int count);
