#include "byte-filter.h"

#include <math.h>
#include <string.h>

#define NARROWEST_RANGE 1e-3f
#define STEPS_AN_OCTAVE 8

static gsize
depth_of (const ByteConv *conv)
{
  return (gsize) conv->lines * conv->taps * conv->channels;
}

ByteConv *
byte_conv_new (Job *job, const float *weights, const float *bias, int inputs, int outputs, ConvFlags flags)
{
  int doubles = (flags & CONV_DOUBLE_FIRST) != 0, together = flags & CONV_TO_PIXELS ? 4 : 1;
  ByteConv shape = { flags,
                     round_up (inputs, 4),
                     round_up (outputs, PANEL),
                     .phases = doubles ? 4 : 1,
                     .lines = 3 - doubles,
                     .taps = 2 - doubles + together };
  gsize depth = depth_of (&shape);
  ByteConv *conv =
      job_alloc0 (job, 1, sizeof (ByteConv) + sizeof (float) * shape.phases * depth * shape.columns);
  if (conv == NULL)
    return NULL;
  *conv = shape;
  for (int i = 0; i < together * outputs; i++)
    for (int phase = 0, pixel = i / outputs, column = 4 * pixel + i % outputs; phase < conv->phases; phase++)
      for (int tap = 0; tap < 9; tap++)
        {
          int line = doubles ? (tap / 3 + 1 - phase / 2) / 2 : tap / 3;
          int along = doubles ? (tap % 3 + 1 - phase % 2) / 2 : tap % 3 + pixel;
          gsize row = (column / PANEL * conv->phases + phase) * depth
                      + (gsize) (line * conv->taps + along) * conv->channels;
          for (int c = 0; c < inputs; c++)
            conv->weights[(row + c) * PANEL + column % PANEL] +=
                weights[(i % outputs * inputs + c) * 9 + tap];
          conv->bias[column] = bias[i % outputs];
        }
  return conv;
}

/* How to read a channel of bytes: a byte b stands for the value (b - 128 - usual) * unit + mean. */
typedef struct
{
  float units[MOST_CHANNELS], means[MOST_CHANNELS], usuals[MOST_CHANNELS];
} Reading;

/* Each column's largest weight or pair of weights, in magnitude. */
static void
find_largest (const ByteConv *conv, const float *weights, const Reading *reading, float *restrict largest)
{
  for (int tap = 0; tap < conv->phases * conv->lines * conv->taps; tap++)
    for (int c = 0; c < conv->channels; c += 2, weights += (gsize) 2 * PANEL)
      {
        _Pragma ("GCC unroll 1") for (int i = 0; i < PANEL; i++)
        {
          float a = weights[i] * reading->units[c], b = weights[PANEL + i] * reading->units[c + 1];
          float pair = MAX (fabsf (a + b), MAX (fabsf (a), fabsf (b)));
          largest[i] = MAX (largest[i], pair);
        }
      }
}

/* One panel of one phase. Each tap's rounding error is carried to the next, so that flat areas come out
 * right and alike in every phase; and the error at the input's mean goes into the bias. */
static void
round_panel (const ByteConv *conv, const float *restrict weights, const Reading *reading,
             const float *restrict scales, guint32 *restrict out, gint32 *restrict totals,
             float *restrict biases)
{
  float inverses[PANEL];
  for (int i = 0; i < PANEL; i++)
    inverses[i] = 1 / scales[i];
  memset (out, 0, depth_of (conv) * PANEL);
  for (int c = 0; c < conv->channels; c++)
    {
      float sums[PANEL] = { 0 }, unit = reading->units[c];
      gint32 rounded[PANEL] = { 0 };
      int shift = 8 * (G_BYTE_ORDER == G_LITTLE_ENDIAN ? c % 4 : 3 - c % 4);
      for (gsize row = c; row < depth_of (conv); row += conv->channels)
        {
          _Pragma ("GCC unroll 1") for (int i = 0; i < PANEL; i++)
          {
            sums[i] += weights[row * PANEL + i];
            float wanted = sums[i] * unit * inverses[i];
            gint32 whole = (gint32) (wanted + copysignf (0.5f, wanted));
            out[row / 4 * PANEL + i] |= (guint32) ((whole - rounded[i]) & 255) << shift;
            rounded[i] = whole;
          }
        }
      for (int i = 0; i < PANEL; i++)
        {
          totals[i] += rounded[i];
          biases[i] += sums[i] * reading->means[c] - rounded[i] * scales[i] * reading->usuals[c];
        }
    }
}

ByteFilter *
byte_filter_new (Job *job, const ByteConv *conv, const ChannelRange *input)
{
  gsize depth = depth_of (conv);
  ByteFilter *filter = job_alloc (job, 1, sizeof (ByteFilter) + conv->phases * depth * conv->columns);
  if (filter == NULL)
    return NULL;
  memset (filter, 0, sizeof *filter);
  Reading reading;
  for (int c = 0; c < MAX (conv->channels, PANEL); c++)
    {
      /* Ranges come in steps, so that a slightly different input gets the same weights. */
      float range = MAX (input->highs[c] - input->lows[c], NARROWEST_RANGE * (1 + fabsf (input->lows[c])));
      float scale = exp2f (floorf (log2f (254 / range) * STEPS_AN_OCTAVE) / STEPS_AN_OCTAVE);
      float lowest = floorf (input->lows[c] * scale);
      filter->input_scales[c] = scale;
      filter->input_offsets[c] = 0.5f - lowest;
      reading.units[c] = input->affine.gains[c] / scale;
      reading.means[c] = input->means[c] * input->affine.gains[c] + input->affine.shifts[c];
      reading.usuals[c] = input->means[c] * scale - lowest - 128;
    }
  PARALLEL_FOR
  for (int first = 0; first < conv->columns; first += PANEL)
    {
      const float *weights = conv->weights + (gsize) first * conv->phases * depth;
      float *scales = filter->scales + first;
      find_largest (conv, weights, &reading, scales);
      /* The carried error moves each weight by up to 1. */
      for (int i = 0; i < PANEL; i++)
        scales[i] = MAX (scales[i], 1e-20f) / (MOST_BYTE_PAIR - 2.5f);
      for (gsize phase = 0; phase < (gsize) conv->phases; phase++)
        {
          memcpy (filter->biases[phase] + first, conv->bias + first, sizeof (float[PANEL]));
          round_panel (conv, weights + phase * depth * PANEL, &reading, scales,
                       (guint32 *) (filter->weights + (phase * conv->columns + first) * depth),
                       filter->totals[phase] + first, filter->biases[phase] + first);
        }
    }
  return filter;
}
