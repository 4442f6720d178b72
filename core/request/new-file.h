/* A file that takes its name only when it is whole. */
#pragma once

#include <glib.h>

typedef struct
{
  int descriptor; /* for reading and writing */
  char *path;
  char *draft; /* its name until then; NULL while it has none */
} NewFile;

/* These return FALSE with errno set. A file that is replaced passes on its permissions. */
gboolean new_file_open (NewFile *file, const char *path);
gboolean new_file_append (NewFile *file, const void *bytes, gsize size);
gboolean new_file_finish (NewFile *file);

/* Discards a file that was not finished. */
void new_file_clear (NewFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (NewFile, new_file_clear)
