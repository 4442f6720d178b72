#include "frame-names.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "recipe/folders.h"

#define DIGITS "0123456789"

/* As text, so that they may have any length. Moves both past their numbers. */
static int
compare_numbers (const char **a, const char **b)
{
  const char *one = *a + strspn (*a, "0"), *other = *b + strspn (*b, "0");
  gsize length = strspn (one, DIGITS), other_length = strspn (other, DIGITS);
  *a = one + length;
  *b = other + other_length;
  return length != other_length ? (length < other_length ? -1 : 1) : memcmp (one, other, length);
}

/* A dot comes first, so that frame.png is before frame-2.png. */
static int
rank_of (char letter)
{
  return letter == '.' ? 1 : (guchar) g_ascii_tolower (letter);
}

int
frame_names_compare (const char *name, const char *other)
{
  for (const char *a = name, *b = other; *a != '\0' || *b != '\0';)
    {
      int order = g_ascii_isdigit (*a) && g_ascii_isdigit (*b) ? compare_numbers (&a, &b)
                                                               : rank_of (*a++) - rank_of (*b++);
      if (order != 0)
        return order;
    }
  return strcmp (name, other);
}

/* In one case and one Unicode form, and without the extensions of pictures. */
static char *
bare_name (const char *name)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1), *folded = g_utf8_casefold (valid, -1);
  char *bare = g_strstrip (g_utf8_normalize (folded, -1, G_NORMALIZE_DEFAULT));
  while (is_picture_name (bare))
    *strrchr (bare, '.') = '\0';
  return bare;
}

enum
{
  NO_FRAME = -1,
  SEVERAL_FRAMES = -2
};

/* From each bare name to its frame's index. */
static GHashTable *
index_frames (const char *const *frames, int count)
{
  GHashTable *indices = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (int i = 0; i < count; i++)
    {
      char *bare = bare_name (frames[i]);
      g_hash_table_insert (indices, bare,
                           GINT_TO_POINTER (g_hash_table_contains (indices, bare) ? SEVERAL_FRAMES : i));
    }
  return indices;
}

static int
frame_of (const char *key, GHashTable *indices, int frame_count)
{
  g_autofree char *bare = bare_name (key);
  gpointer index;
  if (indices != NULL)
    return g_hash_table_lookup_extended (indices, bare, NULL, &index) ? GPOINTER_TO_INT (index) : NO_FRAME;
  guint64 number = 0;
  for (char *rest = bare; *(rest += strcspn (rest, DIGITS)) != '\0';)
    number = g_ascii_strtoull (rest, &rest, 10);
  return number >= 1 && number <= (guint64) frame_count ? (int) number - 1 : NO_FRAME;
}

static int
compare_places (gconstpointer a, gconstpointer b)
{
  return ((const KeyPlace *) a)->frame - ((const KeyPlace *) b)->frame;
}

static void
refuse_key (GError **error, const char *key, int frame, const char *const *frames, int frame_count)
{
  g_autofree char *name = g_utf8_make_valid (key, -1),
                  *first = frames != NULL && frame_count > 0 ? g_utf8_make_valid (frames[0], -1) : NULL;
  if (frame == SEVERAL_FRAMES)
    g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
                 _ ("The key “%s” matches several frames. Give each frame a name of its own."), name);
  else if (first != NULL)
    g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
                 _ ("The key “%s” matches no frame. Name it like its frame, such as “%s”."), name, first);
  else
    g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
                 _ ("The key “%s” matches no frame. End its name with its frame's number, from 1 to %d."),
                 name, frame_count);
}

GArray *
keys_match (const char *const *keys, int key_count, const char *const *frames, int frame_count,
            GError **error)
{
  g_autoptr (GHashTable) indices = frames != NULL ? index_frames (frames, frame_count) : NULL;
  g_autoptr (GArray) places = g_array_new (FALSE, FALSE, sizeof (KeyPlace));
  for (int key = 0; key < key_count; key++)
    {
      KeyPlace place = { frame_of (keys[key], indices, frame_count), key };
      if (place.frame < 0)
        {
          refuse_key (error, keys[key], place.frame, frames, frame_count);
          return NULL;
        }
      g_array_append_val (places, place);
    }
  g_array_sort (places, compare_places);
  const KeyPlace *sorted = (KeyPlace *) places->data;
  for (int i = 1; i < key_count; i++)
    if (sorted[i].frame == sorted[i - 1].frame)
      {
        g_autofree char *one = g_utf8_make_valid (keys[sorted[i - 1].key], -1),
                        *other = g_utf8_make_valid (keys[sorted[i].key], -1);
        g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
                     _ ("The keys “%s” and “%s” stand for the same frame. Keep one."), one, other);
        return NULL;
      }
  return g_steal_pointer (&places);
}
