#include "xmp.h"

#include <string.h>

#include "format.h"

#define PROPERTY "motley:Recipe"
#define TOOL "Motley"
#define OPENING "<x:xmpmeta"
#define CLOSING "</x:xmpmeta>"
#define PACKET_END "\n<?xpacket end=\"w\"?>"
#define TAG_SOFTWARE 0x131

char *
xmp_extension_new (const MotleyRecipe *recipe, const char *descriptions)
{
  g_autofree char *json = recipe != NULL ? recipe_publish (recipe) : NULL;
  g_autofree char *own =
      json == NULL
          ? g_strdup ("")
          : g_markup_printf_escaped ("<rdf:Description rdf:about=\"\" xmlns:motley=\"urn:x-motley:recipe/\">"
                                     "<" PROPERTY ">%s</" PROPERTY "></rdf:Description>",
                                     json);
  return g_strconcat (OPENING " xmlns:x=\"adobe:ns:meta/\">"
                              "<rdf:RDF xmlns:rdf=\"http://www.w3.org/1999/02/22-rdf-syntax-ns#\">",
                      descriptions, own, "</rdf:RDF>" CLOSING, NULL);
}

char *
xmp_packet_new (const MotleyRecipe *recipe, const char *descriptions)
{
  g_autofree char *marked = g_strconcat (
                      "<rdf:Description rdf:about=\"\" xmlns:xmp=\"http://ns.adobe.com/xap/1.0/\""
                      " xmp:CreatorTool=\"" TOOL "\"/>",
                      descriptions, NULL),
                  *body = xmp_extension_new (recipe, marked);
  return g_strconcat ("<?xpacket begin=\"\xef\xbb\xbf\" id=\"W5M0MpCehiHzreSzNTczkc9d\"?>\n", body,
                      PACKET_END, NULL);
}

char *
motley_recipe_to_xmp (const MotleyRecipe *recipe)
{
  return xmp_packet_new (recipe, "");
}

/* What the packets of a file say. */
typedef struct
{
  char *json; /* the first recipe, or NULL */
  gboolean is_marked, is_edited;
} Findings;

static void
take_property (Findings *findings, const char *name, const char *value, gsize length)
{
  if (strcmp (name, PROPERTY) == 0 && length > 0)
    {
      findings->is_marked = TRUE;
      findings->json = findings->json != NULL ? findings->json : g_strndup (value, length);
    }
  else if (g_str_has_suffix (name, ":CreatorTool") || strcmp (name, "tiff:Software") == 0)
    {
      gboolean is_ours = length == strlen (TOOL) && memcmp (value, TOOL, length) == 0;
      findings->is_marked |= is_ours;
      findings->is_edited |= !is_ours;
    }
}

/* XMP allows a property as an attribute or as an element, and editors turn one into the other. */
static void
take_element (GMarkupParseContext *context G_GNUC_UNUSED, const char *element, const char **names,
              const char **values, gpointer data, GError **error G_GNUC_UNUSED)
{
  Findings *findings = data;
  findings->is_edited |=
      g_str_has_suffix (element, "MM:History") || strcmp (element, "darktable:history") == 0;
  for (int i = 0; names[i] != NULL; i++)
    take_property (findings, names[i], values[i], strlen (values[i]));
}

static void
take_text (GMarkupParseContext *context, const char *text, gsize length, gpointer findings,
           GError **error G_GNUC_UNUSED)
{
  take_property (findings, g_markup_parse_context_get_element (context), text, length);
}

/* memmem(), which Windows lacks. The word is a string literal, and may hold zeros. */
#define FIND(from, end, word) find (from, end, word, sizeof (word) - 1)

static const char *
find (const char *from, const char *end, const char *word, gsize length)
{
  for (; from < end && (from = memchr (from, word[0], end - from)) != NULL; from++)
    if ((gsize) (end - from) >= length && memcmp (from, word, length) == 0)
      return from;
  return NULL;
}

/* A packet is plain text in any format, so no decoder is needed to find it. Moves the start past the packet.
 */
static const char *
next_packet (const char **bytes, const char *end)
{
  const char *packet = FIND (*bytes, end, OPENING),
             *closing = packet != NULL ? FIND (packet, end, CLOSING) : NULL;
  if (closing == NULL || closing - packet > RECIPE_MOST_BYTES)
    return NULL;
  *bytes = closing + strlen (CLOSING);
  return packet;
}

