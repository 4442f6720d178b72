#include "history.h"

#include <math.h>
#include <string.h>

#define RELATIVES 3
#define RELATIVE_VARY 0.4 /* far enough to see in a thumbnail, and near enough to keep the colours */
#define CLOSER_STEP 0.08

static void
entry_clear (MotleyEntry *entry)
{
  g_clear_pointer (&entry->variation, variation_unref);
  g_clear_pointer (&entry->next_lock, motley_lock_unref);
}

static void
entry_set (MotleyEntry *entry, Variation *variation)
{
  entry_clear (entry);
  entry->variation = variation_ref (variation);
  entry->next_lock = variation->lock != NULL ? motley_lock_ref (variation->lock) : NULL;
  entry->is_painted = FALSE;
}

static void
entry_free (gpointer data)
{
  MotleyEntry *entry = data;
  entry_clear (entry);
  cairo_surface_destroy (entry->thumbnail);
  g_free (entry);
}

static MotleyEntry *
entry_at (const MotleyHistory *history, guint index)
{
  return history->entries->pdata[index];
}

static GPtrArray *
new_variation_array (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) variation_unref);
}

MotleyHistory *
motley_history_new (const MotleyParams *params)
{
  MotleyHistory *history = g_new0 (MotleyHistory, 1);
  history->entries = g_ptr_array_new_with_free_func (entry_free);
  history->discarded = new_variation_array ();
  g_autoptr (Variation) first = variation_new (params, NULL, NULL);
  g_ptr_array_add (history->entries, g_new0 (MotleyEntry, 1));
  entry_set (entry_at (history, 0), first);
  return history;
}

void
motley_history_free (MotleyHistory *history)
{
  g_ptr_array_unref (history->entries);
  g_ptr_array_unref (history->discarded);
  g_free (history);
}

MotleyEntry *
motley_history_current (const MotleyHistory *history)
{
  return entry_at (history, history->current);
}

static Variation *
derive (const MotleyHistory *history, const MotleyParams *params)
{
  const MotleyEntry *entry = motley_history_current (history);
  return variation_new (params, entry->variation->styles, entry->next_lock);
}

Variation *
motley_history_basis (const MotleyHistory *history)
{
  return derive (history, &motley_history_current (history)->variation->params);
}

void
motley_history_append (MotleyHistory *history, Variation *variation)
{
  /* A variation without a style is no picture, so it gives way. */
  if (motley_history_current (history)->variation->styles->len > 0)
    g_ptr_array_add (history->entries, g_new0 (MotleyEntry, 1));
  history->current = history->entries->len - 1;
  entry_set (motley_history_current (history), variation);
}

void
motley_history_revise (MotleyHistory *history, Variation *variation)
{
  MotleyEntry *entry = motley_history_current (history);
  if (history->current + 1 < history->entries->len || entry->starred || entry->added
      || entry->variation->lock != variation->lock || entry->next_lock != variation->lock)
    motley_history_append (history, variation);
  else
    entry_set (entry, variation);
}

void
motley_history_remove_current (MotleyHistory *history)
{
  if (history->entries->len == 1)
    return;
  g_ptr_array_add (history->discarded, variation_ref (motley_history_current (history)->variation));
  g_ptr_array_remove_index (history->entries, history->current);
  history->current = MIN (history->current, history->entries->len - 1);
}

static int
next_seed (int seed)
{
  return seed < G_MAXINT32 ? seed + 1 : 1;
}

GPtrArray *
motley_history_upcoming (const MotleyHistory *history, guint count)
{
  const Variation *current = motley_history_current (history)->variation;
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  for (guint i = 0, kept = history->entries->len; i < kept + history->discarded->len; i++)
    {
      const Variation *made =
          i < kept ? entry_at (history, i)->variation : history->discarded->pdata[i - kept];
      if (styles_equal (made->styles, current->styles))
        g_hash_table_add (seen, GINT_TO_POINTER (made->params.seed));
    }

  GPtrArray *upcoming = new_variation_array ();
  MotleyParams params = current->params;
  params.vary = params.vary_seed = 0;
  while (current->styles->len > 0 && upcoming->len < count)
    {
      params.seed = next_seed (params.seed);
      if (!g_hash_table_contains (seen, GINT_TO_POINTER (params.seed)))
        g_ptr_array_add (upcoming, derive (history, &params));
    }
  return upcoming;
}

