/* A hash of many bytes that is as quick as reading them. It tells changes and damage, and is no defence
 * against someone who wants two alike. */
#pragma once

#include <string.h>

#include "random.h"

typedef struct
{
  guint64 lanes[4];
} Hash;

static inline Hash
hash_of (const void *bytes, gsize size)
{
  Hash hash = { { size, 1, 2, 3 } }, words;
  for (gsize done = 0; done < size; done += sizeof words)
    {
      if (size - done >= sizeof words)
        memcpy (&words, (const char *) bytes + done, sizeof words);
      else
        memcpy (memset (&words, 0, sizeof words), (const char *) bytes + done, size - done);
      _Pragma ("GCC unroll 4") for (int i = 0; i < 4; i++) hash.lanes[i] =
          random_scramble (hash.lanes[i] ^ words.lanes[i]);
    }
  return hash;
}

static inline char *
hash_text_of (const void *bytes, gsize size)
{
  Hash hash = hash_of (bytes, size);
  return g_compute_checksum_for_data (G_CHECKSUM_SHA256, (const guchar *) &hash, sizeof hash);
}
