/* Failed allocations and cancelling. With `-m slow` each allocation fails in turn, and pictures of print size
 * are cancelled; without, a seeded sample of the allocations fails. */
#include <time.h>

#include "support.h"

static gboolean
discard (const MotleyRect *rect G_GNUC_UNUSED, const float *pixels G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED,
         GError **error G_GNUC_UNUSED)
{
  return TRUE;
}

/* With a pair of areas, an exclusion, protection and a selection. */
static void
guide_pair (MotleyPair *pair, const Tensor *style)
{
  g_autoptr (MotleyStencil) guide = motley_stencil_new ((guint8[]){ 1, 0, 0, 2 }, 4, 1,
                                                        (guint32[]){ 0xff0000, 0 }, 2, NULL),
                            mask = motley_stencil_new ((guint8[]){ 255, 0 }, 1, 2, NULL, 0, NULL);
  g_autoptr (MotleyPicture) plain = picture_of (style), guided = motley_picture_new_guided (plain, guide);
  motley_pair_remove_styles (pair);
  motley_pair_add_style (pair, &guided, 1);
  motley_pair_set_guides (pair, &(MotleyGuides){ guide, mask, mask });
}

static MotleyPair *
pair_for (const Tensor *content, const Tensor *style, const MotleyParams *params)
{
  MotleyPair *pair = pair_of (content, style);
  g_autoptr (MotleyPicture) second = picture_of (content);
  if (params->style_weights != NULL)
    motley_pair_add_style (pair, &second, 1);
  if (params->guide != NULL)
    guide_pair (pair, style);
  MotleyParams held = params_from ("stroke-size=4 seed=9");
  g_autoptr (MotleyLock) lock = motley_lock_new ((guint8[]){ 1, 0, 0 }, 3, 1, &held, NULL, NULL);
  motley_pair_set_lock (pair, params->lock_mask != NULL ? lock : NULL);
  return pair;
}

static gboolean
render_seed (MotleyPair *pair, const MotleyParams *params, gpointer data G_GNUC_UNUSED, GError **error)
{
  return motley_pair_render (pair, params, NULL, discard, NULL, NULL, error);
}

/* All the seeds, and then the maps of the style. */
static gboolean
use_pair (MotleyPair *pair, MotleyParams params, GError **error)
{
  if (!motley_pair_each_seed (pair, &params, render_seed, NULL, NULL, error))
    return FALSE;
  int width, height;
  params.seed += params.count - 1;
  g_autofree float *usage = motley_pair_usage (pair, &params, 0, &width, &height, NULL, error);
  g_autofree float *heat =
      usage != NULL ? motley_pair_heat_map (pair, &params, &width, &height, NULL, error) : NULL;
  if (heat == NULL || params.guide == NULL)
    return heat != NULL;
  g_autoptr (GPtrArray) things = motley_pair_things (pair, &params, NULL, error);
  g_autoptr (GPtrArray) pairing =
      things != NULL ? motley_pair_pairing (pair, &params, things, NULL, error) : NULL;
  return pairing != NULL;
}

static void
test_allocations_may_fail (gconstpointer more)
{
  Job job = job_start (1, NULL);
  g_autofree char *options = g_strconcat ("stroke-size=4 threads=1 ", more, NULL);
  MotleyParams params = params_from (options);
  SCOPED Tensor *content = params.true_scale ? constant_tensor (&job, 171, 143, 4, 1)
                                             : sample_picture (&job, 171, 143, 1),
                *style = sample_picture (&job, 150, 130, 2);
  for (int i = 0; params.rough_edge > 0 && i < 30 * content->width; i++)
    pixel_row (content, 0)[i][3] = 0;
  g_autoptr (MotleyPair) sound = pair_for (content, style, &params);
  block_fail_after (G_MAXINT);
  g_assert_true (use_pair (sound, params, NULL));
  int count = G_MAXINT - block_fail_after (-1), refusals = 0;
  SCOPED Tensor *wanted = render (sound, content, options);

  /* CNNMRF makes the same allocations in each of its hundreds of steps. */
  int step = g_test_slow () ? (count < 1500 ? 1 : count / 40) : count / 5;
  for (int successes = 0; successes < count; successes += g_test_rand_int_range (1, 2 * step))
    {
      g_autoptr (MotleyPair) pair = pair_for (content, style, &params);
      g_autoptr (GError) error = NULL;
      block_fail_after (successes);
      gboolean done = use_pair (pair, params, &error);
      block_fail_after (-1);
      /* A seed that fails among others is painted again alone. */
      g_assert_true (done ? params.count > 1 : g_error_matches (error, MOTLEY_ERROR, MOTLEY_ERROR_NO_MEMORY));
      refusals += !done;
      if (step == 1 && successes % 7 != 0)
        continue;
      SCOPED Tensor *after = render (pair, content, options);
      g_assert_true (same_bytes (after, wanted));
    }
  g_assert_cmpint (refusals, >, 0);
}

