#include "guard.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "formats.h"

/* The same for all paths to one file, links included. */
static char *
key_of (const char *path)
{
  GStatBuf status;
  if (g_stat (path, &status) == 0 && status.st_ino != 0) /* Windows gives no number */
    return g_strdup_printf ("%" G_GUINT64_FORMAT ":%" G_GUINT64_FORMAT, (guint64) status.st_dev,
                            (guint64) status.st_ino);
#ifdef G_OS_WIN32
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  return g_utf8_casefold (absolute, -1);
#else
  return g_canonicalize_filename (path, NULL);
#endif
}

/* Notes why nothing may be written to the path, which may be NULL. */
static void
protect (GHashTable *taken, const char *path)
{
  if (path != NULL)
    g_hash_table_insert (taken, key_of (path), _ ("it is one of the inputs."));
}

static void
protect_inputs (GHashTable *taken, const Plan *plan)
{
  protect (taken, plan->arguments->recipe);
  for (guint i = 0; i < plan->contents->len; i++)
    protect (taken, g_array_index (plan->contents, Content, i).path);
  for (guint i = 0; i < plan->steps->len; i++)
    {
      protect (taken, g_array_index (plan->steps, Step, i).params.lock_mask);
      protect (taken, g_array_index (plan->steps, Step, i).params.model);
    }
  for (guint i = 0; i < plan->files->len; i++)
    {
      const GPtrArray *files = plan->files->pdata[i];
      for (guint k = 0; k < files->len; k++)
        protect (taken, files->pdata[k]);
    }
}

static gboolean
claim (GHashTable *taken, const Plan *plan, const char *path, GError **error)
{
  if (format_of (path, error) == NULL)
    return FALSE;
  g_autofree char *key = key_of (path), *folder = g_path_get_dirname (path);
  const char *cause = g_hash_table_lookup (taken, key);
  if (cause != NULL)
    return fail_to_write (error, path, cause);
  if (motley_is_same_file (folder, plan->folder))
    return fail_to_write (error, path,
                          _ ("the next run would take it for a content. Choose another folder."));
  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    return fail_to_write (error, path, g_strerror (EISDIR));
  if ((strstr (plan->output, "{name}") != NULL && g_mkdir_with_parents (folder, 0777) != 0)
      || g_access (folder, W_OK) != 0)
    return fail_to_write (error, path, g_strerror (errno));
  g_hash_table_insert (taken, g_steal_pointer (&key), _ ("two results would have that name."));
  return TRUE;
}

gboolean
guard_outputs (const Plan *plan, GError **error)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  protect_inputs (taken, plan);
  for (guint i = 0; i < plan->contents->len; i++)
    for (int k = 0; k < plan_count_outputs (plan); k++)
      {
        g_autofree char *path = plan_output_path (plan, &g_array_index (plan->contents, Content, i), k);
        if (!claim (taken, plan, path, error))
          return FALSE;
      }
  return plan->params.heat_map == NULL || claim (taken, plan, plan->params.heat_map, error);
}
