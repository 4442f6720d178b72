#include "arguments.h"

#define NOT_CHOSEN "unset"

static GimpChoice *
new_choice (const MotleyParamInfo *info)
{
  GimpChoice *choice = gimp_choice_new ();
  gimp_choice_add (choice, NOT_CHOSEN, -1, "The recipe's, or else the default", NULL);
  for (int i = 0; info->choices[i].name != NULL; i++)
    gimp_choice_add (choice, info->choices[i].name, i, info->choices[i].label, NULL);
  return choice;
}

/* The engine checks the ranges: it names the setting, where GIMP would give only the argument's number. */
static void
declare_setting (GimpProcedure *procedure, const MotleyParamInfo *info)
{
  const char *name = info->name;
  g_autofree char *help = g_strconcat (info->help, "; -1 is the recipe's, or else the default", NULL);
  if (info->kind == MOTLEY_PARAM_TEXT)
    gimp_procedure_add_string_argument (procedure, name, name, info->help, "", G_PARAM_READWRITE);
  else if (info->kind == MOTLEY_PARAM_CHOICE)
    gimp_procedure_add_choice_argument (procedure, name, name, info->help, new_choice (info), NOT_CHOSEN,
                                        G_PARAM_READWRITE);
  else if (info->kind == MOTLEY_PARAM_REAL)
    gimp_procedure_add_double_argument (procedure, name, name, help, -G_MAXDOUBLE, G_MAXDOUBLE, -1,
                                        G_PARAM_READWRITE);
  else
    gimp_procedure_add_int_argument (procedure, name, name, help, G_MININT, G_MAXINT, -1, G_PARAM_READWRITE);
}

void
arguments_declare (GimpProcedure *procedure)
{
  gimp_procedure_add_drawable_argument (procedure, "style-layer", "style-layer", MOTLEY_STYLE_LAYER_HELP,
                                        TRUE, G_PARAM_READWRITE);
  gimp_procedure_add_string_argument (procedure, "style-file", "style-file", MOTLEY_STYLE_FILE_HELP, "",
                                      G_PARAM_READWRITE);
  gimp_procedure_add_string_argument (procedure, "recipe", "recipe",
                                      "A preset, or an earlier result's file or layer name, to start from",
                                      "", G_PARAM_READWRITE);
  for (const MotleyParamInfo *info = motley_param_table (); info->name != NULL; info++)
    declare_setting (procedure, info);
  gimp_procedure_add_string_argument (procedure, "options", "options", MOTLEY_OPTIONS_HELP, "",
                                      G_PARAM_READWRITE);
}

const char *
arguments_text (GimpProcedureConfig *config, const char *name, GStringChunk *strings)
{
  g_autofree char *text = NULL;
  g_object_get (config, name, &text, NULL);
  return g_string_chunk_insert (strings, text != NULL ? text : "");
}

static void
add_setting (GString *arguments, GimpProcedureConfig *config, const MotleyParamInfo *info,
             GStringChunk *strings)
{
  if (info->kind == MOTLEY_PARAM_TEXT || info->kind == MOTLEY_PARAM_CHOICE)
    {
      const char *text = arguments_text (config, info->name, strings);
      g_autofree char *quoted = g_shell_quote (text);
      if (!g_str_equal (text, info->kind == MOTLEY_PARAM_TEXT ? "" : NOT_CHOSEN))
        g_string_append_printf (arguments, "%s=%s ", info->name, quoted);
      return;
    }
  g_auto (GValue) number = G_VALUE_INIT;
  g_object_get_property (G_OBJECT (config), info->name, g_value_init (&number, G_TYPE_DOUBLE));
  script_add_number (arguments, info->name, g_value_get_double (&number));
}

Script
arguments_read (GimpProcedureConfig *config, GStringChunk *strings)
{
  g_autofree char *recipe = g_shell_quote (arguments_text (config, "recipe", strings));
  g_autoptr (GString) arguments = g_string_new (NULL);
  g_string_printf (arguments, "recipe=%s ", recipe);
  for (const MotleyParamInfo *info = motley_param_table (); info->name != NULL; info++)
    add_setting (arguments, config, info, strings);

  g_autoptr (GimpDrawable) layer = NULL; /* libgimp has a reference too */
  g_object_get (config, "style-layer", &layer, NULL);
  return (Script){ layer, arguments_text (config, "style-file", strings),
                   g_string_chunk_insert (strings, arguments->str),
                   arguments_text (config, "options", strings) };
}
