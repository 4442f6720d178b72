#include "metadata.h"

#include <math.h>
#include <string.h>

#include "container.h"
#include "recipe/xmp.h"

/* Each XMP property that is kept, and the tags from which it is filled if the content lacks it. */
static const char *const credits[][3] = {
  { "Xmp.dc.creator", "Exif.Image.Artist", "Iptc.Application2.Byline" },
  { "Xmp.dc.rights", "Exif.Image.Copyright", "Iptc.Application2.Copyright" },
  { "Xmp.photoshop.Credit", "Iptc.Application2.Credit" },
  { "Xmp.xmpRights.Marked" },
  { "Xmp.xmpRights.Owner" },
  { "Xmp.xmpRights.UsageTerms" },
  { "Xmp.xmpRights.WebStatement" },
  { "Xmp.exif.DateTimeOriginal", "Exif.Photo.DateTimeOriginal", "Exif.Image.DateTimeOriginal" },
  { "Xmp.photoshop.DateCreated", "Iptc.Application2.DateCreated" },
  { "Xmp.xmp.CreateDate", "Exif.Photo.DateTimeDigitized" },
};

/* GPano also names the camera's software, which is dropped. */
#define PROJECTION "^Xmp\\.GPano\\.(ProjectionType|UsePanoramaViewer|CroppedArea|FullPano|Pose|Initial)\\w*$"

/* The XMP toolkit inside Exiv2 is not safe across threads. */
static GRecMutex exiv2_mutex;

static GExiv2Metadata *
open_bytes (const char *bytes, gsize size)
{
  gexiv2_initialize ();
  gexiv2_log_set_level (GEXIV2_LOG_LEVEL_MUTE);
  GExiv2Metadata *tags = gexiv2_metadata_new ();
  if (!gexiv2_metadata_open_buf (tags, (const guint8 *) bytes, (glong) size, NULL))
    g_clear_object (&tags);
  return tags;
}

static void
append_segment (GString *jpeg, const char *header, gsize header_size, const char *data, gsize size)
{
  size = MIN (size, G_MAXUINT16 - 2 - header_size);
  guint16 start[] = { GUINT16_TO_BE (0xffe1), GUINT16_TO_BE (2 + header_size + size) };
  if (data != NULL)
    g_string_append_len (g_string_append_len (g_string_append_len (jpeg, (char *) start, sizeof start),
                                              header, (gssize) header_size),
                         data, (gssize) size);
}

/* Opens the EXIF and the XMP that lie anywhere in the bytes, by way of a JPEG with no pixels. gexiv2 takes
 * neither by itself, and holds tags only for a file. */
static GExiv2Metadata *
open_embedded (const char *bytes, gsize size)
{
  gsize xmp_size;
  const char *exif = exif_find_header (bytes, size), *xmp = xmp_find_packet (bytes, size, &xmp_size);
  g_autoptr (GString) jpeg = g_string_new ("\xff\xd8");
  append_segment (jpeg, "Exif\0", sizeof "Exif\0", exif, exif != NULL ? bytes + size - exif : 0);
  append_segment (jpeg, XMP_IN_JPEG, sizeof XMP_IN_JPEG, xmp, xmp_size);
  g_string_append_len (jpeg, "\xff\xda\0\2\xff\xd9", 6);
  return open_bytes (jpeg->str, jpeg->len);
}

static GExiv2Metadata *
new_tags (void)
{
  return open_embedded ("", 0);
}

/* EXIF and IPTC text that is not UTF-8 is nearly always Latin-1. XML allows no control characters. */
static char *
clean_text (const char *raw)
{
  char *text = g_utf8_validate (raw, -1, NULL) ? g_strdup (raw)
                                               : g_convert (raw, -1, "UTF-8", "ISO-8859-1", NULL, NULL, NULL);
  for (char *at = text; *at != '\0'; at++)
    *at = g_ascii_iscntrl (*at) && *at != '\n' ? ' ' : *at;
  return g_strstrip (text);
}

/* The values that are not blank, as cameras leave them. NULL if there is none. */
static GStrv
get_values (GExiv2Metadata *tags, const char *name)
{
  if (name == NULL || !gexiv2_metadata_try_has_tag (tags, name, NULL))
    return NULL;
  g_auto (GStrv) raw = gexiv2_metadata_try_get_tag_multiple (tags, name, NULL);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  for (char **value = raw; value != NULL && *value != NULL; value++)
    {
      g_autofree char *text = clean_text (*value);
      if (text[strspn (text, " :")] != '\0')
        g_strv_builder_add (builder, text);
    }
  g_auto (GStrv) values = g_strv_builder_end (builder);
  return values[0] != NULL ? g_steal_pointer (&values) : NULL;
}

/* One line for EXIF: the authors joined, or the rights in their first language. */
static char *
get_text (GExiv2Metadata *tags, const char *name)
{
  g_auto (GStrv) values = get_values (tags, name);
  if (values == NULL)
    return NULL;
  const char *after_language = g_str_has_prefix (values[0], "lang=\"") ? strstr (values[0], "\" ") : NULL;
  return after_language != NULL ? g_strdup (after_language + 2) : g_strjoinv ("; ", values);
}

/* EXIF writes "2020:01:02 03:04:05" where XMP writes "2020-01-02T03:04:05". */
static void
respell_date (char *date, const char *separators)
{
  for (gsize i = 0; i < 3 && strlen (date) > 4 + 3 * i; i++)
    date[4 + 3 * i] = separators[i];
}

