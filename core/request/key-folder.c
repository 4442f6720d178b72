#include "key-folder.h"

#include <glib/gi18n-lib.h>

#include "frame-names.h"
#include "recipe/recipe.h"

static const char *
path_at (const GArray *contents, int index)
{
  return g_array_index (contents, Content, index).path;
}

static GStrv
file_names (const GArray *contents)
{
  GStrv names = g_new0 (char *, contents->len + 1);
  for (int i = 0; i < (int) contents->len; i++)
    names[i] = g_path_get_basename (path_at (contents, i));
  return names;
}

static gboolean
place_keys (KeyFolder *folder, const GArray *keys, const Frames *frames, GError **error)
{
  g_auto (GStrv) key_names = file_names (keys),
                 frame_names = frames->clip == NULL ? file_names (frames->contents) : NULL;
  g_autoptr (GArray) places = keys_match ((const char **) key_names, (int) keys->len,
                                          (const char **) frame_names, (int) frames->contents->len, error);
  if (places == NULL)
    return FALSE;
  g_autoptr (GString) order = g_string_new (NULL);
  for (guint i = 0; i < places->len; i++)
    {
      KeyPlace place = g_array_index (places, KeyPlace, i);
      g_array_append_val (folder->frames, place.frame);
      g_ptr_array_add (folder->files, g_strdup (path_at (keys, place.key)));
      g_string_append_printf (order, "%d:%d/", place.frame, place.key);
    }
  folder->identity = identity_new_for_frames (folder->path, order->str);
  return TRUE;
}

static MotleyPicture *
open_key (gpointer data, int key, GError **error)
{
  const KeyFolder *folder = data;
  g_autoptr (Source) source = folder->host->open_file (folder->host, folder->files->pdata[key], error);
  return source != NULL ? motley_picture_ref (source->picture) : NULL;
}

KeyFolder *
key_folder_open (Request *request, const Frames *frames, GError **error)
{
  const char *given = request->params.keys;
  g_autoptr (KeyFolder) folder = g_new (KeyFolder, 1);
  *folder = (KeyFolder){ request->host,
                         given != NULL ? g_strdup (given) : content_locate (request->recipe->keys, error),
                         g_ptr_array_new_with_free_func (g_free),
                         .frames = g_array_new (FALSE, FALSE, sizeof (int)) };
  g_autoptr (GArray) keys =
      folder->path != NULL ? contents_list_folder (request->host, folder->path, error) : NULL;
  if (keys == NULL || !place_keys (folder, keys, frames, error))
    return NULL;
  for (int i = 0; i < (int) folder->files->len; i++)
    {
      g_autoptr (MotleyPicture) key = open_key (folder, i, error);
      if (key == NULL)
        return NULL;
      outputs_protect (&request->outputs, folder->files->pdata[i]);
    }
  if (given == NULL && request->recipe->keys->digest != NULL
      && !motley_identity_matches (request->recipe->keys, folder->identity))
    request->host->tell (request->host, _ ("The keys have changed since the recipe was made."));
  return g_steal_pointer (&folder);
}

void
key_folder_free (KeyFolder *folder)
{
  g_clear_pointer (&folder->identity, motley_identity_free);
  g_array_unref (folder->frames);
  g_ptr_array_unref (folder->files);
  g_free (folder->path);
  g_free (folder);
}

Keys
key_folder_keys (KeyFolder *folder)
{
  return folder != NULL ? (Keys){ (int *) folder->frames->data, (int) folder->frames->len, open_key, folder }
                        : (Keys){ 0 };
}