static gboolean
contains (const MotleyHistory *history, const Variation *variation)
{
  for (guint i = 0; i < history->entries->len; i++)
    if (variation_equal (entry_at (history, i)->variation, variation))
      return TRUE;
  return FALSE;
}

/* A plain seed leans towards other seeds. A variation that leans already can store no second direction, so
 * its nearest relatives lie on its own path, to either side; when those run out, it gets siblings. */
static MotleyParams
nth_relative (MotleyParams params, int n)
{
  enum
  {
    ON_ITS_PATH = 2 * RELATIVES
  };
  if (params.vary > 0 && n < ON_ITS_PATH)
    {
      int steps = (n % 2 == 0 ? 1 : -1) * (n / 2 + 1);
      params.vary = round (100 * CLAMP (params.vary + steps * CLOSER_STEP, 0, 1)) / 100;
      return params;
    }
  params.vary = params.vary > 0 ? params.vary : RELATIVE_VARY;
  params.vary_seed = (int) (((gint64) params.seed + n) % G_MAXINT32) + 1;
  return params;
}

void
motley_history_add_relatives (MotleyHistory *history)
{
  g_autoptr (Variation) basis = motley_history_basis (history);
  guint first = history->entries->len;
  for (int n = 0; basis->styles->len > 0 && history->entries->len < first + RELATIVES; n++)
    {
      MotleyParams params = nth_relative (basis->params, n);
      g_autoptr (Variation) relative = variation_new (&params, basis->styles, basis->lock);
      if (!contains (history, relative))
        motley_history_append (history, relative);
    }
  history->current = MIN (first, history->current);
}

static gboolean
lies_within (const guint8 *mask, int width, int height, const MotleyLock *lock)
{
  int outer_width, outer_height;
  const guint8 *outer = motley_lock_get_mask (lock, &outer_width, &outer_height);
  gboolean within = width == outer_width && height == outer_height;
  for (int i = 0; within && i < width * height; i++)
    within = mask[i] <= outer[i];
  return within;
}

gboolean
motley_history_lock (MotleyHistory *history, const guint8 *mask, int width, int height, GError **error)
{
  MotleyEntry *entry = motley_history_current (history);
  MotleyLock *lock = NULL;
  if (memchr (mask, 255, (gsize) width * height) != NULL)
    {
      /* Each link of a chain is a further picture to paint, so skip those that would show nothing. */
      const MotleyParams *held = &entry->variation->params;
      MotleyLock *under = entry->variation->lock;
      for (; under != NULL && lies_within (mask, width, height, under);
           under = motley_lock_get_held_lock (under))
        held = motley_lock_get_held_params (under);
      lock = motley_lock_new (mask, width, height, held, under, error);
      if (lock == NULL)
        return FALSE;
    }
  g_clear_pointer (&entry->next_lock, motley_lock_unref);
  entry->next_lock = lock;
  return TRUE;
}

guint
motley_history_count_starred (const MotleyHistory *history)
{
  guint count = 0;
  for (guint i = 0; i < history->entries->len; i++)
    count += entry_at (history, i)->starred;
  return count;
}

GPtrArray *
motley_history_chosen (const MotleyHistory *history)
{
  GPtrArray *chosen = new_variation_array ();
  gboolean any_starred = motley_history_count_starred (history) > 0;
  for (guint i = 0; i < history->entries->len; i++)
    if (any_starred ? entry_at (history, i)->starred : i == history->current)
      g_ptr_array_add (chosen, variation_ref (entry_at (history, i)->variation));
  return chosen;
}

void
motley_history_mark_added (MotleyHistory *history, const GPtrArray *variations)
{
  for (guint i = 0; i < history->entries->len; i++)
    {
      MotleyEntry *entry = entry_at (history, i);
      if (g_ptr_array_find ((GPtrArray *) variations, entry->variation, NULL))
        {
          entry->added = TRUE;
          entry->starred = FALSE;
        }
    }
}
