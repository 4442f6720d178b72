/* weights/vision.py defines the same network. Its large products are in bytes, and attention is in floats. */
#include "vision.h"

#include <cblas.h>
#include <math.h>
#include <string.h>

#include "attention.h"
#include "image/resample.h"
#include "preload.h"
#include "vision-format.h"

#define WIDTH ((gsize) VISION_WIDTH)
#define BLOCKS (VISION_LAYERS * BLOCKS_A_LAYER)
#define MOST_TOKENS_A_PIECE 76
#define LINEAR_PIECES 4 /* of the rows of tokens; OpenBLAS packs the weights anew for each */
#define MARK_KINDS 6
#define SQUARE_SIDE (2 * MARKS_A_TOKEN)

G_STATIC_ASSERT (VISION_MARKS == MARK_KINDS * SQUARE_SIDE * SQUARE_SIDE);

typedef struct
{
  float *weights, *biases; /* [outputs][inputs] and [outputs] */
  int inputs, outputs;
} Linear;

struct Vision
{
  Safetensors *file;
  const gint8 *blocks; /* in the file */
  float *scales, *biases;
  gint32 totals[WIDTH * VISION_LAYERS * BLOCKS_A_LAYER];
  float *class_token, *places;
  Linear stem, meaning, sky, hidden, marks;
};

static Linear
linear_read (Job *job, const Safetensors *file, const char *name, int inputs, int outputs)
{
  g_autofree char *weights = g_strconcat (name, ".weight", NULL), *biases = g_strconcat (name, ".bias", NULL);
  return (Linear){ safetensors_read (job, file, weights, (int[]){ outputs, inputs, 0 }),
                   safetensors_read (job, file, biases, (int[]){ outputs, 0 }), inputs, outputs };
}

Vision *
vision_load (Job *job)
{
  TIMED ("vision: loading", 0);
  g_autoptr (Vision) vision = g_new0 (Vision, 1);
  const Safetensors *file = vision->file = own_weights_open (job, VISION_WEIGHTS);
  const int by_column[] = { BLOCKS, WIDTH, 0 };
  vision->blocks = safetensors_bytes (job, file, "blocks", (int[]){ BLOCKS, WIDTH * WIDTH, 0 });
  vision->scales = safetensors_read (job, file, "scales", by_column);
  vision->biases = safetensors_read (job, file, "biases", by_column);
  SCOPED float *totals = safetensors_read (job, file, "totals", by_column);
  for (gsize i = 0; totals != NULL && i < G_N_ELEMENTS (vision->totals); i++)
    vision->totals[i] = (gint32) CLAMP (totals[i], -128.0f * WIDTH, 128.0f * WIDTH);
  vision->class_token = safetensors_read (job, file, "class", (int[]){ WIDTH, 0 });
  vision->places = safetensors_read (job, file, "places", (int[]){ VISION_PLACES * VISION_PLACES, WIDTH, 0 });
  vision->stem = linear_read (job, file, "stem", VISION_STEM, WIDTH);
  vision->meaning = linear_read (job, file, "meaning", WIDTH, MEANING_LENGTH);
  vision->sky = linear_read (job, file, "sky", MEANING_LENGTH, 1);
  vision->hidden = linear_read (job, file, "hidden", WIDTH, VISION_HIDDEN);
  vision->marks = linear_read (job, file, "marks", VISION_HIDDEN, VISION_MARKS);
  return job_stopped (job) ? NULL : g_steal_pointer (&vision);
}

void
vision_free (Vision *vision)
{
  const Linear *linears[] = { &vision->stem, &vision->meaning, &vision->sky, &vision->hidden,
                              &vision->marks };
  for (gsize i = 0; i < G_N_ELEMENTS (linears); i++)
    {
      block_free (linears[i]->weights);
      block_free (linears[i]->biases);
    }
  block_free (vision->scales);
  block_free (vision->biases);
  block_free (vision->class_token);
  block_free (vision->places);
  g_clear_pointer (&vision->file, safetensors_free);
  g_free (vision);
}

const char *
vision_hash (const Vision *vision)
{
  return safetensors_note (vision->file, "hash") ?: "";
}

void
sight_clear (Sight *sight)
{
  block_clear (&sight->meanings);
  block_clear (&sight->marks);
  block_clear (&sight->things);
}

static void
linear_apply (const Linear *linear, const float *in, int count, float *out)
{
  for (gsize i = 0; i < (gsize) count; i++)
    memcpy (out + i * linear->outputs, linear->biases, sizeof (float) * linear->outputs);
  cblas_sgemm (CblasRowMajor, CblasNoTrans, CblasTrans, count, linear->outputs, linear->inputs, 1, in,
               linear->inputs, linear->weights, linear->inputs, 1, out, linear->outputs);
}

