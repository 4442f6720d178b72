/* Films of a camera that moves over a sample picture, so that it is known where each stroke should go. */
#include <math.h>
#include <string.h>

#include "film/survey.h"
#include "support.h"

#define WIDTH 160
#define HEIGHT 112
#define MARGIN 64 /* of the ground, beyond the first frame */
#define QUICK "stroke-size=4 "

typedef struct
{
  Job job;
  Tensor *ground, *other, *style;
  GPtrArray *frames, *keys; /* of Tensor */
  GArray *key_frames;
} Clip;

static void
set_up (Clip *clip, gconstpointer data G_GNUC_UNUSED)
{
  clip->job = job_start (0, NULL);
  clip->ground = sample_picture (&clip->job, WIDTH + MARGIN, HEIGHT + MARGIN, 1);
  clip->other = sample_picture (&clip->job, WIDTH + MARGIN, HEIGHT + MARGIN, 5);
  clip->style = sample_picture (&clip->job, 150, 130, 2);
  clip->frames = g_ptr_array_new_with_free_func (block_free);
  clip->keys = g_ptr_array_new_with_free_func (block_free);
  clip->key_frames = g_array_new (FALSE, FALSE, sizeof (int));
}

static void
tear_down (Clip *clip, gconstpointer data G_GNUC_UNUSED)
{
  block_free (clip->ground);
  block_free (clip->other);
  block_free (clip->style);
  g_ptr_array_unref (clip->frames);
  g_ptr_array_unref (clip->keys);
  g_array_unref (clip->key_frames);
}

#define CLIP_TEST(name) static void name (Clip *clip, gconstpointer data G_GNUC_UNUSED)
#define ADD(name) g_test_add ("/" #name, Clip, NULL, set_up, test_##name, tear_down)

static Tensor *
view_of (Job *job, const Tensor *whole, MotleyRect rect)
{
  g_autoptr (MotleyPicture) picture = picture_of (whole);
  return picture_read (job, picture, rect);
}

/* The camera moves right by `step` pixels a frame, and down by half of that. */
static void
add_pan (Clip *clip, const Tensor *ground, int count, int step)
{
  for (int i = 0; i < count; i++)
    g_ptr_array_add (clip->frames,
                     view_of (&clip->job, ground, (MotleyRect){ step * i, step * i / 2, WIDTH, HEIGHT }));
}

static Tensor *
add_key (Clip *clip, int frame, Tensor *painting)
{
  g_array_append_val (clip->key_frames, frame);
  g_ptr_array_add (clip->keys, painting);
  return painting;
}

/* Noise round one tone: any slip or blur of it shows. */
static Tensor *
speckles (Job *job, float tone)
{
  Tensor *paint = random_tensor (job, WIDTH, HEIGHT, 4);
  for (int i = 0; i < tensor_positions (paint); i++)
    pixel_row (paint, 0)[i] =
        (Pixel){ tone, tone, tone, 1 } + pixel_row (paint, 0)[i] * (Pixel){ 0.2f, 0.2f, 0.2f };
  return paint;
}

static gpointer
open_frames (gpointer frames, GError **error G_GNUC_UNUSED)
{
  return g_ptr_array_ref (frames);
}

static MotleyPicture *
read_frame (gpointer frames, int index, GError **error G_GNUC_UNUSED)
{
  return index < (int) ((GPtrArray *) frames)->len
             ? picture_of (g_ptr_array_index ((GPtrArray *) frames, index))
             : NULL;
}

static gboolean
keep_frame (int index G_GNUC_UNUSED, MotleyPicture *painted, gpointer kept, GError **error)
{
  Job job = job_start (1, NULL);
  g_ptr_array_add (kept, picture_read (&job, painted, (MotleyRect){ 0, 0, painted->width, painted->height }));
  return job_finish (&job, error);
}

static Film *
try_survey (const Clip *clip, GError **error)
{
  return film_new (&(Footage){ open_frames, read_frame, (GDestroyNotify) g_ptr_array_unref, clip->frames },
                   NULL, error);
}

