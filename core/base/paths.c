/* Finds Motley's own files, so that a folder with the program and its data can be moved anywhere. */
#include <glib/gi18n-lib.h>
#if defined(G_OS_WIN32)
#include <windows.h>
#elif defined(__APPLE__)
#include <mach-o/dyld.h>
#include <stdlib.h>
#endif

#include "motley.h"

/* NULL if the system does not say. */
static char *
program_path (void)
{
#if defined(G_OS_WIN32)
  wchar_t path[32768];
  return GetModuleFileNameW (NULL, path, G_N_ELEMENTS (path)) ? g_utf16_to_utf8 (path, -1, NULL, NULL, NULL)
                                                              : NULL;
#elif defined(__APPLE__)
  char path[4096];
  return _NSGetExecutablePath (path, &(uint32_t){ sizeof path }) == 0 ? realpath (path, NULL) : NULL;
#else
  return g_file_read_link ("/proc/self/exe", NULL);
#endif
}

/* Windows has no other place for it. Elsewhere, this is NULL if there is no such file. */
static char *
beside_program (const char *name)
{
  g_autofree char *program = program_path ();
  if (program == NULL)
    return NULL;
  g_autofree char *folder = g_path_get_dirname (program);
  g_autofree char *path = g_build_filename (folder, name, NULL);
#ifdef G_OS_WIN32
  return g_steal_pointer (&path);
#else
  return g_file_test (path, G_FILE_TEST_EXISTS) ? g_steal_pointer (&path) : NULL;
#endif
}

char *
motley_data_path (const char *name)
{
  char *path = beside_program (name);
  return path != NULL ? path : g_build_filename (MOTLEY_DATA_DIR, name, NULL);
}

void
motley_bind_translations (void)
{
  g_autofree char *folder = beside_program ("locale");
#ifdef G_OS_WIN32
  g_autofree wchar_t *wide = g_utf8_to_utf16 (folder ?: MOTLEY_LOCALE_DIR, -1, NULL, NULL, NULL);
  wbindtextdomain (GETTEXT_PACKAGE, wide);
#else
  bindtextdomain (GETTEXT_PACKAGE, folder ?: MOTLEY_LOCALE_DIR);
#endif
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
}
