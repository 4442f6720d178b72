/* Before each search, Brush gives its query the style's statistics and mixes some of the content into it.
 * The maps are larger than the processor's caches, so all that is done in one pass. */
#pragma once

#include "match/matches.h"
#include "match/transfer.h"
#include "network/channel-range.h"

/* The steps, in their order. Shares are one channel, and are stretched over the query. */
typedef struct
{
  const Matches *matches;   /* NULL, or the query is first pasted from their patches of 3 x 3 ... */
  const Tensor *style;      /* ... in this map */
  const Transfer *transfer; /* may be NULL */
  const Tensor *shares;     /* NULL, or how much of `other` is mixed in ... */
  const Tensor *other;
  const ChannelMap *maps[2]; /* ... after the query and that are put through these, which may be NULL */
  const Tensor *holds;       /* NULL, or how much of `held` is then mixed in, as it is */
  const Tensor *held;
  ChannelRange *range; /* NULL, or it gets the result's */
} QueryMix;

/* In place. */
void query_mix (Job *job, Tensor *query, const QueryMix *mix);
