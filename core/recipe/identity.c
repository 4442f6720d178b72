/* The identity of a content or a style, and how its file is found again. */
#include <glib/gstdio.h>
#include <string.h>
#include <zlib.h>

#include "folders.h"
#include "format.h"
#include "image/fingerprint.h"
#include "places.h"

const char *const recipe_identity_kinds[] = {
  [MOTLEY_IDENTITY_FILE] = "file",
  [MOTLEY_IDENTITY_FOLDER] = "folder",
  [MOTLEY_IDENTITY_BUNDLED] = "bundled",
  [MOTLEY_IDENTITY_LAYER] = "layer",
  NULL,
};

static char *
bundled_path (const char *file_name)
{
  g_autofree char *folder = motley_data_path ("styles"), *name = g_path_get_basename (file_name);
  return g_build_filename (folder, name, NULL);
}

char *
motley_find_style (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);
  if (g_file_test (path, G_FILE_TEST_EXISTS) || strcmp (name, path) != 0)
    return g_strdup (path);
  g_autofree char *file_name = g_strconcat (name, g_str_has_suffix (name, ".jpg") ? "" : ".jpg", NULL);
  g_autofree char *bundled = bundled_path (file_name);
  return g_strdup (g_file_test (bundled, G_FILE_TEST_IS_REGULAR) ? bundled : path);
}

MotleyIdentity *
motley_identity_new_for_path (const char *path)
{
  MotleyIdentity *identity = g_new0 (MotleyIdentity, 1);
  g_autofree char *absolute = file_absolute_path (path, NULL), *bundled = bundled_path (absolute);
  identity->kind = g_file_test (path, G_FILE_TEST_IS_DIR) ? MOTLEY_IDENTITY_FOLDER
                   : motley_is_same_file (path, bundled)  ? MOTLEY_IDENTITY_BUNDLED
                                                          : MOTLEY_IDENTITY_FILE;
  identity->name = g_filename_display_basename (absolute);
  identity->path =
      identity->kind == MOTLEY_IDENTITY_BUNDLED ? g_path_get_basename (absolute) : g_strdup (absolute);
  return identity;
}

MotleyIdentity *
motley_identity_new_for_layer (const char *name, guint32 tattoo)
{
  MotleyIdentity identity = { MOTLEY_IDENTITY_LAYER, .name = g_utf8_make_valid (name, -1), .tattoo = tattoo };
  return g_memdup2 (&identity, sizeof identity);
}

MotleyIdentity *
motley_identity_copy (const MotleyIdentity *identity)
{
  MotleyIdentity *copy = g_memdup2 (identity, sizeof *identity);
  copy->name = g_strdup (identity->name);
  copy->path = g_strdup (identity->path);
  copy->digest = g_strdup (identity->digest);
  copy->fingerprint = g_strdup (identity->fingerprint);
  copy->recipe_path = g_strdup (identity->recipe_path);
  copy->guides = identity->guides != NULL ? g_ptr_array_ref (identity->guides) : NULL;
  return copy;
}

void
motley_identity_free (MotleyIdentity *identity)
{
  g_free (identity->name);
  g_free (identity->path);
  g_free (identity->digest);
  g_free (identity->fingerprint);
  g_free (identity->recipe_path);
  g_clear_pointer (&identity->guides, g_ptr_array_unref);
  g_free (identity);
}

GPtrArray *
identities_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) motley_identity_free);
}

/* Never a pipe or a device, which could be read for ever. */
static gboolean
is_of_kind (const char *path, MotleyIdentityKind kind)
{
  return path != NULL
         && g_file_test (path, kind == MOTLEY_IDENTITY_FOLDER ? G_FILE_TEST_IS_DIR : G_FILE_TEST_IS_REGULAR);
}

/* It is read in pieces, since a video may be larger than the memory. */
static gboolean
add_to_checksum (uLong *checksum, const char *path)
{
  FILE *file = is_of_kind (path, MOTLEY_IDENTITY_FILE) ? g_fopen (path, "rb") : NULL;
  if (file == NULL)
    return FALSE;
  guint8 piece[1 << 16];
  while (!feof (file) && !ferror (file))
    *checksum = crc32_z (*checksum, piece, fread (piece, 1, sizeof piece, file));
  gboolean is_whole = !ferror (file);
  return fclose (file) == 0 && is_whole;
}

/* The end of a digest, for a file or for all the pictures of a folder. NULL if one cannot be read. */
static char *
checksum_of_files (const char *path, MotleyIdentityKind kind)
{
  if (!is_of_kind (path, kind))
    return NULL;
  g_autoptr (GPtrArray) files =
      kind == MOTLEY_IDENTITY_FOLDER ? motley_list_pictures (path, NULL) : motley_style_files (path, NULL);
  uLong checksum = 0;
  for (guint i = 0; files != NULL && i < files->len; i++)
    if (!add_to_checksum (&checksum, files->pdata[i]))
      return NULL;
  return files != NULL && files->len > 0 ? g_strdup_printf (" file:%08lx", checksum) : NULL;
}

gboolean
identity_is_at (const MotleyIdentity *identity, const char *path)
{
  g_autofree char *checksum = identity->digest != NULL ? checksum_of_files (path, identity->kind) : NULL;
  return checksum != NULL && g_str_has_suffix (identity->digest, checksum);
}

