#include "low-memory.h"

#include <glib/gi18n-lib.h>
#ifdef __linux__
#include <sys/resource.h>
#include <unistd.h>
#endif

#include "base/leave.h"
#include "progress.h"
#include "vips-util.h"

/* While it loads, OpenBLAS starts a thread for each processor, which tries for ever to map 128 MB. glibc sets
 * 64 MB aside for each thread. Both can be stopped only from the environment. */
void
memory_fit_cap (char **argv G_GNUC_UNUSED)
{
#ifdef __linux__
  struct rlimit cap;
  if (getrlimit (RLIMIT_AS, &cap) == 0 && cap.rlim_cur != RLIM_INFINITY
      && g_strcmp0 (g_getenv ("OPENBLAS_NUM_THREADS"), "1") != 0
      && g_setenv ("OPENBLAS_NUM_THREADS", "1", TRUE) && g_setenv ("MALLOC_ARENA_MAX", "1", FALSE))
    execv ("/proc/self/exe", argv);
#endif
}

/* OpenMP and OpenBLAS call exit() when they get no buffer or no thread. */
static void
end_if_memory_is_short (void)
{
  const char *cause = unless_memory_is_short (0, NULL);
  if (cause == NULL)
    return;
  say (cause);
  leave_at_once (EXIT_FAILURE);
}

/* GLib aborts then. */
static void
end_without_abort (const char *domain G_GNUC_UNUSED, GLogLevelFlags level G_GNUC_UNUSED, const char *message,
                   gpointer data G_GNUC_UNUSED)
{
  end_if_memory_is_short ();
  say (message);
}

void
memory_explain_failures (void)
{
  g_log_set_handler ("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL | G_LOG_FLAG_RECURSION, end_without_abort,
                     NULL);
  atexit (end_if_memory_is_short);
}
