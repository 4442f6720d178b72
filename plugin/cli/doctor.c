#include "doctor.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <string.h>

#include "motley.h"

#ifdef G_OS_WIN32
#define PROGRAM_SUFFIX ".exe"
#else
#define PROGRAM_SUFFIX ""
#endif

#define MOST_SECONDS 120
#define FLATPAK_PREFIX "/app/"

typedef struct
{
  char *program;
  char *version;      /* such as "2.10.34"; NULL if it does not start */
  GPtrArray *folders; /* where it looks for plug-ins */
  gboolean has_motley, is_flatpak;
} Gimp;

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

/* Returns all that a program prints, in English, within a time limit, or NULL if it does not start. */
static char *
run_briefly (const char *const *argv, int *status, GError **error)
{
  /* On Windows, GLib cannot merge the two. */
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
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
  g_autoptr (GBytes) printed = NULL, complained = NULL;
  if (!g_subprocess_communicate_finish (process, result, &printed, &complained, error))
    return NULL;
  *status = g_subprocess_get_if_exited (process) ? g_subprocess_get_exit_status (process) : -1;
  GString *text = g_string_new_len (g_bytes_get_data (printed, NULL), (gssize) g_bytes_get_size (printed));
  g_string_append_len (text, g_bytes_get_data (complained, NULL), (gssize) g_bytes_get_size (complained));
  return g_strstrip (g_string_free (text, FALSE));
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
  gimp->is_flatpak = g_str_has_prefix (system, FLATPAK_PREFIX);
  g_autofree char *prefix = captured ("^(.*)[/\\\\]lib", system);
  g_autoptr (GString) expanded = g_string_new (path);
  g_string_replace (expanded, "${gimp_installation_dir}", prefix != NULL ? prefix : system, 0);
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

/* Starts a GIMP without a window, which takes some seconds. Frees the program's name, which may be NULL. */
static void
add_gimp (GPtrArray *gimps, char *program, gboolean may_be_an_alias)
{
  int status;
  g_autofree char *owned = program;
  g_autofree char *banner =
      program != NULL ? run_briefly ((const char *[]){ program, "--version", NULL }, &status, NULL) : NULL;
  g_autofree char *version = captured ("version (\\d+\\.\\d+\\S*)", banner);
  if (program == NULL || (gimps->len > 0 && version == NULL)
      || (may_be_an_alias && g_ptr_array_find_with_equal_func (gimps, version, has_version, NULL)))
    return;
  Gimp gimp = { .program = g_steal_pointer (&owned),
                .version = g_steal_pointer (&version),
                .folders = g_ptr_array_new_with_free_func (g_free) };
  if (gimp.version != NULL)
    ask (&gimp);
  g_ptr_array_add (gimps, g_memdup2 (&gimp, sizeof gimp));
}

/* Flatpak's launchers are seldom on the search path, but they lie beside the data folders that it adds. */
static char *
find_flatpak (void)
{
  char *program = g_find_program_in_path ("org.gimp.GIMP");
  for (const char *const *folder = g_get_system_data_dirs (); program == NULL && *folder != NULL; folder++)
    {
      g_autofree char *launcher = g_build_filename (*folder, "..", "bin", "org.gimp.GIMP", NULL);
      program = g_find_program_in_path (launcher);
    }
  return program;
}

static GPtrArray *
find_gimps (void)
{
  /* Consoles come first, since GIMP 3's main program wants a display even for a batch. */
  static const char *const names[] = {
    "gimp-console", "gimp-console-2.10", "gimp-console-3", "gimp-console-3.0", "gimp-console-3.2",
    "gimp",         "gimp-2.10",         "gimp-3",         "gimp-3.0",         "gimp-3.2",
  };
  GPtrArray *gimps = g_ptr_array_new_with_free_func (gimp_free);
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      /* GLib adds no suffix to a name with a dot. */
      g_autofree char *name = g_strconcat (names[i], PROGRAM_SUFFIX, NULL);
      add_gimp (gimps, g_find_program_in_path (name), TRUE);
    }
  add_gimp (gimps, find_flatpak (), FALSE);
  return gimps;
}

