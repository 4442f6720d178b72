/* The GIMPs on this machine, and what they say of themselves. */
#pragma once

#include <glib.h>

typedef struct
{
  char *program;
  char *version;      /* such as "2.10.34"; NULL if it does not start */
  GPtrArray *folders; /* where it looks for plug-ins */
  gboolean has_motley;
} Gimp;

/* Starts each one on the search path, without a window, which takes some seconds. */
GPtrArray *gimps_find (void);

/* All that a program prints, in English, within a time limit. NULL with an error if it does not start. */
char *run_briefly (const char *const *argv, int *status, GError **error);
