#include "batch.h"

#include <glib/gi18n-lib.h>

#include "files.h"
#include "paint.h"
#include "recipes.h"
#include "sources.h"

typedef struct
{
  Variation *variation;
  MotleyPair *pair;  /* made for the first picture */
  guint done, total; /* pictures */
} Easel;

static gboolean
refuse (GError **error, MotleyError code, const char *message)
{
  g_set_error_literal (error, MOTLEY_ERROR, code, message);
  return FALSE;
}

static void
show_progress (double fraction, gpointer data)
{
  const Easel *easel = data;
  gimp_progress_update ((easel->done + fraction) / easel->total);
}

static void
remove_other_layers (HostImage image, HostItem kept)
{
  g_autoptr (GArray) layers = host_layers (image, HOST_NONE);
  for (guint i = 0; i < layers->len; i++)
    if (g_array_index (layers, HostItem, i) != kept)
      gimp_image_remove_layer (image, g_array_index (layers, HostItem, i));
}

/* Leaves the result as the image's only layer. */
static gboolean
repaint (Easel *easel, HostImage image, const char *path, GError **error)
{
  gimp_image_undo_disable (image);
  gimp_selection_none (image);
  if (gimp_image_get_base_type (image) == GIMP_INDEXED)
    gimp_image_convert_rgb (image);

  g_autoptr (GArray) layers = host_layers (image, HOST_NONE);
  gboolean opaque = layers->len == 1 && !gimp_drawable_has_alpha (g_array_index (layers, HostItem, 0));
  g_autofree char *name = g_filename_display_basename (path);
  HostItem composite = gimp_layer_new_from_visible (image, image, name);
  gimp_image_insert_layer (image, composite, HOST_NONE, 0);
  remove_other_layers (image, composite);

  g_autoptr (Source) content = motley_open_content (composite, 0, error);
  if (content == NULL)
    return FALSE;
  motley_identity_free (content->identity);
  content->identity = motley_identity_new_for_path (path);
  if (easel->pair == NULL)
    easel->pair = source_new_pair (content, easel->variation->styles);

  MotleyTarget target = { .image = image, .content = composite, .anchor = composite };
  MotleyMonitor monitor = { .progress = show_progress, .data = easel };
  g_autoptr (GArray) results =
      motley_paint_one (&target, content, easel->variation, easel->pair, &monitor, error);
  if (results == NULL)
    return FALSE;

  remove_other_layers (image, g_array_index (results, HostItem, 0));
  if (opaque)
    gimp_layer_flatten (g_array_index (results, HostItem, 0));
  return TRUE;
}

static gboolean
paint_file (Easel *easel, const char *path, const char *output, GError **error)
{
  if (!motley_check_not_an_input (output, easel->variation->styles, error))
    return FALSE;
  HostImage image = motley_load_image (path, error);
  if (image == HOST_NONE)
    return FALSE;
  gboolean saved = repaint (easel, image, path, error) && motley_save_image (image, output, error);
  gimp_image_delete (image);
  return saved;
}

static char *
stem_of (const char *path)
{
  char *name = g_path_get_basename (path);
  *strrchr (name, '.') = '\0'; /* a picture is known by its extension */
  return name;
}

/* Some disks do not tell capitals from small letters. */
static char *
folded_stem (const char *path)
{
  g_autofree char *stem = stem_of (path), *text = g_filename_display_name (stem);
  return g_utf8_casefold (text, -1);
}

/* As on the command line, pictures that differ only in their extension keep it. */
static GPtrArray *
name_outputs (const MotleyBatch *batch, const GPtrArray *paths)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) shared = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < paths->len; i++)
    if (!g_hash_table_add (seen, folded_stem (paths->pdata[i])))
      g_hash_table_add (shared, folded_stem (paths->pdata[i]));

  GPtrArray *outputs = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < paths->len; i++)
    {
      const char *path = paths->pdata[i];
      g_autofree char *key = folded_stem (path);
      g_autofree char *stem =
          g_hash_table_contains (shared, key) ? g_path_get_basename (path) : stem_of (path);
      g_ptr_array_add (
          outputs, g_strconcat (batch->output_folder, G_DIR_SEPARATOR_S, stem, ".", batch->extension, NULL));
    }
  return outputs;
}

