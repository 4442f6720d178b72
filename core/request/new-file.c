#define _GNU_SOURCE /* for O_TMPFILE */
#include "new-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>
#ifdef G_OS_WIN32
#include <windows.h>
#endif

#ifndef O_BINARY
#define O_BINARY 0
#endif

static char *
draft_name (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path), *unique = g_uuid_string_random ();
  return g_strconcat (folder, G_DIR_SEPARATOR_S ".motley-", unique, NULL);
}

/* Before anything is written, so that a private result is never open to others. A disk that has no owners or
 * modes refuses both calls, and is then no less private than it was. */
static void
take_permissions (const NewFile *file)
{
#ifdef G_OS_UNIX
  GStatBuf old;
  if (g_stat (file->path, &old) == 0)
    {
      gboolean keeps_group = fchown (file->descriptor, old.st_uid, old.st_gid) == 0
                             || fchown (file->descriptor, -1, old.st_gid) == 0;
      fchmod (file->descriptor, old.st_mode & (keeps_group ? 0777 : 0707));
    }
#else
  g_autofree wchar_t *old = g_utf8_to_utf16 (file->path, -1, NULL, NULL, NULL),
                     *draft = g_utf8_to_utf16 (file->draft, -1, NULL, NULL, NULL);
  DWORD size = 0;
  if (old != NULL)
    GetFileSecurityW (old, DACL_SECURITY_INFORMATION, NULL, 0, &size);
  g_autofree void *rights = g_malloc (size);
  if (size > 0 && GetFileSecurityW (old, DACL_SECURITY_INFORMATION, rights, size, &size))
    SetFileSecurityW (draft, DACL_SECURITY_INFORMATION, rights);
#endif
}

gboolean
new_file_open (NewFile *file, const char *path)
{
  *file = (NewFile){ -1, g_strdup (path), NULL };
#ifdef O_TMPFILE
  /* A file with no name leaves nothing behind, even if the program is killed. */
  g_autofree char *folder = g_path_get_dirname (path);
  if (g_file_test ("/proc/self/fd", G_FILE_TEST_IS_DIR))
    file->descriptor = g_open (folder, O_TMPFILE | O_RDWR, 0666);
#endif
  if (file->descriptor < 0)
    {
      file->draft = draft_name (path);
      file->descriptor = g_open (file->draft, O_CREAT | O_EXCL | O_RDWR | O_BINARY, 0666);
    }
  if (file->descriptor >= 0)
    take_permissions (file);
  return file->descriptor >= 0;
}

gboolean
new_file_append (NewFile *file, const void *bytes, gsize size)
{
  if (lseek (file->descriptor, 0, SEEK_END) < 0)
    return FALSE;
  for (gsize done = 0; done < size;)
    {
      gssize written = write (file->descriptor, (const char *) bytes + done, size - done);
      if (written < 0 && errno != EINTR)
        return FALSE;
      done += MAX (written, 0);
    }
  return TRUE;
}

gboolean
new_file_finish (NewFile *file)
{
#ifdef O_TMPFILE
  if (file->draft == NULL)
    {
      g_autofree char *nameless = g_strdup_printf ("/proc/self/fd/%d", file->descriptor);
      file->draft = draft_name (file->path);
      if (linkat (AT_FDCWD, nameless, AT_FDCWD, file->draft, AT_SYMLINK_FOLLOW) != 0)
        return FALSE;
    }
#endif
  int closed = close (file->descriptor);
  file->descriptor = -1;
  if (closed != 0 || g_rename (file->draft, file->path) != 0)
    return FALSE;
  g_clear_pointer (&file->draft, g_free);
  return TRUE;
}

void
new_file_clear (NewFile *file)
{
  if (file->path != NULL && file->descriptor >= 0)
    close (file->descriptor);
  if (file->draft != NULL)
    g_unlink (file->draft);
  g_free (file->draft);
  g_free (file->path);
}
