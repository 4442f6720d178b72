#include "history.h"

#include <math.h>

#include "image/lock.h"
#include "marks.h"

#define RELATIVES 3
#define RELATIVE_VARY 0.45 /* far enough to see in a thumbnail, and near enough to keep the colours */
#define CLOSER_STEP 0.08

struct History
{
  GArray *entries;
  guint current, next_id, brushwork;
  GPtrArray *added;     /* Variations; Undo cannot take them out of the image */
  GPtrArray *discarded; /* Variations, so that Reroll does not bring them back */
};

#define ENTRY(history, place) (&g_array_index ((history)->entries, HistoryEntry, place))

static void
entry_clear (gpointer data)
{
  HistoryEntry *entry = data;
  variation_unref (entry->variation);
  g_clear_pointer (&entry->next_lock, motley_lock_unref);
}

/* Puts a new entry at the end, and makes it current. */
static void
add_entry (History *history, Variation *variation, guint id)
{
  guint brushwork = history->entries->len > 0 ? history_current (history)->brushwork : 0;
  HistoryEntry entry = { id, variation_ref (variation),
                         variation->lock != NULL ? motley_lock_ref (variation->lock) : NULL,
                         .brushwork = brushwork, brushwork };
  history->current = g_array_append_val (history->entries, entry)->len - 1;
}

static GPtrArray *
new_variation_array (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) variation_unref);
}

static History *
history_new_empty (void)
{
  History *history = g_new0 (History, 1);
  history->entries = g_array_new (FALSE, FALSE, sizeof (HistoryEntry));
  g_array_set_clear_func (history->entries, entry_clear);
  history->added = new_variation_array ();
  history->discarded = new_variation_array ();
  return history;
}

History *
history_new (const MotleyParams *params, const MotleyGuides *guides)
{
  History *history = history_new_empty ();
  g_autoptr (Variation) first = variation_new (params, NULL, guides, NULL);
  add_entry (history, first, history->next_id++);
  return history;
}

static void
copy_entries (History *history, const History *from)
{
  g_array_set_size (history->entries, 0);
  for (guint i = 0; i < from->entries->len; i++)
    {
      HistoryEntry entry = *ENTRY (from, i);
      variation_ref (entry.variation);
      entry.next_lock = entry.next_lock != NULL ? motley_lock_ref (entry.next_lock) : NULL;
      g_array_append_val (history->entries, entry);
    }
  history->current = from->current;
  g_ptr_array_set_size (history->discarded, 0);
  for (guint i = 0; i < from->discarded->len; i++)
    g_ptr_array_add (history->discarded, variation_ref (from->discarded->pdata[i]));
}

History *
history_copy (const History *history)
{
  History *copy = history_new_empty ();
  copy_entries (copy, history);
  return copy;
}

static void
copy_variations (GPtrArray *variations, const GPtrArray *others)
{
  g_ptr_array_set_size (variations, 0);
  for (guint i = 0; i < others->len; i++)
    g_ptr_array_add (variations, variation_ref (others->pdata[i]));
}

void
history_take_over (History *history, const History *other)
{
  copy_entries (history, other);
  history->next_id = other->next_id;
  history->brushwork = other->brushwork;
  copy_variations (history->added, other->added);
  copy_variations (history->discarded, other->discarded);
}

void
history_restore (History *history, const History *copy)
{
  copy_entries (history, copy);
  for (HistoryEntry *entry = ENTRY (history, 0); entry < ENTRY (history, history->entries->len); entry++)
    {
      gboolean is_added = g_ptr_array_find (history->added, entry->variation, NULL);
      entry->starred &= entry->added || !is_added;
      entry->added = is_added;
    }
}

gboolean
history_has_same_entries (const History *history, const History *other)
{
  gboolean same = history->entries->len == other->entries->len;
  for (guint i = 0; same && i < history->entries->len; i++)
    {
      const HistoryEntry *own = ENTRY (history, i), *theirs = ENTRY (other, i);
      same = own->next_lock == theirs->next_lock && own->starred == theirs->starred
             && (own->variation == theirs->variation || variation_equal (own->variation, theirs->variation));
    }
  return same;
}

