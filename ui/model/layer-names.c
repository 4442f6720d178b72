#include "layer-names.h"

#include <string.h>

#define TIMING "\\(([0-9]+) *ms\\)"
#define TAGS " *(" TIMING "|\\((combine|replace|!)\\))"

int
layer_name_duration (const char *name)
{
  g_auto (GStrv) parts = g_regex_split_simple (TIMING, name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
  return g_strv_length (parts) > 1 ? (int) MIN (g_ascii_strtoull (parts[1], NULL, 10), G_MAXINT) : -1;
}

Disposal
layer_name_disposal (const char *name)
{
  return strstr (name, "(combine)") != NULL   ? DISPOSAL_COMBINE
         : strstr (name, "(replace)") != NULL ? DISPOSAL_REPLACE
                                              : DISPOSAL_UNSAID;
}

char *
layer_name_stem (const char *name)
{
  g_autoptr (GRegex) tags = g_regex_new (TAGS, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
  return g_strstrip (g_regex_replace_literal (tags, name, -1, 0, "", 0, NULL));
}

/* What follows the stem and a space in a name, or NULL. */
static const char *
rest_after (const char *name, const char *stem)
{
  return g_str_has_prefix (name, stem) && name[strlen (stem)] == ' ' ? name + strlen (stem) + 1 : NULL;
}

static gboolean
is_numbered (const char *name, const char *stem)
{
  const char *rest = rest_after (name, stem);
  return rest != NULL && (rest[0] == '#' || g_ascii_isdigit (rest[0]));
}

const char *
layer_name_of_key (const char *key, const GPtrArray *stems)
{
  g_autofree char *name = layer_name_stem (key);
  const char *longest = NULL;
  for (guint i = 0; i < stems->len; i++)
    {
      const char *stem = stems->pdata[i];
      if ((g_str_equal (name, stem) || rest_after (name, stem) != NULL)
          && (longest == NULL || strlen (stem) > strlen (longest)))
        longest = stem;
    }

  /* Among “Layer”, “Layer #1” and “Layer #2”, a “Layer #3” may be the duplicate of any. */
  for (guint i = 0; longest != NULL && is_numbered (name, longest) && i < stems->len; i++)
    if (is_numbered (stems->pdata[i], longest))
      return NULL;
  return longest;
}
