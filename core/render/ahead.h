/* The seeds of one count are painted side by side, one on each thread, while the caller takes those that are
 * done. Threads that shared one seed would often wait for each other. */
#pragma once

#include "painting.h"

/* The painting of the first of params->count seeds; the rest are painted meanwhile. NULL, with the job not
 * stopped, where that is not worth it or has failed. It leaves session->ahead for the next call. */
Painting *ahead_take (Job *job, Session *session, const MotleyParams *params);

/* Waits for the threads, and drops what they have painted. The session may change after that. */
void ahead_stop (Session *session);
