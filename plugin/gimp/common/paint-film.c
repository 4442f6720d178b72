#include "paint-film.h"

#include <glib/gi18n-lib.h>

#include "colors.h"
#include "image/read.h"
#include "new-image.h"
#include "remembered.h"
#include "request-host.h"
#include "results.h"

#define STRIP_ROWS 64

/* One film. It stays out of GIMP until it is whole, since Cancel kills the plug-in. */
typedef struct
{
  Flipbook *book;
  MotleyRecipe *recipe;
  GPtrArray *frames; /* of GeglBuffer */
} Painted;

typedef struct
{
  const Target *target;
  const Subject *subject;
  const Babl *format;
  ImageColors *colors;
  MotleyPair *pair;
  GArray *films; /* of Painted; the last is being painted */
  guint total;
} Run;

static void
clear_painted (gpointer data)
{
  Painted *painted = data;
  flipbook_unref (painted->book);
  motley_recipe_free (painted->recipe);
  g_ptr_array_unref (painted->frames);
}

static Painted *
last_film (const Run *run)
{
  return &g_array_index (run->films, Painted, run->films->len - 1);
}

static gboolean
take_frame (G_GNUC_UNUSED int index, MotleyPicture *painted, gpointer data, GError **error)
{
  const Run *run = data;
  GeglBuffer *buffer = gegl_buffer_new (GEGL_RECTANGLE (0, 0, painted->width, painted->height), run->format);
  g_ptr_array_add (last_film (run)->frames, buffer);
  g_autofree float *pixels = g_new (float, (gsize) 4 * STRIP_ROWS * painted->width);
  for (int y = 0; y < painted->height; y += STRIP_ROWS)
    {
      MotleyRect strip = { 0, y, painted->width, MIN (STRIP_ROWS, painted->height - y) };
      if (!motley_picture_read (painted, &strip, pixels, error))
        return FALSE;
      image_colors_write (run->colors, buffer, GEGL_RECTANGLE (0, y, strip.width, strip.height), pixels);
    }
  return TRUE;
}

static void
show_progress (double fraction, gpointer data)
{
  const Run *run = data;
  gimp_progress_update ((run->films->len - 1 + fraction) / run->total);
}

static gboolean
paint_seeds (Run *run, const Variation *chosen, GError **error)
{
  g_autoptr (Flipbook) book = flipbook_without_styles (run->subject->flipbook, chosen->styles);
  Footage footage = flipbook_footage (book);
  g_autoptr (Film) film = film_new (&footage, &(MotleyMonitor){ 0 }, error);
  g_autoptr (Variation) all = subject_variation (run->subject, chosen);
  GimpHost host = request_host_new (run->target->image, HOST_NONE);
  for (int i = 0; film != NULL && i < all->params.count; i++)
    {
      MotleyParams params = all->params;
      params.seed += i;
      params.count = 1;
      g_autoptr (Variation) variation = variation_with_params (all, &params);
      MotleyRecipe *recipe = variation_recipe (&host.base, variation, NULL, error);
      if (recipe == NULL)
        return FALSE;
      recipe->content = motley_identity_new_for_layer (run->subject->content->name, 0);
      recipe->keys = book->keys != NULL ? motley_identity_copy (book->keys) : NULL;
      Painted painted = { flipbook_ref (book), recipe, g_ptr_array_new_with_free_func (g_object_unref) };
      g_array_append_val (run->films, painted);
      if (!flipbook_paint (book, film, variation, run->pair, take_frame, run,
                           &(MotleyMonitor){ show_progress, .data = run }, error))
        return FALSE;
    }
  return film != NULL;
}

/* The frames' pixels are freed on the way. */
static void
make_image (const Run *run, const Painted *painted, GArray *layers)
{
  const Source *first = run->subject->content;
  HostImage image = image_new_like (run->target->image, first->width, first->height, first->grey);
  for (guint i = 0; i < painted->book->frames->len; i++)
    {
      HostItem layer = result_layer_new (image, flipbook_frame (painted->book, i)->layer->name, first->width,
                                         first->height);
      GeglBuffer *buffer = gimp_drawable_get_buffer (layer);
      gegl_buffer_copy (painted->frames->pdata[0], NULL, GEGL_ABYSS_NONE, buffer, NULL);
      g_object_unref (buffer); /* sends the pixels to GIMP */
      g_ptr_array_remove_index (painted->frames, 0);
      painted->recipe->first_frame = painted->recipe->last_frame = (int) i + 1;
      result_mark (layer, painted->recipe);
      gimp_image_insert_layer (image, layer, HOST_NONE, 0);
      g_array_append_val (layers, layer);
    }
  image_hand_over (image, run->target->by_hand);
}

/* GIMP stays in use meanwhile, so the image is looked at before and after. */
static gboolean
check_image (const Run *run, GError **error)
{
  return target_check (&(Target){ run->target->image, HOST_NONE, .is_film = TRUE }, error);
}

GArray *
paint_films (const Target *target, const Subject *film, Variation **variations, guint count, GError **error)
{
  g_autoptr (GArray) films = g_array_new (FALSE, FALSE, sizeof (Painted));
  g_array_set_clear_func (films, clear_painted);
  g_autoptr (MotleyPair) pair = motley_pair_new (film->content->picture, NULL, 0);
  Run run = { target, film, .pair = pair, .films = films };
  for (guint i = 0; i < count; i++)
    run.total += variations[i]->params.count;
  if (!check_image (&run, error))
    return NULL;

  HostImage sample = image_new_like (target->image, 1, 1, film->content->grey);
  run.format = target_format (&(Target){ .image = sample });
  g_autoptr (ImageColors) colors = image_colors_new (sample, run.format);
  run.colors = colors;
  gimp_image_delete (sample);
  gimp_progress_init (_ ("Painting the film with Motley"));
  for (guint i = 0; i < count; i++)
    if (!paint_seeds (&run, variations[i], error))
      return NULL;
  if (!check_image (&run, error))
    return NULL;

  GArray *layers = g_array_new (FALSE, FALSE, sizeof (HostItem));
  for (guint i = 0; i < films->len; i++)
    make_image (&run, &g_array_index (films, Painted, i), layers);
  if (target->by_hand && films->len > 0)
    last_recipe_save (last_film (&run)->recipe, target->content);
  return layers;
}