static gboolean
paint_files (Easel *easel, const MotleyBatch *batch, const GPtrArray *paths, MotleyTally *tally,
             GError **error)
{
  g_autoptr (GPtrArray) outputs = name_outputs (batch, paths);
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);
  for (; easel->done < paths->len; easel->done++)
    {
      const char *path = paths->pdata[easel->done];
      char *output = outputs->pdata[easel->done];
      g_autofree char *name = g_filename_display_basename (path);
      g_autoptr (GError) failure = NULL;
      if (!g_hash_table_add (taken, output))
        refuse (&failure, MOTLEY_ERROR_BAD_PICTURE,
                _ ("Its result would replace that of another picture of the same name. Rename one of them."));
      else if (batch->resume && g_file_test (output, G_FILE_TEST_IS_REGULAR))
        tally->kept++;
      else
        tally->painted += paint_file (easel, path, output, &failure);

      if (failure == NULL)
        continue;
      if (g_error_matches (failure, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PARAM)
          || g_error_matches (failure, MOTLEY_ERROR, MOTLEY_ERROR_BAD_WEIGHTS))
        return refuse (error, failure->code, failure->message);
      g_autofree char *line = g_strconcat (name, ": ", failure->message, NULL);
      motley_add_notice (tally->failures, line);
      tally->failed++;
    }
  return TRUE;
}

static gboolean
check_batch (const MotleyBatch *batch, GError **error)
{
  /* GIMP 2.10 gives other formats their lowest quality when it is not told one. */
  static const char *const extensions[] = { "png", "jpg", "tif", "xcf", NULL };
  if (!g_strv_contains (extensions, batch->extension))
    return refuse (error, MOTLEY_ERROR_BAD_PARAM, _ ("The extension must be png, jpg, tif or xcf."));
  if (batch->content_folder[0] == '\0' || batch->output_folder[0] == '\0'
      || motley_is_same_file (batch->content_folder, batch->output_folder))
    return refuse (error, MOTLEY_ERROR_BAD_PARAM,
                   _ ("Give one folder of pictures, and another for the results."));
  return TRUE;
}

static gboolean
make_folder (const char *path, GError **error)
{
  g_autoptr (GFile) folder = g_file_new_for_path (path);
  return g_file_test (path, G_FILE_TEST_IS_DIR) || g_file_make_directory_with_parents (folder, NULL, error);
}

gboolean
motley_run_batch (const MotleyBatch *batch, MotleyTally *tally, GError **error)
{
  g_autoptr (GPtrArray) paths =
      check_batch (batch, error) ? motley_list_pictures (batch->content_folder, error) : NULL;
  if (paths == NULL)
    return FALSE;
  if (paths->len == 0)
    return refuse (error, MOTLEY_ERROR_BAD_PARAM, _ ("There are no pictures in the folder to paint."));

  g_autoptr (Variation) variation = motley_script_open (&batch->script, HOST_NONE, error);
  if (variation == NULL)
    return FALSE;
  if (variation->params.count != 1 || variation->params.heat_map != NULL)
    return refuse (error, MOTLEY_ERROR_BAD_PARAM,
                   _ ("A batch makes one file for each picture, so it takes neither count nor heat-map."));
  if (!make_folder (batch->output_folder, error))
    return FALSE;

  gimp_progress_init (_ ("Painting with Motley"));
  Easel easel = { .variation = variation, .total = paths->len };
  gboolean finished = paint_files (&easel, batch, paths, tally, error);
  g_clear_pointer (&easel.pair, motley_pair_free);
  return finished;
}
