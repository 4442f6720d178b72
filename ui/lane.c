#include "lane.h"

struct MotleyLane
{
  GThreadPool *thread;
  GQueue tickets; /* not yet done; only the main thread touches the queue */
};

typedef struct
{
  MotleyLane *lane;
  const MotleyJobSteps *steps;
  gpointer job;
} Ticket;

static void
discard (gpointer data)
{
  Ticket *ticket = data;
  ticket->steps->free (ticket->job);
  g_free (ticket);
}

static gboolean
report (gpointer data)
{
  Ticket *ticket = data;
  g_queue_remove (&ticket->lane->tickets, ticket);
  ticket->steps->done (ticket->job);
  discard (ticket);
  return G_SOURCE_REMOVE;
}

static void
work (gpointer data, G_GNUC_UNUSED gpointer unused)
{
  Ticket *ticket = data;
  ticket->steps->work (ticket->job);
  g_idle_add_full (G_PRIORITY_DEFAULT, report, ticket, NULL);
}

MotleyLane *
motley_lane_new (void)
{
  MotleyLane *lane = g_new0 (MotleyLane, 1);
  lane->thread = g_thread_pool_new (work, NULL, 1, TRUE, NULL);
  return lane;
}

void
motley_lane_push (MotleyLane *lane, const MotleyJobSteps *steps, gpointer job)
{
  Ticket *ticket = g_new (Ticket, 1);
  *ticket = (Ticket){ lane, steps, job };
  g_queue_push_tail (&lane->tickets, ticket);
  g_thread_pool_push (lane->thread, ticket, NULL);
}

void
motley_lane_free (MotleyLane *lane)
{
  g_thread_pool_free (lane->thread, FALSE, TRUE);
  for (GList *link = lane->tickets.head; link != NULL; link = link->next)
    g_idle_remove_by_data (link->data);
  g_queue_clear_full (&lane->tickets, discard);
  g_free (lane);
}
