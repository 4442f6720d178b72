/* From the bytes of a recipe, as an editor or a web page left them, to a tree. */
#include <string.h>

#include "format.h"
#include "settings/typed-text.h"

/* Far above any real recipe. json-glib recurses for each bracket, and allocates for each value. */
#define MOST_BRACKETS 2048
#define MOST_COMMAS 65536

static gboolean
is_too_intricate (const char *text)
{
  gsize brackets = 0, commas = 0;
  for (; *text != '\0'; text++)
    {
      brackets += *text == '[' || *text == '{';
      commas += *text == ',';
    }
  return brackets > MOST_BRACKETS || commas > MOST_COMMAS;
}

static void
note_line (JsonParser *parser, const GError *cause G_GNUC_UNUSED, guint *line)
{
  *line = json_parser_get_current_line (parser);
}

JsonNode *
recipe_parse_text (const char *text, gsize length, GError **error)
{
  length -= length > 0 && text[length - 1] == '\0';
  if (length <= RECIPE_MOST_BYTES && !g_utf8_validate_len (text, length, NULL))
    {
      recipe_refuse (error, _ ("It is not text in UTF-8."));
      return NULL;
    }
  g_autofree char *whole = length <= RECIPE_MOST_BYTES ? g_strndup (text, length) : NULL;
  if (whole == NULL || is_too_intricate (whole))
    {
      recipe_refuse (error, _ ("It is larger than any recipe."));
      return NULL;
    }
  g_autofree char *tidy = typed_text_straighten (whole, TYPED_JSON);
  g_autoptr (JsonParser) parser = json_parser_new_immutable ();
  g_autoptr (GError) cause = NULL;
  guint line = 1;
  g_signal_connect (parser, "error", G_CALLBACK (note_line), &line);
  if (!json_parser_load_from_data (parser, tidy, -1, &cause))
    {
      recipe_refuse (
          error, _ ("Line %u is not valid JSON. Look for a stray or missing comma, quote or bracket."), line);
      return NULL;
    }
  JsonNode *root = json_parser_get_root (parser);
  if (root == NULL)
    recipe_refuse (error, _ ("It is empty."));
  return root != NULL ? json_node_ref (root) : NULL;
}
