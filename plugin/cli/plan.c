#include "plan.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "request/variation.h"

/* A file, or else one of the dialog's presets by its name. */
static MotleyRecipe *
load_recipe (const char *path, GError **error)
{
  g_autofree char *preset = g_strdup_printf ("%s/motley/presets/%s.json", g_get_user_config_dir (), path);
  gboolean is_preset = !g_file_test (path, G_FILE_TEST_EXISTS) && g_file_test (preset, G_FILE_TEST_EXISTS);
  return motley_recipe_load (is_preset ? preset : path, error);
}

static char *
locate (const MotleyIdentity *identity, GError **error)
{
  if (identity->kind != MOTLEY_IDENTITY_LAYER)
    return motley_identity_locate (identity, error);
  g_set_error (
      error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
      _ ("The recipe's picture “%s” is a layer in GIMP. Export it, and name the file on the command line."),
      identity->name);
  return NULL;
}

/* Those on the command line, or else the recipe's. */
static gboolean
find_styles (Plan *plan, GError **error)
{
  GStrv inputs = plan->arguments->inputs;
  gboolean are_given = g_strv_length (inputs) > 1;
  guint count = are_given ? g_strv_length (inputs) - 1 : plan->earlier->styles->len, file_count = 0;
  if (count == 0)
    return fail_on_usage (error,
                          _ ("The recipe names no style. Give a content picture and at least one style."));
  for (guint i = 0; i < count; i++)
    {
      g_autofree char *path =
          are_given ? motley_find_style (inputs[1 + i]) : locate (plan->earlier->styles->pdata[i], error);
      GPtrArray *files = path != NULL ? motley_style_files (path, error) : NULL;
      if (files == NULL)
        return FALSE;
      file_count += files->len;
      g_ptr_array_add (plan->files, files);
      g_ptr_array_add (plan->styles, motley_identity_new_for_path (path));
    }
  return motley_check_style_count (file_count, error);
}

static char *
stem_of (const char *path)
{
  char *name = g_path_get_basename (path), *dot = strrchr (name, '.');
  if (dot != NULL && dot != name)
    *dot = '\0';
  return name;
}

static char *
folded_stem_of (const char *path)
{
  g_autofree char *stem = stem_of (path), *valid = g_utf8_make_valid (stem, -1);
  return g_utf8_casefold (valid, -1);
}

/* Pictures that differ only in their extension, or in case, keep the extension in their name. */
static void
add_contents (Plan *plan, const GPtrArray *paths)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < paths->len; i++)
    {
      char *stem = folded_stem_of (paths->pdata[i]);
      g_hash_table_insert (seen, stem, GINT_TO_POINTER (g_hash_table_contains (seen, stem)));
    }
  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *stem = folded_stem_of (paths->pdata[i]);
      Content content = { g_strdup (paths->pdata[i]), g_hash_table_lookup (seen, stem) != NULL
                                                          ? g_path_get_basename (paths->pdata[i])
                                                          : stem_of (paths->pdata[i]) };
      g_array_append_val (plan->contents, content);
    }
}

static gboolean
find_contents (Plan *plan, GError **error)
{
  const char *given = plan->arguments->inputs[0];
  if (given == NULL && plan->earlier->content == NULL)
    return fail_on_usage (error, _ ("The recipe names no content. Give a content picture."));
  g_autofree char *path = given != NULL ? g_strdup (given) : locate (plan->earlier->content, error);
  if (path == NULL)
    return FALSE;
  /* A recipe makes one picture, whatever it says. */
  if (given == NULL || !g_file_test (path, G_FILE_TEST_IS_DIR))
    {
      g_array_append_vals (plan->contents, &(Content){ g_strdup (path), stem_of (path) }, 1);
      return TRUE;
    }
  g_autoptr (GPtrArray) paths = motley_list_pictures (path, error);
  if (paths == NULL)
    return FALSE;
  add_contents (plan, paths);
  plan->folder = g_steal_pointer (&path);
  g_autofree char *name = g_filename_display_name (plan->folder);
  if (paths->len == 0)
    g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE, _ ("The folder “%s” holds no pictures."),
                 name);
  return paths->len > 0;
}

static gboolean
choose_pattern (Plan *plan, GError **error)
{
  const char *output = plan->arguments->output;
  gboolean is_folder =
      G_IS_DIR_SEPARATOR (output[strlen (output) - 1]) || g_file_test (output, G_FILE_TEST_IS_DIR);
  gboolean has_seeds = plan_count_outputs (plan) > 1;
  plan->output = g_build_filename (output,
                                   !is_folder  ? NULL
                                   : has_seeds ? "{name}-{seed}.png"
                                               : "{name}.png",
                                   NULL);
  if (has_seeds && strstr (plan->output, "{seed}") == NULL)
    return fail_on_usage (error,
                          _ ("With --count, the output's name must hold {seed}, as in out-{seed}.png."));
  if (plan->folder != NULL && strstr (plan->output, "{name}") == NULL)
    return fail_on_usage (error,
                          _ ("With a folder of contents, the output must be a folder or hold {name}, as in "
                             "painted/ or painted/{name}.jpg."));
  return TRUE;
}

static void
clear_content (gpointer data)
{
  Content *content = data;
  g_free (content->path);
  g_free (content->name);
}

gboolean
plan_make (Plan *plan, const Arguments *arguments, GError **error)
{
  *plan = (Plan){
    .arguments = arguments,
    .params = motley_params_default (),
    .styles = g_ptr_array_new_with_free_func ((GDestroyNotify) motley_identity_free),
    .files = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref),
    .contents = g_array_new (FALSE, FALSE, sizeof (Content)),
  };
  g_array_set_clear_func (plan->contents, clear_content);
  if (arguments->recipe != NULL)
    {
      plan->earlier = load_recipe (arguments->recipe, error);
      if (plan->earlier == NULL)
        return FALSE;
      guint given = g_strv_length (arguments->inputs), own = plan->earlier->styles->len;
      if (given > 1 && own > 0 && given - 1 != own)
        plan->earlier->params.style_weights = NULL;
      plan->params = params_with_open_defaults (plan->earlier->params);
    }
  if (!arguments_apply (arguments, &plan->params, error))
    return FALSE;
  plan->steps = sweep_parse (arguments->sweep, &plan->params, error);
  return plan->steps != NULL && find_contents (plan, error) && choose_pattern (plan, error)
         && find_styles (plan, error);
}

void
plan_clear (Plan *plan)
{
  g_clear_pointer (&plan->earlier, motley_recipe_free);
  g_clear_pointer (&plan->steps, g_array_unref);
  g_clear_pointer (&plan->styles, g_ptr_array_unref);
  g_clear_pointer (&plan->files, g_ptr_array_unref);
  g_clear_pointer (&plan->contents, g_array_unref);
  g_free (plan->folder);
  g_free (plan->output);
}

int
plan_count_outputs (const Plan *plan)
{
  return plan->arguments->wants_sheet ? 1 : plan->params.count;
}

char *
plan_output_path (const Plan *plan, const Content *content, int index)
{
  g_autofree char *seed = g_strdup_printf ("%d", plan->params.seed + index);
  GString *path = g_string_new (plan->output);
  g_string_replace (path, "{seed}", seed, 0);
  g_string_replace (path, "{name}", content->name, 0); /* last, since a name is only a name */
  return g_string_free (path, FALSE);
}
