#include "playback.h"

#include <math.h>

#include "preview-image.h"
#include "worker.h"

#define LONGEST_SIDE 1920

/* One painting of the whole film. */
typedef struct
{
  Playback *playback;
  Variation *variation;
  GCancellable *cancellable;
  int painted; /* atomic */
  GError *error;
} Take;

struct Playback
{
  Flipbook *flipbook;
  int count, width, height; /* of the copies */
  void (*finished) (gpointer data);
  gpointer data;
  Worker *worker;
  Take *take; /* the running one, or else the last; NULL if that is no longer wanted */

  GMutex lock;
  cairo_surface_t **painted, **originals; /* under the lock */

  /* Only the worker uses these. */
  Footage footage;
  Film *film;
  MotleyPair *pair;
};

static gboolean
keep_copy (const Take *take, cairo_surface_t **place, MotleyPicture *picture, GError **error)
{
  Playback *playback = take->playback;
  g_autoptr (cairo_surface_t) copy =
      surface_from_picture (picture, playback->width, playback->height,
                            flipbook_frame (playback->flipbook, 0)->layer->grey, take->cancellable, error);
  if (copy == NULL)
    return FALSE;
  g_mutex_lock (&playback->lock);
  set_surface (place, copy);
  g_mutex_unlock (&playback->lock);
  return TRUE;
}

static gboolean
take_frame (int index, MotleyPicture *painted, gpointer data, GError **error)
{
  Take *take = data;
  if (!keep_copy (take, &take->playback->painted[index], painted, error))
    return FALSE;
  g_atomic_int_set (&take->painted, index + 1);
  return TRUE;
}

static gboolean
copy_originals (Take *take)
{
  Playback *playback = take->playback;
  gpointer reader = playback->footage.open (playback->footage.data, &take->error);
  for (int i = 0; i < playback->count && take->error == NULL; i++)
    if (playback->originals[i] == NULL)
      {
        g_autoptr (MotleyPicture) frame = playback->footage.read (reader, i, &take->error);
        if (frame != NULL)
          keep_copy (take, &playback->originals[i], frame, &take->error);
      }
  g_clear_pointer (&reader, playback->footage.close);
  return take->error == NULL;
}

static void
work (gpointer data)
{
  Take *take = data;
  Playback *playback = take->playback;
  MotleyMonitor monitor = { .cancellable = take->cancellable };
  if (playback->film == NULL && copy_originals (take))
    playback->film = film_new (&playback->footage, &monitor, &take->error);
  if (playback->film != NULL)
    flipbook_paint (playback->flipbook, playback->film, take->variation, playback->pair, take_frame, take,
                    &monitor, &take->error);
}

static void
on_done (gpointer take)
{
  Playback *playback = ((Take *) take)->playback;
  playback->finished (playback->data);
}

static void
clear_take (gpointer data)
{
  Take *take = data;
  variation_unref (take->variation);
  g_object_unref (take->cancellable);
  g_clear_error (&take->error);
}

static void
take_unref (gpointer take)
{
  g_rc_box_release_full (take, clear_take);
}

static void
stop (Playback *playback)
{
  if (playback->take != NULL)
    g_cancellable_cancel (playback->take->cancellable);
  g_clear_pointer (&playback->take, take_unref);
}

void
playback_set_variation (Playback *playback, Variation *variation, gboolean may_start)
{
  if (playback->take != NULL && !variation_equal (playback->take->variation, variation))
    stop (playback);
  if (playback->take != NULL || !may_start || worker_is_busy (playback->worker))
    return;
  playback->take = g_rc_box_new (Take);
  *playback->take = (Take){ playback, variation_ref (variation), .cancellable = g_cancellable_new () };
  worker_push (playback->worker, (TaskSteps){ work, on_done, take_unref }, g_rc_box_acquire (playback->take));
}

int
playback_count_painted (const Playback *playback)
{
  return playback->take != NULL ? g_atomic_int_get (&playback->take->painted) : 0;
}

const GError *
playback_failure (const Playback *playback)
{
  return playback->take != NULL && !worker_is_busy (playback->worker) ? playback->take->error : NULL;
}

static cairo_surface_t *
fetch (Playback *playback, cairo_surface_t *const *place)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&playback->lock);
  return cairo_surface_reference (*place);
}

cairo_surface_t *
playback_painted (Playback *playback, int frame)
{
  return fetch (playback, &playback->painted[frame]);
}

cairo_surface_t *
playback_original (Playback *playback, int frame)
{
  return fetch (playback, &playback->originals[frame]);
}

Flipbook *
playback_flipbook (const Playback *playback)
{
  return playback->flipbook;
}

Playback *
playback_new (Flipbook *flipbook, void (*finished) (gpointer data), gpointer data)
{
  const Source *first = flipbook_frame (flipbook, 0)->layer;
  int count = (int) flipbook->frames->len;
  double scale = sqrt (MOST_PLAYBACK_BYTES / (2.0 * 4 * count * first->width * first->height));
  scale = MIN (MIN (scale, 1), (double) LONGEST_SIDE / MAX (first->width, first->height));
  Playback *playback = g_new (Playback, 1);
  *playback = (Playback){ flipbook_ref (flipbook),
                          count,
                          MAX (1, (int) (scale * first->width)),
                          MAX (1, (int) (scale * first->height)),
                          finished,
                          data,
                          worker_new (),
                          .painted = g_new0 (cairo_surface_t *, count),
                          .originals = g_new0 (cairo_surface_t *, count),
                          .footage = flipbook_footage (flipbook),
                          .pair = motley_pair_new (first->picture, NULL, 0) };
  g_mutex_init (&playback->lock);
  return playback;
}

void
playback_free (Playback *playback)
{
  stop (playback);
  worker_free (playback->worker);
  for (int i = 0; i < playback->count; i++)
    {
      cairo_surface_destroy (playback->painted[i]);
      cairo_surface_destroy (playback->originals[i]);
    }
  g_free (playback->painted);
  g_free (playback->originals);
  g_mutex_clear (&playback->lock);
  g_clear_pointer (&playback->film, film_free);
  motley_pair_free (playback->pair);
  flipbook_unref (playback->flipbook);
  g_free (playback);
}
