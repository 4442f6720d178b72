#include "worker.h"

struct Worker
{
  GThreadPool *thread;
  GQueue tickets; /* not yet done; only the main thread touches the queue */
};

typedef struct
{
  Worker *worker;
  TaskSteps steps;
  gpointer task;
} Ticket;

static void
discard (gpointer data)
{
  Ticket *ticket = data;
  ticket->steps.free (ticket->task);
  g_free (ticket);
}

static gboolean
report (gpointer data)
{
  Ticket *ticket = data;
  g_queue_remove (&ticket->worker->tickets, ticket);
  ticket->steps.done (ticket->task);
  discard (ticket);
  return G_SOURCE_REMOVE;
}

static void
work (gpointer data, G_GNUC_UNUSED gpointer unused)
{
  Ticket *ticket = data;
  ticket->steps.work (ticket->task);
  g_idle_add_full (G_PRIORITY_DEFAULT, report, ticket, NULL);
}

Worker *
worker_new (void)
{
  Worker *worker = g_new0 (Worker, 1);
  worker->thread = g_thread_pool_new (work, NULL, 1, TRUE, NULL);
  return worker;
}

void
worker_push (Worker *worker, TaskSteps steps, gpointer task)
{
  Ticket *ticket = g_new (Ticket, 1);
  *ticket = (Ticket){ worker, steps, task };
  g_queue_push_tail (&worker->tickets, ticket);
  g_thread_pool_push (worker->thread, ticket, NULL);
}

gboolean
worker_is_busy (const Worker *worker)
{
  return worker->tickets.length > 0;
}

void
worker_free (Worker *worker)
{
  g_thread_pool_free (worker->thread, FALSE, TRUE);
  for (GList *link = worker->tickets.head; link != NULL; link = link->next)
    g_idle_remove_by_data (link->data);
  g_queue_clear_full (&worker->tickets, discard);
  g_free (worker);
}