float
vision_sky (const Vision *vision, const float *meaning)
{
  float sky;
  linear_apply (&vision->sky, meaning, 1, &sky);
  return sky;
}

/* ---- From pixels to tokens ---- */

/* PyTorch's bicubic filter: the four position codes round one of `count` tokens, and their weights. */
static void
place_taps (int index, int count, int sources[4], float weights[4])
{
  double centre = (index + 0.5) * VISION_PLACES / count - 0.5;
  for (int t = 0; t < 4; t++)
    {
      double source = floor (centre) - 1 + t, x = fabs (source - centre);
      sources[t] = inside ((int) source, VISION_PLACES, FALSE);
      weights[t] = x < 1 ? (1.25 * x - 2.25) * x * x + 1 : -0.75 * (((x - 5) * x + 8) * x - 4);
    }
}

static void
add_place (const Kernels *kernels, const Vision *vision, int x, int y, int across, int down, float *token)
{
  int columns[4], rows[4];
  float column_weights[4], row_weights[4], weights[17] = { [16] = 1 };
  const float *terms[17] = { [16] = token };
  place_taps (x, across, columns, column_weights);
  place_taps (y, down, rows, row_weights);
  for (int t = 0; t < 16; t++)
    {
      terms[t] = vision->places + (rows[t / 4] * VISION_PLACES + columns[t % 4]) * WIDTH;
      weights[t] = row_weights[t / 4] * column_weights[t % 4];
    }
  kernels->weighted_sum (terms, weights, 17, token, WIDTH);
}

/* [across * down + 1][WIDTH]. The last token is the class token. */
static float *
embed (Job *job, const Vision *vision, const Tensor *picture, int across, int down)
{
  static const Pixel mean = { 0.485f, 0.456f, 0.406f }, deviation = { 0.229f, 0.224f, 0.225f, 1 };
  gsize count = (gsize) across * down;
  SCOPED Tensor *seen = resample_to (job, picture, TOKEN_SIDE * across, TOKEN_SIDE * down);
  SCOPED float *patches = job_alloc (job, count, sizeof (float[VISION_STEM]));
  float *tokens = job_alloc (job, count + 1, sizeof (float[WIDTH]));
  if (tokens == NULL)
    return NULL;
  PARALLEL_FOR
  for (int piece = 0; piece < LINEAR_PIECES; piece++)
    {
      int first = down * piece / LINEAR_PIECES, end = down * (piece + 1) / LINEAR_PIECES;
      float *own = patches + (gsize) first * across * VISION_STEM, *out = tokens + WIDTH * first * across;
      for (int y = 0; y < (end - first) * TOKEN_SIDE; y++)
        for (int x = 0; x < seen->width; x++)
          {
            Pixel pixel = (pixel_row (seen, first * TOKEN_SIDE + y)[x] - mean) / deviation;
            for (int c = 0; c < 3; c++)
              own[(y / TOKEN_SIDE * across + x / TOKEN_SIDE) * VISION_STEM
                  + (c * TOKEN_SIDE + y % TOKEN_SIDE) * TOKEN_SIDE + x % TOKEN_SIDE] = pixel[c];
          }
      linear_apply (&vision->stem, own, (end - first) * across, out);
      for (int i = 0; i < (end - first) * across; i++)
        add_place (job->kernels, vision, i % across, first + i / across, across, down, out + i * WIDTH);
    }
  memcpy (tokens + count * WIDTH, vision->class_token, sizeof (float[WIDTH]));
  return tokens;
}

/* ---- The layers ---- */

/* A few tokens in bytes, each with its scale. */
typedef struct
{
  int count;
  float scales[MOST_TOKENS_A_PIECE];
  guint8 bytes[MOST_TOKENS_A_PIECE * WIDTH];
} ByteTokens;

/* What one thread needs for a piece of the tokens. */
typedef struct
{
  ByteTokens normed, other;
  float product[MOST_TOKENS_A_PIECE * WIDTH];
} Scratch;

typedef struct
{
  const Kernels *kernels;
  const Vision *vision;
  int count;
  float *tokens, *attended; /* [count][WIDTH] */
  float *projected;         /* [query, key and value][count][WIDTH] */
} Pass;

static float
mean_of (const float *token)
{
  float total = 0;
#pragma omp simd reduction(+ : total)
  for (gsize c = 0; c < WIDTH; c++)
    total += token[c];
  return total / WIDTH;
}

static float
deviation_of (const float *token)
{
  float mean = mean_of (token), variance = cblas_sdot (WIDTH, token, 1, token, 1) / WIDTH - mean * mean;
  return sqrtf (MAX (variance, 0) + 1e-6f);
}

