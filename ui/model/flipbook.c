#include "flipbook.h"

#include <string.h>

#include "layer-names.h"
#include "request/frame-names.h"

/* As GIMP plays a frame that has no timing, and as browsers play one whose timing is next to none. */
#define USUAL_DURATION 100
#define SHORTEST_DURATION 10
#define STRIP_ROWS 64

static void
clear_frame (gpointer data)
{
  Frame *frame = data;
  source_unref (frame->layer);
  g_clear_pointer (&frame->key, source_unref);
}

static Flipbook *
new_empty (void)
{
  Flipbook *book = g_atomic_rc_box_new0 (Flipbook);
  book->frames = g_array_new (FALSE, FALSE, sizeof (Frame));
  g_array_set_clear_func (book->frames, clear_frame);
  return book;
}

static void
add_frame (Flipbook *book, Source *layer, gboolean combines)
{
  Frame frame = { source_ref (layer), .combines = combines && book->frames->len > 0 };
  g_array_append_val (book->frames, frame);
}

static gboolean
is_opaque (const Source *layer)
{
  g_autofree float *row = g_new (float, (gsize) 4 * layer->width);
  for (int y = 0; y < layer->height; y++)
    {
      if (!motley_picture_read (layer->picture, &(MotleyRect){ 0, y, layer->width, 1 }, row, NULL))
        return FALSE;
      for (int x = 0; x < layer->width; x++)
        if (row[4 * x + 3] < 1)
          return FALSE;
    }
  return TRUE;
}

Flipbook *
flipbook_new (const GPtrArray *layers, gboolean is_indexed)
{
  Flipbook *book = new_empty ();
  gboolean usually_combines = is_indexed || (layers->len > 0 && is_opaque (layers->pdata[0]));
  for (guint i = 0; i < layers->len; i++)
    {
      Disposal disposal = layer_name_disposal (((Source *) layers->pdata[i])->name);
      add_frame (book, layers->pdata[i],
                 disposal == DISPOSAL_UNSAID ? usually_combines : disposal == DISPOSAL_COMBINE);
    }
  return book;
}

Flipbook *
flipbook_ref (Flipbook *book)
{
  return g_atomic_rc_box_acquire (book);
}

static void
clear_flipbook (gpointer data)
{
  Flipbook *book = data;
  g_array_unref (book->frames);
  g_clear_pointer (&book->keys, motley_identity_free);
}

void
flipbook_unref (Flipbook *book)
{
  g_atomic_rc_box_release_full (book, clear_flipbook);
}

int
flipbook_duration (const Flipbook *book, guint index)
{
  int duration = layer_name_duration (flipbook_frame (book, index)->layer->name);
  return duration >= SHORTEST_DURATION ? duration : USUAL_DURATION;
}

gboolean
flipbook_place_keys (Flipbook *book, const GPtrArray *keys, GError **error)
{
  g_autoptr (GPtrArray) stems = g_ptr_array_new_with_free_func (g_free),
                        names = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < book->frames->len; i++)
    g_ptr_array_add (stems, layer_name_stem (flipbook_frame (book, i)->layer->name));
  for (guint i = 0; i < keys->len; i++)
    {
      const char *name = ((Source *) keys->pdata[i])->name;
      g_ptr_array_add (names, g_strdup (layer_name_of_key (name, stems)) ?: layer_name_stem (name));
    }
  g_autoptr (GArray) places = keys_match ((const char **) names->pdata, (int) names->len,
                                          (const char **) stems->pdata, (int) stems->len, error);
  for (guint i = 0; places != NULL && i < places->len; i++)
    {
      KeyPlace place = g_array_index (places, KeyPlace, i);
      flipbook_frame (book, place.frame)->key = source_ref (keys->pdata[place.key]);
    }
  return places != NULL;
}

static gboolean
is_only_a_style (const Source *layer, const GPtrArray *styles)
{
  for (guint i = 0; i < styles->len; i++)
    if (layer->origin.layer != 0 && ((Source *) styles->pdata[i])->origin.layer == layer->origin.layer)
      return layer_name_duration (layer->name) < 0;
  return FALSE;
}

Flipbook *
flipbook_without_styles (const Flipbook *book, const GPtrArray *styles)
{
  Flipbook *rest = new_empty ();
  rest->keys = book->keys != NULL ? motley_identity_copy (book->keys) : NULL;
  for (guint i = 0; i < book->frames->len; i++)
    {
      const Frame *frame = flipbook_frame (book, i);
      if (frame->key == NULL && is_only_a_style (frame->layer, styles))
        continue;
      add_frame (rest, frame->layer, frame->combines);
      flipbook_frame (rest, rest->frames->len - 1)->key = frame->key != NULL ? source_ref (frame->key) : NULL;
    }
  /* A film is never left empty. */
  if (rest->frames->len > 0)
    return rest;
  flipbook_unref (rest);
  return flipbook_ref ((Flipbook *) book);
}

