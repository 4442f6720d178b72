#include "arguments.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "recipe/recipe.h"
#include "request/request.h"

static gboolean
take_setting (const char *option, const char *value, gpointer data, GError **error G_GNUC_UNUSED)
{
  Arguments *arguments = data;
  g_ptr_array_add (arguments->settings, g_strdup (option + strlen ("--")));
  g_ptr_array_add (arguments->settings, g_strdup (value));
  return TRUE;
}

static gboolean
take_frames (const char *option G_GNUC_UNUSED, const char *value, gpointer data, GError **error)
{
  Arguments *arguments = data;
  g_auto (GStrv) ends = g_strsplit (value, "-", 2);
  gint64 first, last;
  if (ends[0] == NULL || !g_ascii_string_to_signed (g_strstrip (ends[0]), 10, 1, G_MAXINT, &first, NULL)
      || !g_ascii_string_to_signed (g_strstrip (ends[1] ?: ends[0]), 10, first, G_MAXINT, &last, NULL))
    return fail_on_usage (error,
                          _ ("--frames takes a frame or a range, counted from 1, as in --frames 25-48."));
  arguments->first_frame = (int) first;
  arguments->last_frame = (int) last;
  return TRUE;
}

static gboolean
take_frame_rate (const char *option G_GNUC_UNUSED, const char *value, gpointer data, GError **error)
{
  char *end;
  double rate = ((Arguments *) data)->frame_rate = g_ascii_strtod (value, &end);
  return (*end == '\0' && rate >= LOWEST_FRAME_RATE && rate <= HIGHEST_FRAME_RATE)
         || fail_on_usage (error, _ ("--frame-rate must be a number from 0.1 to 240."));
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
  if (info->initial == MOTLEY_METHOD_DEFAULT)
    g_string_append_printf (text, _ (" (default %s with %s)"), shown,
                            _ (motley_param_find ("method")->choices[defaults.method].label));
  else
    g_string_append_printf (text, _ (" (default %s)"), shown);
  return g_string_free (text, FALSE);
}

static char *
describe_value (const MotleyParamInfo *info)
{
  char lowest[G_ASCII_DTOSTR_BUF_SIZE];
  if (info->kind == MOTLEY_PARAM_REAL || (info->kind == MOTLEY_PARAM_INTEGER && info->highest < G_MAXINT32))
    return g_strdup_printf ("%s..%.0f", g_ascii_formatd (lowest, sizeof lowest, "%g", info->lowest),
                            info->highest);
  return g_strdup (info->choices != NULL                       ? "NAME"
                   : info->kind == MOTLEY_PARAM_SWITCH         ? "0|1"
                   : info->kind == MOTLEY_PARAM_INTEGER        ? "N"
                   : strcmp (info->name, "style-weights") == 0 ? "N,N..."
                   : strcmp (info->name, "keys") == 0          ? "FOLDER"
                                                               : "FILE");
}

GArray *
arguments_list_options (Arguments *arguments)
{
  const GOptionEntry own[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &arguments->output,
      _ ("The file to write. Its extension picks the format, and {seed} and {name} are filled in"), "FILE" },
    { "recipe", 0, 0, G_OPTION_ARG_FILENAME, &arguments->recipe,
      _ ("Start from a preset or an earlier result, and from its pictures if none are given"), "FILE" },
    { "resume", 0, 0, G_OPTION_ARG_NONE, &arguments->resumes,
      _ ("Keep the results that are whole, and of this content and recipe"), NULL },
    { "sheet", 0, 0, G_OPTION_ARG_NONE, &arguments->wants_sheet,
      _ ("Put the seeds on one labelled contact sheet"), NULL },
    { "sweep", 0, 0, G_OPTION_ARG_FILENAME, &arguments->sweep,
      _ ("Make a contact sheet of one setting's values, as in strength=0.2,0.5,0.8"), "SETTING[=A,B...]" },
    { "shots", 0, 0, G_OPTION_ARG_NONE, &arguments->wants_shots,
      _ ("List the shots of a film as ranges of frames, one a line, and paint nothing"), NULL },
    { "frames", 0, 0, G_OPTION_ARG_CALLBACK, take_frames,
      _ ("Paint only these frames of a film, counted from 1"), "FIRST-LAST" },
    { "frame-rate", 0, 0, G_OPTION_ARG_CALLBACK, take_frame_rate,
      _ ("Frames a second, when a folder of frames becomes an animation or a video (default 24)"), "N" },
    { "doctor", 0, 0, G_OPTION_ARG_NONE, &arguments->wants_doctor,
      _ ("Find GIMP and the plug-in, and say why it would not load"), NULL },
    { "version", 0, 0, G_OPTION_ARG_NONE, &arguments->wants_version, _ ("Show the version"), NULL },
  };
  GArray *entries = g_array_new (TRUE, FALSE, sizeof (GOptionEntry));
  g_array_append_vals (entries, own, G_N_ELEMENTS (own));
  for (const MotleyParamInfo *info = motley_param_table (); info->name != NULL; info++)
    {
      g_autofree char *help = describe (info), *value = describe_value (info);
      GOptionEntry entry = { info->name,
                             0,
                             G_OPTION_FLAG_FILENAME,
                             G_OPTION_ARG_CALLBACK,
                             take_setting,
                             g_intern_string (help),
                             g_intern_string (value) };
      g_array_append_val (entries, entry);
    }
  return entries;
}

