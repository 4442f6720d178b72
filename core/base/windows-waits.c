/* How GCC's OpenMP waits on Windows, which it does on four semaphores and two mutexes in every parallel loop.
 * MinGW's own go to the kernel at once, which under wine doubles the time of a seed. These take their place
 * when the program is linked. */
#include <errno.h>
#include <pthread.h>
#include <windows.h>

#define SPINS 4000 /* about a tenth of a millisecond, which outlasts most serial steps between two loops */

/* It fits the pointer that sem_t is. */
typedef struct
{
  volatile LONG count;
} Semaphore;

int
sem_init (Semaphore *semaphore, __attribute__ ((unused)) int is_shared, unsigned count)
{
  semaphore->count = (LONG) count;
  return 0;
}

int
sem_destroy (__attribute__ ((unused)) Semaphore *semaphore)
{
  return 0;
}

int
sem_getvalue (Semaphore *semaphore, int *count)
{
  *count = semaphore->count;
  return 0;
}

static BOOL
take (Semaphore *semaphore)
{
  for (LONG count; (count = semaphore->count) > 0;)
    if (InterlockedCompareExchange (&semaphore->count, count - 1, count) == count)
      return TRUE;
  return FALSE;
}

int
sem_trywait (Semaphore *semaphore)
{
  if (take (semaphore))
    return 0;
  errno = EAGAIN;
  return -1;
}

int
sem_wait (Semaphore *semaphore)
{
  for (int spins = 0; !take (semaphore); spins++)
    if (spins < SPINS)
      YieldProcessor ();
    else
      WaitOnAddress (&semaphore->count, &(LONG){ 0 }, sizeof (LONG), INFINITE);
  return 0;
}

/* The waiter may free the semaphore at once, and waking needs only its address. */
int
sem_post (Semaphore *semaphore)
{
  InterlockedIncrement (&semaphore->count);
  WakeByAddressSingle ((void *) &semaphore->count);
  return 0;
}

/* The linker's --wrap gives these two their names. */
int __real_pthread_mutex_lock (pthread_mutex_t *mutex);

int
__wrap_pthread_mutex_lock (pthread_mutex_t *mutex)
{
  for (int spins = 0; spins < SPINS; spins++)
    {
      if (pthread_mutex_trylock (mutex) == 0)
        return 0;
      YieldProcessor ();
    }
  return __real_pthread_mutex_lock (mutex);
}