static void
to_bytes (const Pass *pass, const float *tokens, int count, gboolean normed, ByteTokens *out)
{
  out->count = count;
  pass->kernels->quantise_each (tokens, count, WIDTH, 127, out->scales, out->bytes);
  for (int i = 0; normed && i < count; i++)
    out->scales[i] /= deviation_of (tokens + i * WIDTH);
}

/* Leaves out the block's biases, and returns them. */
static const float *
multiply (const Pass *pass, int block, const ByteTokens *in, float *out)
{
  static const float zeros[WIDTH];
  const Vision *vision = pass->vision;
  ByteProduct product = {
    .lines = { in->bytes },
    .line_count = 1,
    .length = WIDTH,
    .step = WIDTH,
    .columns = WIDTH,
    .weights = vision->blocks + block * WIDTH * WIDTH,
    .totals = vision->totals + block * WIDTH,
    .scales = vision->scales + block * WIDTH,
    .biases = zeros,
    .lowest = -INFINITY,
    /* The weights outgrow the caches, so each panel is fetched during the one before. */
    .ahead = (const char *) vision->blocks + (block * WIDTH + PANEL) * WIDTH,
    .ahead_size = (WIDTH - PANEL) * WIDTH,
  };
  pass->kernels->byte_product (&product, in->count, in->scales, out, WIDTH);
  return vision->biases + block * WIDTH;
}

static void
add_product (const Pass *pass, int block, Scratch *scratch, float *tokens)
{
  const float *biases = multiply (pass, block, &scratch->other, scratch->product);
  for (int i = 0; i < scratch->other.count; i++, tokens += WIDTH)
    pass->kernels->sum ((const float *[]){ tokens, scratch->product + i * WIDTH, biases }, 3, tokens, WIDTH);
}

/* All that comes before a layer's attention. */
static void
open_layer (const Pass *pass, int layer, int first, int count, Scratch *scratch)
{
  to_bytes (pass, pass->tokens + first * WIDTH, count, TRUE, &scratch->normed);
  for (int block = BLOCK_QUERY; block <= BLOCK_VALUE; block++)
    {
      float *out = pass->projected + (block * pass->count + first) * WIDTH;
      const float *biases = multiply (pass, layer * BLOCKS_A_LAYER + block, &scratch->normed, out);
      for (int i = 0; i < count; i++, out += WIDTH)
        pass->kernels->sum ((const float *[]){ out, biases }, 2, out, WIDTH);
    }
}

/* All that comes after it. */
static void
close_layer (const Pass *pass, int layer, int first, int count, Scratch *scratch)
{
  float *tokens = pass->tokens + first * WIDTH;
  int blocks = layer * BLOCKS_A_LAYER;
  to_bytes (pass, pass->attended + first * WIDTH, count, FALSE, &scratch->other);
  add_product (pass, blocks + BLOCK_ATTENDED, scratch, tokens);
  to_bytes (pass, tokens, count, TRUE, &scratch->normed);
  for (int i = 0; i < BLOCK_NARROW - BLOCK_WIDEN; i++)
    {
      const float *biases = multiply (pass, blocks + BLOCK_WIDEN + i, &scratch->normed, scratch->product);
      pass->kernels->gelu (scratch->product, biases, count, WIDTH);
      to_bytes (pass, scratch->product, count, FALSE, &scratch->other);
      add_product (pass, blocks + BLOCK_NARROW + i, scratch, tokens);
    }
}

static void
run_layers (Job *job, const Vision *vision, float *tokens, int count)
{
  gsize room = attention_room (count);
  SCOPED Scratch *scratch = job_alloc (job, job->threads, sizeof (Scratch));
  SCOPED float *rooms = job_alloc (job, job->threads * room, sizeof (float));
  SCOPED float *maps = job_alloc (job, count, sizeof (float[4][WIDTH]));
  if (maps == NULL)
    return;
  Pass pass = { job->kernels, vision, count, tokens, maps, maps + count * WIDTH };
  /* Each token is worked out alike in any piece, so these pieces may follow the thread count. */
  int pieces = round_up (divide_up (count, MOST_TOKENS_A_PIECE), job->threads),
      piece = round_up (divide_up (count, pieces), 4),
      shares = HEADS % job->threads == 0 ? 1 : divide_up (job->threads, 2);
  for (int layer = 0; layer <= VISION_LAYERS && !job_stopped (job); layer++)
    {
      PARALLEL_FOR
      for (int first = 0; first < count; first += piece)
        {
          if (layer > 0)
            close_layer (&pass, layer - 1, first, MIN (piece, count - first),
                         scratch + omp_get_thread_num ());
          if (layer < VISION_LAYERS)
            open_layer (&pass, layer, first, MIN (piece, count - first), scratch + omp_get_thread_num ());
        }
      if (layer == VISION_LAYERS)
        return;
      PARALLEL_FOR
      for (int task = 0; task < HEADS * shares; task++)
        attend (job->kernels, pass.projected, count, task / shares, count * (task % shares) / shares,
                count * (task % shares + 1) / shares, rooms + omp_get_thread_num () * room, pass.attended);
    }
}

