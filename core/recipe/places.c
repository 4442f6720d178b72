#include "places.h"

static char *
entry_path (const char *name, const char *digest)
{
  g_autofree char *key = g_strconcat (name, "/", digest, NULL);
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, key, -1);
  return g_build_filename (g_get_user_state_dir (), "motley", "places", hash, NULL);
}

char *
places_find (const char *name, const char *digest)
{
  g_autofree char *entry = digest != NULL ? entry_path (name, digest) : NULL;
  char *path = NULL;
  return entry != NULL && g_file_get_contents (entry, &path, NULL, NULL) ? path : NULL;
}

/* A home folder that cannot be written must not stop a painting, so a failure is not reported. */
void
places_note (const char *name, const char *digest, const char *path)
{
  g_autofree char *known = places_find (name, digest);
  if (digest == NULL || path == NULL || g_strcmp0 (known, path) == 0)
    return;
  g_autofree char *entry = entry_path (name, digest), *folder = g_path_get_dirname (entry);
  g_mkdir_with_parents (folder, 0700);
  g_file_set_contents_full (entry, path, -1,
                            G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0600, NULL);
}
