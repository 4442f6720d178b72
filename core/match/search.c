/* What the searches share: the choice between the style's parts, and keeping earlier matches. */
#include "search.h"

#include "shares.h"

/* False, with nothing left to free, if the part has no patch or the job stops. */
static gboolean
get_offer (Job *job, const Search *search, FindFunc find, gpointer data, int part, Offer *offer)
{
  const Tensor *query = search->query;
  SCOPED Matches *matches = matches_new (job, query);
  SCOPED Tensor *costs = tensor_new (job, query->width, query->height, 1, query->wraps);
  if (costs == NULL || !find (job, data, part, matches, costs->values) || job_stopped (job))
    return FALSE;
  for (int y = 0; search->costs != NULL && y < query->height; y++)
    for (int x = 0; x < query->width; x++)
      *tensor_at (costs, x, y) += search_costs_at (search, x, y)[part];
  *offer = (Offer){ g_steal_pointer (&matches), g_steal_pointer (&costs), .share = search->shares[part] };
  return TRUE;
}

static void
choose_between_parts (Job *job, const Search *search, FindFunc find, gpointer data, Matches *matches)
{
  Offer offers[MOST_CHANNELS];
  int count = 0;
  for (int part = 0; part < search->style.parts->count; part++)
    count += get_offer (job, search, find, data, part, &offers[count]);
  if (count > 1)
    price_offers (job, offers, count);
  for (int i = 0, end = count == 0 || job_stopped (job) ? 0 : tensor_positions (search->query); i < end; i++)
    matches->patches[i] = cheapest_offer (offers, count, i, NULL)->matches->patches[i];
  for (int k = 0; k < count; k++)
    {
      block_free (offers[k].matches);
      block_free (offers[k].costs);
    }
}

Matches *
search_run (Job *job, const Search *search, FindFunc find, gpointer data)
{
  SCOPED Matches *matches = matches_new (job, search->query);
  if (matches == NULL)
    return NULL;
  if (search->style.parts != NULL && search->shares != NULL)
    choose_between_parts (job, search, find, data, matches);
  else
    find (job, data, -1, matches, NULL);
  for (int i = 0; search->earlier != NULL && i < tensor_positions (search->query); i++)
    if (search->earlier->patches[i] >= 0)
      matches->patches[i] = search->earlier->patches[i];
  return job_stopped (job) ? NULL : g_steal_pointer (&matches);
}
