/* motley CONTENT STYLE... -o OUT */
#include <glib/gi18n-lib.h>
#include <locale.h>
#include <stdio.h>

#include "arguments.h"
#include "output.h"
#include "progress.h"

#define EXIT_USAGE 2

static gboolean
check_outputs (const Arguments *arguments, const GPtrArray *inputs, GError **error)
{
  for (int i = 0; i < arguments->params.count; i++)
    {
      g_autofree char *path = arguments_path_for_seed (arguments->output, arguments->params.seed + i);
      if (!output_check_path (path, inputs, error))
        return FALSE;
    }
  return arguments->params.heat_map == NULL || output_check_path (arguments->params.heat_map, inputs, error);
}

static gboolean
write_heat_map (MotleyPair *pair, const MotleyParams *params, GError **error)
{
  MotleyRect whole = { 0 };
  g_autofree float *pixels = motley_pair_heat_map (pair, params, &whole.width, &whole.height, NULL, error);
  g_autoptr (Output) output = pixels != NULL ? output_new (whole.width, whole.height, NULL, error) : NULL;
  return output != NULL && output_write (&whole, pixels, output, error)
         && output_save (output, params->heat_map, error);
}

typedef struct
{
  Output *output;
  char *path;
} Saving;

/* Frees the saving. Returns a GError, or NULL. */
static gpointer
save (gpointer data)
{
  g_autofree Saving *saving = data;
  GError *error = NULL;
  output_save (saving->output, saving->path, &error);
  output_free (saving->output);
  g_free (saving->path);
  return error;
}

/* The first failure is the one that counts. */
static void
await_saver (GThread **saver, GError **failure)
{
  GError *error = *saver != NULL ? g_thread_join (g_steal_pointer (saver)) : NULL;
  if (error != NULL)
    g_propagate_error (*failure == NULL ? failure : NULL, error);
}

/* Each file is encoded while the next seed is painted. */
static gboolean
paint_seeds (const Arguments *arguments, const Input *content, MotleyPair *pair, GError **error)
{
  g_auto (ProgressBar) bar = { .count = arguments->params.count };
  MotleyMonitor monitor = { .progress = progress_bar_update, .data = &bar };
  GThread *saver = NULL;
  GError *failure = NULL;
  for (; bar.done < bar.count && failure == NULL; bar.done++)
    {
      MotleyParams params = arguments->params;
      params.seed += bar.done;
      params.count = 1;
      g_autoptr (Output) output = output_new (content->srgb->Xsize, content->srgb->Ysize, content, &failure);
      gboolean painted =
          output != NULL
          && motley_pair_render (pair, &params, NULL, output_write, output, &monitor, &failure);
      await_saver (&saver, &failure);
      if (painted && failure == NULL)
        {
          Saving saving = { g_steal_pointer (&output),
                            arguments_path_for_seed (arguments->output, params.seed) };
          saver = g_thread_new ("save", save, g_memdup2 (&saving, sizeof saving));
        }
    }
  await_saver (&saver, &failure);
  if (failure != NULL)
    g_propagate_error (error, failure);
  return failure == NULL;
}

/* The content's path, then those of each style or folder, whose numbers go to group_sizes. */
static GPtrArray *
list_files (const Arguments *arguments, GArray *group_sizes, GError **error)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (paths, g_strdup (arguments->inputs[0]));
  for (char **style = arguments->inputs + 1; *style != NULL; style++)
    {
      GPtrArray *files = motley_style_files (*style, error);
      if (files == NULL)
        return NULL;
      g_array_append_val (group_sizes, files->len);
      g_ptr_array_extend_and_steal (paths, files);
    }
  return motley_check_style_count (paths->len - 1, error) ? g_steal_pointer (&paths) : NULL;
}

static gboolean
run (const Arguments *arguments, GError **error)
{
  g_autoptr (GArray) group_sizes = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GPtrArray) paths = list_files (arguments, group_sizes, error);
  if (paths == NULL || !check_outputs (arguments, paths, error))
    return FALSE;
  g_autoptr (GPtrArray) inputs = g_ptr_array_new_with_free_func ((GDestroyNotify) input_free);
  MotleyPicture *pictures[1 + MOTLEY_MOST_STYLES] = { 0 };
  for (guint i = 0; i < paths->len; i++)
    {
      Input *input = input_open (paths->pdata[i], error);
      if (input == NULL)
        return FALSE;
      g_ptr_array_add (inputs, input);
      pictures[i] = input->picture;
    }
  g_autoptr (MotleyPair) pair = motley_pair_new (pictures[0], NULL, 0);
  for (guint group = 0, first = 1; group < group_sizes->len;
       first += g_array_index (group_sizes, guint, group++))
    motley_pair_add_style (pair, pictures + first, g_array_index (group_sizes, guint, group));
  return paint_seeds (arguments, inputs->pdata[0], pair, error)
         && (arguments->params.heat_map == NULL || write_heat_map (pair, &arguments->params, error));
}

int
main (int argc G_GNUC_UNUSED, char **argv)
{
  setlocale (LC_ALL, "");
  motley_bind_translations ();
  g_set_prgname ("motley");

  /* Messages go out as they are: in the C locale g_printerr() would turn a name's letters into "?". */
  g_autoptr (GError) error = NULL;
  g_auto (Arguments) arguments = { 0 };
  if (!arguments_parse (&arguments, argv, &error))
    {
      fprintf (stderr, "motley: %s\n%s\n", error->message, _ ("Run “motley --help” for the options."));
      return EXIT_USAGE;
    }
  if (arguments.wants_version)
    {
      g_print ("motley %s\n", MOTLEY_VERSION);
      return EXIT_SUCCESS;
    }
  motley_init ();
  if (VIPS_INIT (argv[0]) != 0)
    vips_error_exit (NULL);
  vips_cache_set_max (0);
  if (run (&arguments, &error))
    return EXIT_SUCCESS;
  fprintf (stderr, "motley: %s\n", error->message);
  return EXIT_FAILURE;
}
