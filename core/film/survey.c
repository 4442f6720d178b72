#include "survey.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <stdlib.h>

#include "image/resample.h"

#define GLIMPSE_WIDTH 48 /* of the small copy that is compared with the last */
#define GLIMPSE_HEIGHT 32
#define GLIMPSE_BLOCK 8
#define GLIMPSE_REACH 6
#define FLATTEST 0.012f  /* the span of lumas in a frame that still shows something */
#define LEAST_CUT 0.3f   /* of the change between frames, in their deviations ... */
#define CUT_LEAD 2.2f    /* ... and over the changes before and after */
#define DEEPEST_DIP 0.5f /* of the light; a steady loss of more is a fade */
#define BRIGHTEST_BAR 0.07f

/* What is measured of each frame. The second of a pair is for the frame's negative, since it may fade to
 * white. */
typedef struct
{
  float change, span;       /* see LEAST_CUT and FLATTEST */
  float highs[2], means[2]; /* of luma */
  int depths[4];            /* of the dark bands on the left, top, right and bottom */
  guint edges;              /* a bit for each of those that ends in a straight edge */
} Measures;

Tensor *
reader_read (Job *job, Reader *reader, int index)
{
  const Film *film = reader->film;
  if (index < reader->next)
    reader_clear (reader);
  reader->next = index + 1;
  if (!job_stopped (job) && reader->own == NULL)
    job_check_callback (job, (reader->own = film->footage.open (film->footage.data, &job->error)) != NULL);
  g_autoptr (MotleyPicture) frame =
      job_stopped (job) ? NULL : film->footage.read (reader->own, index, &job->error);
  if (job_stopped (job))
    return NULL;
  if (frame == NULL && index < (int) film->notes->len)
    g_set_error_literal (&job->error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
                         _ ("The film became shorter while it was being painted."));
  else if (frame != NULL && (double) frame->width * frame->height > MOST_FRAME_MEGAPIXELS * 1e6)
    g_set_error (&job->error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
                 _ ("“%s” is %d × %d pixels. A film's frames may have up to %d megapixels."), frame->name,
                 frame->width, frame->height, MOST_FRAME_MEGAPIXELS);
  else if (frame != NULL && film->width > 0 && (frame->width != film->width || frame->height != film->height))
    g_set_error (&job->error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
                 _ ("“%s” is %d × %d pixels, but the film's first frame is %d × %d."), frame->name,
                 frame->width, frame->height, film->width, film->height);
  return frame != NULL ? picture_read (job, frame, (MotleyRect){ 0, 0, frame->width, frame->height }) : NULL;
}

void
reader_clear (Reader *reader)
{
  if (reader->own != NULL)
    reader->film->footage.close (g_steal_pointer (&reader->own));
}

/* ---- Bars ---- */

/* The share of a row or a column that is not black. It lies so deep inside one side. */
static float
lit_share (const Tensor *frame, int side, int depth)
{
  int length = side % 2 ? frame->width : frame->height, lit = 0, count = 0,
      line = side < 2 ? depth : (side % 2 ? frame->height : frame->width) - 1 - depth;
  for (int i = 0; i < length; i += 1 + length / 128, count++)
    {
      Pixel pixel = pixel_clamp (side % 2 ? pixel_row (frame, line)[i] : pixel_row (frame, i)[line]);
      lit += pixel[3] < 0.5f || MAX (pixel[0], MAX (pixel[1], pixel[2])) > BRIGHTEST_BAR;
    }
  return (float) lit / count;
}

/* A subtitle does not end a band, and the bars of the other sides do not hide an edge. */
static void
measure_bands (const Tensor *frame, Measures *measures)
{
  float inner[4], outer[4];
  int *depths = measures->depths;
  for (int side = 0; side < 4; side++)
    {
      int most = (int) (0.4f * (side % 2 ? frame->height : frame->width));
      while (depths[side] < most && lit_share (frame, side, depths[side]) < 0.25f)
        depths[side]++;
      inner[side] = lit_share (frame, side, MIN (most, depths[side] + 1));
      outer[side] = lit_share (frame, side, MAX (0, depths[side] - 2));
    }
  for (int side = 0; side < 4; side++)
    {
      float open =
          1
          - (float) (depths[1 - side % 2] + depths[3 - side % 2]) / (side % 2 ? frame->width : frame->height);
      measures->edges |= (guint) (inner[side] > 0.55f * open && outer[side] < 0.05f) << side;
    }
}