void
history_free (History *history)
{
  g_array_unref (history->entries);
  g_ptr_array_unref (history->added);
  g_ptr_array_unref (history->discarded);
  g_free (history);
}

guint
history_length (const History *history)
{
  return history->entries->len;
}

guint
history_place (const History *history)
{
  return history->current;
}

const HistoryEntry *
history_entry (const History *history, guint place)
{
  return ENTRY (history, place);
}

const HistoryEntry *
history_current (const History *history)
{
  return ENTRY (history, history->current);
}

void
history_go_to (History *history, guint place)
{
  history->current = MIN (place, history->entries->len - 1);
}

void
history_toggle_star (History *history)
{
  HistoryEntry *entry = ENTRY (history, history->current);
  entry->starred = !entry->starred && entry->variation->styles->len > 0;
}

Variation *
history_basis (const History *history)
{
  const HistoryEntry *entry = history_current (history);
  return variation_new (&entry->variation->params, entry->variation->styles, &entry->variation->guides,
                        entry->next_lock);
}

static void
replace_newest (History *history, Variation *variation)
{
  add_entry (history, variation, history_current (history)->id);
  g_array_remove_index (history->entries, --history->current);
}

void
history_append (History *history, Variation *variation)
{
  /* A variation without a style has no picture to go back to. */
  if (history_current (history)->variation->styles->len == 0)
    replace_newest (history, variation);
  else
    add_entry (history, variation, history->next_id++);
}

void
history_revise (History *history, Variation *variation)
{
  HistoryEntry *entry = ENTRY (history, history->current);
  if (history->current + 1 < history->entries->len || entry->starred || entry->added
      || entry->variation->lock != variation->lock || entry->next_lock != variation->lock)
    history_append (history, variation);
  else
    replace_newest (history, variation);
}

void
history_remove_current (History *history)
{
  if (history->entries->len == 1)
    return;
  g_ptr_array_add (history->discarded, variation_ref (history_current (history)->variation));
  g_array_remove_index (history->entries, history->current);
  history_go_to (history, history->current);
}

GPtrArray *
history_upcoming (const History *history, guint count)
{
  g_autoptr (Variation) basis = history_basis (history);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  for (guint i = 0, kept = history->entries->len; i < kept + history->discarded->len; i++)
    {
      const Variation *made = i < kept ? ENTRY (history, i)->variation : history->discarded->pdata[i - kept];
      if (styles_are_same_pictures (made->styles, basis->styles))
        g_hash_table_add (seen, GINT_TO_POINTER (made->params.seed));
    }

  GPtrArray *upcoming = new_variation_array ();
  MotleyParams params = basis->params;
  params.vary = params.vary_seed = 0;
  while (basis->styles->len > 0 && upcoming->len < count)
    {
      params.seed = params.seed % G_MAXINT32 + 1;
      if (!g_hash_table_contains (seen, GINT_TO_POINTER (params.seed)))
        g_ptr_array_add (upcoming, variation_with_params (basis, &params));
    }
  return upcoming;
}

void
history_add_seeds (History *history, guint count)
{
  g_autoptr (GPtrArray) upcoming = history_upcoming (history, count);
  guint current = history->current;
  for (guint i = 0; i < upcoming->len; i++)
    history_append (history, upcoming->pdata[i]);
  history->current = current;
}

static gboolean
contains (const History *history, const Variation *variation)
{
  for (guint i = 0; i < history->entries->len; i++)
    if (variation_equal (ENTRY (history, i)->variation, variation))
      return TRUE;
  return FALSE;
}

/* The relatives of a plain seed vary towards other seeds. A variation can store only one such direction. So
 * if it has one already, its relatives go a little more or less far that way, and only after those take new
 * directions. */
