/* What the searches share: the choice between the style's parts, and keeping earlier matches. */
#include "search.h"

#include <math.h>
#include <string.h>

static void
choose_between_parts (Job *job, const Search *search, FindFunc find, gpointer data, Matches *matches)
{
  gsize positions = tensor_positions (search->query);
  SCOPED Matches *found = matches_new (job, search->query);
  SCOPED float *misfits = job_alloc (job, positions, sizeof (float));
  SCOPED float *lowest = job_alloc (job, positions, sizeof (float));
  gboolean is_first = TRUE;
  for (int part = 0; lowest != NULL && part < search->style.parts->count; part++)
    {
      if (!find (job, data, part, found, misfits) || job_stopped (job))
        continue;
      for (int y = 0, i = 0; y < matches->height; y++)
        for (int x = 0; x < matches->width; x++, i++)
          {
            float total = misfits[i] + (search->costs != NULL ? search_costs_at (search, x, y)[part] : 0);
            if (is_first || total < lowest[i])
              {
                lowest[i] = total;
                matches->patches[i] = found->patches[i];
              }
          }
      is_first = FALSE;
    }
}

Matches *
search_run (Job *job, const Search *search, FindFunc find, gpointer data)
{
  SCOPED Matches *matches = matches_new (job, search->query);
  if (matches == NULL)
    return NULL;
  if (search->style.parts != NULL)
    choose_between_parts (job, search, find, data, matches);
  else
    find (job, data, -1, matches, NULL);
  for (int i = 0; search->earlier != NULL && i < tensor_positions (search->query); i++)
    if (search->earlier->patches[i] >= 0)
      matches->patches[i] = search->earlier->patches[i];
  return job_stopped (job) ? NULL : g_steal_pointer (&matches);
}
