#include "byte-conv.h"

#include <math.h>
#include <string.h>

#define PIECES 16
#define RING 4       /* rows of bytes */
#define STRETCH 2048 /* values made at once, so that they are still in the first cache when used */

typedef struct
{
  const Kernels *kernels;
  const ByteConv *conv;
  const ByteFilter *filter;
  const Tensor *in;
  Tensor *out;
  gsize line_size; /* a row of bytes with a border */
} Pass;

static guint8 *
line_of (const Pass *pass, guint8 *ring, int y)
{
  return ring + (y + 1) % RING * pass->line_size + MOST_CHANNELS - pass->in->channels;
}

static void
load_line (const Pass *pass, guint8 *ring, int y)
{
  const Tensor *in = pass->in;
  gsize channels = in->channels, lanes = MAX (channels, PANEL);
  guint8 *line = line_of (pass, ring, y) + channels;
  pass->kernels->quantise (tensor_near (in, 0, y), in->width * channels / lanes, lanes,
                           pass->filter->input_scales, pass->filter->input_offsets, 255, line);
  memcpy (line - channels, line + inside (-1, in->width, in->wraps & WRAPS_ACROSS) * channels, channels);
  memcpy (line + in->width * channels,
          line + inside (in->width, in->width, in->wraps & WRAPS_ACROSS) * channels, channels);
}

/* One phase of `count` positions of input row y, from x on. Meanwhile a part of a later row is fetched. */
static void
multiply (const Pass *pass, guint8 *ring, int x, int y, int count, int phase, float *out, gsize out_stride)
{
  const ByteConv *conv = pass->conv;
  int together = conv->flags & CONV_TO_PIXELS ? 4 : 1, length = conv->taps * conv->channels;
  ByteProduct product = {
    .line_count = conv->lines,
    .length = length,
    .step = together * conv->channels,
    .columns = conv->columns,
    .weights = pass->filter->weights + (gsize) phase * conv->lines * length * conv->columns,
    .totals = pass->filter->totals[phase],
    .scales = pass->filter->scales,
    .biases = pass->filter->biases[phase],
    .lowest = conv->flags & CONV_RELU ? 0 : -INFINITY,
  };
  product.ahead_size = sizeof (float) * count * conv->channels / conv->phases;
  product.ahead = (const char *) tensor_near (pass->in, x, y + (conv->flags & CONV_POOL_AFTER ? 3 : 2))
                  + phase * product.ahead_size;
  for (int line = 0; line < conv->lines; line++)
    product.lines[line] =
        line_of (pass, ring, y - 1 + phase / 2 + line) + (gsize) (x + phase % 2) * conv->channels;
  pass->kernels->byte_product (&product, count / together, NULL, out, out_stride);
}

/* Pooled from input rows y and y + 1. */
static void
make_pooled_row (const Pass *pass, guint8 *ring, int y)
{
  _Alignas(BLOCK_ALIGNMENT) float unpooled[2][STRETCH];
  int columns = pass->conv->columns;
  for (int x = 0, count; x < pass->in->width; x += count)
    {
      count = MIN (STRETCH / columns, pass->in->width - x);
      for (int dy = 0; dy < 2; dy++)
        multiply (pass, ring, x, y + dy, count, 0, unpooled[dy], columns);
      pass->kernels->pool (unpooled[0], unpooled[1], count / 2, columns, tensor_at (pass->out, x / 2, y / 2));
    }
}

/* Input rows top ... end - 1. */
static void
run_piece (const Pass *pass, guint8 *ring, int top, int end, PartialRange *partial)
{
  const ByteConv *conv = pass->conv;
  int growth = conv->phases > 1 ? 2 : 1, rows = conv->flags & CONV_POOL_AFTER ? 2 : 1;
  partial_range_start (partial);
  for (int y = top, loaded = top - 1; y < end; y += rows)
    {
      for (; loaded <= y + rows; loaded++)
        load_line (pass, ring, loaded);
      if (rows == 2)
        make_pooled_row (pass, ring, y);
      for (int phase = 0; rows == 1 && phase < conv->phases; phase++)
        multiply (pass, ring, 0, y, pass->in->width, phase,
                  tensor_at (pass->out, phase % 2, growth * y + phase / 2), (gsize) growth * conv->columns);
      for (int dy = 0; dy < growth; dy++)
        partial_range_add_row (pass->kernels, partial, pass->out, growth * y / rows + dy);
    }
}

Tensor *
byte_conv_apply (Job *job, const ByteConv *conv, const Tensor *in, ChannelRange *range)
{
  if (job_stopped (job))
    return NULL;
  g_assert (in->channels == conv->channels);
  int growth = conv->phases > 1 ? 2 : 1, rows = conv->flags & CONV_POOL_AFTER ? 2 : 1,
      to_pixels = conv->flags & CONV_TO_PIXELS;
  TIMED ("convolution in bytes", 2.0 * tensor_positions (in) * conv->phases * conv->lines * conv->taps
                                     * conv->channels * conv->columns / (to_pixels ? 4 : 1));
  SCOPED ByteFilter *filter = byte_filter_new (job, conv, range);
  gsize line_size = round_up (in->width * in->channels, BLOCK_ALIGNMENT) + 4 * BLOCK_ALIGNMENT;
  SCOPED guint8 *rings = job_alloc (job, (gsize) job->threads * RING, line_size);
  Tensor *out = tensor_new (job, in->width * growth / rows, in->height * growth / rows,
                            to_pixels ? 4 : conv->columns, in->wraps);
  if (out == NULL)
    return NULL;
  Pass pass = { job->kernels, conv, filter, in, out, line_size };
  PartialRange partials[PIECES];
  PARALLEL_FOR
  for (int piece = 0; piece < PIECES; piece++)
    run_piece (&pass, rings + line_size * RING * omp_get_thread_num (),
               in->height / rows * piece / PIECES * rows, in->height / rows * (piece + 1) / PIECES * rows,
               &partials[piece]);
  *range = partial_ranges_join (partials, PIECES, out);
  return out;
}