static gboolean
read_waves (const MotleyRect *rect, float *pixels, gpointer data G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
  for (int y = rect->y; y < rect->y + rect->height; y++)
    for (int x = rect->x; x < rect->x + rect->width; x++)
      for (int c = 0; c < 4; c++)
        *pixels++ = c < 3 ? ABS ((x * (c + 1) + y * (3 - c) + (x ^ y) % 64) % 510 - 255) / 255.0f : 1;
  return TRUE;
}

/* Of this process, so that a busy machine does not count. */
static double
processor_seconds (void)
{
  return (double) clock () / CLOCKS_PER_SEC;
}

typedef struct
{
  GCancellable *cancellable;
  double when;
} Canceller;

static gpointer
cancel_later (gpointer data)
{
  Canceller *canceller = data;
  while (processor_seconds () < canceller->when && !g_cancellable_is_cancelled (canceller->cancellable))
    g_usleep (5000);
  g_cancellable_cancel (canceller->cancellable);
  return NULL;
}

/* On one thread, at 24 megapixels with a style of 20. The pair keeps what it has prepared, so each try gets
 * further. */
static void
test_cancelling_is_quick (gconstpointer options)
{
  g_autoptr (MotleyPicture) content =
      motley_picture_new ("content", 6000, 4000, read_waves, NULL, NULL, NULL);
  g_autoptr (MotleyPicture) style = motley_picture_new ("style", 5000, 4000, read_waves, NULL, NULL, NULL);
  g_autoptr (MotleyPair) pair = motley_pair_new (content, &style, 1);
  MotleyParams params = params_from (options);
  params.threads = 1;
  double longest = 0;
  for (int attempt = 1; attempt <= 8; attempt++)
    {
      g_autoptr (GCancellable) cancellable = g_cancellable_new ();
      g_autoptr (GError) error = NULL;
      Canceller canceller = { cancellable, processor_seconds () + 0.17 * attempt };
      GThread *thread = g_thread_new ("canceller", cancel_later, &canceller);
      g_assert_false (motley_pair_render (pair, &params, NULL, discard, NULL,
                                          &(MotleyMonitor){ .cancellable = cancellable }, &error));
      longest = MAX (longest, processor_seconds () - canceller.when);
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
      g_thread_join (thread);
    }
  g_test_message ("the longest wait was %.3f s", longest);
  g_assert_cmpfloat (longest, <, 0.5);
}

int
main (int argc, char **argv)
{
  static const char *const cases[][2] = {
    { "brush", "keep-colors=1" },
    { "locked", "lock-mask=any seamless=1 style-turns=1" },
    { "weighted", "style-weights=3,1" },
    { "seeds", "count=3 threads=2 stroke-size=3.5" },
    { "style-swap", "method=style-swap dfp=0.3 diversifier=ssn+top-k" },
    { "wct", "method=wct diversifier=ssn+reshuffle" },
    { "avatar", "method=avatar diversifier=ssn+content-noise" },
    { "cnnmrf", "method=cnnmrf diversifier=random" },
    { "medium", "method=medium bare-paper=0.5 dfp=0.3" },
    { "texture", "true-scale=1 style-turns=1" },
  };
  g_test_init (&argc, &argv, NULL);
  motley_init ();
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *failing = g_strconcat ("/allocations-may-fail/", cases[i][0], NULL);
      g_autofree char *cancelling = g_strconcat ("/cancelling-is-quick/", cases[i][0], NULL);
      g_test_add_data_func (failing, cases[i][1], test_allocations_may_fail);
      if (g_test_slow () && !g_str_equal (cases[i][0], "seeds") && !g_str_equal (cases[i][0], "weighted"))
        g_test_add_data_func (cancelling, cases[i][1], test_cancelling_is_quick);
    }
  static const char *const slow_cases[][2] = {
    { "/allocations-may-fail/guided", "guide=any" },
    { "/allocations-may-fail/oil", "scale=2.5 print-grain=oil rough-edge=1 seamless=across" },
    { "/allocations-may-fail/paper",
      "scale=2.5 print-grain=paper seamless=down patch-joints=0 strength=0.1" },
  };
  for (gsize i = 0; g_test_slow () && i < G_N_ELEMENTS (slow_cases); i++)
    g_test_add_data_func (slow_cases[i][0], slow_cases[i][1], test_allocations_may_fail);
  return g_test_run ();
}
