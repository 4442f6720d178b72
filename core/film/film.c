#include "film.h"
#include "image/read.h"

struct Film
{
  Footage footage;
  int count;
};

Film *
film_new (const Footage *footage, G_GNUC_UNUSED const MotleyMonitor *monitor, GError **error)
{
  gpointer reader = footage->open (footage->data, error);
  if (reader == NULL)
    return NULL;
  Film *film = g_new0 (Film, 1);
  film->footage = *footage;
  GError *failure = NULL;
  for (MotleyPicture *frame; (frame = footage->read (reader, film->count, &failure)) != NULL; film->count++)
    motley_picture_unref (frame);
  footage->close (reader);
  if (failure == NULL)
    return film;
  g_propagate_error (error, failure);
  g_free (film);
  return NULL;
}
void
film_free (Film *film)
{
  g_free (film);
}
int
film_frame_count (const Film *film)
{
  return film->count;
}
int
film_shot_end (const Film *film, G_GNUC_UNUSED int frame)
{
  return film->count;
}
gboolean
film_paint (const Film *film, const FilmPlan *plan, G_GNUC_UNUSED const MotleyMonitor *monitor,
            GError **error)
{
  gpointer reader = film->footage.open (film->footage.data, error);
  gboolean ok = reader != NULL;
  for (int i = plan->first; ok && i < plan->end; i++)
    {
      g_autoptr (MotleyPicture) frame = film->footage.read (reader, i, error);
      ok = frame != NULL && plan->take (i, frame, plan->data, error);
    }
  if (reader != NULL)
    film->footage.close (reader);
  return ok;
}
