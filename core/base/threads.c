#include "threads.h"

#include <cblas.h>
#include <omp.h>
#include <string.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "motley.h"

#define MOST_BUFFERS 64

/* The engine declares LAPACK's routines itself, with int. */
_Static_assert(sizeof (blasint) == sizeof (int), "Motley needs an OpenBLAS with 32-bit integers");

/* OpenBLAS's pool of buffers. A call that finds none free maps another, and under a limit on address space it
 * retries for ever. No public call fills the pool, so without these a lack of memory would hang. */
#ifdef HAVE_BLAS_MEMORY_ALLOC
extern void *blas_memory_alloc (int position) __attribute__ ((weak));
extern void blas_memory_free (void *buffer) __attribute__ ((weak));
#else
static void *(*const blas_memory_alloc) (int position) = NULL;
static void (*const blas_memory_free) (void *buffer) = NULL;
#endif

/* It ends OpenBLAS's idle threads, which spin for a tenth of a second after loading. These three are private,
 * so the build looks whether they can be linked. They are weak, since the library found at run time may be
 * another. */
#ifdef HAVE_BLAS_THREAD_SHUTDOWN_
extern int blas_thread_shutdown_ (void) __attribute__ ((weak));
#else
static int (*const blas_thread_shutdown_) (void) = NULL;
#endif

/* GCC's OpenMP spins for milliseconds at each barrier, which on a busy machine makes a render many times
 * slower. It is documented to spin only briefly while it has more threads than processors, so this keeps
 * an idle team of that many. */
static gpointer
keep_idle_team (gpointer data G_GNUC_UNUSED)
{
  volatile int joined = 0; /* an empty region would be optimised away */
#pragma omp parallel num_threads(omp_get_num_procs() + 1)
#pragma omp master
  joined++;
  while (joined)
    g_usleep (G_MAXINT32);
  return NULL;
}

void
motley_init (void)
{
  static gsize done;
  if (!g_once_init_enter (&done))
    return;
  if (openblas_get_parallel () != OPENBLAS_OPENMP)
    openblas_set_num_threads (1);
  if (blas_thread_shutdown_ != NULL)
    blas_thread_shutdown_ ();
#ifdef __GLIBC__
  /* Else glibc comes to put blocks of up to 32 MB on its heap, which seldom shrinks. block.c does the
   * keeping. */
  mallopt (M_MMAP_THRESHOLD, 2 << 20);
  mallopt (M_TRIM_THRESHOLD, 16 << 20);
#endif
  g_thread_unref (g_thread_new ("idle-team", keep_idle_team, NULL));
  g_once_init_leave (&done, TRUE);
}

/* OpenBLAS's OpenMP build follows OpenMP's count, which belongs to the calling thread. Its other builds have
 * one count for the process, which the first job takes and the last gives back. Setting that count starts
 * their threads anew, so it is left alone if it is right. */
G_LOCK_DEFINE_STATIC (confined);
static int confined_jobs, hosts_process_count;

int
threads_confine_blas (void)
{
  int hosts_count = omp_get_max_threads ();
  if (openblas_get_parallel () == OPENBLAS_OPENMP)
    {
      omp_set_num_threads (1);
      return hosts_count;
    }
  G_LOCK (confined);
  if (confined_jobs++ == 0 && (hosts_process_count = openblas_get_num_threads ()) != 1)
    openblas_set_num_threads (1);
  G_UNLOCK (confined);
  return hosts_count;
}

void
threads_release_blas (int hosts_count)
{
  if (openblas_get_parallel () == OPENBLAS_OPENMP)
    {
      omp_set_num_threads (hosts_count);
      return;
    }
  G_LOCK (confined);
  if (--confined_jobs == 0 && hosts_process_count != 1)
    openblas_set_num_threads (hosts_process_count);
  G_UNLOCK (confined);
}

const char *
threads_describe_blas (void)
{
  static char *description;
  if (g_once_init_enter (&description))
    g_once_init_leave (&description, g_strdup (openblas_get_config ()));
  return description;
}

static gboolean
has_room_for_a_thread (void)
{
  void *volatile trial = g_try_malloc (ROOM_A_THREAD); /* never touched, so it costs no pages */
  gboolean has_room = trial != NULL;
  g_free (trial);
  return has_room;
}

/* OpenBLAS's serial build is usually made without locks, and then calls from two threads spoil each other. */
static gboolean
lacks_locks (void)
{
  return openblas_get_parallel () == OPENBLAS_SEQUENTIAL
         && strstr (threads_describe_blas (), "USE_LOCKING") == NULL;
}

/* Returns for how many threads OpenBLAS has buffers. */
static int
reserve_buffers (int wanted)
{
  if (lacks_locks ())
    wanted = 1;
  static int reserved;
  G_LOCK_DEFINE_STATIC (reserved);
  G_LOCK (reserved);
  void *buffers[MOST_BUFFERS];
  int count = 0;
  if (blas_memory_alloc != NULL && MIN (wanted, MOST_BUFFERS) > reserved)
    for (; count < MIN (wanted, MOST_BUFFERS) && (count < reserved || has_room_for_a_thread ()); count++)
      buffers[count] = blas_memory_alloc (0);
  reserved = MAX (reserved, count);
  while (count > 0)
    blas_memory_free (buffers[--count]);
  int usable = blas_memory_alloc == NULL || reserved == MOST_BUFFERS ? wanted : MIN (wanted, reserved);
  G_UNLOCK (reserved);
  return usable;
}

gboolean
threads_reserve_more (int total)
{
  return reserve_buffers (total) == total;
}

int
threads_reserve (int wanted)
{
  int usable = reserve_buffers (wanted);
  /* OpenMP ends the program if it cannot start a thread, so they are started while there is room. */
  volatile int joined = 0;
#pragma omp parallel num_threads(MAX(1, usable))
#pragma omp master
  joined++;
  return joined ? usable : 0;
}
