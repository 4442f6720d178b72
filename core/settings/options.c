/* Settings as text: "key=value key=value". */
#include <glib/gi18n-lib.h>
#include <string.h>

#include "params.h"
#include "typed-text.h"

static gboolean
set_choice (MotleyParams *params, const MotleyParamInfo *info, const char *text, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);
  for (int i = 0; info->choices[i].name != NULL; i++)
    {
      if (g_ascii_strcasecmp (info->choices[i].name, text) == 0)
        return motley_params_set (params, info, i, error);
      g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", info->choices[i].name);
    }
  g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PARAM, _ ("%s must be one of %s, not “%s”."), info->name,
               names->str, text);
  return FALSE;
}

gboolean
motley_params_set_text (MotleyParams *params, const char *name, const char *text, GError **error)
{
  const MotleyParamInfo *info = motley_param_find (name);
  if (info == NULL)
    {
      g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PARAM, _ ("There is no setting called “%s”."), name);
      return FALSE;
    }
  if (info->kind == MOTLEY_PARAM_TEXT)
    {
      G_STRUCT_MEMBER (const char *, params, info->offset) = *text != '\0' ? g_intern_string (text) : NULL;
      return TRUE;
    }
  g_autofree char *bare = g_strstrip (g_strdup (text));
  char *end;
  double value = g_ascii_strtod (bare, &end);
  gboolean is_number = end != bare && *end == '\0';
  if (info->choices != NULL
      && !(info->kind == MOTLEY_PARAM_SWITCH && is_number && (value == 0 || value == 1)))
    return set_choice (params, info, bare, error);
  if (!is_number)
    {
      g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PARAM,
                   _ ("%s must be a number such as 1 or 0.5, not “%s”."), name, text);
      return FALSE;
    }
  return motley_params_set (params, info, value, error);
}

GStrv
motley_options_split (const char *options, GError **error)
{
  g_autofree char *valid = g_utf8_make_valid (options != NULL ? options : "", -1);
  g_autofree char *text = g_strstrip (typed_text_straighten (valid, TYPED_OPTIONS));
  g_auto (GStrv) words = NULL;
  g_autoptr (GError) syntax = NULL;
  if (*text == '\0')
    return g_new0 (char *, 1);
  if (!g_shell_parse_argv (text, NULL, &words, &syntax))
    {
      g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PARAM, _ ("Cannot read the options: %s"),
                   syntax->message);
      return NULL;
    }
  for (char **word = words; *word != NULL; word++)
    if (strchr (*word, '=') == NULL)
      {
        g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PARAM,
                     _ ("The option “%s” is not of the form key=value."), *word);
        return NULL;
      }
  return g_steal_pointer (&words);
}

gboolean
motley_params_parse (MotleyParams *params, const char *options, GPtrArray *styles, GError **error)
{
  g_auto (GStrv) words = motley_options_split (options, error);
  if (words == NULL)
    return FALSE;
  MotleyParams changed = *params;
  for (char **word = words; *word != NULL; word++)
    {
      char *value = strchr (*word, '=');
      *value++ = '\0';
      if (styles != NULL && strcmp (*word, "style") == 0)
        g_ptr_array_add (styles, g_strdup (value));
      else if (!motley_params_set_text (&changed, *word, value, error))
        return FALSE;
    }
  *params = changed;
  return TRUE;
}

/* NULL at the default. */
static char *
value_as_text (const MotleyParams *params, const MotleyParamInfo *info)
{
  if (info->kind == MOTLEY_PARAM_TEXT)
    {
      const char *text = G_STRUCT_MEMBER (const char *, params, info->offset);
      return text != NULL ? g_shell_quote (text) : NULL;
    }
  double value = motley_params_get_stored (params, info);
  if (value == info->initial)
    return NULL;
  if (param_word (info, value) != NULL)
    return g_strdup (param_word (info, value));
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  if (g_ascii_strtod (g_ascii_formatd (number, sizeof number, "%.15g", value), NULL) != value)
    g_ascii_dtostr (number, sizeof number, value);
  return g_strdup (number);
}

char *
motley_params_to_options (const MotleyParams *params)
{
  GString *options = g_string_new (NULL);
  for (const MotleyParamInfo *info = motley_param_table (); info->name != NULL; info++)
    {
      g_autofree char *value = value_as_text (params, info);
      if (value != NULL)
        g_string_append_printf (options, "%s%s=%s", options->len > 0 ? " " : "", info->name, value);
    }
  return g_string_free (options, FALSE);
}
