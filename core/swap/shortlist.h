/* The best few candidates seen so far: a heap with the worst at its root. Ties go to the lower patch, so
 * the order of the offers does not matter. Empty places have a score of minus infinity. */
#pragma once

#include <glib.h>
#include <math.h>

typedef struct
{
  float score;
  gint32 patch;
} Candidate;

static inline gboolean
candidate_beats (Candidate a, Candidate b)
{
  return a.score > b.score || (a.score == b.score && a.patch < b.patch);
}

static inline void
shortlist_replace_worst (Candidate *list, int length, Candidate candidate)
{
  int place = 0;
  for (int child = 1; child < length; place = child, child = 2 * place + 1)
    {
      child += child + 1 < length && candidate_beats (list[child], list[child + 1]);
      if (!candidate_beats (candidate, list[child]))
        break;
      list[place] = list[child];
    }
  list[place] = candidate;
}

static inline void
shortlist_offer (Candidate *list, int length, Candidate candidate)
{
  if (candidate_beats (candidate, list[0]))
    shortlist_replace_worst (list, length, candidate);
}

/* The candidate `rank` places behind the best, or the last if there are fewer. It spoils the list. */
static inline Candidate
shortlist_take (Candidate *list, int length, int rank)
{
  for (; length > rank + 1 || (length > 1 && list[0].score == -INFINITY); length--)
    shortlist_replace_worst (list, length - 1, list[length - 1]);
  return list[0];
}
