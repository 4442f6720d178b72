/* Compiled twice: with VNNI's sums of byte products, and without. */
#include <immintrin.h>
#include <string.h>

#include "kernels.h"

#ifdef WITH_VNNI
#define HAS_DOTS 1
#define KERNELS kernels_avx2_vnni
#define KERNELS_NAME "avx2-vnni"
#else
#define HAS_DOTS 0
#define KERNELS kernels_avx2
#define KERNELS_NAME "avx2"
#endif
#define LANES 8
#define REGISTERS 16
typedef __m256 Vector;
typedef int32_t Whole __attribute__ ((vector_size (32)));
#define splat _mm256_set1_ps
#define larger _mm256_max_ps
#define smaller _mm256_min_ps
#define any_lane(mask) _mm256_movemask_ps ((Vector) (mask))

#define BYTE_ZERO 0

static inline float
largest_lane (Vector values)
{
  __m128 four = _mm_max_ps (_mm256_castps256_ps128 (values), _mm256_extractf128_ps (values, 1));
  __m128 two = _mm_max_ps (four, _mm_movehl_ps (four, four));
  return two[0] > two[1] ? two[0] : two[1];
}

static inline __attribute__ ((always_inline)) Whole
splat_bytes (const uint8_t *from)
{
  int32_t four;
  memcpy (&four, from, sizeof four);
  return (Whole) _mm256_set1_epi32 (four);
}

static inline __attribute__ ((always_inline)) Whole
add_dots (Whole totals, Whole bytes, Whole weights)
{
#if HAS_DOTS
  return (Whole) _mm256_dpbusd_epi32 ((__m256i) totals, (__m256i) bytes, (__m256i) weights);
#else
  /* Not a plain sum, whose every lane the sanitizers would check for overflow. */
  return (Whole) _mm256_add_epi32 (
      (__m256i) totals,
      _mm256_madd_epi16 (_mm256_maddubs_epi16 ((__m256i) bytes, (__m256i) weights), _mm256_set1_epi16 (1)));
#endif
}

static inline void
store_bytes (uint8_t *to, Vector values)
{
  __m256i whole = _mm256_cvttps_epi32 (values);
  __m128i shorts = _mm_packs_epi32 (_mm256_castsi256_si128 (whole), _mm256_extracti128_si256 (whole, 1));
  _mm_storel_epi64 ((__m128i *) to, _mm_packus_epi16 (shorts, shorts));
}

static inline __m256i
add_squares (__m256i total, __m256i a, __m256i b)
{
  __m256i gap = _mm256_abs_epi8 (_mm256_sub_epi8 (a, b));
  return (__m256i) add_dots ((Whole) total, (Whole) gap, (Whole) gap);
}

static inline __attribute__ ((always_inline)) int32_t
distance_of (const uint8_t *a, size_t a_stride, const uint8_t *b, size_t b_stride, int length)
{
  __m256i total = _mm256_setzero_si256 ();
  for (int row = 0; row < 3; row++, a += a_stride, b += b_stride)
    {
      int i = 0;
      for (; i + 32 <= length; i += 32)
        total = add_squares (total, _mm256_loadu_si256 ((const __m256i *) (a + i)),
                             _mm256_loadu_si256 ((const __m256i *) (b + i)));
      if (i < length)
        total = add_squares (total, _mm256_zextsi128_si256 (_mm_loadu_si128 ((const __m128i *) (a + i))),
                             _mm256_zextsi128_si256 (_mm_loadu_si128 ((const __m128i *) (b + i))));
    }
  __m128i four = _mm_add_epi32 (_mm256_castsi256_si128 (total), _mm256_extracti128_si256 (total, 1));
  __m128i two = _mm_add_epi32 (four, _mm_unpackhi_epi64 (four, four));
  return _mm_cvtsi128_si32 (two) + _mm_extract_epi32 (two, 1);
}

static int32_t
patch_distance (const uint8_t *a, size_t a_stride, const uint8_t *b, size_t b_stride, int length)
{
  /* The short ones, with no loops. */
  return length == 96   ? distance_of (a, a_stride, b, b_stride, 96)
         : length == 48 ? distance_of (a, a_stride, b, b_stride, 48)
                        : distance_of (a, a_stride, b, b_stride, length);
}

#include "vector.inc"
