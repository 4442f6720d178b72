#include "vips-util.h"

#include <glib/gi18n-lib.h>
#include <gmodule.h>

#include "motley.h"

#define MEMORY_MARGIN (256 << 20) /* more than a library asks for at once, apart from pictures */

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
#ifdef G_OS_WIN32
  g_setenv ("PANGOCAIRO_BACKEND", "fc", TRUE); /* under wine, DirectWrite's letters come out as blots */
#endif
  motley_preload (); /* beside libvips's long start, but after the environment has changed */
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

const char *
unless_memory_is_short (gsize bytes, const char *cause)
{
  g_autofree void *trial = g_try_malloc (bytes + MEMORY_MARGIN);
  return trial != NULL ? cause : _ ("Out of memory. Close other programs, or use smaller pictures.");
}