/* The path that the identity's file would have in the folder, which may be NULL. */
static char *
path_in (const char *folder, const MotleyIdentity *identity)
{
  if (folder == NULL)
    return NULL;
  /* A name that is not UTF-8 is stored with replacement characters, so it can only be recognised. */
  g_autoptr (GDir) entries = strstr (identity->name, "\ufffd") != NULL ? g_dir_open (folder, 0, NULL) : NULL;
  for (const char *entry; entries != NULL && (entry = g_dir_read_name (entries)) != NULL;)
    {
      g_autofree char *shown = g_filename_display_name (entry);
      if (strcmp (shown, identity->name) == 0)
        return g_build_filename (folder, entry, NULL);
    }
  g_autofree char *name = g_path_get_basename (identity->name);
  return g_build_filename (folder, name, NULL);
}

static char *
stated_path (const MotleyIdentity *identity)
{
  return identity->kind == MOTLEY_IDENTITY_BUNDLED ? bundled_path (identity->path)
                                                   : g_strdup (identity->path);
}

char *
motley_identity_locate (const MotleyIdentity *identity, GError **error)
{
  g_return_val_if_fail (identity->kind != MOTLEY_IDENTITY_LAYER, NULL);
  g_autofree char *folder = identity->recipe_path != NULL ? g_path_get_dirname (identity->recipe_path) : NULL;
  g_autofree char *parent = folder != NULL ? g_path_get_dirname (folder) : NULL,
                  *current = g_get_current_dir ();
  g_autofree char *stated = stated_path (identity), *noted = places_find (identity->name, identity->digest);
  g_autofree char *beside = path_in (folder, identity), *above = path_in (parent, identity),
                  *here = path_in (current, identity);

  const char *if_unchanged[] = { stated, beside, noted, above, here };
  for (gsize i = 0; i < G_N_ELEMENTS (if_unchanged); i++)
    if (identity_is_at (identity, if_unchanged[i]))
      return g_strdup (if_unchanged[i]);
  /* A result often has the name of its content, so it must not be taken for it. */
  const char *even_if_changed[] = { stated, noted, beside };
  for (gsize i = 0; i < G_N_ELEMENTS (even_if_changed); i++)
    if (is_of_kind (even_if_changed[i], identity->kind)
        && !motley_is_same_file (even_if_changed[i], identity->recipe_path))
      return g_strdup (even_if_changed[i]);

  g_autofree char *name = g_filename_display_name (stated != NULL  ? stated
                                                   : noted != NULL ? noted
                                                                   : identity->name);
  g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
               _ ("The recipe's picture “%s” is gone. Put it beside the recipe's file, or choose it again."),
               name);
  return NULL;
}

/* It ends with the files' checksum, since GIMP and libvips make slightly different pixels of one JPEG file.
 */
static void
set_digest (MotleyIdentity *identity, const char *of_pixels)
{
  g_autofree char *path = stated_path (identity), *checksum = checksum_of_files (path, identity->kind);
  g_free (identity->digest);
  identity->digest = g_strconcat (of_pixels, checksum, NULL);
}

gboolean
motley_identity_take_digest (MotleyIdentity *identity, MotleyPicture *const *pictures, guint count,
                             GCancellable *cancellable, GError **error)
{
  g_autoptr (GString) all = g_string_new (NULL);
  for (guint i = 0; i < count; i++)
    {
      g_autofree char *digest = motley_picture_digest (pictures[i], cancellable, error);
      if (digest == NULL)
        return FALSE;
      g_string_append (all, digest);
    }
  if (count > 1)
    {
      g_autofree char *joint = g_compute_checksum_for_string (G_CHECKSUM_SHA256, all->str, -1);
      g_string_assign (all, joint);
    }
  set_digest (identity, all->str);
  return TRUE;
}

gboolean
identity_take_fingerprint (MotleyIdentity *identity, MotleyPicture *picture, int threads, GError **error)
{
  g_clear_pointer (&identity->fingerprint, g_free);
  g_autofree char *digest = picture_digest (picture, threads, &identity->fingerprint, NULL, error);
  if (digest != NULL)
    set_digest (identity, digest);
  return digest != NULL;
}

MotleyIdentity *
identity_new_for_frames (const char *path, const char *order)
{
  MotleyIdentity *identity = motley_identity_new_for_path (path);
  g_autofree char *checksum = checksum_of_files (path, identity->kind),
                  *all = g_strconcat (order, checksum, NULL),
                  *joint = g_compute_checksum_for_string (G_CHECKSUM_SHA256, all, -1);
  identity->digest = g_strconcat (joint, checksum, NULL);
  return identity;
}

gboolean
motley_identity_matches (const MotleyIdentity *a, const MotleyIdentity *b)
{
  g_auto (GStrv) ours = g_strsplit (a->digest != NULL ? a->digest : "", " ", 2);
  g_auto (GStrv) theirs = g_strsplit (b->digest != NULL ? b->digest : "", " ", 2);
  for (int i = 0; ours[i] != NULL && theirs[i] != NULL; i++)
    if (strcmp (ours[i], theirs[i]) == 0)
      return TRUE;
  return FALSE;
}
