#pragma once

#include <glib.h>

/* Ends a program whose files are closed, without the libraries' own tidying. That only costs time. On Windows
 * it also runs after the other threads have been killed, and waits for ever if one of them held a lock. */
G_GNUC_NORETURN void leave_at_once (int status);