/* A bar is dark all through the shot, and shows its edge at some time. One edge will do for a like pair. */
static MotleyRect
between_bars (const Film *film, const Measures *measures, int count)
{
  int least[4], bars[4];
  guint edges = 0;
  for (int side = 0; side < 4; side++)
    {
      least[side] = G_MAXINT;
      for (int i = 0; i < count; i++)
        least[side] = MIN (least[side], measures[i].depths[side]);
      for (int i = 0; i < count; i++)
        edges |= measures[i].depths[side] <= least[side] + 1 ? measures[i].edges & 1u << side : 0;
    }
  for (int side = 0; side < 4; side++)
    bars[side] = edges >> side & 1 ? least[side]
                 : edges >> (side ^ 2) & 1 && least[side] >= least[side ^ 2] - 2
                     ? MIN (least[side], least[side ^ 2])
                     : 0;
  return (MotleyRect){ bars[0], bars[1], film->width - bars[0] - bars[2], film->height - bars[1] - bars[3] };
}

/* ---- Cuts ---- */

static int
compare_floats (const void *a, const void *b)
{
  return (*(const float *) a > *(const float *) b) - (*(const float *) a < *(const float *) b);
}

/* A small copy over grey, less its mean and over its deviation, so that a fade does not change it. The frame
 * is spoilt. Its middle is measured, which no bar reaches. */
static Tensor *
glimpse_of (Job *job, Tensor *frame, Measures *measures)
{
  for (Pixel *pixel = pixel_row (frame, 0), *end = pixel + tensor_positions (frame); pixel < end; pixel++)
    *pixel = (pixel_clamp (*pixel) - 0.5f) * pixel_clamp (*pixel)[3] + 0.5f;
  Tensor *glimpse = resample_to (job, frame, GLIMPSE_WIDTH, GLIMPSE_HEIGHT);
  if (glimpse == NULL)
    return NULL;
  float lumas[GLIMPSE_WIDTH * GLIMPSE_HEIGHT], variance = 1e-5f, lowest = 1, highest = 0;
  int count = 0, all = tensor_positions (glimpse);
  Pixel mean = { 0 };
  for (int i = 0; i < all; i++)
    {
      Pixel pixel = pixel_clamp (pixel_row (glimpse, 0)[i]);
      mean += pixel / (float) all;
      lowest = MIN (lowest, pixel_luma (pixel));
      highest = MAX (highest, pixel_luma (pixel));
      if (abs (i % GLIMPSE_WIDTH - GLIMPSE_WIDTH / 2) < GLIMPSE_WIDTH / 3
          && abs (i / GLIMPSE_WIDTH - GLIMPSE_HEIGHT / 2) < GLIMPSE_HEIGHT / 3)
        measures->means[0] += lumas[count++] = pixel_luma (pixel);
    }
  qsort (lumas, count, sizeof (float), compare_floats);
  measures->means[0] /= count;
  measures->means[1] = 1 - measures->means[0];
  measures->highs[0] = lumas[count - 1 - count / 50];
  measures->highs[1] = 1 - lumas[count / 50];
  measures->span = highest - lowest;
  for (int i = 0; i < all; i++)
    variance += pixel_energy (pixel_row (glimpse, 0)[i] -= mean) / all;
  tensor_combine (job, glimpse, 1 / sqrtf (variance), glimpse, 0);
  return glimpse;
}

/* What is left of the difference when each block has moved to where it fits best. */
static float
change_between (const Tensor *before, const Tensor *now)
{
  float total = 0;
  for (int top = 0; top < now->height; top += GLIMPSE_BLOCK)
    for (int left = 0; left < now->width; left += GLIMPSE_BLOCK)
      {
        float lowest = G_MAXFLOAT;
        for (int dy = MAX (-GLIMPSE_REACH, -top);
             dy <= MIN (GLIMPSE_REACH, now->height - GLIMPSE_BLOCK - top); dy++)
          for (int dx = MAX (-GLIMPSE_REACH, -left);
               dx <= MIN (GLIMPSE_REACH, now->width - GLIMPSE_BLOCK - left); dx++)
            {
              Pixel squares = { 0 };
              for (int y = top; y < top + GLIMPSE_BLOCK; y++)
                for (int x = left; x < left + GLIMPSE_BLOCK; x++)
                  {
                    Pixel gap = pixel_row (now, y)[x] - pixel_row (before, y + dy)[x + dx];
                    squares += gap * gap;
                  }
              lowest = MIN (lowest, squares[0] + squares[1] + squares[2]);
            }
        total += sqrtf (lowest / 3) * GLIMPSE_BLOCK;
      }
  return total / tensor_positions (now);
}

