/* Shares a picture out between parts of the styles, in whole areas. */
#pragma once

#include "matches.h"

/* What it costs to take one part at each position. */
typedef struct
{
  Matches *matches;   /* its best patches, if a search made the offer */
  Tensor *costs;      /* one channel */
  float share, price; /* the price is added to every cost */
} Offer;

/* Smooths the costs, and sets the prices at which each of two or more offers wins its share. */
void price_offers (Job *job, Offer *offers, int count);

/* The cheapest at a position but for `left_out`, which may be NULL. */
const Offer *cheapest_offer (const Offer *offers, int count, int position, const Offer *left_out);
