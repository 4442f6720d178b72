#include "block.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

#define HUGE_PAGE ((gsize) 2 << 20)
#define SMALLEST_KEPT ((gsize) 64 << 10)
#ifdef __SANITIZE_ADDRESS__
#define MOST_KEPT 0 /* reuse would hide a use after free */
#else
#define MOST_KEPT ((gsize) 192 << 20)
#endif

typedef struct Header
{
  void *allocation;
  gsize size;
  struct Header *next_kept;
} Header;

static GMutex lock;
static Header *kept;
static gsize kept_size;
static int successes_left = -1;

/* The closest fit that wastes little, since the block may be held for long. */
static Header *
take_kept (gsize size)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  (void) locker;
  Header **best = NULL;
  for (Header **link = &kept; *link != NULL; link = &(*link)->next_kept)
    if ((*link)->size >= size && (*link)->size <= size + MAX (size / 8, MIN (size, 4 * HUGE_PAGE) / 2)
        && (best == NULL || (*link)->size < (*best)->size))
      best = link;
  if (best == NULL)
    return NULL;
  Header *header = *best;
  *best = header->next_kept;
  kept_size -= header->size;
  return header;
}

/* A large block's first BLOCK_ALIGNMENT bytes, which are a tensor's header, lie before its huge pages. So
 * those are first touched, and cleared by the system, in the parallel loop that fills them. */
static Header *
allocate (gsize size)
{
  gboolean is_large = size >= HUGE_PAGE * 3 / 4;
  gsize alignment = is_large ? HUGE_PAGE : BLOCK_ALIGNMENT, before = 2 * (gsize) BLOCK_ALIGNMENT,
        padded = is_large ? (size + HUGE_PAGE / 4) / HUGE_PAGE * HUGE_PAGE : 0;
  char *allocation = g_try_malloc (BLOCK_ALIGNMENT + alignment + MAX (padded + BLOCK_ALIGNMENT, size));
  if (allocation == NULL)
    return NULL;
  char *start = allocation + before + -(guintptr) (allocation + before) % alignment;
#ifdef MADV_HUGEPAGE
  if (is_large)
    madvise (start, padded, MADV_HUGEPAGE);
#endif
  Header *header = (Header *) (start - BLOCK_ALIGNMENT) - 1;
  *header = (Header){ allocation, size, NULL };
  return header;
}

void *
block_new (gsize size)
{
  if (g_atomic_int_get (&successes_left) >= 0 && g_atomic_int_add (&successes_left, -1) == 0)
    return NULL;
  Header *header = take_kept (size);
  if (header == NULL && (header = allocate (size)) == NULL)
    {
      block_trim ();
      header = allocate (size);
    }
  return header != NULL ? header + 1 : NULL;
}

/* Frees the blocks kept longest until no more than `most` bytes are left. */
static void
keep_at_most (gsize most)
{
  Header **link = &kept;
  for (kept_size = 0; *link != NULL && kept_size + (*link)->size <= most; link = &(*link)->next_kept)
    kept_size += (*link)->size;
  while (*link != NULL)
    {
      Header *header = *link;
      *link = header->next_kept;
      g_free (header->allocation);
    }
}

void
block_free (void *block)
{
  if (block == NULL)
    return;
  Header *header = (Header *) block - 1;
  if (header->size < SMALLEST_KEPT || header->size > MOST_KEPT / 4)
    {
      g_free (header->allocation);
      return;
    }
  g_mutex_lock (&lock);
  header->next_kept = kept;
  kept = header;
  kept_size += header->size;
  if (kept_size > MOST_KEPT)
    keep_at_most (MOST_KEPT);
  g_mutex_unlock (&lock);
}

void
block_trim (void)
{
  g_mutex_lock (&lock);
  keep_at_most (0);
  g_mutex_unlock (&lock);
}

int
block_fail_after (int successes)
{
  int before = g_atomic_int_get (&successes_left);
  g_atomic_int_set (&successes_left, successes);
  return before;
}