static void print_line (const char *format, ...) G_GNUC_PRINTF (1, 2);

static void
print_line (const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *line = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_print ("%s\n", line);
}

static gboolean
read_stripes (const MotleyRect *rect, float *pixels, gpointer data G_GNUC_UNUSED,
              GError **error G_GNUC_UNUSED)
{
  for (int i = 0; i < 4 * rect->width * rect->height; i++)
    pixels[i] = i % 4 == 3 ? 1 : (float) ((rect->x + i / 4 % rect->width) % 8) / 8;
  return TRUE;
}

static gboolean
check_engine (void)
{
  g_autoptr (MotleyPicture) stripes = motley_picture_new ("", 32, 32, read_stripes, NULL, NULL, NULL);
  g_autoptr (MotleyPair) pair = motley_pair_new (stripes, &stripes, 1);
  g_autoptr (GError) error = NULL;
  MotleyParams params = motley_params_default ();
  int width, height;
  g_autofree float *pixels = motley_pair_preview (pair, &params, &width, &height, NULL, &error);
  g_autofree char *weights = motley_data_path ("motley.safetensors");
  if (pixels != NULL)
    print_line (_ ("Motley %s paints, with the weights in %s."), MOTLEY_VERSION, weights);
  else
    print_line (_ ("Motley %s cannot paint. %s"), MOTLEY_VERSION, error->message);
  return pixels != NULL;
}

/* Adds the plug-ins in a folder, and a little below it, where an archive may have been unpacked. */
static void
find_plug_ins (const char *folder, int depth, GPtrArray *found)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  for (const char *name; listing != NULL && (name = g_dir_read_name (listing)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      if (g_file_test (path, G_FILE_TEST_IS_DIR) && depth > 0)
        find_plug_ins (path, depth - 1, found);
      else if (strcmp (name, "motley-gimp2" PROGRAM_SUFFIX) == 0
               || strcmp (name, "motley-gimp3" PROGRAM_SUFFIX) == 0)
        g_ptr_array_add (found, g_steal_pointer (&path));
    }
}

/* The name of a weights file that a plug-in in this folder would not find, or NULL. */
static const char *
find_missing_weights (const char *folder)
{
  static const char *const names[] = { "motley.safetensors", "motley-vision.safetensors" };
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *beside = g_build_filename (folder, names[i], NULL),
                      *installed = g_build_filename (MOTLEY_DATA_DIR, names[i], NULL);
      if (!g_file_test (beside, G_FILE_TEST_EXISTS) && !g_file_test (installed, G_FILE_TEST_EXISTS))
        return names[i];
    }
  return NULL;
}

/* Why this GIMP would not load or run the plug-in, and the remedy. NULL if there is no reason. */
static char *
find_fault (const Gimp *gimp, const char *folder, const char *plug_in)
{
  /* The Flatpak reads this machine's profile, but its OpenBLAS lacks the functions that Motley calls. */
  if (gimp->is_flatpak)
    return g_strdup (_ ("It was built outside the Flatpak, where it would fail as it paints. This GIMP needs "
                        "Motley's Flatpak extension instead."));
  char series = plug_in[strlen (plug_in) - strlen (PROGRAM_SUFFIX) - 1];
  if (series != gimp->version[0])
    return g_strdup_printf (_ ("It is for GIMP %s. Install the one for this GIMP."),
                            series == '2' ? "2.10" : "3");
  g_autofree char *name = g_strdup_printf ("motley-gimp%c", series),
                  *home = g_build_filename (folder, name, NULL), *parent = g_path_get_dirname (plug_in);
  if (!motley_is_same_file (parent, home) && !(series == '2' && motley_is_same_file (parent, folder)))
    return g_strdup_printf (_ ("GIMP does not look there. Its folder must be %s."), home);
  if (!g_file_test (plug_in, G_FILE_TEST_IS_EXECUTABLE))
    return g_strdup (_ ("It is not executable. Use chmod +x on it."));

  /* Started by hand, a sound plug-in only says that GIMP must start it. */
  int status;
  g_autoptr (GError) error = NULL;
  g_autofree char *said = run_briefly ((const char *[]){ plug_in, NULL }, &status, &error);
  if (said == NULL || strstr (said, "GIMP") == NULL || status != EXIT_FAILURE)
    return g_strdup_printf (_ ("It does not start: %s"), said != NULL ? said : error->message);
  const char *missing = find_missing_weights (parent);
  return missing != NULL ? g_strdup_printf (_ ("Its weights are missing. Put %s beside it."), missing) : NULL;
}

