#include "arguments.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static gboolean
take_setting (const char *option, const char *value, gpointer params, GError **error)
{
  return motley_params_set_text (params, option + strlen ("--"), value, error);
}

static char *
describe (const MotleyParamInfo *info)
{
  GString *text = g_string_new (_ (info->help));
  for (int i = 0; info->choices != NULL && info->choices[i].name != NULL; i++)
    g_string_append_printf (text, "%s%s", i == 0 ? ": " : ", ", info->choices[i].name);
  if (info->kind == MOTLEY_PARAM_TEXT)
    return g_string_free (text, FALSE);

  MotleyParams defaults = motley_params_default ();
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  double value = motley_params_get (&defaults, info);
  const char *shown = info->choices != NULL ? info->choices[(int) value].name
                                            : g_ascii_formatd (number, sizeof number, "%g", value);
  g_string_append_printf (
      text, info->initial == MOTLEY_METHOD_DEFAULT ? _ (" (default %s with Brush)") : _ (" (default %s)"),
      shown);
  return g_string_free (text, FALSE);
}

static char *
describe_value (const MotleyParamInfo *info)
{
  char lowest[G_ASCII_DTOSTR_BUF_SIZE];
  if (info->kind == MOTLEY_PARAM_REAL || (info->kind == MOTLEY_PARAM_INTEGER && info->highest < G_MAXINT32))
    return g_strdup_printf ("%s..%.0f", g_ascii_formatd (lowest, sizeof lowest, "%g", info->lowest),
                            info->highest);
  return g_strdup (info->kind == MOTLEY_PARAM_SWITCH    ? "0|1"
                   : info->kind == MOTLEY_PARAM_INTEGER ? "N"
                                                        : "TEXT");
}

/* The strings that the entries borrow are added to `texts`. */
static void
add_settings (GOptionGroup *group, GPtrArray *texts)
{
  for (const MotleyParamInfo *info = motley_param_table (); info->name != NULL; info++)
    {
      char *help = describe (info), *value = describe_value (info);
      g_ptr_array_add (texts, help);
      g_ptr_array_add (texts, value);
      GOptionEntry entries[] = {
        { info->name, 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, take_setting, help, value },
        { 0 },
      };
      g_option_group_add_entries (group, entries);
    }
}

static const char *
usage_fault (const Arguments *arguments)
{
  if (arguments->inputs == NULL || g_strv_length (arguments->inputs) < 2)
    return _ ("Give a content picture and at least one style.");
  if (arguments->output == NULL)
    return _ ("Give the output file with -o.");
  if (arguments->params.count > 1 && strstr (arguments->output, "{seed}") == NULL)
    return _ ("With --count, the output's name must hold {seed}, as in out-{seed}.png.");
  return NULL;
}

gboolean
arguments_parse (Arguments *arguments, char **argv, GError **error)
{
  *arguments = (Arguments){ .params = motley_params_default () };
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &arguments->output,
      _ ("The file to write. Its extension picks the format, and {seed} is filled in"), _ ("OUT") },
    { "version", 0, 0, G_OPTION_ARG_NONE, &arguments->wants_version, _ ("Show the version"), NULL },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments->inputs, NULL,
      _ ("CONTENT STYLE... -o OUT") },
    { 0 },
  };
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  GOptionGroup *group = g_option_group_new ("motley", "", "", &arguments->params, NULL);
  g_option_group_add_entries (group, entries);
  add_settings (group, texts);
  g_option_context_set_main_group (context, group);
  g_option_context_set_summary (
      context, _ ("Repaints CONTENT with pieces of STYLE. Each seed gives another picture."));
  g_option_context_set_description (
      context, _ ("Example:\n  motley photo.jpg painting.jpg -o 'out-{seed}.png' --count 4\n"));

  g_auto (GStrv) words = g_strdupv (argv);
  if (!g_option_context_parse_strv (context, &words, error)
      || !motley_params_check (&arguments->params, error))
    return FALSE;
  const char *fault = arguments->wants_version ? NULL : usage_fault (arguments);
  if (fault != NULL)
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, fault);
  return fault == NULL;
}

void
arguments_clear (Arguments *arguments)
{
  g_strfreev (arguments->inputs);
  g_free (arguments->output);
}

char *
arguments_path_for_seed (const char *pattern, int seed)
{
  g_autofree char *number = g_strdup_printf ("%d", seed);
  GString *path = g_string_new (pattern);
  g_string_replace (path, "{seed}", number, 0);
  return g_string_free (path, FALSE);
}
