/* Aligned memory whose allocation may fail. Freed blocks are kept for reuse: every seed asks for the same
 * sizes, and fresh pages cost more than most of the work done in them. */
#pragma once

#include <glib.h>

#define BLOCK_ALIGNMENT 64

void *block_new (gsize size);
void block_free (void *block); /* accepts NULL */
/* Gives the kept blocks back to the system. */
void block_trim (void);

/* For tests: the allocation after `successes` more fails, once. A negative number disarms it.
 * Returns how many were left before. */
int block_fail_after (int successes);

static inline void
block_clear (void *pointer_to_block)
{
  void **block = pointer_to_block;
  block_free (*block);
  *block = NULL;
}

#define SCOPED __attribute__ ((cleanup (block_clear)))
