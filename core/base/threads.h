#pragma once

/* Bytes of address space for a thread: OpenBLAS's buffer, a stack and a heap. */
#define ROOM_A_THREAD (210 << 20)

/* Sets aside what OpenBLAS and OpenMP need for so many threads, since neither can report a failure. Returns
 * how many there was room for, which may be 0. */
int threads_reserve (int wanted);
