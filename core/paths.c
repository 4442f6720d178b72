#include "paths.h"

#include <glib/gi18n-lib.h>

#include "motley.h"

/* NULL if there is no such file. */
static char *
beside_program (const char *name)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  if (program == NULL)
    return NULL;
  g_autofree char *folder = g_path_get_dirname (program);
  g_autofree char *path = g_build_filename (folder, name, NULL);
  return g_file_test (path, G_FILE_TEST_EXISTS) ? g_steal_pointer (&path) : NULL;
}

char *
paths_find_data (const char *name)
{
  char *path = beside_program (name);
  return path != NULL ? path : g_build_filename (MOTLEY_DATA_DIR, name, NULL);
}

void
motley_bind_translations (void)
{
  g_autofree char *folder = beside_program ("locale");
  bindtextdomain (GETTEXT_PACKAGE, folder != NULL ? folder : MOTLEY_LOCALE_DIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
}
