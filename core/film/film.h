/* A film is painted shot by shot. Paint is carried from frame to frame with the things that it shows, and
 * new paint is laid only where that stops fitting. A frame's pixels depend on its own shot alone. */
#pragma once

#include "motley.h"

#define MOST_FRAME_MEGAPIXELS 36 /* 8K */

/* The frames, which all have one size. Several readers may be open at once. Every call comes from the thread
 * that called the engine. */
typedef struct
{
  gpointer (*open) (gpointer data, GError **error);
  /* Indices count from 0, and only rise for one reader, though they may skip. Past the last frame it returns
   * NULL and sets no error. The picture is released before that reader is used again. */
  MotleyPicture *(*read) (gpointer reader, int index, GError **error);
  GDestroyNotify close;
  gpointer data;
} Footage;

/* Frames that the artist has painted. A shot that has any is painted from them alone. */
typedef struct
{
  const int *frames; /* rising */
  int count;
  /* The painting of frames[key]. It is stretched over the frame. */
  MotleyPicture *(*open) (gpointer data, int key, GError **error);
  gpointer data;
} Keys;

typedef struct Film Film;

/* Reads every frame once, to find the cuts, the fades and the bars. Fails for frames of different sizes, or
 * of too many pixels. The footage's data must outlive the film. Only the monitor's cancellable is used. */
Film *film_new (const Footage *footage, const MotleyMonitor *monitor, GError **error);
void film_free (Film *film);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Film, film_free)

int film_frame_count (const Film *film);
/* The index after the last frame of the shot that this frame is in. */
int film_shot_end (const Film *film, int frame);

/* Gets a painted frame, which has the size and the alpha of its own. The picture may be kept, and read from
 * any thread. */
typedef gboolean (*FrameFunc) (int index, MotleyPicture *painted, gpointer data, GError **error);

/* What to paint, and with what. */
typedef struct
{
  /* It has the styles, the guides and the lock. Its content is replaced, so it may start with any. NULL if
   * there is no style: a shot with no key then fails, before any is painted. */
  MotleyPair *pair;
  MotleyParams params;
  Keys keys;
  int first, end; /* the frames to hand over; a shot that `first` is inside is followed from its start */
  FrameFunc take;
  gpointer data;
} FilmPlan;

/* Calls take() with each frame in order. The monitor, which may be NULL, follows the whole range. */
gboolean film_paint (const Film *film, const FilmPlan *plan, const MotleyMonitor *monitor, GError **error);

/* Fails for settings that only a still picture can have. */
gboolean film_check_params (const MotleyParams *params, GError **error);