/* With no options there is no style. NULL on failure. */
static GPtrArray *
try_paint (const Clip *clip, const char *options, int first, int end, GError **error)
{
  g_autoptr (Film) film = try_survey (clip, error);
  g_autoptr (MotleyPair) pair = options != NULL ? pair_of (clip->ground, clip->style) : NULL;
  g_autoptr (GPtrArray) painted = g_ptr_array_new_with_free_func (block_free);
  Keys keys = { (const int *) clip->key_frames->data, (int) clip->keys->len, read_frame, clip->keys };
  FilmPlan plan = {
    pair, params_from (options != NULL ? options : ""), keys, first, end, keep_frame, painted
  };
  return film != NULL && film_paint (film, &plan, NULL, error) ? g_steal_pointer (&painted) : NULL;
}

static GPtrArray *
paint (const Clip *clip, const char *options)
{
  g_autoptr (GError) error = NULL;
  GPtrArray *painted = try_paint (clip, options, 0, (int) clip->frames->len, &error);
  g_assert_no_error (error);
  g_assert_cmpuint (painted->len, ==, clip->frames->len);
  return painted;
}

/* The mean difference of two frames on the ground that both show, if the camera has moved so far. */
static double
slip (Job *job, const Tensor *before, const Tensor *now, int across)
{
  MotleyRect rect = { 0, 0, WIDTH - across, HEIGHT - across / 2 };
  SCOPED Tensor *own = view_of (job, now, rect),
                *was = view_of (job, before, (MotleyRect){ across, across / 2, rect.width, rect.height });
  return mean_difference (own, was);
}

static double
mean_tone (const Tensor *frame)
{
  double total = 0;
  for (int i = 0; i < tensor_positions (frame); i++)
    total += pixel_luma (pixel_row (frame, 0)[i]);
  return total / tensor_positions (frame);
}

/* The mean difference between neighbours. */
static double
crispness (const Tensor *frame)
{
  double total = 0;
  for (int i = 1; i < tensor_positions (frame); i++)
    total += fabsf (pixel_row (frame, 0)[i][1] - pixel_row (frame, 0)[i - 1][1]);
  return total / tensor_positions (frame);
}

/* ---- Strokes ---- */

CLIP_TEST (test_strokes_follow_a_pan_from_the_still_painting)
{
  add_pan (clip, clip->ground, 6, 4);
  g_autoptr (GPtrArray) painted = paint (clip, QUICK);
  g_autoptr (MotleyPair) first = pair_of (clip->frames->pdata[0], clip->style),
                         last = pair_of (clip->frames->pdata[5], clip->style);
  SCOPED Tensor *still = render (first, clip->frames->pdata[0], QUICK),
                *alone = render (last, clip->frames->pdata[5], QUICK);
  g_assert_cmpfloat (mean_difference (painted->pdata[0], still), <, 0.002);
  g_assert_cmpfloat (slip (&clip->job, still, painted->pdata[5], 20), <,
                     slip (&clip->job, still, alone, 20) / 3);
}

CLIP_TEST (test_grain_does_not_move_the_paint)
{
  add_pan (clip, clip->ground, 12, 0);
  for (guint i = 0; i < clip->frames->len; i++)
    {
      SCOPED Tensor *grain = random_tensor (&clip->job, WIDTH, HEIGHT, 4);
      for (int k = 0; k < WIDTH * HEIGHT; k++)
        pixel_row (clip->frames->pdata[i], 0)[k] +=
            pixel_row (grain, 0)[k] * (Pixel){ 0.014f, 0.014f, 0.014f };
    }
  const Tensor *key = add_key (clip, 0, speckles (&clip->job, 0.5f));
  g_autoptr (GPtrArray) painted = paint (clip, NULL);
  g_assert_cmpfloat (mean_difference (painted->pdata[11], key), <, 0.003);
}

CLIP_TEST (test_a_key_is_carried_both_ways_and_stays_crisp)
{
  add_pan (clip, clip->ground, 13, 4);
  const Tensor *key = add_key (clip, 6, speckles (&clip->job, 0.5f));
  g_autoptr (GPtrArray) painted = paint (clip, NULL);
  g_assert_cmpfloat (worst_difference (painted->pdata[6], key), <, 1e-3);
  double unrelated = slip (&clip->job, key, key, 24);
  g_assert_cmpfloat (slip (&clip->job, painted->pdata[0], key, 24), <, unrelated / 2);
  g_assert_cmpfloat (slip (&clip->job, key, painted->pdata[12], 24), <, unrelated / 2);
  for (guint i = 0; i < painted->len; i++)
    g_assert_cmpfloat (crispness (painted->pdata[i]), >, 0.85 * crispness (key));
}

