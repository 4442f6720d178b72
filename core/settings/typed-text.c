#include "typed-text.h"

#include <string.h>

static gboolean
is_one_of (gunichar letter, const char *letters)
{
  return g_utf8_strchr (letters, -1, letter) != NULL;
}

/* The quotes that end a string which starts with this letter. NULL if it starts none. */
static const char *
closers_of (gunichar letter, char before, TypedSyntax syntax)
{
  if (letter == '"')
    return "\"";
  if (syntax == TYPED_OPTIONS && (letter == '\'' || strchr ("= \n", before) == NULL))
    return letter == '\'' ? "'" : NULL;
  if (is_one_of (letter, "“”„"))
    return "\"“”";
  return is_one_of (letter, "'‘’") ? (syntax == TYPED_JSON ? "'‘’" : "‘’") : NULL;
}

/* In options a file's name may stand without quotes, so only the usual spaces count there. */
static gboolean
is_space (gunichar letter, TypedSyntax syntax)
{
  return syntax == TYPED_OPTIONS
             ? is_one_of (letter, " \t\r\u00a0\ufeff")
             : letter != '\n' && (g_unichar_isspace (letter) || g_unichar_iszerowidth (letter));
}

static const char *
skip_spaces (const char *text)
{
  while (*text != '\0' && is_space (g_utf8_get_char (text), TYPED_OPTIONS))
    text = g_utf8_next_char (text);
  return text;
}

/* Whether a space in options lies between a key and its value. After "key=" another key may follow instead.
 */
static gboolean
is_round_equals (char before, const char *space)
{
  const char *word = skip_spaces (space),
             *end = word + strspn (word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_");
  return *word == '=' || (before == '=' && *skip_spaces (end) != '=');
}

/* In options on Windows a backslash parts folders. Only the one in '\'' escapes, which is how a shell's
 * quoting gives an apostrophe. */
static gboolean
is_plain_backslash (char before G_GNUC_UNUSED, const char *text G_GNUC_UNUSED,
                    TypedSyntax syntax G_GNUC_UNUSED)
{
#ifdef G_OS_WIN32
  return syntax == TYPED_OPTIONS && !(before == '\'' && g_str_has_prefix (text, "\\''"));
#else
  return FALSE;
#endif
}

char *
typed_text_straighten (const char *text, TypedSyntax syntax)
{
  GString *straight = g_string_new (" ");
  const char *closers = NULL; /* of the string that is open */
  gboolean is_escaped = FALSE;
  for (; *text != '\0'; text = g_utf8_next_char (text))
    {
      gunichar letter = g_utf8_get_char (text);
      char before = straight->str[straight->len - 1];
      if (closers == NULL && !is_escaped && is_space (letter, syntax))
        {
          if (syntax == TYPED_OPTIONS && is_round_equals (before, text))
            continue;
          letter = ' ';
        }
      else if (!is_escaped && (closers == NULL || is_one_of (letter, closers)))
        {
          const char *open = closers;
          closers = open == NULL ? closers_of (letter, before, syntax) : NULL;
          const char *pair = open != NULL ? open : closers;
          letter = pair == NULL || strcmp (pair, "'") == 0 ? letter : '"';
        }
      /* A shell's single quotes know no escapes. */
      is_escaped = !is_escaped && letter == '\\' && g_strcmp0 (closers, "'") != 0;
      g_string_append_unichar (straight, letter);
      if (is_escaped && is_plain_backslash (before, text, syntax))
        {
          g_string_append_c (straight, '\\');
          is_escaped = FALSE;
        }
    }
  return g_string_free (straight, FALSE);
}
