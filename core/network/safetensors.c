#include "safetensors.h"

#include <glib/gi18n-lib.h>
#include <json-glib/json-glib.h>
#include <math.h>
#include <string.h>
#include <zlib.h>

#include "base/hash.h"

#define LONGEST_HEADER 65536 /* bytes; ours takes 4,000 */
#define MOST_BRACKETS 1024   /* the JSON parser recurses on them */

struct Safetensors
{
  char *name;
  GBytes *data;
  JsonParser *header;
};

static void *
refuse (Job *job, const Safetensors *file, const char *cause, const char *key)
{
  g_set_error (&job->error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_WEIGHTS,
               _ ("The weights file “%s” is damaged (%s%s). Reinstall Motley, or choose another model."),
               file->name, cause, key);
  return NULL;
}

static int
count_brackets (const char *text, gsize length)
{
  int count = 0;
  for (gsize i = 0; i < length; i++)
    count += text[i] == '[' || text[i] == '{';
  return count;
}

const char *
safetensors_note (const Safetensors *file, const char *key)
{
  g_autoptr (JsonReader) reader = json_reader_new (json_parser_get_root (file->header));
  if (!json_reader_read_member (reader, "__metadata__") || !json_reader_read_member (reader, key))
    return NULL;
  return json_reader_get_string_value (reader) ?: "";
}

/* weights/net.py records a checksum of the data, and shrink-vision a hash, which is quicker for its larger
 * file. Files from elsewhere have neither. */
static gboolean
checksum_agrees (const Safetensors *file)
{
  const char *checksum = safetensors_note (file, "crc32"), *hash = safetensors_note (file, "hash");
  gsize size;
  const guint8 *data = g_bytes_get_data (file->data, &size);
  g_autofree char *actual = checksum != NULL ? g_strdup_printf ("%08lx", crc32_z (0, data, size))
                            : hash != NULL   ? hash_text_of (data, size)
                                             : NULL;
  return g_strcmp0 (checksum ?: hash, actual) == 0;
}

Safetensors *
safetensors_new (Job *job, GBytes *bytes, const char *name)
{
  if (job_stopped (job))
    return NULL;
  g_autoptr (Safetensors) file = g_new0 (Safetensors, 1);
  file->name = g_strdup (name);
  file->header = json_parser_new_immutable ();

  gsize size;
  const char *start = g_bytes_get_data (bytes, &size);
  guint64 length = G_MAXUINT64;
  if (size >= 8)
    memcpy (&length, start, 8);
  length = GUINT64_FROM_LE (length);
  if (length == 0 || length > LONGEST_HEADER || 8 + length > size || start[8] != '{'
      || count_brackets (start + 8, length) > MOST_BRACKETS
      || !json_parser_load_from_data (file->header, start + 8, (gssize) length, NULL)
      || !JSON_NODE_HOLDS_OBJECT (json_parser_get_root (file->header)))
    return refuse (job, file, _ ("it has no safetensors header"), "");
  file->data = g_bytes_new_from_bytes (bytes, 8 + length, size - 8 - length);
  if (!checksum_agrees (file))
    return refuse (job, file, _ ("its checksum is wrong"), "");
  return g_steal_pointer (&file);
}

GBytes *
map_weights (const char *path, GError **error)
{
  g_autoptr (GMappedFile) mapped = g_mapped_file_new (path, FALSE, error);
  if (mapped != NULL)
    return g_mapped_file_get_bytes (mapped);
  g_prefix_error (error, "%s", _ ("Cannot read the weights. "));
  return NULL;
}

Safetensors *
safetensors_open (Job *job, const char *path)
{
  g_autoptr (GBytes) bytes = job_stopped (job) ? NULL : map_weights (path, &job->error);
  g_autofree char *name = g_filename_display_name (path);
  return safetensors_new (job, bytes, name);
}

void
safetensors_free (Safetensors *file)
{
  g_free (file->name);
  g_bytes_unref (file->data);
  g_object_unref (file->header);
  g_free (file);
}