/* A cross-fade of two noises would have 0.71 of their contrast half way. */
CLIP_TEST (test_keys_blend_evenly_without_ghosts)
{
  add_pan (clip, clip->ground, 11, 0);
  const Tensor *dark = add_key (clip, 0, speckles (&clip->job, 0.3f)),
               *light = add_key (clip, 10, speckles (&clip->job, 0.7f));
  g_autoptr (GPtrArray) painted = paint (clip, NULL);
  g_assert_cmpfloat (worst_difference (painted->pdata[0], dark), <, 1e-3);
  g_assert_cmpfloat (worst_difference (painted->pdata[10], light), <, 1e-3);
  for (int i = 0; i <= 10; i++)
    {
      g_assert_cmpfloat_with_epsilon (mean_tone (painted->pdata[i]), 0.3 + 0.04 * i, 0.025);
      g_assert_cmpfloat (crispness (painted->pdata[i]), >, 0.9 * crispness (dark));
    }
}

/* ---- Cuts, fades and bars ---- */

CLIP_TEST (test_a_cut_starts_afresh_and_a_quick_pan_is_no_cut)
{
  add_pan (clip, clip->other, 4, 2);
  add_pan (clip, clip->ground, 4, 16);
  g_autoptr (Film) film = try_survey (clip, NULL);
  g_assert_cmpint (film_shot_end (film, 0), ==, 4);
  g_assert_cmpint (film_shot_end (film, 4), ==, 8);
  g_autoptr (GPtrArray) whole = paint (clip, QUICK "threads=1");
  g_ptr_array_remove_range (clip->frames, 0, 4);
  g_autoptr (GPtrArray) second = try_paint (clip, QUICK "threads=3", 1, 4, NULL);
  for (int i = 0; i < 3; i++)
    g_assert_true (same_bytes (second->pdata[i], whole->pdata[5 + i]));
}

CLIP_TEST (test_a_fade_fades)
{
  for (int white = 0; white < 2; white++)
    {
      g_ptr_array_set_size (clip->frames, 0);
      add_pan (clip, clip->ground, 7, 0);
      for (int i = 0; i < 7; i++)
        for (int k = 0; k < WIDTH * HEIGHT; k++)
          {
            Pixel *pixel = &pixel_row (clip->frames->pdata[i], 0)[k];
            *pixel += ((float) white - *pixel) * (Pixel){ 1, 1, 1, 0 } * (1 - i / 6.0f);
          }
      g_autoptr (GPtrArray) painted = paint (clip, QUICK);
      g_assert_true (same_bytes (painted->pdata[0], clip->frames->pdata[0]));
      for (int i = 1; i < 6; i++)
        {
          double share = i / 6.0;
          g_assert_cmpfloat_with_epsilon (mean_tone (painted->pdata[i]),
                                          share * mean_tone (painted->pdata[6]) + (1 - share) * white, 0.02);
          g_assert_cmpfloat_with_epsilon (crispness (painted->pdata[i]) / crispness (painted->pdata[6]),
                                          share, 0.05);
        }
    }
}

CLIP_TEST (test_black_bars_stay_black)
{
  const MotleyRect insides[] = { { 0, 14, WIDTH, HEIGHT - 28 }, { 21, 0, WIDTH - 43, HEIGHT } };
  for (gsize k = 0; k < G_N_ELEMENTS (insides); k++)
    {
      MotleyRect in = insides[k];
      g_ptr_array_set_size (clip->frames, 0);
      add_pan (clip, clip->ground, 2, 2);
      for (int i = 0; i < 2 * WIDTH * HEIGHT; i++)
        {
          int x = i / 2 % WIDTH, y = i / 2 / WIDTH;
          if (x < in.x || y < in.y || x >= in.x + in.width || y >= in.y + in.height)
            pixel_row (clip->frames->pdata[i % 2], y)[x] = (Pixel){ 0, 0, 0, 1 };
        }
      g_autoptr (GPtrArray) painted = paint (clip, QUICK);
      int black = 0;
      for (int i = 0; i < WIDTH * HEIGHT; i++)
        black += pixel_energy (pixel_row (painted->pdata[1], 0)[i]) == 0;
      g_assert_cmpint (black, ==, WIDTH * HEIGHT - in.width * in.height);
    }
}