/* XMP may leave out the time or the seconds, and may add a fraction or a zone. NULL if it has no day. */
static char *
get_exif_date (GExiv2Metadata *tags, const char *name)
{
  g_autofree char *text = get_text (tags, name);
  if (text == NULL || strlen (text) < strlen ("2020-01-02"))
    return NULL;
  respell_date (text, ":: ");
  char *date = g_strdup ("0000:00:00 00:00:00");
  memcpy (date, text, MIN (strspn (text, "0123456789: "), strlen (date)));
  return date;
}

static void
copy_property (GExiv2Metadata *to, const char *name, GExiv2Metadata *from, const char *source)
{
  g_auto (GStrv) values = gexiv2_metadata_try_has_tag (to, name, NULL) ? NULL : get_values (from, source);
  if (values != NULL && strstr (name, "Date") != NULL)
    respell_date (values[0], "--T");
  if (values != NULL)
    gexiv2_metadata_try_set_tag_multiple (to, name, (const char **) values, NULL);
}

static char *
to_descriptions (GExiv2Metadata *tags)
{
  g_autofree char *packet =
      gexiv2_metadata_has_xmp (tags)
          ? gexiv2_metadata_try_generate_xmp_packet (tags, GEXIV2_OMIT_ALL_FORMATTING, 0, NULL)
          : NULL;
  const char *start = packet != NULL ? strstr (packet, "<rdf:Description") : NULL;
  return start != NULL ? g_strndup (start, strstr (start, "</rdf:RDF>") - start) : NULL;
}

Metadata
metadata_keep (GExiv2Metadata *all)
{
  G_GNUC_UNUSED g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&exiv2_mutex);
  g_autoptr (GExiv2Metadata) kept = new_tags ();
  g_autoptr (GExiv2Metadata) projection = new_tags ();
  for (gsize i = 0; i < G_N_ELEMENTS (credits); i++)
    for (gsize k = 0; k < G_N_ELEMENTS (credits[i]); k++)
      copy_property (kept, credits[i][0], all, credits[i][k]);
  g_auto (GStrv) names = gexiv2_metadata_get_xmp_tags (all);
  for (char **name = names; *name != NULL; name++)
    if (g_str_has_prefix (*name, "Xmp.GPano.") && g_regex_match_simple (PROJECTION, *name, 0, 0))
      copy_property (projection, *name, all, *name);
  return (Metadata){
    .author = get_text (all, "Exif.Image.Artist") ?: get_text (kept, "Xmp.dc.creator"),
    .rights = get_text (all, "Exif.Image.Copyright") ?: get_text (kept, "Xmp.dc.rights"),
    .date = get_exif_date (all, "Exif.Photo.DateTimeOriginal") ?: get_exif_date (kept, "Xmp.exif.DateTimeOriginal") ?: get_exif_date (kept, "Xmp.photoshop.DateCreated"),
    .time_zone = get_text (all, "Exif.Photo.OffsetTimeOriginal"),
    .credits = to_descriptions (kept),
    .projection = to_descriptions (projection),
  };
}

Metadata
metadata_read (GBytes *file)
{
  G_GNUC_UNUSED g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&exiv2_mutex);
  const char *bytes = (const char *) span_of (file).at;
  Container container = container_of (file);
  /* Exiv2 does not look in GIF, and misses the metadata of many HEIF and JPEG XL files. But only it can
   * unpack JPEG XL's packed boxes. */
  gboolean is_searched =
      container == CONTAINER_GIF || container == CONTAINER_HEIF
      || (container == CONTAINER_JXL && span_size (find_chunk (container, span_of (file), "brob")) == 0);
  g_autoptr (GExiv2Metadata) all =
      (is_searched ? open_embedded : open_bytes) (bytes, g_bytes_get_size (file));
  return all != NULL ? metadata_keep (all) : (Metadata){ 0 };
}

void
metadata_clear (Metadata *metadata)
{
  g_free (metadata->author);
  g_free (metadata->rights);
  g_free (metadata->date);
  g_free (metadata->time_zone);
  g_free (metadata->credits);
  g_free (metadata->projection);
}

GBytes *
metadata_to_exif (const Metadata *metadata, const double resolution[2])
{
  g_autofree char *across = g_strdup_printf ("%ld/1000", lround (resolution[0] * 1000)),
                  *down = g_strdup_printf ("%ld/1000", lround (resolution[1] * 1000));
  gboolean has_resolution = resolution[0] > 0;
  const char *const values[][2] = {
    { "Exif.Image.Artist", metadata->author },
    { "Exif.Image.Copyright", metadata->rights },
    { "Exif.Photo.DateTimeOriginal", metadata->date },
    { "Exif.Photo.OffsetTimeOriginal", metadata->time_zone },
    { "Exif.Image.XResolution", has_resolution ? across : NULL },
    { "Exif.Image.YResolution", has_resolution ? down : NULL },
    { "Exif.Image.ResolutionUnit", has_resolution ? "2" : NULL }, /* inches */
  };
  G_GNUC_UNUSED g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&exiv2_mutex);
  g_autoptr (GExiv2Metadata) tags = new_tags ();
  for (gsize i = 0; i < G_N_ELEMENTS (values); i++)
    if (values[i][1] != NULL)
      gexiv2_metadata_try_set_tag_string (tags, values[i][0], values[i][1], NULL);
  return gexiv2_metadata_has_exif (tags)
             ? gexiv2_metadata_get_exif_data (tags, GEXIV2_BYTE_ORDER_LITTLE, NULL)
             : NULL;
}