/* ---- The probes ---- */

/* It changes the tokens. `hidden` is scratch, and `logits` gets VISION_MARKS for each token. */
static void
probe (const Kernels *kernels, const Vision *vision, float *tokens, int count, float *hidden, float *meanings,
       float *logits)
{
  static const float zeros[VISION_HIDDEN];
  for (float *token = tokens; token < tokens + count * WIDTH; token += WIDTH)
    {
      float mean = mean_of (token), gain = 1 / deviation_of (token);
      for (gsize c = 0; c < WIDTH; c++)
        token[c] = (token[c] - mean) * gain;
    }
  linear_apply (&vision->meaning, tokens, count, meanings);
  linear_apply (&vision->hidden, tokens, count, hidden);
  kernels->gelu (hidden, zeros, count, VISION_HIDDEN);
  linear_apply (&vision->marks, hidden, count, logits);
  for (int x = 0; x < count; x++, meanings += MEANING_LENGTH)
    cblas_sscal (MEANING_LENGTH, 1 / (cblas_snrm2 (MEANING_LENGTH, meanings, 1) + 1e-20f), meanings, 1);
}

/* Each token marks a square of twice its own side, and the four squares over a cell fade into each other. */
static void
mark_cell (const Tensor *logits, int x, int y, Sight *sight)
{
  float sums[MARK_KINDS] = { 0 }, total = 0;
  for (int i = 0; i < 4; i++)
    {
      int column = (x + MARKS_A_TOKEN / 2) / MARKS_A_TOKEN - i % 2,
          u = x + MARKS_A_TOKEN / 2 - MARKS_A_TOKEN * column,
          row = (y + MARKS_A_TOKEN / 2) / MARKS_A_TOKEN - i / 2,
          v = y + MARKS_A_TOKEN / 2 - MARKS_A_TOKEN * row;
      if (is_beyond (column, row, logits->width, logits->height, logits->wraps))
        continue;
      float weight = (MARKS_A_TOKEN - fabsf (u + 0.5f - MARKS_A_TOKEN))
                     * (MARKS_A_TOKEN - fabsf (v + 0.5f - MARKS_A_TOKEN));
      for (int kind = 0; kind < MARK_KINDS; kind++)
        sums[kind] += weight * tensor_near (logits, column, row)[(kind * SQUARE_SIDE + v) * SQUARE_SIDE + u];
      total += weight;
    }
  for (int kind = 0; kind < MARK_KINDS; kind++)
    sums[kind] = 1 / (1 + expf (-sums[kind] / total));
  pixel_row (sight->marks, y)[x] = (Pixel){ sums[0], sums[1], sums[2], sums[3] };
  pixel_row (sight->things, y)[x] = (Pixel){ sums[4], sums[5] };
}

Sight
vision_look (Job *job, const Vision *vision, const Tensor *picture, int across, int down)
{
  if (job_stopped (job))
    return (Sight){ 0 };
  int count = across * down + 1;
  TIMED ("vision in bytes", 2.0 * VISION_LAYERS * count * WIDTH * (BLOCKS_A_LAYER * WIDTH + 2.0 * count));
  SCOPED float *tokens = embed (job, vision, picture, across, down);
  run_layers (job, vision, tokens, count);
  SCOPED Tensor *hidden = tensor_new (job, across, down, VISION_HIDDEN, FALSE),
                *logits = tensor_new (job, across, down, VISION_MARKS, picture->wraps);
  Sight sight = { tensor_new (job, across, down, MEANING_LENGTH, picture->wraps),
                  picture_new (job, MARKS_A_TOKEN * across, MARKS_A_TOKEN * down, picture->wraps),
                  picture_new (job, MARKS_A_TOKEN * across, MARKS_A_TOKEN * down, picture->wraps) };
  if (job_stopped (job))
    {
      sight_clear (&sight);
      return sight;
    }
  PARALLEL_FOR
  for (int piece = 0; piece < LINEAR_PIECES; piece++)
    {
      int y = down * piece / LINEAR_PIECES, rows = down * (piece + 1) / LINEAR_PIECES - y;
      probe (job->kernels, vision, tokens + WIDTH * y * across, rows * across, tensor_at (hidden, 0, y),
             tensor_at (sight.meanings, 0, y), tensor_at (logits, 0, y));
    }
  PARALLEL_FOR
  for (int y = 0; y < sight.marks->height; y++)
    for (int x = 0; x < sight.marks->width; x++)
      mark_cell (logits, x, y, &sight);
  return sight;
}