/* entry[member][index], or -1 if there is no such whole number. */
static gint64
number_at (JsonReader *entry, const char *member, guint index)
{
  gint64 number = -1;
  if (json_reader_read_member (entry, member) && json_reader_is_array (entry)
      && (int) index < json_reader_count_elements (entry))
    {
      json_reader_read_element (entry, index);
      if (json_reader_is_value (entry))
        number = json_reader_get_int_value (entry);
      json_reader_end_element (entry);
    }
  json_reader_end_member (entry);
  return number;
}

/* 0 for a type that is not read here. */
static gsize
bytes_per_value (JsonReader *entry)
{
  const char *type = json_reader_read_member (entry, "dtype") ? json_reader_get_string_value (entry) : NULL;
  gsize size = g_strcmp0 (type, "I8") == 0    ? 1
               : g_strcmp0 (type, "F16") == 0 ? 2
               : g_strcmp0 (type, "F32") == 0 ? 4
                                              : 0;
  json_reader_end_member (entry);
  return size;
}

/* With no branches, so that a loop of it is vectorised. Not for exponent 31. */
static float
from_half (guint32 half)
{
  guint32 bits = (half & 0x8000) << 16 | (half & 0x7fff) << 13;
  float small;
  memcpy (&small, &bits, sizeof small);
  return small * 0x1p112f;
}

static float
from_single (const guint8 *bytes)
{
  guint32 bits = bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (guint32) bytes[3] << 24;
  float value;
  memcpy (&value, &bits, sizeof value);
  return value;
}

typedef struct
{
  gsize count, width; /* of values, and of one in bytes */
} Extent;

static const guint8 *
locate (Job *job, const Safetensors *file, const char *key, const int *shape, gboolean of_bytes,
        Extent *extent)
{
  if (job_stopped (job))
    return NULL;
  g_autoptr (JsonReader) entry = json_reader_new (json_parser_get_root (file->header));
  if (!json_reader_read_member (entry, key) || !json_reader_is_object (entry))
    return refuse (job, file, _ ("missing tensor: "), key);

  gsize count = 1, width = bytes_per_value (entry), size;
  guint axis = 0;
  for (; shape[axis] != 0 && number_at (entry, "shape", axis) == shape[axis]; axis++)
    count *= shape[axis];
  if (width == 0 || (width == 1) != of_bytes || shape[axis] != 0 || number_at (entry, "shape", axis) != -1)
    return refuse (job, file, _ ("wrong shape or type: "), key);

  const guint8 *data = g_bytes_get_data (file->data, &size);
  guint64 begin = number_at (entry, "data_offsets", 0), end = number_at (entry, "data_offsets", 1);
  if (begin > end || end > size || end - begin != count * width)
    return refuse (job, file, _ ("cut short at "), key);
  *extent = (Extent){ count, width };
  return data + begin;
}

const gint8 *
safetensors_bytes (Job *job, const Safetensors *file, const char *key, const int *shape)
{
  return (const gint8 *) locate (job, file, key, shape, TRUE, &(Extent){ 0 });
}

static const guint8 *
locate_finite (Job *job, const Safetensors *file, const char *key, const int *shape, Extent *extent)
{
  const guint8 *data = locate (job, file, key, shape, FALSE, extent);
  if (data == NULL)
    return NULL;
  guint8 broken = 0;
  for (gsize i = 0; extent->width == 2 && i < extent->count; i++)
    broken |= (data[2 * i + 1] & 0x7c) == 0x7c;
  for (gsize i = 0; extent->width == 4 && i < extent->count; i++)
    broken |= !isfinite (from_single (data + 4 * i));
  return broken ? refuse (job, file, _ ("not a number in "), key) : data;
}

void
safetensors_check (Job *job, const Safetensors *file, const char *key, const int *shape)
{
  locate_finite (job, file, key, shape, &(Extent){ 0 });
}

float *
safetensors_read (Job *job, const Safetensors *file, const char *key, const int *shape)
{
  Extent extent;
  const guint8 *data = locate_finite (job, file, key, shape, &extent);
  float *values = data != NULL ? job_alloc (job, extent.count, sizeof (float)) : NULL;
  if (values == NULL)
    return NULL;
  for (gsize i = 0; extent.width == 2 && i < extent.count; i++)
    values[i] = from_half (data[2 * i] | data[2 * i + 1] << 8);
  for (gsize i = 0; extent.width == 4 && i < extent.count; i++)
    values[i] = from_single (data + 4 * i);
  return values;
}
