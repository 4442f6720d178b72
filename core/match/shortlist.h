/* The best few candidates seen so far: a heap with the worst at its root. Ties go to the lower patch, so
 * the order of the offers does not matter. Empty places have a score of minus infinity. */
#pragma once

#include <glib.h>
#include <math.h>
#include <stdlib.h>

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

static inline int
compare_candidates (const void *a, const void *b)
{
  const Candidate *one = a, *other = b;
  return candidate_beats (*other, *one) - candidate_beats (*one, *other);
}

/* Puts the best first, which spoils the heap. Returns how many places are taken. */
static inline int
shortlist_sort (Candidate *list, int length)
{
  qsort (list, length, sizeof *list, compare_candidates);
  while (length > 0 && list[length - 1].score == -INFINITY)
    length--;
  return length;
}
