#include "outputs.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "recipe/folders.h"
#include "recipe/xmp.h"

Outputs
outputs_new (void)
{
  return (Outputs){ .taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
}

void
outputs_clear (Outputs *outputs)
{
  g_clear_pointer (&outputs->taken, g_hash_table_unref);
}

void
outputs_protect (Outputs *outputs, const char *path)
{
  if (path != NULL)
    g_hash_table_insert (outputs->taken, file_key (path), _ ("it is one of the inputs."));
}

gboolean
output_refuse (GError **error, const char *path, const char *cause)
{
  g_autofree char *name = g_filename_display_name (path);
  g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_FAILED, _ ("Cannot write “%s”: %s"), name, cause);
  return FALSE;
}

char *
output_direct_path (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path), *name = g_path_get_basename (path);
  if (strcmp (name, path) == 0 || strcmp (folder, path) == 0 || g_file_test (path, G_FILE_TEST_EXISTS))
    return g_strdup (path);
  g_autofree char *direct = output_direct_path (folder);
  if (strcmp (name, ".") == 0)
    return g_steal_pointer (&direct);
  if (strcmp (name, "..") == 0 && !g_file_test (direct, G_FILE_TEST_EXISTS))
    return g_path_get_dirname (direct);
  return g_build_filename (direct, name, NULL);
}

gboolean
output_is_result (const char *path)
{
  g_autoptr (GMappedFile) file =
      g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new (path, FALSE, NULL) : NULL;
  return file != NULL && g_mapped_file_get_length (file) > 0
         && xmp_marks_result (g_mapped_file_get_contents (file), g_mapped_file_get_length (file));
}

static gboolean
check_replaceable (const Outputs *outputs, const char *path, GError **error)
{
  GStatBuf status;
  if (g_stat (path, &status) != 0)
    return errno == ENOENT || output_refuse (error, path, g_strerror (errno));
  if (S_ISDIR (status.st_mode))
    return output_refuse (error, path, g_strerror (EISDIR));
  if (!S_ISREG (status.st_mode))
    return output_refuse (error, path, _ ("it is a pipe or a device, not a file."));
  if (outputs->overwrites)
    return TRUE;
  if (status.st_size > 0 && !output_is_result (path))
    return output_refuse (
        error, path,
        _ ("a file is there that Motley did not make. Choose another name, or set overwrite to 1."));
  /* The bit is tested too, since the system lets an administrator write to anything. */
  if ((status.st_mode & 0200) == 0 || g_access (path, W_OK) != 0)
    return output_refuse (error, path,
                          _ ("it is write-protected. Choose another name, or set overwrite to 1."));
  return TRUE;
}

static gboolean
can_write_in_folder_of (const char *path, gboolean makes_folders)
{
  g_autofree char *folder = g_path_get_dirname (path);
  return g_access (folder, W_OK) == 0
         || (errno == ENOENT && makes_folders && strcmp (folder, path) != 0
             && can_write_in_folder_of (folder, TRUE));
}

gboolean
outputs_claim (Outputs *outputs, const char *path, gboolean makes_folders, GError **error)
{
  g_autofree char *key = file_key (path);
  const char *cause = g_hash_table_lookup (outputs->taken, key);
  if (cause != NULL)
    return output_refuse (error, path, cause);
  if (!check_replaceable (outputs, path, error))
    return FALSE;
  if (!can_write_in_folder_of (path, makes_folders))
    return output_refuse (error, path, g_strerror (errno));
  g_hash_table_insert (outputs->taken, g_steal_pointer (&key), _ ("two results would have that name."));
  return TRUE;
}

gboolean
output_check_outside (const char *path, const char *inputs, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  return !motley_is_same_file (folder, inputs)
         || output_refuse (error, path,
                           _ ("the next run would take it for a content. Choose another folder."));
}

static gboolean
start_file (NewFile *file, const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  return (g_mkdir_with_parents (folder, 0777) == 0 && new_file_open (file, path))
         || output_refuse (error, path, g_strerror (errno));
}

/* Somebody may have put a file there since the path was claimed. */
static gboolean
finish_file (const Outputs *outputs, NewFile *file, GError **error)
{
  return check_replaceable (outputs, file->path, error)
         && (new_file_finish (file) || output_refuse (error, file->path, g_strerror (errno)));
}

gboolean
outputs_save (const Outputs *outputs, const RequestHost *host, gpointer canvas, const char *path,
              const MotleyRecipe *recipe, GError **error)
{
  g_auto (NewFile) file = { 0 };
  return start_file (&file, path, error) && host->save (canvas, &file, recipe, error)
         && finish_file (outputs, &file, error);
}

gboolean
outputs_join (const Outputs *outputs, const RequestHost *host, const Reel *reel, const char *path,
              GError **error)
{
  g_auto (NewFile) file = { 0 };
  return start_file (&file, path, error) && host->join (reel, &file, error)
         && finish_file (outputs, &file, error);
}

gboolean
outputs_save_heat_map (const Outputs *outputs, const RequestHost *host, MotleyPair *pair,
                       const MotleyParams *params, GError **error)
{
  if (params->heat_map == NULL)
    return TRUE;
  MotleyRect whole = { 0 };
  g_autofree float *pixels = motley_pair_heat_map (pair, params, &whole.width, &whole.height, NULL, error);
  gpointer canvas =
      pixels != NULL ? host->new_canvas (NULL, params->heat_map, whole.width, whole.height, error) : NULL;
  gboolean saved = canvas != NULL && host->write (&whole, pixels, canvas, error)
                   && outputs_save (outputs, host, canvas, params->heat_map, NULL, error);
  g_clear_pointer (&canvas, host->free_canvas);
  return saved;
}
