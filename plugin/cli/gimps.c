#include "gimps.h"

#include <gio/gio.h>
#include <string.h>

#define MOST_SECONDS 120

/* Script-Fu, for 2.10 and 3. */
static const char question[] =
    "(gimp-message (string-append \"<profile>\" gimp-directory \"</profile><system>\" gimp-plug-in-directory "
    "\"</system><path>\" (car (gimp-gimprc-query \"plug-in-path\")) \"</path><loaded>\" "
    "(if (defined? 'plug-in-motley) \"yes\" \"no\") \"</loaded>\"))";

static gboolean
stop_process (gpointer process)
{
  g_subprocess_force_exit (process);
  return G_SOURCE_CONTINUE;
}

static void
keep_result (GObject *process G_GNUC_UNUSED, GAsyncResult *result, gpointer kept)
{
  *(GAsyncResult **) kept = g_object_ref (result);
}

char *
run_briefly (const char *const *argv, int *status, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);
  g_subprocess_launcher_setenv (launcher, "LANGUAGE", "en", TRUE);
  g_autoptr (GSubprocess) process = g_subprocess_launcher_spawnv (launcher, argv, error);
  if (process == NULL)
    return NULL;
  g_autoptr (GAsyncResult) result = NULL;
  g_subprocess_communicate_async (process, NULL, NULL, keep_result, &result);
  guint timer = g_timeout_add_seconds (MOST_SECONDS, stop_process, process);
  while (result == NULL)
    g_main_context_iteration (NULL, TRUE);
  g_source_remove (timer);
  g_autoptr (GBytes) printed = NULL;
  if (!g_subprocess_communicate_finish (process, result, &printed, NULL, error))
    return NULL;
  *status = g_subprocess_get_if_exited (process) ? g_subprocess_get_exit_status (process) : -1;
  gsize size;
  const char *text = g_bytes_get_data (printed, &size);
  return g_strstrip (g_strndup (size > 0 ? text : "", size));
}

/* The pattern's one group, or NULL. */
static char *
captured (const char *pattern, const char *text)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  return text != NULL && g_regex_match (regex, text, 0, &match) ? g_match_info_fetch (match, 1) : NULL;
}

static void
ask (Gimp *gimp)
{
  int status;
  const char *language = "--batch-interpreter=plug-in-script-fu-eval";
  const char *quit = gimp->version[0] == '2' ? "--batch=(gimp-quit 0)" : "--quit";
  const char *argv[] = { gimp->program, "-i", "-d", "-f", language, "-b", question, quit, NULL };
  g_autofree char *answer = run_briefly (argv, &status, NULL),
                  *profile = captured ("<profile>([^\"]*)</profile>", answer),
                  *system = captured ("<system>([^\"]*)</system>", answer),
                  *path = captured ("<path>([^\"]*)</path>", answer);
  if (profile == NULL || system == NULL || path == NULL)
    return;
  gimp->has_motley = strstr (answer, "<loaded>yes") != NULL;
  g_autoptr (GString) expanded = g_string_new (path);
  g_string_replace (expanded, "${gimp_dir}", profile, 0);
  g_string_replace (expanded, "${gimp_plug_in_dir}", system, 0);
  g_auto (GStrv) folders = g_strsplit (expanded->str, G_SEARCHPATH_SEPARATOR_S, -1);
  for (char **folder = folders; *folder != NULL; folder++)
    g_ptr_array_add (gimp->folders, g_str_has_prefix (*folder, "~/")
                                        ? g_build_filename (g_get_home_dir (), *folder + 2, NULL)
                                        : g_strdup (*folder));
}

static void
gimp_free (gpointer data)
{
  Gimp *gimp = data;
  g_free (gimp->program);
  g_free (gimp->version);
  g_ptr_array_unref (gimp->folders);
  g_free (gimp);
}

static gboolean
has_version (gconstpointer gimp, gconstpointer version)
{
  return g_strcmp0 (((const Gimp *) gimp)->version, version) == 0;
}

GPtrArray *
gimps_find (void)
{
  /* Consoles first, since GIMP 3's main program wants a display even for a batch. */
  static const char *const names[] = {
    "gimp-console", "gimp-console-2.10", "gimp-console-3", "gimp-console-3.0",
    "gimp",         "gimp-2.10",         "org.gimp.GIMP",
  };
  GPtrArray *gimps = g_ptr_array_new_with_free_func (gimp_free);
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      int status;
      g_autofree char *program = g_find_program_in_path (names[i]);
      g_autofree char *banner =
          program != NULL ? run_briefly ((const char *[]){ program, "--version", NULL }, &status, NULL)
                          : NULL;
      g_autofree char *version = captured ("version (\\d+\\.\\d+\\S*)", banner);
      if (program == NULL || (gimps->len > 0 && version == NULL)
          || g_ptr_array_find_with_equal_func (gimps, version, has_version, NULL))
        continue;
      Gimp gimp = { g_steal_pointer (&program), g_steal_pointer (&version),
                    g_ptr_array_new_with_free_func (g_free), FALSE };
      if (gimp.version != NULL)
        ask (&gimp);
      g_ptr_array_add (gimps, g_memdup2 (&gimp, sizeof gimp));
    }
  return gimps;
}