static gboolean
gives (const Arguments *arguments, const char *name)
{
  for (guint i = 0; i < arguments->settings->len; i += 2)
    if (strcmp (arguments->settings->pdata[i], name) == 0
        && *(char *) arguments->settings->pdata[i + 1] != '\0')
      return TRUE;
  return FALSE;
}

static const char *
usage_fault (const Arguments *arguments)
{
  guint count = g_strv_length (arguments->inputs);
  if (arguments->wants_shots)
    return count == 0 ? _ ("Give the film whose shots are to be listed.") : NULL;
  if (arguments->recipe == NULL && !gives (arguments, "update")
      && count < (gives (arguments, "keys") ? 1U : 2U))
    return _ ("Give a content picture and at least one style.");
  if (arguments->output == NULL || *arguments->output == '\0')
    return _ ("Give the output file with -o.");
  if (arguments->wants_sheet && arguments->resumes)
    return _ ("--resume is for single pictures, not for contact sheets.");
  return NULL;
}

gboolean
arguments_parse (Arguments *arguments, char **argv, GError **error)
{
  *arguments = (Arguments){ .settings = g_ptr_array_new_with_free_func (g_free) };
  g_autoptr (GArray) entries = arguments_list_options (arguments);
  GOptionEntry inputs = { G_OPTION_REMAINING, .arg = G_OPTION_ARG_FILENAME_ARRAY,
                          .arg_data = &arguments->inputs, .arg_description = _ ("CONTENT STYLE... -o OUT") };
  g_array_append_val (entries, inputs);
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  GOptionGroup *group = g_option_group_new ("motley", "", "", arguments, NULL);
  g_option_group_add_entries (group, (GOptionEntry *) entries->data);
  g_option_context_set_main_group (context, group);
  g_option_context_set_summary (
      context, _ ("Repaints CONTENT with pieces of STYLE. Each seed gives another picture.\n"
                  "Either may be a folder of pictures, and CONTENT may be an animation or a video."));
  g_option_context_set_description (
      context, _ ("Example:\n  motley photo.jpg painting.jpg -o 'out-{seed}.png' --count 4\n"));

#ifdef G_OS_WIN32
  g_auto (GStrv) words = g_win32_get_command_line (); /* argv is not Unicode */
  (void) argv;
#else
  g_auto (GStrv) words = g_strdupv (argv);
#endif
  if (!g_option_context_parse_strv (context, &words, error))
    return FALSE;
  if (arguments->inputs == NULL)
    arguments->inputs = g_new0 (char *, 1);
  arguments->wants_sheet |= arguments->sweep != NULL;
  const char *fault = arguments->wants_version || arguments->wants_doctor ? NULL : usage_fault (arguments);
  return fault == NULL || fail_on_usage (error, fault);
}

void
arguments_clear (Arguments *arguments)
{
  g_clear_pointer (&arguments->settings, g_ptr_array_unref);
  g_strfreev (arguments->inputs);
  g_free (arguments->output);
  g_free (arguments->recipe);
  g_free (arguments->sweep);
}
