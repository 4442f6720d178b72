/* Times parts of the engine for bench.py, as lines of NAME, SECONDS, FLOPS and BYTES between tabs. It also
 * writes what the networks were given and made into a folder, as raw floats.
 *
 * usage: stages CONTENT STYLE OPTIONS FOLDER     (the options name the model) */
#include <stdlib.h>
#include <string.h>

#include "image/read.h"
#include "image/resample.h"
#include "input.h"
#include "methods/method.h"
#include "serial.h"

#define REPEATS 11
#define TOKENS 17 /* along a side of a content */

static int
compare_doubles (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static void
report (const char *name, double seconds, double flops, double bytes)
{
  g_print ("%s\t%g\t%g\t%g\n", name, seconds, flops, bytes);
}

#define REPORT_MEDIAN(name, flops, bytes, work)                                                              \
  do                                                                                                         \
    {                                                                                                        \
      double times[REPEATS];                                                                                 \
      for (int i = 0; i < REPEATS; i++)                                                                      \
        {                                                                                                    \
          double start = timing_now ();                                                                      \
          work;                                                                                              \
          times[i] = timing_now () - start;                                                                  \
        }                                                                                                    \
      qsort (times, REPEATS, sizeof *times, compare_doubles);                                                \
      report (name, times[REPEATS / 2], flops, bytes);                                                       \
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

/* A map of the size of a seed's largest. */
static void
copy_map (Job *job, const Tensor *from, Tensor *to)
{
  PARALLEL_FOR
  for (int y = 0; y < from->height; y += ROWS_A_PIECE)
    memcpy (tensor_at (to, 0, y), tensor_at (from, 0, y), tensor_bytes (from) / from->height * ROWS_A_PIECE);
}

static void
write_floats (Job *job, const char *folder, const char *name, const Tensor *tensor)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  if (!job_stopped (job))
    g_file_set_contents (path, (const char *) tensor->values, (gssize) tensor_bytes (tensor), &job->error);
}

/* In bytes where this level has them. */
static Tensor *
encode_and_decode (Job *job, Model *model, const Tensor *pixels)
{
  ChannelRange range = model_input_range (job, pixels);
  model_prepare (job, model, 0, TOP_LEVEL, TRUE);
  model_prepare (job, model, TOP_LEVEL, 0, TRUE);
  SCOPED Tensor *features = model_run (job, model, pixels, 0, TOP_LEVEL, &range);
  return model_run (job, model, features, TOP_LEVEL, 0, &range);
}

static void
look (Job *job, const Vision *vision, const Tensor *picture)
{
  Sight sight = vision_look (job, vision, picture, TOKENS, TOKENS);
  sight_clear (&sight);
}

static void
time_networks (Job *job, Model *model, const Tensor *pixels, const char *folder)
{
  g_autoptr (Vision) vision = vision_load (job);
  SCOPED Tensor *seen = resample_to (job, pixels, TOKENS * TOKEN_SIDE, TOKENS * TOKEN_SIDE);
  SCOPED Tensor *decoded = encode_and_decode (job, model, pixels);
  g_auto (Sight) sight = vision_look (job, vision, seen, TOKENS, TOKENS);
  write_floats (job, folder, "painting.in", pixels);
  write_floats (job, folder, "painting.out", decoded);
  write_floats (job, folder, "vision.in", seen);
  write_floats (job, folder, "vision.out", sight.meanings);
  REPORT_MEDIAN ("painting", 0, 0, block_free (encode_and_decode (job, model, pixels)));
  REPORT_MEDIAN ("vision", 0, 0, look (job, vision, seen));
}

static FeatureCache *
cache_of (Job *job, Model *model, const MotleyPicture *picture)
{
  MotleyRect whole = { 0, 0, picture->width, picture->height };
  return cache_new (job, model, picture_read_scaled (job, picture, whole, 512, 512, NULL), NULL);
}

static gboolean
time_parts (const MotleyParams *params, const Input *content_input, const Input *style_input,
            const char *folder, GError **error)
{
  Job job = job_start (params->threads, NULL);
  g_autoptr (Model) model = model_load (&job, params->model);
  g_autoptr (FeatureCache) content = cache_of (&job, model, content_input->picture);
  g_autoptr (FeatureCache) style = cache_of (&job, model, style_input->picture);
  const Tensor *query = cache_white (&job, content, 4, UNDAMPED), *map = cache_features (&job, content, 2);
  Patches patches = cache_exact_patches (&job, style, 4, 3, UNDAMPED);
  SCOPED Tensor *copy = tensor_new_like (&job, map);
  if (!job_stopped (&job))
    {
      REPORT_MEDIAN ("peak", 2.0 * 12 * 64 * 64 * PEAK_PRODUCTS * job.threads, 0, multiply_in_cache (&job));
      REPORT_MEDIAN ("peak in bytes", 2.0 * 16 * 9 * 64 * 32 * PEAK_PRODUCTS * job.threads, 0,
                     multiply_bytes_in_cache (&job));
      REPORT_MEDIAN ("peak of memory", 0, 2 * tensor_bytes (map), copy_map (&job, map, copy));
      time_networks (&job, model, cache_pixels (content), folder);
      REPORT_MEDIAN ("match", 0, 0,
                     block_free (diverse_match (&job, (Search){ query, .style = patches },
                                                &(Diversity){ .range = 20 })));
    }
  return job_finish (&job, error);
}

/* The mean of some seeds, each on a new pair or all on the one given. Their names start with the title. */
static gboolean
time_stages (const char *title, MotleyParams params, MotleyPair *prepared, const Input *content,
             const Input *style, GError **error)
{
  for (params.seed = 0; params.seed <= REPEATS; params.seed++)
    {
      if (params.seed == 1)
        {
          timing_start ();
          serial_start ();
        }
      g_autoptr (MotleyPair) own =
          prepared == NULL ? motley_pair_new (content->picture, &style->picture, 1) : NULL;
      int width, height;
      g_autofree float *pixels = motley_pair_preview (prepared ?: own, &params, &width, &height, NULL, error);
      if (pixels == NULL)
        return FALSE;
    }
  Serial serial = serial_stop ();
  g_print ("serial %s\t%g\t%g\t0\n", title, serial.seconds / REPEATS, (double) serial.loops / REPEATS);
  for (const TimedStep *stage = timing_stop (); stage->name != NULL; stage++)
    {
      g_autofree char *name = g_strconcat (title, ": ", stage->name, NULL);
      report (name, stage->seconds / REPEATS, stage->flops / REPEATS, stage->bytes / REPEATS);
    }
  return TRUE;
}

static gboolean
time_all (const MotleyParams *params, const Input *content, const Input *style, const char *folder,
          GError **error)
{
  g_autoptr (MotleyPair) pair = motley_pair_new (content->picture, &style->picture, 1);
  return time_parts (params, content, style, folder, error)
         && time_stages ("first", *params, NULL, content, style, error)
         && time_stages ("further", *params, pair, content, style, error);
}

int
main (int argc, char **argv)
{
  g_return_val_if_fail (argc == 5 && VIPS_INIT (argv[0]) == 0, EXIT_FAILURE);
  motley_init ();
  MotleyParams params = motley_params_default ();
  g_autoptr (GError) error = NULL;
  g_autoptr (Input) content = input_open (argv[1], &error);
  g_autoptr (Input) style = content != NULL ? input_open (argv[2], &error) : NULL;
  if (style != NULL && motley_params_parse (&params, argv[3], NULL, &error)
      && time_all (&params, content, style, argv[4], &error))
    return EXIT_SUCCESS;
  g_printerr ("%s\n", error->message);
  return EXIT_FAILURE;
}
