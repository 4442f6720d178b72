/* How OpenBLAS and OpenMP use threads. */
#pragma once

#include <glib.h>

/* Keeps each OpenBLAS call on the thread that makes it, or the last bits of its result would depend on the
 * number of threads. Pass the result to threads_release_blas(), on the same thread. */
int threads_confine_blas (void);
void threads_release_blas (int hosts_count);

/* OpenBLAS's version and options. Its own call writes them into one buffer for all threads. */
const char *threads_describe_blas (void);

/* Bytes of address space for a thread: OpenBLAS's buffer, a stack and a heap. */
#define ROOM_A_THREAD (210 << 20)

/* Sets aside what OpenBLAS and OpenMP need for so many threads, since neither can report a failure. Returns
 * how many there was room for, which may be 0. */
int threads_reserve (int wanted);
/* Whether there is room for so many in all, for a caller who starts threads of its own. */
gboolean threads_reserve_more (int total);
