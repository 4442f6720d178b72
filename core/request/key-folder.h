/* The frames of a film that the artist has painted, as files in a folder. */
#pragma once

#include "frames.h"

typedef struct
{
  const RequestHost *host;
  char *path;
  GPtrArray *files; /* their paths */
  GArray *frames;   /* of int, rising: the frame of each file */
  MotleyIdentity *identity;
} KeyFolder;

/* The keys of a request that has some, for frames that are surveyed. Each must be readable, and becomes one
 * of the request's inputs. */
KeyFolder *key_folder_open (Request *request, const Frames *frames, GError **error);
void key_folder_free (KeyFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeyFolder, key_folder_free)

/* For the engine. NULL gives none. */
Keys key_folder_keys (KeyFolder *folder);