const char *
xmp_find_packet (const char *bytes, gsize size, gsize *packet_size)
{
  const char *longest = NULL, *end = bytes + size;
  *packet_size = 0;
  for (const char *packet; (packet = next_packet (&bytes, end)) != NULL;)
    if ((gsize) (bytes - packet) > *packet_size)
      {
        longest = packet;
        *packet_size = bytes - packet;
      }
  return longest;
}

/* Inside another file, the first directory follows the header at once. That makes eight bytes to match, which
 * packed pixels will not do by chance. */
const char *
exif_find_header (const char *bytes, gsize size)
{
  if (size >= 4 && (memcmp (bytes, "II*", 4) == 0 || memcmp (bytes, "MM\0*", 4) == 0))
    return bytes;
  const char *little = FIND (bytes, bytes + size, "II*\0\x08\0\0\0");
  return FIND (bytes, little ?: bytes + size, "MM\0*\0\0\0\x08") ?: little;
}

static void
read_packets (const char *bytes, const char *end, Findings *findings)
{
  static const GMarkupParser parser = { .start_element = take_element, .text = take_text };
  for (const char *packet; (packet = next_packet (&bytes, end)) != NULL;)
    {
      g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (&parser, 0, findings, NULL);
      g_markup_parse_context_parse (context, packet, bytes - packet, NULL);
    }
}

/* A number of so many bytes, or 0 if it does not lie wholly before the end. */
static guint32
number_at (const char *start, const char *end, guint64 offset, int size, gboolean is_big_endian)
{
  guint32 number = 0;
  for (int i = 0; i < size && offset + size <= (gsize) (end - start); i++)
    number = number << 8 | (guint8) start[offset + (is_big_endian ? i : size - 1 - i)];
  return number;
}

/* Each piece follows its segment's length, the namespace, a name of 32 letters, and two numbers. */
static GString *
join_extension (const char *bytes, const char *end)
{
  const gsize header = sizeof XMP_EXTENSION + 40;
  GString *joined = g_string_new (NULL);
  for (const char *at = bytes + MIN (2, end - bytes); (at = FIND (at, end, XMP_EXTENSION "\0")) != NULL;)
    {
      gsize size = number_at (at - 2, end, 0, 2, TRUE) - (gsize) 2;
      if (size < header || size > (gsize) (end - at) || joined->len > RECIPE_MOST_BYTES)
        break;
      g_string_append_len (joined, at + header, (gssize) (size - header));
      at += size;
    }
  return joined;
}

char *
recipe_find_in_xmp (const char *bytes, gsize size)
{
  Findings findings = { 0 };
  g_autoptr (GString) extension = join_extension (bytes, bytes + (size > 0 && *bytes == '\xff' ? size : 0));
  read_packets (extension->str, extension->str + extension->len, &findings);
  if (findings.json == NULL)
    read_packets (bytes, bytes + size, &findings);
  return findings.json;
}

/* Whether EXIF, TIFF or PNG names the software that wrote the file. Motley says that only in XMP. */
static gboolean
names_software (const char *bytes, const char *end)
{
  const char *header = exif_find_header (bytes, end - bytes) ?: end;
  gboolean is_big_endian = header < end && *header == 'M';
  guint64 directory = number_at (header, end, 4, 4, is_big_endian);
  for (guint64 i = number_at (header, end, directory, 2, is_big_endian); i-- > 0;)
    if (number_at (header, end, directory + 2 + 12 * i, 2, is_big_endian) == TAG_SOFTWARE)
      return TRUE;
  return FIND (bytes, end, "tEXtSoftware\0") != NULL;
}

gboolean
xmp_marks_result (const char *bytes, gsize size)
{
  if (size < strlen (PACKET_END))
    return FALSE;
  const char *end = bytes + size;
  /* An XCF's mark follows GIMP's data, so GIMP drops it on saving. Any packet inside came with a picture. */
  gboolean is_xcf = memcmp (bytes, "gimp xcf", strlen ("gimp xcf")) == 0;
  if (is_xcf && FIND (end - strlen (PACKET_END), end, PACKET_END) == NULL)
    return FALSE;
  for (const char *next; is_xcf && (next = FIND (bytes + 1, end, OPENING)) != NULL;)
    bytes = next;
  Findings findings = { 0 };
  read_packets (bytes, end, &findings);
  g_free (findings.json);
  return findings.is_marked && !findings.is_edited && !names_software (bytes, end);
}
