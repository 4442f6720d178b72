/* Times parts of the engine for bench.py, as lines of NAME, SECONDS and FLOPS between tabs.
 *
 * usage: stages CONTENT STYLE OPTIONS     (the options name the model) */
#include <stdlib.h>

#include "image/read.h"
#include "input.h"
#include "methods/method.h"

#define REPEATS 11

static int
compare_doubles (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

#define REPORT_MEDIAN(name, flops, work)                                                                     \
  do                                                                                                         \
    {                                                                                                        \
      double times[REPEATS];                                                                                 \
      for (int i = 0; i < REPEATS; i++)                                                                      \
        {                                                                                                    \
          double start = omp_get_wtime ();                                                                   \
          work;                                                                                              \
          times[i] = omp_get_wtime () - start;                                                               \
        }                                                                                                    \
      qsort (times, REPEATS, sizeof *times, compare_doubles);                                                \
      g_print ("%s\t%g\t%g\n", name, times[REPEATS / 2], (double) (flops));                                  \
    }                                                                                                        \
  while (0)

#define PEAK_PRODUCTS 20000

/* The product kernel on every thread, on matrices that stay in the first cache. */
static void
multiply_in_cache (Job *job)
{
  PARALLEL_FOR
  for (int thread = 0; thread < job->threads; thread++)
    {
      _Alignas(BLOCK_ALIGNMENT) float a[12 * 64] = { 1 }, b[64 * 64] = { 1 }, out[12 * 64];
      for (int i = 0; i < PEAK_PRODUCTS; i++)
        job->kernels->product (a, b, out, 12, 64, 64);
    }
}

static void
multiply_bytes_in_cache (Job *job)
{
  PARALLEL_FOR
  for (int thread = 0; thread < job->threads; thread++)
    {
      _Alignas(BLOCK_ALIGNMENT) guint8 lines[18 * 64] = { 1 };
      _Alignas(BLOCK_ALIGNMENT) gint8 weights[9 * 64 * 32] = { 1 };
      _Alignas(BLOCK_ALIGNMENT) float zeros[32] = { 0 }, out[16 * 32];
      ByteProduct product = { { lines, lines, lines }, 3,     3 * 64, 64,         32, weights,
                              (gint32[32]){ 1 },       zeros, zeros,  .lowest = 0 };
      for (int i = 0; i < PEAK_PRODUCTS; i++)
        job->kernels->byte_product (&product, 16, NULL, out, 32);
    }
}

static void
encode_and_decode (Job *job, Model *model, const Tensor *pixels, gboolean in_bytes)
{
  ChannelRange measured = channel_range_of (job, pixels), *range = in_bytes ? &measured : NULL;
  model_prepare (job, model, 0, TOP_LEVEL, in_bytes);
  model_prepare (job, model, TOP_LEVEL, 0, in_bytes);
  SCOPED Tensor *features = model_run (job, model, pixels, 0, TOP_LEVEL, range);
  block_free (model_run (job, model, features, TOP_LEVEL, 0, range));
}

static FeatureCache *
cache_of (Job *job, Model *model, const MotleyPicture *picture)
{
  MotleyRect whole = { 0, 0, picture->width, picture->height };
  return cache_new (job, model, picture_read_scaled (job, picture, whole, 512, 512, NULL), NULL);
}

static gboolean
time_parts (const MotleyParams *params, const Input *content_input, const Input *style_input, GError **error)
{
  Job job = job_start (params->threads, NULL);
  g_autoptr (Model) model = model_load (&job, params->model);
  g_autoptr (FeatureCache) content = cache_of (&job, model, content_input->picture);
  g_autoptr (FeatureCache) style = cache_of (&job, model, style_input->picture);
  if (!job_stopped (&job))
    {
      const Tensor *query = cache_white (&job, content, 4, UNDAMPED);
      Patches patches = cache_exact_patches (&job, style, 4, 3, UNDAMPED);
      REPORT_MEDIAN ("peak", 2.0 * 12 * 64 * 64 * PEAK_PRODUCTS * job.threads, multiply_in_cache (&job));
      REPORT_MEDIAN ("peak in bytes", 2.0 * 16 * 9 * 64 * 32 * PEAK_PRODUCTS * job.threads,
                     multiply_bytes_in_cache (&job));
      REPORT_MEDIAN ("network", 0, encode_and_decode (&job, model, cache_pixels (content), FALSE));
      REPORT_MEDIAN ("network in bytes", 0, encode_and_decode (&job, model, cache_pixels (content), TRUE));
      REPORT_MEDIAN ("match", 0,
                     block_free (diverse_match (&job, (Search){ query, .style = patches },
                                                &(Diversity){ .range = 20 })));
    }
  return job_finish (&job, error);
}

/* The mean of further seeds on a prepared pair. */
static gboolean
time_stages (MotleyParams params, const Input *content, const Input *style, GError **error)
{
  g_autoptr (MotleyPair) pair = motley_pair_new (content->picture, &style->picture, 1);
  for (params.seed = 0; params.seed <= REPEATS; params.seed++)
    {
      if (params.seed == 1)
        timing_start ();
      int width, height;
      g_autofree float *pixels = motley_pair_preview (pair, &params, &width, &height, NULL, error);
      if (pixels == NULL)
        return FALSE;
    }
  for (const TimedStep *stage = timing_stop (); stage->name != NULL; stage++)
    g_print ("stage %s\t%g\t%g\n", stage->name, stage->seconds / REPEATS, stage->flops / REPEATS);
  return TRUE;
}

int
main (int argc, char **argv)
{
  g_return_val_if_fail (argc == 4 && VIPS_INIT (argv[0]) == 0, EXIT_FAILURE);
  motley_init ();
  MotleyParams params = motley_params_default ();
  g_autoptr (GError) error = NULL;
  g_autoptr (Input) content = input_open (argv[1], &error);
  g_autoptr (Input) style = content != NULL ? input_open (argv[2], &error) : NULL;
  if (style != NULL && motley_params_parse (&params, argv[3], NULL, &error)
      && time_parts (&params, content, style, &error) && time_stages (params, content, style, &error))
    return EXIT_SUCCESS;
  g_printerr ("%s\n", error->message);
  return EXIT_FAILURE;
}
