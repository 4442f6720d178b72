#include "doctor.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>

#include "gimps.h"
#include "motley.h"

#ifdef G_OS_WIN32
#define PROGRAM_SUFFIX ".exe"
#else
#define PROGRAM_SUFFIX ""
#endif

static void print_line (const char *format, ...) G_GNUC_PRINTF (1, 2);

static void
print_line (const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *line = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  puts (line);
  fflush (stdout);
}

static gboolean
read_grey (const MotleyRect *rect, float *pixels, gpointer data G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
  for (int i = 0; i < 4 * rect->width * rect->height; i++)
    pixels[i] = 0.5f;
  return TRUE;
}

static gboolean
check_engine (void)
{
  g_autoptr (MotleyPicture) grey = motley_picture_new ("", 32, 32, read_grey, NULL, NULL, NULL);
  g_autoptr (MotleyPair) pair = motley_pair_new (grey, &grey, 1);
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

/* Why this GIMP would not load or run the plug-in, and the remedy. NULL if there is no reason. */
static char *
find_fault (const Gimp *gimp, const char *folder, const char *plug_in)
{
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
  g_autofree char *beside = g_build_filename (parent, "motley.safetensors", NULL);
  if (!g_file_test (beside, G_FILE_TEST_EXISTS)
      && !g_file_test (MOTLEY_DATA_DIR "/motley.safetensors", G_FILE_TEST_EXISTS))
    return g_strdup (_ ("Its weights are missing. Put motley.safetensors beside it."));
  return NULL;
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

gboolean
doctor_run (void)
{
  gboolean is_well = check_engine ();
  g_autoptr (GPtrArray) gimps = gimps_find ();
  if (gimps->len == 0)
    print_line ("%s", _ ("No GIMP is on the search path. The command line works without one."));
  for (guint i = 0; i < gimps->len; i++)
    is_well &= check_gimp (gimps->pdata[i]);
  return is_well && gimps->len > 0;
}