/* Fast motion changes many frames in a row, and a cut just one. Drawings may each be held for two frames. */
static gboolean
follows_cut (const Measures *measures, int count, int i)
{
  float usual = 0;
  for (int k = MAX (1, i - 2); k <= MIN (count - 1, i + 2); k++)
    if (k != i && MIN (measures[k].span, measures[k - 1].span) >= FLATTEST)
      usual = MAX (usual, measures[k].change);
  return measures[i].change > MAX (LEAST_CUT, CUT_LEAD * usual);
}

/* ---- Fades ---- */

/* Fills in how much of a shot's light each frame has; for the negative, how much of its darkness. That
 * changes only in a run of frames that all dim, or all brighten, a long way. */
static void
find_gains (const Measures *measures, int count, int negative, float *gains)
{
  float brightest = 1e-6f, highest = gains[0] = 1;
  for (int first = 0, last; first + 1 < count; first = last)
    {
      float way = copysignf (1, measures[first + 1].means[negative] - measures[first].means[negative]);
      for (last = first + 1; last + 1 < count; last++)
        if (way * (measures[last + 1].means[negative] / (measures[last].means[negative] + 1e-6f) - 1)
            < 0.002f)
          break;
      const Measures *dim = &measures[way > 0 ? first : last], *bright = &measures[way > 0 ? last : first];
      gboolean fades = dim->highs[negative] < DEEPEST_DIP * bright->highs[negative]
                       && dim->means[negative] < 1.2f * DEEPEST_DIP * bright->means[negative];
      for (int i = first + 1; i <= last; i++)
        {
          gains[i] =
              gains[i - 1]
              * (fades ? (measures[i].means[negative] + 1e-4f) / (measures[i - 1].means[negative] + 1e-4f)
                       : 1);
          highest = MAX (highest, gains[i]);
        }
    }
  for (int i = 0; i < count; i++)
    brightest = MAX (brightest, measures[i].highs[negative]);
  for (int i = 0; i < count; i++)
    gains[i] = MAX (MAX (gains[i] / highest, measures[i].highs[negative] / brightest), 0.01f);
}

/* Adds the notes of a shot. */
static void
note_shot (Film *film, const Measures *measures, int count, gboolean is_blank)
{
  g_autofree float *lights = g_new (float, count), *darks = g_new (float, count);
  find_gains (measures, count, 0, lights);
  find_gains (measures, count, 1, darks);
  FrameNote note = { (int) film->notes->len + count, is_blank,
                     .inside = between_bars (film, measures, count) };
  for (int i = 0; i < count; i++)
    {
      note.fade = lights[i] <= darks[i] ? (Fade){ lights[i], 0 } : (Fade){ darks[i], 1 - darks[i] };
      g_array_append_val (film->notes, note);
    }
}

static void
note_shots (Film *film, const Measures *measures, int count)
{
  float widest = 0;
  for (int i = 0; i < count; i++)
    widest = MAX (widest, measures[i].span);
  for (int first = 0, end; first < count; first = end)
    {
      gboolean is_flat = measures[first].span < FLATTEST;
      for (end = first + 1; end < count; end++)
        if ((measures[end].span < FLATTEST) != is_flat || (!is_flat && follows_cut (measures, count, end)))
          break;
      note_shot (film, measures + first, end - first, is_flat && widest >= FLATTEST);
    }
}

Film *
film_new (const Footage *footage, const MotleyMonitor *monitor, GError **error)
{
  Job job = job_start (1, &(MotleyMonitor){ .cancellable = monitor != NULL ? monitor->cancellable : NULL });
  g_autoptr (Film) film = g_new (Film, 1);
  *film = (Film){ *footage, .notes = g_array_new (FALSE, FALSE, sizeof (FrameNote)) };
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (Measures));
  g_auto (Reader) reader = { .film = film };
  SCOPED Tensor *before = NULL;
  for (;;)
    {
      SCOPED Tensor *frame = reader_read (&job, &reader, (int) all->len);
      if (frame == NULL)
        break;
      film->width = frame->width;
      film->height = frame->height;
      Measures measures = { 0 };
      measure_bands (frame, &measures);
      Tensor *glimpse = glimpse_of (&job, frame, &measures);
      measures.change = before != NULL && glimpse != NULL ? change_between (before, glimpse) : 0;
      block_free (before);
      before = glimpse;
      g_array_append_val (all, measures);
    }
  reader_clear (&reader);
  if (!job_finish (&job, error))
    return NULL;
  note_shots (film, (const Measures *) all->data, (int) all->len);
  return g_steal_pointer (&film);
}

void
film_free (Film *film)
{
  g_array_unref (film->notes);
  g_free (film);
}

int
film_frame_count (const Film *film)
{
  return (int) film->notes->len;
}

int
film_shot_end (const Film *film, int frame)
{
  return film_note (film, frame)->shot_end;
}