static MotleyParams
nth_relative (MotleyParams params, int n)
{
  if (params.vary > 0 && n < 2 * RELATIVES)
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
history_add_relatives (History *history)
{
  g_autoptr (Variation) basis = history_basis (history);
  guint first = history->entries->len;
  for (int n = 0; basis->styles->len > 0 && history->entries->len < first + RELATIVES; n++)
    {
      MotleyParams params = nth_relative (basis->params, n);
      g_autoptr (Variation) relative = variation_with_params (basis, &params);
      if (!contains (history, relative))
        history_append (history, relative);
    }
  history->current = MIN (first, history->current);
}

/* Each link of a chain is a further picture to paint, so the new lock skips those that would show nothing. */
static MotleyLock *
new_lock (const Variation *variation, const Mask *mask, GError **error)
{
  const MotleyParams *params = &variation->params;
  const GPtrArray *styles = variation->styles;
  const MotleyGuides *guides = &variation->guides;
  MotleyLock *under = variation->lock;
  for (; under != NULL && mask_lies_within (mask, under); under = under->held_lock)
    {
      params = &under->held_params;
      guides = &under->held_guides;
      styles = under->held_styles.sources != NULL ? under->held_styles.sources : styles;
    }
  g_autoptr (MotleyLock) lock =
      motley_lock_new (mask->cells, mask->width, mask->height, params, under, error);
  if (lock == NULL)
    return NULL;

  g_autoptr (MotleyLock) guided = motley_lock_new_guided (lock, guides);
  g_autoptr (Variation) in_held_styles = variation_new (params, styles, NULL, guided);
  g_autoptr (Variation) locked =
      variation_with_styles (in_held_styles, &variation->params, variation->styles);
  return motley_lock_ref (locked->lock);
}

gboolean
history_lock (History *history, const Mask *mask, GError **error)
{
  HistoryEntry *entry = ENTRY (history, history->current);
  gboolean locks = entry->variation->styles->len > 0 && !mask_is_empty (mask);
  MotleyLock *lock = locks ? new_lock (entry->variation, mask, error) : NULL;
  if (locks && lock == NULL)
    return FALSE;
  g_clear_pointer (&entry->next_lock, motley_lock_unref);
  entry->next_lock = lock;
  entry->brushwork = ++history->brushwork;
  if (lock == NULL)
    entry->painted_brushwork = entry->brushwork;
  return TRUE;
}

void
history_note_brushwork (History *history)
{
  HistoryEntry *entry = ENTRY (history, history->current);
  entry->brushwork = entry->painted_brushwork = ++history->brushwork;
}

static gboolean
is_chosen (const History *history, guint place, gboolean any_starred)
{
  return any_starred ? ENTRY (history, place)->starred : place == history->current;
}

gboolean
history_loses_brushwork (const History *history, gboolean keeps_chosen)
{
  gboolean any_starred = history_count_starred (history) > 0;
  guint latest = 0, kept = 0;
  for (guint i = 0; i < history->entries->len; i++)
    {
      const HistoryEntry *entry = ENTRY (history, i);
      gboolean will_be_added = keeps_chosen && is_chosen (history, i, any_starred);
      if (!will_be_added && (entry->next_lock != NULL || marks_any (entry->variation)))
        latest = MAX (latest, entry->brushwork);
      if (entry->added || will_be_added)
        kept = MAX (kept, entry->painted_brushwork);
    }
  return latest > kept;
}

guint
history_count_starred (const History *history)
{
  guint count = 0;
  for (guint i = 0; i < history->entries->len; i++)
    count += ENTRY (history, i)->starred;
  return count;
}

GPtrArray *
history_chosen (const History *history)
{
  GPtrArray *chosen = new_variation_array ();
  gboolean any_starred = history_count_starred (history) > 0;
  for (guint i = 0; i < history->entries->len; i++)
    if (is_chosen (history, i, any_starred))
      g_ptr_array_add (chosen, variation_ref (ENTRY (history, i)->variation));
  return chosen;
}

void
history_mark_added (History *history, const GPtrArray *variations)
{
  for (guint i = 0; i < variations->len; i++)
    g_ptr_array_add (history->added, variation_ref (variations->pdata[i]));
  for (guint i = 0; i < history->entries->len; i++)
    if (g_ptr_array_find ((GPtrArray *) variations, ENTRY (history, i)->variation, NULL))
      {
        ENTRY (history, i)->added = TRUE;
        ENTRY (history, i)->starred = FALSE;
      }
}

void
history_forget_added (History *history)
{
  g_ptr_array_set_size (history->added, 0);
  for (guint i = 0; i < history->entries->len; i++)
    ENTRY (history, i)->added = FALSE;
}
