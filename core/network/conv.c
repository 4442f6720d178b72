#include "conv.h"

#include <math.h>
#include <string.h>

/* One axis of the filter's transform: 3 taps to 6, for PANEL filters at once. */
static void
spread_taps (const float *taps, size_t tap_stride, float *out, size_t out_stride)
{
  for (int i = 0; i < PANEL; i++)
    {
      float a = taps[i], b = taps[tap_stride + i], c = taps[2 * tap_stride + i];
      out[i] = a / 4;
      out[out_stride + i] = (a + b + c) / -6;
      out[2 * out_stride + i] = (a - b + c) / -6;
      out[3 * out_stride + i] = (a + 2 * b + 4 * c) / 24;
      out[4 * out_stride + i] = (a - 2 * b + 4 * c) / 24;
      out[5 * out_stride + i] = c;
    }
}

Conv *
conv_new (Job *job, const float *weights, const float *bias, int inputs, int outputs)
{
  int padded_inputs = round_up (inputs, PANEL), padded_outputs = round_up (outputs, PANEL);
  size_t plane = (size_t) padded_inputs * padded_outputs;
  Conv *conv = job_alloc (job, 1, sizeof (Conv) + 36 * plane * sizeof (float));
  if (conv == NULL)
    return NULL;
  *conv = (Conv){ .inputs = padded_inputs, .outputs = padded_outputs };
  if (bias != NULL)
    memcpy (conv->bias, bias, outputs * sizeof (float));

  PARALLEL_FOR
  for (int first = 0; first < outputs; first += PANEL)
    for (int input = 0; input < padded_inputs; input++)
      {
        float taps[9][PANEL] = { 0 }, across[3][6][PANEL], spread[6][6][PANEL];
        for (int i = 0; input < inputs && i < MIN (PANEL, outputs - first); i++)
          for (int tap = 0; tap < 9; tap++)
            taps[tap][i] = weights[((first + i) * inputs + input) * 9 + tap];
        for (size_t y = 0; y < 3; y++)
          spread_taps (taps[3 * y], PANEL, across[y][0], PANEL);
        for (int x = 0; x < 6; x++)
          spread_taps (across[0][x], (size_t) 6 * PANEL, spread[0][x], (size_t) 6 * PANEL);
        for (int i = 0; i < 36; i++)
          memcpy (conv->planes + i * plane + (size_t) first * padded_inputs + (size_t) input * PANEL,
                  spread[i / 6][i % 6], sizeof spread[0][0]);
      }
  return conv;
}

typedef struct
{
  const Kernels *kernels;
  const Conv *conv;
  const Tensor *in; /* with a maker, it has no values */
  const RowMaker *maker;
  Tensor *out;
  ConvFlags flags;
  int tiles_across, tile_count;
  int batch;                    /* tiles transformed together */
  size_t in_stride, out_stride; /* between the planes of a batch */
} Pass;

/* Where a thread keeps a row that it has made. The rows count from -1. */
static float *
ring_row (const Pass *pass, float *ring, int y)
{
  return ring + (gsize) ((y + 1) % 6) * pass->in->width * pass->in->channels;
}

static void
gather_tile (const Pass *pass, int tile, float *ring, float *planes)
{
  const Tensor *in = pass->in;
  int shift = pass->flags & CONV_DOUBLE_FIRST ? 1 : 0;
  int left = tile % pass->tiles_across * 4 - 1, top = tile / pass->tiles_across * 4 - 1;
  const float *rows[6];
  size_t columns[6];
  for (int i = 0; i < 6; i++)
    {
      rows[i] = ring != NULL
                    ? ring_row (pass, ring, top + i)
                    : tensor_at (in, 0, inside ((top + i) >> shift, in->height, in->wraps & WRAPS_DOWN));
      columns[i] = (size_t) inside ((left + i) >> shift, in->width, in->wraps & WRAPS_ACROSS) * in->channels;
    }
  pass->kernels->winograd_in (rows, columns, in->channels, planes, pass->in_stride);
}

static void
scatter_tile (const Pass *pass, int tile, const float *planes)
{
  const Tensor *out = pass->out;
  gboolean pool = (pass->flags & CONV_POOL_AFTER) != 0;
  int side = pool ? 2 : 4, channels = pass->conv->outputs;
  int left = tile % pass->tiles_across * side, top = tile / pass->tiles_across * side;
  float lowest = pass->flags & CONV_RELU ? 0 : -INFINITY;
  if (left + side <= out->width && top + side <= out->height && out->channels == channels)
    {
      pass->kernels->winograd_out (planes, pass->out_stride, channels, pass->conv->bias, lowest, pool,
                                   tensor_at (out, left, top), (size_t) out->width * channels);
      return;
    }
  _Alignas(BLOCK_ALIGNMENT) float whole[16 * MOST_CHANNELS];
  pass->kernels->winograd_out (planes, pass->out_stride, channels, pass->conv->bias, lowest, pool, whole,
                               (size_t) 4 * channels);
  for (int y = 0; y < MIN (side, out->height - top); y++)
    for (int x = 0; x < MIN (side, out->width - left); x++)
      for (int c = 0; c < out->channels; c += 4)
        memcpy (tensor_at (out, left + x, top + y) + c, &whole[(y * 4 + x) * channels + c],
                4 * sizeof (float));
}

