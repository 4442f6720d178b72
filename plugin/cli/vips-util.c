#include "vips-util.h"

#include <glib/gi18n-lib.h>
#include <gmodule.h>
#include <string.h>

static char *postponed_modules; /* their folder */

static void
ignore (const char *domain G_GNUC_UNUSED, GLogLevelFlags level G_GNUC_UNUSED,
        const char *message G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
}

void
start_vips (int threads)
{
  g_autofree char *folder =
      g_strdup_printf ("%s/vips-modules-%d.%d", VIPS_LIBRARY_DIR, vips_version (0), vips_version (1));
  /* libvips looks for modules below its home, and there are none below this one. */
  if (g_file_test (folder, G_FILE_TEST_IS_DIR) && g_setenv ("VIPSHOME", folder, TRUE))
    postponed_modules = g_steal_pointer (&folder);
  if (VIPS_INIT ("motley") != 0)
    vips_error_exit (NULL);
  g_log_set_handler ("VIPS", G_LOG_LEVEL_WARNING, ignore, NULL); /* such as of tags that it does not know */
  vips_cache_set_max (0);
  if (threads > 0)
    vips_concurrency_set (threads);
}

static gpointer
open_modules (gpointer data G_GNUC_UNUSED)
{
  g_autoptr (GDir) folder = postponed_modules != NULL ? g_dir_open (postponed_modules, 0, NULL) : NULL;
  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
    {
      g_autofree char *path = g_build_filename (postponed_modules, name, NULL);
      g_module_open (path, G_MODULE_BIND_LAZY); /* each registers its formats */
    }
  return NULL;
}

void
load_vips_modules (void)
{
  static GOnce once = G_ONCE_INIT;
  g_once (&once, open_modules, NULL);
}

gboolean
means_no_memory (const char *message)
{
  return strstr (message, "allocate") != NULL || strstr (message, "creating thread") != NULL;
}

gboolean
fail_on_file (GError **error, const char *format, const char *path, const char *cause)
{
  g_autofree char *logged = cause == NULL ? vips_error_buffer_copy () : NULL;
  if (logged != NULL && means_no_memory (logged))
    cause = _ ("Out of memory. Close other programs, or use smaller pictures.");
  g_autofree char *name = g_filename_display_name (path),
                  *text = g_strstrip (g_utf8_make_valid (cause != NULL ? cause : logged, -1));
  g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_FAILED, format, name, g_strdelimit (text, "\n", ' '));
  return FALSE;
}
