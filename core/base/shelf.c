/* A file is named after its key. It holds each block behind its size, and then the hash of all that and its
 * name. */
#include "shelf.h"

#include <glib/gstdio.h>
#include <utime.h>
#ifdef __GLIBC__
#include <gnu/libc-version.h>
#endif

#include "build-digest.h"
#include "hash.h"
#include "threads.h"

#define NAME_LENGTH 64

static const char *folder; /* interned, or NULL */

void
motley_use_cache (const char *given)
{
  g_autofree char *usual = g_build_filename (g_get_user_cache_dir (), "motley", "styles", NULL);
  g_atomic_pointer_set (&folder, g_intern_string (given ?: usual));
}

GChecksum *
shelf_key_new (const Job *job)
{
  if (g_atomic_pointer_get (&folder) == NULL)
    return NULL;
  const char *const arithmetic[] = {
    BUILD_DIGEST,
    job->kernels->name,
    threads_describe_blas (),
#ifdef __GLIBC__
    gnu_get_libc_version (),
#endif
  };
  GChecksum *key = g_checksum_new (G_CHECKSUM_SHA256);
  for (gsize i = 0; i < G_N_ELEMENTS (arithmetic); i++)
    g_checksum_update (key, (const guchar *) arithmetic[i], (gssize) strlen (arithmetic[i]) + 1);
  return key;
}

static char *
path_of (GChecksum *key)
{
  return g_build_filename (g_atomic_pointer_get (&folder), g_checksum_get_string (key), NULL);
}

static gboolean
is_whole (const char *bytes, gsize size, GChecksum *key)
{
  if (size < NAME_LENGTH + sizeof (Hash))
    return FALSE;
  Hash hash = hash_of (bytes, size - sizeof hash);
  return memcmp (bytes + size - sizeof hash, &hash, sizeof hash) == 0
         && memcmp (bytes + size - sizeof hash - NAME_LENGTH, g_checksum_get_string (key), NAME_LENGTH) == 0;
}

gboolean
shelf_take (Job *job, GChecksum *key, void **blocks, int count)
{
  g_autofree char *path = key != NULL ? path_of (key) : NULL, *bytes = NULL;
  gsize size;
  if (path == NULL || !g_file_test (path, G_FILE_TEST_IS_REGULAR)
      || !g_file_get_contents (path, &bytes, &size, NULL) || !is_whole (bytes, size, key))
    return FALSE;
  int taken = 0;
  for (gsize done = 0, end = size - NAME_LENGTH - sizeof (Hash), own;
       taken < count && end - done >= sizeof own; taken++, done += own)
    {
      memcpy (&own, bytes + done, sizeof own);
      done += sizeof own;
      if (own > end - done || (blocks[taken] = job_alloc (job, 1, own)) == NULL)
        break;
      memcpy (blocks[taken], bytes + done, own);
    }
  for (int i = 0; taken < count && i < taken; i++)
    block_clear (&blocks[i]);
  g_utime (path, NULL);
  return taken == count;
}

typedef struct
{
  char *path;
  gint64 used, size;
} Item;

static void
clear_item (gpointer item)
{
  g_free (((Item *) item)->path);
}

static int
latest_first (gconstpointer a, gconstpointer b)
{
  return (((const Item *) a)->used < ((const Item *) b)->used)
         - (((const Item *) a)->used > ((const Item *) b)->used);
}

/* Only files that start with a key count, which takes in the drafts of a program that was killed. */
static void
make_room (const char *place, gint64 needed)
{
  g_autoptr (GArray) items = g_array_new (FALSE, FALSE, sizeof (Item));
  g_array_set_clear_func (items, clear_item);
  g_autoptr (GDir) listing = g_dir_open (place, 0, NULL);
  for (const char *name; listing != NULL && (name = g_dir_read_name (listing)) != NULL;)
    {
      g_autofree char *path = g_build_filename (place, name, NULL);
      GStatBuf status;
      if (strspn (name, "0123456789abcdef") == NAME_LENGTH && g_stat (path, &status) == 0)
        g_array_append_vals (items, &(Item){ g_steal_pointer (&path), status.st_mtime, status.st_size }, 1);
    }
  g_array_sort (items, latest_first);
  for (guint i = 0; i < items->len; i++)
    if ((needed += g_array_index (items, Item, i).size) > SHELF_BYTES)
      g_unlink (g_array_index (items, Item, i).path);
}

void
shelf_put (Job *job, GChecksum *key, const void *const *blocks, const gsize *sizes, int count)
{
  gsize size = NAME_LENGTH + sizeof (Hash), done = 0;
  for (int i = 0; i < count; i++)
    size += sizeof *sizes + sizes[i];
  g_autofree char *bytes =
      key != NULL && !job_stopped (job) && size <= SHELF_BYTES / 2 ? g_try_malloc (size) : NULL;
  if (bytes == NULL)
    return;
  for (int i = 0; i < count; done += sizeof *sizes + sizes[i++])
    {
      memcpy (bytes + done, &sizes[i], sizeof *sizes);
      memcpy (bytes + done + sizeof *sizes, blocks[i], sizes[i]);
    }
  memcpy (bytes + done, g_checksum_get_string (key), NAME_LENGTH);
  Hash hash = hash_of (bytes, size - sizeof hash);
  memcpy (bytes + size - sizeof hash, &hash, sizeof hash);
  g_autofree char *path = path_of (key), *place = g_path_get_dirname (path);
  g_mkdir_with_parents (place, 0700);
  make_room (place, (gint64) size);
  /* A new file is not synced, since the hash tells if it was cut short. */
  g_file_set_contents_full (path, bytes, (gssize) size,
                            G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0600, NULL);
}