gboolean
flipbook_equal (const Flipbook *book, const Flipbook *other)
{
  if (book == NULL || other == NULL)
    return book == other;
  gboolean equal = book->frames->len == other->frames->len;
  for (guint i = 0; equal && i < book->frames->len; i++)
    equal = flipbook_frame (book, i)->layer == flipbook_frame (other, i)->layer
            && flipbook_frame (book, i)->key == flipbook_frame (other, i)->key;
  return equal;
}

/* ---- Whole frames ---- */

typedef struct
{
  const Flipbook *book;
  int width, height;
  float *pixels; /* NULL until a frame has to be put together */
  int next;      /* the first layer that is not in them */
} Reader;

static gpointer
open_reader (gpointer book, G_GNUC_UNUSED GError **error)
{
  const Source *first = flipbook_frame (book, 0)->layer;
  Reader *reader = g_atomic_rc_box_new (Reader);
  *reader = (Reader){ book, first->width, .height = first->height };
  return reader;
}

static void
clear_reader (gpointer reader)
{
  g_free (((Reader *) reader)->pixels);
}

static void
reader_unref (gpointer reader)
{
  g_atomic_rc_box_release_full (reader, clear_reader);
}

static void
lay_over (float *under, const float *over)
{
  float through = under[3] * (1 - over[3]), alpha = over[3] + through;
  if (!(over[3] > 0))
    return;
  for (int c = 0; c < 3; c++)
    under[c] = through > 0 ? (over[c] * over[3] + under[c] * through) / alpha : over[c];
  under[3] = alpha;
}

static gboolean
lay_frame (Reader *reader, const Frame *frame, GError **error)
{
  g_autofree float *strip = g_new (float, (gsize) 4 * STRIP_ROWS * reader->width);
  for (int y = 0; y < reader->height; y += STRIP_ROWS)
    {
      MotleyRect rect = { 0, y, reader->width, MIN (STRIP_ROWS, reader->height - y) };
      float *under = reader->pixels + (gsize) 4 * y * reader->width;
      if (!motley_picture_read (frame->layer->picture, &rect, frame->combines ? strip : under, error))
        return FALSE;
      for (gsize i = 0; frame->combines && i < (gsize) rect.width * rect.height; i++)
        lay_over (under + 4 * i, strip + 4 * i);
    }
  return TRUE;
}

static gboolean
read_whole (const MotleyRect *rect, float *pixels, gpointer data, G_GNUC_UNUSED GError **error)
{
  const Reader *reader = data;
  for (int y = 0; y < rect->height; y++)
    memcpy (pixels + (gsize) 4 * y * rect->width,
            reader->pixels + 4 * ((gsize) (rect->y + y) * reader->width + rect->x),
            rect->width * sizeof (float[4]));
  return TRUE;
}

static MotleyPicture *
read_frame (gpointer data, int index, GError **error)
{
  Reader *reader = data;
  if (index >= (int) reader->book->frames->len)
    return NULL;
  const Frame *frame = flipbook_frame (reader->book, index);
  if (!frame->combines)
    return motley_picture_ref (frame->layer->picture);

  if (reader->pixels == NULL)
    reader->pixels = g_new0 (float, (gsize) 4 * reader->width * reader->height);
  int first = index;
  while (first > reader->next && flipbook_frame (reader->book, first)->combines)
    first--;
  for (reader->next = MAX (first, reader->next); reader->next <= index; reader->next++)
    if (!lay_frame (reader, flipbook_frame (reader->book, reader->next), error))
      return NULL;
  return motley_picture_new (frame->layer->name, reader->width, reader->height, read_whole,
                             g_atomic_rc_box_acquire (reader), reader_unref, error);
}

Footage
flipbook_footage (Flipbook *book)
{
  return (Footage){ open_reader, read_frame, reader_unref, book };
}

/* ---- Painting ---- */

static MotleyPicture *
open_key (gpointer pictures, int key, G_GNUC_UNUSED GError **error)
{
  return motley_picture_ref (((GPtrArray *) pictures)->pdata[key]);
}

gboolean
flipbook_paint (const Flipbook *book, const Film *film, const Variation *variation, MotleyPair *pair,
                FrameFunc take, gpointer data, const MotleyMonitor *monitor, GError **error)
{
  g_autofree int *keyed = g_new (int, book->frames->len);
  g_autoptr (GPtrArray) keys = g_ptr_array_new ();
  for (guint i = 0; i < book->frames->len; i++)
    if (flipbook_frame (book, i)->key != NULL)
      {
        keyed[keys->len] = (int) i;
        g_ptr_array_add (keys, flipbook_frame (book, i)->key->picture);
      }
  variation_apply (variation, pair, TRUE);
  FilmPlan plan = { .pair = variation->styles->len > 0 ? pair : NULL,
                    .params = variation->params,
                    .keys = { keyed, (int) keys->len, open_key, keys },
                    .end = film_frame_count (film),
                    .take = take,
                    .data = data };
  return film_paint (film, &plan, monitor, error);
}
