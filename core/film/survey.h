/* What one reading of a whole film shows: its shots, its fades and its black bars. */
#pragma once

#include "film.h"
#include "image/read.h"

/* A faded frame is the scene times `gain`, plus `lift`. */
typedef struct
{
  float gain, lift;
} Fade;

typedef struct
{
  int shot_end;      /* the index after the last frame of its shot */
  gboolean is_blank; /* all one colour, or clear, in a film that is not all so; it is not painted */
  Fade fade;
  MotleyRect inside; /* what lies between the shot's bars */
} FrameNote;

struct Film
{
  Footage footage;
  int width, height;
  GArray *notes; /* of FrameNote */
};

static inline const FrameNote *
film_note (const Film *film, int frame)
{
  return &g_array_index (film->notes, FrameNote, frame);
}

/* One of the footage's readers. It is opened when it is first needed, and again if it has to go back. */
typedef struct
{
  const Film *film;
  gpointer own;
  int next; /* the lowest index that `own` can still read */
} Reader;

/* The pixels of a frame as the host gave them. NULL with no failure past the end of a film that is not yet
 * surveyed. */
Tensor *reader_read (Job *job, Reader *reader, int index);
void reader_clear (Reader *reader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)
