/* Compiled twice: with VNNI's sums of byte products, and without. */
#include <immintrin.h>
#include <string.h>

#include "kernels.h"

#ifdef __AVX512VNNI__
#define HAS_DOTS 1
#define KERNELS kernels_avx512_vnni
#define KERNELS_NAME "avx512-vnni"
#else
#define HAS_DOTS 0
#define KERNELS kernels_avx512
#define KERNELS_NAME "avx512"
#endif
#define LANES 16
#define REGISTERS 32
typedef __m512 Vector;
typedef int32_t Whole __attribute__ ((vector_size (64)));
#define splat _mm512_set1_ps
#define larger _mm512_max_ps
#define smaller _mm512_min_ps
#define any_lane(mask) _mm512_test_epi32_mask ((__m512i) (mask), (__m512i) (mask))

#define largest_lane _mm512_reduce_max_ps
#define BYTE_ZERO 0

static inline __attribute__ ((always_inline)) Whole
splat_bytes (const uint8_t *from)
{
  int32_t four;
  memcpy (&four, from, sizeof four);
  return (Whole) _mm512_set1_epi32 (four);
}

static inline __attribute__ ((always_inline)) Whole
add_dots (Whole totals, Whole bytes, Whole weights)
{
#if HAS_DOTS
  /* With the intrinsic, GCC 12 copies each total to another register and back. */
  __asm__("vpdpbusd %2, %1, %0" : "+v"(totals) : "v"(bytes), "v"(weights));
  return totals;
#else
  /* Not a plain sum, whose every lane the sanitizers would check for overflow. */
  return (Whole) _mm512_add_epi32 (
      (__m512i) totals,
      _mm512_madd_epi16 (_mm512_maddubs_epi16 ((__m512i) bytes, (__m512i) weights), _mm512_set1_epi16 (1)));
#endif
}

static inline void
store_bytes (uint8_t *to, Vector values)
{
  _mm_storeu_si128 ((__m128i *) to, _mm512_cvtepi32_epi8 (_mm512_cvttps_epi32 (values)));
}

static inline __attribute__ ((always_inline)) int32_t
distance_of (const uint8_t *a, size_t a_stride, const uint8_t *b, size_t b_stride, int length)
{
  Whole totals[3] = { 0 };
  for (int i = 0; i < length; i += 64)
    {
      __mmask64 inside = length - i >= 64 ? ~0ULL : (1ULL << (length - i)) - 1;
      for (size_t row = 0; row < 3; row++)
        {
          __m512i gap =
              _mm512_abs_epi8 (_mm512_sub_epi8 (_mm512_maskz_loadu_epi8 (inside, a + row * a_stride + i),
                                                _mm512_maskz_loadu_epi8 (inside, b + row * b_stride + i)));
          totals[row] = add_dots (totals[row], (Whole) gap, (Whole) gap);
        }
    }
  return _mm512_reduce_add_epi32 ((__m512i) (totals[0] + totals[1] + totals[2]));
}

static int32_t
patch_distance (const uint8_t *a, size_t a_stride, const uint8_t *b, size_t b_stride, int length)
{
  /* The short ones, with their masks known. */
  return length == 48   ? distance_of (a, a_stride, b, b_stride, 48)
         : length == 96 ? distance_of (a, a_stride, b, b_stride, 96)
                        : distance_of (a, a_stride, b, b_stride, length);
}

#include "vector.inc"
