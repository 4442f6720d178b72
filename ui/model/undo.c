#include "undo.h"

#define MOST_STEPS 200
#define LONGEST_PAUSE 1000000 /* microseconds, within one gesture */

struct Undo
{
  GQueue earlier, later; /* of Work, the nearest first */
  Work *present;
  gconstpointer gesture;
  gint64 recorded_at;
};

static Work *
work_copy (const Work *work)
{
  return g_memdup2 (&(Work){ history_copy (work->history), subject_copy (&work->subject), work->pair_colour },
                    sizeof *work);
}

static void
work_free (gpointer data)
{
  Work *work = data;
  history_free (work->history);
  subject_clear (&work->subject);
  g_free (work);
}

Undo *
undo_new (const Work *work)
{
  Undo *undo = g_new0 (Undo, 1);
  undo->present = work_copy (work);
  return undo;
}

void
undo_free (Undo *undo)
{
  g_queue_clear_full (&undo->earlier, work_free);
  g_queue_clear_full (&undo->later, work_free);
  work_free (undo->present);
  g_free (undo);
}

void
undo_accept (Undo *undo, const Work *work)
{
  work_free (undo->present);
  undo->present = work_copy (work);
  undo->gesture = NULL;
}

void
undo_record (Undo *undo, const Work *work, gconstpointer gesture)
{
  gint64 now = g_get_monotonic_time ();
  gboolean has_changed = !subject_equal (&work->subject, &undo->present->subject)
                         || !history_has_same_entries (work->history, undo->present->history);
  gboolean goes_on = gesture != NULL && gesture == undo->gesture && now - undo->recorded_at < LONGEST_PAUSE;
  gboolean had_style = history_current (undo->present->history)->variation->styles->len > 0;
  if (has_changed)
    g_queue_clear_full (&undo->later, work_free);
  if (has_changed && had_style && !goes_on)
    g_queue_push_head (&undo->earlier, work_copy (undo->present));
  if (undo->earlier.length > MOST_STEPS)
    work_free (g_queue_pop_tail (&undo->earlier));
  undo_accept (undo, work);
  undo->gesture = has_changed || goes_on ? gesture : NULL;
  undo->recorded_at = now;
}

gboolean
undo_can_go (const Undo *undo, gboolean forwards)
{
  return (forwards ? undo->later : undo->earlier).length > 0;
}

void
undo_go (Undo *undo, Work *work, gboolean forwards)
{
  if (!undo_can_go (undo, forwards))
    return;
  g_queue_push_head (forwards ? &undo->earlier : &undo->later, undo->present);
  undo->present = g_queue_pop_head (forwards ? &undo->later : &undo->earlier);
  undo->gesture = NULL;
  if (!subject_equal (&work->subject, &undo->present->subject))
    history_forget_added (work->history);
  history_restore (work->history, undo->present->history);
  subject_set (&work->subject, &undo->present->subject);
  work->pair_colour = undo->present->pair_colour;
  undo_accept (undo, work);
}
