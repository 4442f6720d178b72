/* The inner loops. plain.c defines each result; the other levels differ from it by rounding alone.
 * Kernels do not allocate, fail or start threads. Strides count elements, not bytes. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Channel and column counts are multiples of this. */
#define PANEL 16
/* product() takes rows in multiples of this. */
#define PRODUCT_ROWS 12
/* The length of the vectors that nearest() compares. */
#define SKETCH 32

typedef struct
{
  const char *name;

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

  /* For each column, the first row with the highest score, and that score: the sum of
   * terms[t][row][column], times factors[row].
   * Rows whose factor is 0 do not compete; if none does, the row is -1. */
  void (*column_best) (const float *const *terms, int term_count, size_t stride, const float *factors,
                       int rows, int columns, float *best, int32_t *best_row);

  /* For each of PANEL queries, given as [SKETCH][PANEL], the first of keys[count][SKETCH] with the highest
   * dot product plus bias. */
  void (*nearest) (const float *keys, const float *bias, int count, const float *queries, int32_t *best_key);

  /* out = in * scale + offsets[channel], cut to a whole number in 0-127. */
  void (*quantise) (const float *in, int positions, int channels, float scale, const float *offsets,
                    uint8_t *out);

  /* The squared distance between two patches of 3 rows of `length` values in 0-127. */
  int32_t (*patch_distance) (const uint8_t *a, size_t a_stride, const uint8_t *b, size_t b_stride,
                             int length);
} Kernels;

extern const Kernels kernels_plain, kernels_avx2, kernels_avx512, kernels_neon;

/* The levels this processor can run: plain first, the fastest last, then NULL. */
#define KERNEL_LEVELS 4
void kernels_available (const Kernels *levels[KERNEL_LEVELS]);

/* The fastest level, unless MOTLEY_KERNELS in the environment names another available one. */
const Kernels *kernels_best (void);
