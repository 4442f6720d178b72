/* A film in files: a folder of frames, an animation or a video. */
#pragma once

#include "contents.h"
#include "film/film.h"

typedef struct
{
  const RequestHost *host;
  char *path;
  Clip *clip;       /* NULL for a folder */
  GArray *contents; /* of Content, in order. A clip's have no paths, and come with frames_survey() */
  Source *first;    /* NULL until frames_open_first() */
  Film *film;       /* NULL until frames_survey() */
} Frames;

/* Decodes nothing. It is given an error to set, and returns NULL without one for a still picture. */
Frames *frames_new (const RequestHost *host, const char *path, GError **error);
void frames_free (Frames *frames);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Frames, frames_free)

gboolean frames_open_first (Frames *frames, GError **error);
/* Reads every frame, to count them and to find the shots. */
gboolean frames_survey (Frames *frames, GCancellable *cancellable, GError **error);

/* Of the whole film, with its digest. */
MotleyIdentity *frames_identify (const Frames *frames);

/* Where the host allows it, a reader decodes the next frame on another thread. */
Footage frames_footage (Frames *frames);

/* A content with that frame's depth, colours and metadata, for its canvas. */
Source *frames_open_like (const Frames *frames, int index, GError **error);