static gboolean
check_gimp (const Gimp *gimp)
{
  if (gimp->folders->len == 0)
    {
      print_line (_ ("%s does not answer. Start it by hand to see why."), gimp->program);
      return FALSE;
    }
  print_line (_ ("GIMP %s is %s."), gimp->version, gimp->program);
  guint count = 0, sound = 0;
  for (guint i = 0; i < gimp->folders->len; i++)
    {
      const char *folder = gimp->folders->pdata[i];
      print_line (_ ("  It looks for plug-ins in %s."), folder);
      g_autoptr (GPtrArray) found = g_ptr_array_new_with_free_func (g_free);
      if (!gimp->is_flatpak || !g_str_has_prefix (folder, FLATPAK_PREFIX)) /* only the sandbox sees those */
        find_plug_ins (folder, 3, found);
      for (guint k = 0; k < found->len; k++, count++)
        {
          print_line (_ ("    The plug-in is %s."), (char *) found->pdata[k]);
          g_autofree char *fault = find_fault (gimp, folder, found->pdata[k]);
          if (fault != NULL)
            print_line ("    %s", fault);
          sound += fault == NULL;
        }
    }
  if (gimp->has_motley)
    print_line ("  %s", _ ("GIMP loads it: Filters > Artistic > Motley Style Transfer..."));
  else if (gimp->is_flatpak)
    print_line ("  %s",
                _ ("GIMP does not load it. This GIMP is a Flatpak, so it needs Motley's Flatpak extension."));
  else if (count == 0)
    print_line (
        "  %s",
        _ ("The plug-in is in none of them. Put its folder in the first, or run ./bootstrap install."));
  else
    print_line ("  %s",
                sound == 0
                    ? _ ("GIMP does not load it.")
                    : _ ("GIMP does not load it. Delete pluginrc in GIMP's profile, and start GIMP again."));
  if (sound > 1)
    print_line ("  %s", _ ("There is more than one copy. Keep the newest."));
  return gimp->has_motley && (sound > 0 || count == 0);
}

/* GIMP's installer for Windows leaves its folder off the search path, where a plug-in finds its DLLs too. */
static void
search_installers_folders (void)
{
#ifdef G_OS_WIN32
  g_autofree char *path =
      g_strdup_printf ("%s;%s\\GIMP 3\\bin;%s\\Programs\\GIMP 3\\bin", g_getenv ("PATH") ?: "",
                       g_getenv ("ProgramFiles") ?: "C:", g_getenv ("LOCALAPPDATA") ?: "C:");
  g_setenv ("PATH", path, TRUE);
#endif
}

gboolean
doctor_run (void)
{
  search_installers_folders ();
  gboolean is_well = check_engine ();
  g_autoptr (GPtrArray) gimps = find_gimps ();
  if (gimps->len == 0)
    print_line ("%s", _ ("No GIMP is on the search path. The command line works without one."));
  for (guint i = 0; i < gimps->len; i++)
    is_well &= check_gimp (gimps->pdata[i]);
  return is_well && gimps->len > 0;
}
