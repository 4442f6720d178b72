/* A recipe in a picture file: the property motley:Recipe of an XMP packet. */
#include <string.h>

#include "format.h"

#define PROPERTY "motley:Recipe"
#define OPENING "<x:xmpmeta"
#define CLOSING "</x:xmpmeta>"

char *
motley_recipe_to_xmp (const MotleyRecipe *recipe)
{
  g_autofree char *json = recipe_publish (recipe);
  return g_markup_printf_escaped (
      "<?xpacket begin=\"\xef\xbb\xbf\" id=\"W5M0MpCehiHzreSzNTczkc9d\"?>\n" OPENING
      " xmlns:x=\"adobe:ns:meta/\">"
      "<rdf:RDF xmlns:rdf=\"http://www.w3.org/1999/02/22-rdf-syntax-ns#\">"
      "<rdf:Description rdf:about=\"\" xmlns:motley=\"urn:x-motley:recipe/\">"
      "<" PROPERTY ">%s</" PROPERTY "></rdf:Description></rdf:RDF>" CLOSING "\n<?xpacket end=\"w\"?>",
      json);
}

/* An editor that saves the picture again may turn the element into an attribute. */
static void
take_attribute (GMarkupParseContext *context G_GNUC_UNUSED, const char *element G_GNUC_UNUSED,
                const char **names, const char **values, gpointer json, GError **error G_GNUC_UNUSED)
{
  for (int i = 0; names[i] != NULL; i++)
    if (strcmp (names[i], PROPERTY) == 0)
      g_string_assign (json, values[i]);
}

static void
take_text (GMarkupParseContext *context, const char *text, gsize length, gpointer json,
           GError **error G_GNUC_UNUSED)
{
  if (g_strcmp0 (g_markup_parse_context_get_element (context), PROPERTY) == 0)
    g_string_append_len (json, text, (gssize) length);
}

/* memmem(), which Windows lacks, for a word that starts with "<". */
static const char *
find (const char *from, const char *end, const char *word)
{
  for (gsize length = strlen (word); (from = memchr (from, '<', end - from)) != NULL; from++)
    if ((gsize) (end - from) >= length && memcmp (from, word, length) == 0)
      return from;
  return NULL;
}

/* A packet is plain text in any format, so no decoder is needed to find it. */
char *
recipe_find_in_xmp (const char *bytes, gsize size)
{
  static const GMarkupParser parser = { .start_element = take_attribute, .text = take_text };
  g_autoptr (GString) json = g_string_new (NULL);
  const char *end = bytes + size;
  for (const char *packet; json->len == 0 && (packet = find (bytes, end, OPENING)) != NULL;)
    {
      bytes = find (packet, end, CLOSING);
      if (bytes == NULL || bytes - packet > RECIPE_MOST_BYTES)
        break;
      g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (&parser, 0, json, NULL);
      g_markup_parse_context_parse (context, packet, bytes - packet, NULL);
    }
  return json->len > 0 ? g_strdup (json->str) : NULL;
}
