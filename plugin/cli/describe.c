/* Run by the build: prints the man page's options, or a shell's completions, from the table of options.
 *
 *   describe man TEMPLATE | bash | zsh | fish */
#include <stdio.h>
#include <string.h>

#include "arguments.h"

/* What may follow the option, with spaces between. NULL if there is no list. */
static char *
words_for (const GOptionEntry *option)
{
  const MotleyParamInfo *info = motley_param_find (option->long_name);
  if (info != NULL && info->kind == MOTLEY_PARAM_SWITCH && info->choices == NULL)
    return g_strdup ("0 1");
  g_autoptr (GString) words = g_string_new (NULL);
  for (const MotleyChoice *choice = info != NULL ? info->choices : NULL;
       choice != NULL && choice->name != NULL; choice++)
    g_string_append_printf (words, " %s", choice->name);
  if (strcmp (option->long_name, "sweep") == 0)
    for (info = motley_param_table (); info->name != NULL; info++)
      if (info->group != MOTLEY_GROUP_SCRIPT)
        g_string_append_printf (words, " %s", info->name);
  return words->len > 0 ? g_strdup (words->str + 1) : NULL;
}

static gboolean
takes_file (const GOptionEntry *option)
{
  return g_strcmp0 (option->arg_description, "FILE") == 0
         || g_strcmp0 (option->arg_description, "FOLDER") == 0;
}

static char *
replaced (const char *text, const char *old, const char *new)
{
  GString *result = g_string_new (text);
  g_string_replace (result, old, new, 0);
  return g_string_free (result, FALSE);
}

static gboolean
print_man (const GOptionEntry *options, const char *template_path)
{
  g_autoptr (GString) list = g_string_new (NULL);
  for (const GOptionEntry *option = options; option->long_name != NULL; option++)
    {
      g_string_append (list, ".TP\n");
      if (option->short_name != 0)
        g_string_append_printf (list, "\\fB-%c\\fR, ", option->short_name);
      g_string_append_printf (list, "\\fB--%s\\fR \\fI%s\\fR\n%s.\n", option->long_name,
                              option->arg_description != NULL ? option->arg_description : "",
                              option->description);
    }
  g_string_replace (list, "-", "\\-", 0);
  g_autofree char *template = NULL;
  if (!g_file_get_contents (template_path, &template, NULL, NULL))
    return FALSE;
  g_autofree char *filled = replaced (template, "@OPTIONS@\n", list->str),
                  *page = replaced (filled, "@VERSION@", MOTLEY_VERSION);
  return fputs (page, stdout) >= 0;
}

static void
print_bash (const GOptionEntry *options)
{
  g_autoptr (GString) names = g_string_new ("--help");
  puts ("_motley() {\n  local word=$2 option=$3 words\n"
        "  [[ $word == = ]] && word=\n  [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}\n  case "
        "$option in");
  for (const GOptionEntry *option = options; option->long_name != NULL; option++)
    {
      g_autofree char *words = words_for (option);
      g_string_append_printf (names, " --%s", option->long_name);
      if (words != NULL)
        printf ("    --%s) words='%s' ;;\n", option->long_name, words);
    }
  printf ("    *) [[ $word == -* ]] && words='%s' ;;\n  esac\n", names->str);
  puts ("  mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n}\ncomplete -o default -F _motley "
        "motley");
}

static void
print_zsh (const GOptionEntry *options)
{
  puts ("#compdef motley\n_arguments \\");
  for (const GOptionEntry *option = options; option->long_name != NULL; option++)
    {
      g_autofree char *words = words_for (option);
      g_autofree char *value = option->arg == G_OPTION_ARG_NONE ? g_strdup ("")
                               : words != NULL                  ? g_strdup_printf (":value:(%s)", words)
                                               : g_strdup (takes_file (option) ? ":file:_files" : ":value: ");
      g_autofree char *specification = g_strdup_printf (
          "--%s%s[%s]%s", option->long_name, *value != '\0' ? "=" : "", option->description, value);
      g_autofree char *quoted = g_shell_quote (specification);
      printf ("  %s \\\n", quoted);
    }
  puts ("  '-o+:file:_files' --help '*:picture:_files'");
}

static void
print_fish (const GOptionEntry *options)
{
  for (const GOptionEntry *option = options; option->long_name != NULL; option++)
    {
      g_autofree char *words = words_for (option), *help = g_shell_quote (option->description);
      printf ("complete -c motley -l %s -d %s%s", option->long_name, help,
              option->arg == G_OPTION_ARG_NONE ? ""
              : takes_file (option)            ? " -r"
                                               : " -x");
      if (option->short_name != 0)
        printf (" -s %c", option->short_name);
      if (words != NULL)
        printf (" -a '%s'", words);
      puts ("");
    }
}

int
main (int argc, char **argv)
{
  Arguments unused;
  g_autoptr (GArray) list = arguments_list_options (&unused);
  const GOptionEntry *options = (const GOptionEntry *) list->data;
  if (argc == 3)
    return print_man (options, argv[2]) ? EXIT_SUCCESS : EXIT_FAILURE;
  const char *shell = argc == 2 ? argv[1] : "";
  if (strcmp (shell, "bash") == 0)
    print_bash (options);
  else if (strcmp (shell, "zsh") == 0)
    print_zsh (options);
  else if (strcmp (shell, "fish") == 0)
    print_fish (options);
  else
    return EXIT_FAILURE;
  return EXIT_SUCCESS;
}
