/* The inner loops. plain.c defines each result; the other levels differ from it by rounding alone.
 * Kernels do not allocate, fail or start threads. Strides count elements, not bytes. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "dab.h"

/* Channel and column counts are multiples of this. */
#define PANEL 16
/* product() takes rows in multiples of this. */
#define PRODUCT_ROWS 12
/* The length of the vectors that nearest() compares. */
#define SKETCH 32

/* Any two bytes of a ByteProduct's weights that share an aligned pair add up to no more than this in
 * magnitude, so that AVX2's 16-bit sums cannot saturate. */
#define MOST_BYTE_PAIR 128
/* patch_distance() compares values up to this. */
#define MOST_CODE 127

/* GELU (x) is close to x / (1 + exp (-GELU_LINEAR x - GELU_CUBIC x^3)). */
#define GELU_LINEAR 1.5957691f
#define GELU_CUBIC 0.0713548f

/* Positions of bytes, each read as its value less 128, times a matrix of bytes. A position is a run of
 * `length` bytes on each line. */
typedef struct
{
  const uint8_t *lines[3];
  int line_count, length; /* the length is a multiple of 4 */
  int step;               /* from one position to the next */
  int columns;
  const int8_t *weights;        /* [columns / PANEL][line_count * length / 4][PANEL][4] */
  const int32_t *totals;        /* of each column's weights */
  const float *scales, *biases; /* by column */
  float lowest;
  const char *ahead; /* memory that is needed next, to fetch meanwhile */
  size_t ahead_size;
} ByteProduct;

typedef struct
{
  const char *name;
  int is_quick_in_bytes; /* whether byte_product() beats Winograd's method at convolution */

  /* 3 x 3 convolution and ReLU, from RGB to PANEL channels. rows: width + 2 pixels of 4 floats each.
   * weights: [dy][dx][3][PANEL]. */
  void (*first_layer) (const float *const rows[3], int width, const float *weights, const float *bias,
                       float *out);

  /* Winograd F(4 x 4, 3 x 3). The 6 x 6 positions rows[y] + columns[x] become 36 planes. */
  void (*winograd_in) (const float *const rows[6], const size_t columns[6], int channels, float *planes,
                       size_t plane_stride);
  /* 36 planes become 4 x 4 positions, or with `pool` their 2 x 2 maxima, plus bias and at least `lowest`. */
  void (*winograd_out) (const float *planes, size_t plane_stride, int channels, const float *bias,
                        float lowest, int pool, float *out, size_t row_stride);

  /* out[rows][columns] = a[rows][depth] * b, with b in panels: [columns / PANEL][depth][PANEL]. */
  void (*product) (const float *a, const float *b, float *out, int rows, int depth, int columns);

  /* out[i] is the sum of terms[t][i], added in order. */
  void (*sum) (const float *const *terms, int term_count, float *out, size_t length);

  /* The same with terms[t] times weights[t], for any length. `out` may be one of the terms. */
  void (*weighted_sum) (const float *const *terms, const float *weights, int term_count, float *out,
                        size_t length);

  /* Each of `count` positions becomes the sum of what the 3 x 3 style patches round it lay on it, times
   * weights[dy][dx][channel % PANEL]. rows: count + 2 patches each, named by their centres. */
  void (*paste) (const int32_t *const rows[3], int count, const float *style, int style_width, int channels,
                 const float *weights, float *out);

  /* out[position][column] is the product times scales[column], plus biases[column], and at least `lowest`;
   * then, unless that is NULL, times position_scales[position]. */
  void (*byte_product) (const ByteProduct *product, int positions, const float *position_scales, float *out,
                        size_t out_stride);

  /* The 2 x 2 maxima of two rows, each of twice so many positions. */
  void (*pool) (const float *upper, const float *lower, int positions, int channels, float *out);

  /* Widens lows[channel] and highs[channel] to take the values in, and adds them to sums[channel]. */
  void (*extremes) (const float *in, int positions, int channels, float *lows, float *highs, float *sums);

  /* own = a + (b - a) * shares[position], where a = own * maps[0][channel] + maps[1][channel] and
   * b = other * maps[2][channel] + maps[3][channel]. */
  void (*blend) (float *own, const float *other, const float *const maps[4], const float *shares,
                 int positions, int channels);

  /* A score is the sum of terms[t][row][column], times factors[row]. For each of PANEL columns: the highest,
   * its first row, and the second highest. Rows whose factor is 0 do not compete; a place that none takes
   * has a score of minus infinity. Unless `labels` is NULL, each score loses penalties[labels[row]][column].
   */
  void (*column_best) (const float *const *terms, int term_count, size_t stride, const float *factors,
                       const uint8_t *labels, const float *penalties, int rows, float *best,
                       int32_t *best_row, float *second);

  /* For each of PANEL queries, given as [SKETCH][PANEL], the first of keys[count][SKETCH] with the highest
   * dot product plus bias. */
  void (*nearest) (const float *keys, const float *bias, int count, const float *queries, int32_t *best_key);

  /* out = in * scales[channel] + offsets[channel], cut to a whole number from 0 to `most`. */
  void (*quantise) (const float *in, int positions, int channels, const float *scales, const float *offsets,
                    int most, uint8_t *out);

  /* out = in / scales[position] + 128, rounded, where the scale makes the largest magnitude `most`. */
  void (*quantise_each) (const float *in, int positions, int channels, int most, float *scales, uint8_t *out);

  /* The squared distance between two patches of 3 rows of `length` values. */
  int32_t (*patch_distance) (const uint8_t *a, size_t a_stride, const uint8_t *b, size_t b_stride,
                             int length);

  /* values = GELU (values + biases[channel]) */
  void (*gelu) (float *values, const float *biases, int positions, int channels);

  /* Softmax but for its division: each score becomes exp (score - the highest). Returns their sum. */
  float (*soften) (float *scores, int length);

  /* Lays a dab under the paint that the band has already. */
  void (*lay_dab) (const Dab *dab, const uint32_t bristles[BRISTLE_TABLE], const DabBand *band);
} Kernels;

extern const Kernels kernels_plain, kernels_avx2, kernels_avx2_vnni, kernels_avx512, kernels_avx512_vnni,
    kernels_neon, kernels_dotprod;

/* The levels this processor can run: plain first, the fastest last, then NULL. */
#define KERNEL_LEVELS 6
void kernels_available (const Kernels *levels[KERNEL_LEVELS]);

/* The fastest level, unless MOTLEY_KERNELS in the environment names another available one. */
const Kernels *kernels_best (void);