/* ---- Any film ---- */

CLIP_TEST (test_any_size_is_painted_and_keeps_its_alpha)
{
  const int sizes[][2] = { { 1, 1 }, { 2, 90 }, { 130, 3 }, { 9, 7 }, { 33, 17 }, { 67, 101 } };
  for (gsize run = 0; run < 2 * G_N_ELEMENTS (sizes); run++)
    {
      gsize k = run / 2;
      g_ptr_array_set_size (clip->frames, 0);
      g_ptr_array_set_size (clip->keys, 0);
      g_array_set_size (clip->key_frames, 0);
      for (int frame = 1; run % 2 == 1 && frame < 4; frame += 2)
        add_key (clip, frame, sample_picture (&clip->job, sizes[k][0], sizes[k][1], frame));
      for (int i = 0; i < 5; i++)
        {
          Tensor *frame = view_of (&clip->job, clip->ground, (MotleyRect){ i, 0, sizes[k][0], sizes[k][1] });
          for (int p = 0; p < tensor_positions (frame); p++)
            pixel_row (frame, 0)[p][3] = p % frame->width == 1 ? 0 : p % frame->width == 2 ? 0.5f : 1;
          g_ptr_array_add (clip->frames, frame);
        }
      g_autoptr (GPtrArray) painted = paint (clip, QUICK);
      for (int i = 0; i < 5; i++)
        for (int p = 0; p < sizes[k][0] * sizes[k][1]; p++)
          {
            Pixel pixel = pixel_row (painted->pdata[i], 0)[p];
            g_assert_cmpfloat (pixel[3], ==, pixel_row (clip->frames->pdata[i], 0)[p][3]);
            g_assert_true (pixel_energy (pixel - pixel_clamp (pixel)) < 1e-9);
          }
    }
}

CLIP_TEST (test_what_cannot_be_painted_is_named)
{
  add_pan (clip, clip->ground, 3, 2);
  add_pan (clip, clip->other, 3, 2);
  add_key (clip, 1, speckles (&clip->job, 0.5f));
  g_autoptr (GError) error = NULL, other = NULL;
  g_assert_null (try_paint (clip, NULL, 0, 6, &error));
  g_assert_nonnull (strstr (error->message, "frames 4 to 6"));
  g_ptr_array_add (clip->frames, sample_picture (&clip->job, 50, 40, 1));
  g_assert_null (try_survey (clip, &other));
  g_assert_nonnull (strstr (other->message, "50 × 40"));
}

/* With `-m slow` each allocation fails in turn. The shot without keys moves enough to need a second plate. */
CLIP_TEST (test_allocations_may_fail)
{
  add_pan (clip, clip->other, 4, 2);
  add_pan (clip, clip->ground, 5, 16);
  add_key (clip, 1, speckles (&clip->job, 0.4f));
  add_key (clip, 3, speckles (&clip->job, 0.6f));
  block_fail_after (G_MAXINT);
  g_ptr_array_unref (paint (clip, QUICK "threads=1"));
  int count = G_MAXINT - block_fail_after (-1), step = g_test_slow () ? 2 : count / 5;
  for (int successes = 0; successes < count; successes += g_test_rand_int_range (1, 2 * step))
    {
      g_autoptr (GError) error = NULL;
      block_fail_after (successes);
      G_GNUC_UNUSED g_autoptr (GPtrArray) painted = try_paint (clip, QUICK "threads=1", 0, 9, &error);
      block_fail_after (-1);
      g_assert_error (error, MOTLEY_ERROR, MOTLEY_ERROR_NO_MEMORY);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  motley_init ();
  ADD (strokes_follow_a_pan_from_the_still_painting);
  ADD (grain_does_not_move_the_paint);
  ADD (a_key_is_carried_both_ways_and_stays_crisp);
  ADD (keys_blend_evenly_without_ghosts);
  ADD (a_cut_starts_afresh_and_a_quick_pan_is_no_cut);
  ADD (a_fade_fades);
  ADD (black_bars_stay_black);
  ADD (any_size_is_painted_and_keeps_its_alpha);
  ADD (what_cannot_be_painted_is_named);
  ADD (allocations_may_fail);
  return g_test_run ();
}
