/* The identity of a content or a style. */
#include <string.h>
#include <zlib.h>

#include "format.h"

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
  g_autofree char *absolute = g_canonicalize_filename (path, NULL), *bundled = bundled_path (absolute);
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
  return copy;
}

void
motley_identity_free (MotleyIdentity *identity)
{
  g_free (identity->name);
  g_free (identity->path);
  g_free (identity->digest);
  g_free (identity);
}

char *
motley_identity_locate (const MotleyIdentity *identity, GError **error)
{
  g_return_val_if_fail (identity->kind != MOTLEY_IDENTITY_LAYER, NULL);
  g_autofree char *path =
      identity->kind == MOTLEY_IDENTITY_BUNDLED ? bundled_path (identity->path) : g_strdup (identity->path);
  /* Never a pipe or a device, which could be read for ever. */
  if (g_file_test (path,
                   identity->kind == MOTLEY_IDENTITY_FOLDER ? G_FILE_TEST_IS_DIR : G_FILE_TEST_IS_REGULAR))
    return g_steal_pointer (&path);
  g_autofree char *name = g_filename_display_name (path);
  g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE, _ ("The recipe's picture “%s” is gone."), name);
  return NULL;
}

/* Adds nothing if a file is gone. */
static void
add_checksum_of_files (GString *digest, const MotleyIdentity *identity)
{
  g_autofree char *path = motley_identity_locate (identity, NULL);
  g_autoptr (GPtrArray) files = path != NULL ? motley_style_files (path, NULL) : NULL;
  uLong checksum = 0;
  for (guint i = 0; files != NULL && i < files->len; i++)
    {
      g_autoptr (GMappedFile) file = g_mapped_file_new (files->pdata[i], FALSE, NULL);
      if (file == NULL)
        return;
      checksum = crc32_z (checksum, (const guint8 *) g_mapped_file_get_contents (file),
                          g_mapped_file_get_length (file));
    }
  if (files != NULL)
    g_string_append_printf (digest, " file:%08lx", checksum);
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
  /* GIMP and libvips make slightly different pixels of one JPEG file. */
  if (identity->kind != MOTLEY_IDENTITY_LAYER)
    add_checksum_of_files (all, identity);
  g_free (identity->digest);
  identity->digest = g_strdup (all->str);
  return TRUE;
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