static void
run_batch (const Pass *pass, int first_tile, int end_tile, float *ring, float *scratch)
{
  const Conv *conv = pass->conv;
  int tiles = MIN (pass->batch, end_tile - first_tile), rows = round_up (tiles, PRODUCT_ROWS);
  /* Each plane's product overwrites inputs that are already used, which halves the cache needed. */
  float *products = scratch;
  float *transformed = scratch + 36 * pass->out_stride - 35 * MIN (pass->in_stride, pass->out_stride);
  for (int i = 0; i < rows; i++)
    gather_tile (pass, first_tile + MIN (i, tiles - 1), ring, transformed + (size_t) i * conv->inputs);
  for (size_t plane = 0; plane < 36; plane++)
    {
      float *product = products + plane * pass->out_stride;
      /* A doubled input reads a b b c c d along each axis, and term 2 of that is 0. */
      if (pass->flags & CONV_DOUBLE_FIRST && (plane / 6 == 2 || plane % 6 == 2))
        memset (product, 0, sizeof (float) * rows * conv->outputs);
      else
        pass->kernels->product (transformed + plane * pass->in_stride,
                                conv->planes + plane * conv->inputs * conv->outputs, product, rows,
                                conv->inputs, conv->outputs);
    }
  for (int i = 0; i < tiles; i++)
    scatter_tile (pass, first_tile + i, products + (size_t) i * conv->outputs);
}

/* Rows of tiles from `first` to before `end`, whose input is made as it is needed. */
static void
run_band (const Pass *pass, int first, int end, float *ring, float *scratch)
{
  for (int row = first, made = 4 * first - 1; row < end; row++)
    {
      for (; made <= 4 * row + 4; made++)
        pass->maker->make (pass->maker->data, inside (made, pass->in->height, pass->in->wraps & WRAPS_DOWN),
                           ring_row (pass, ring, made));
      for (int tile = row * pass->tiles_across, last = tile + pass->tiles_across; tile < last;
           tile += pass->batch)
        run_batch (pass, tile, last, ring, scratch);
    }
}

static Tensor *
convolve (Job *job, const Conv *conv, const Tensor *in, const RowMaker *maker, ConvFlags flags)
{
  if (job_stopped (job))
    return NULL;
  g_assert (in->channels == conv->inputs);
  int growth = flags & CONV_DOUBLE_FIRST ? 2 : 1, shrinkage = flags & CONV_POOL_AFTER ? 2 : 1;
  int width = in->width * growth, height = in->height * growth;
  Pass pass = { .kernels = job->kernels, .conv = conv, .in = in, .maker = maker, .flags = flags };
  pass.tiles_across = divide_up (width, 4);
  pass.tile_count = pass.tiles_across * divide_up (height, 4);
  TIMED ("convolution", 2.0 * (growth == 2 ? 25 : 36) * pass.tile_count * conv->inputs * conv->outputs);
  /* Narrow layers stay in the first cache; wide ones need more tiles to pay for fetching their weights. */
  pass.batch = CLAMP (conv->inputs * conv->outputs / (64 * 32), 1, conv->inputs > 128 ? 4 : 2) * PRODUCT_ROWS;
  /* The odd panel keeps the planes from sharing cache sets. */
  pass.in_stride = (size_t) pass.batch * conv->inputs + PANEL;
  pass.out_stride = (size_t) pass.batch * conv->outputs + PANEL;

  size_t ring_size = maker != NULL ? (size_t) 6 * in->width * in->channels : 0,
         scratch_size = ring_size + 37 * MAX (pass.in_stride, pass.out_stride);
  SCOPED float *scratch = job_alloc (job, job->threads * scratch_size, sizeof (float));
  pass.out = tensor_new (job, width / shrinkage, height / shrinkage,
                         flags & CONV_TO_PIXELS ? 4 : conv->outputs, in->wraps);
  if (pass.out == NULL)
    return NULL;
  int piece = maker != NULL ? ROWS_A_PIECE * pass.tiles_across : pass.batch * MAX (1, 128 / conv->inputs);
  PARALLEL_FOR
  for (int first = 0; first < pass.tile_count; first += piece)
    {
      int end = MIN (first + piece, pass.tile_count);
      float *own = scratch + omp_get_thread_num () * scratch_size;
      if (maker != NULL)
        run_band (&pass, first / pass.tiles_across, end / pass.tiles_across, own, own + ring_size);
      for (int tile = first; maker == NULL && tile < end; tile += pass.batch)
        run_batch (&pass, tile, end, NULL, own);
    }
  return pass.out;
}

Tensor *
conv_apply (Job *job, const Conv *conv, const Tensor *in, ConvFlags flags)
{
  return convolve (job, conv, in, NULL, flags);
}

Tensor *
conv_apply_to_rows (Job *job, const Conv *conv, const RowMaker *maker, ConvFlags flags)
{
  return convolve (job, conv, &(Tensor){ maker->width, maker->height, conv->inputs, maker->wraps }, maker,
                   flags);
}
