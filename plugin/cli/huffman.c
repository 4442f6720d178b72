#include "huffman.h"

#include <string.h>

#define END_OF_BLOCK 256
#define SYMBOLS 257
#define LONGEST_CODE 15
#define SAMPLE_STEP 7 /* shares no factor with the size of a pixel */

typedef struct
{
  guint8 *next;
  guint64 pending;
  guint count; /* of pending bits */
} Bits;

static inline void
put (Bits *bits, guint64 value, guint count)
{
  bits->pending |= value << bits->count;
  bits->count += count;
}

/* Leaves up to 7 bits pending, so 56 more fit. */
static inline void
flush (Bits *bits)
{
  guint64 little = GUINT64_TO_LE (bits->pending);
  memcpy (bits->next, &little, sizeof little);
  bits->next += bits->count / 8;
  bits->pending >>= bits->count & ~7U;
  bits->count %= 8;
}

static guint
reversed (guint code, guint length)
{
  guint result = 0;
  for (guint i = 0; i < length; i++)
    result = result << 1 | (code >> i & 1);
  return result;
}

/* Shannon's lengths, shortened where that pays most until no code is left unused, as decoders demand. */
static void
choose_lengths (const guint8 *bytes, gsize size, guint8 *lengths)
{
  guint64 counts[SYMBOLS] = { 0 }, total = 0;
  for (gsize i = 0; i < size; i += SAMPLE_STEP, total++)
    counts[bytes[i]]++;
  guint64 least = (total >> (LONGEST_CODE - 1)) + 1; /* no symbol is too rare for the longest code */
  total += SYMBOLS * least;
  int unused = 1 << LONGEST_CODE;
  for (int i = 0; i < SYMBOLS; i++)
    {
      counts[i] += least;
      for (lengths[i] = 1; counts[i] << lengths[i] < total;)
        lengths[i]++;
      unused -= 1 << (LONGEST_CODE - lengths[i]);
    }
  while (unused > 0)
    {
      int best = 0;
      guint64 best_gain = 0;
      for (int i = 0; i < SYMBOLS; i++)
        if (1 << (LONGEST_CODE - lengths[i]) <= unused && counts[i] << lengths[i] > best_gain)
          {
            best = i;
            best_gain = counts[i] << lengths[i];
          }
      unused -= 1 << (LONGEST_CODE - lengths[best]--);
    }
}

static void
assign_codes (const guint8 *lengths, guint16 *codes)
{
  guint next = 0;
  for (guint length = 1; length <= LONGEST_CODE; length++, next *= 2)
    for (int i = 0; i < SYMBOLS; i++)
      if (lengths[i] == length)
        codes[i] = reversed (next++, length);
}

/* Each length is written in four plain bits. */
static void
put_header (Bits *bits, const guint8 *lengths)
{
  put (bits, 2 << 1, 3); /* not the last block; it has its own codes */
  put (bits, 0, 5 + 5);  /* 257 literal codes and one distance code */
  put (bits, 19 - 4, 4); /* codes for lengths */
  put (bits, 0, 3 * 3);  /* those for runs are not used */
  for (int length = 0; length <= LONGEST_CODE; length++)
    {
      put (bits, 4, 3);
      flush (bits);
    }
  for (int i = 0; i <= SYMBOLS; i++)
    {
      put (bits, reversed (i < SYMBOLS ? lengths[i] : 1, 4), 4);
      flush (bits);
    }
}

gsize
huffman_deflate (const guint8 *bytes, gsize size, guint8 *out)
{
  guint8 lengths[SYMBOLS];
  guint16 codes[SYMBOLS] = { 0 };
  choose_lengths (bytes, size, lengths);
  assign_codes (lengths, codes);
  Bits header = { .next = out };
  put_header (&header, lengths);

  Bits bits = header; /* a copy that can stay in registers */
  gsize i = 0;
  for (; i + 3 <= size; i += 3)
    {
      for (int k = 0; k < 3; k++)
        put (&bits, codes[bytes[i + k]], lengths[bytes[i + k]]);
      flush (&bits);
    }
  for (; i < size; i++)
    put (&bits, codes[bytes[i]], lengths[bytes[i]]);
  put (&bits, codes[END_OF_BLOCK], lengths[END_OF_BLOCK]);
  flush (&bits);

  /* An empty stored block brings the stream to a whole byte. */
  put (&bits, 0, 3);
  put (&bits, 0, -bits.count % 8);
  put (&bits, 0xffff0000, 32);
  flush (&bits);
  return bits.next - out;
}
