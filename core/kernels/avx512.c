#include <immintrin.h>

#include "kernels.h"

#define KERNELS kernels_avx512
#define KERNELS_NAME "avx512"
#define LANES 16
#define REGISTERS 32
typedef __m512 Vector;
typedef int32_t Whole __attribute__ ((vector_size (64)));
#define splat _mm512_set1_ps
#define larger _mm512_max_ps
#define smaller _mm512_min_ps

static inline void
store_bytes (uint8_t *to, Vector values)
{
  _mm_storeu_si128 ((__m128i *) to, _mm512_cvtepi32_epi8 (_mm512_cvttps_epi32 (values)));
}

static int32_t
patch_distance (const uint8_t *a, size_t a_stride, const uint8_t *b, size_t b_stride, int length)
{
  __m512i total = _mm512_setzero_si512 ();
  for (int i = 0; i < length; i += 64)
    {
      __mmask64 inside = length - i >= 64 ? ~0ULL : (1ULL << (length - i)) - 1;
      for (size_t row = 0; row < 3; row++)
        {
          __m512i gap =
              _mm512_abs_epi8 (_mm512_sub_epi8 (_mm512_maskz_loadu_epi8 (inside, a + row * a_stride + i),
                                                _mm512_maskz_loadu_epi8 (inside, b + row * b_stride + i)));
          /* Two squares of 7 bits fit in 16. */
          total = _mm512_add_epi32 (
              total, _mm512_madd_epi16 (_mm512_maddubs_epi16 (gap, gap), _mm512_set1_epi16 (1)));
        }
    }
  return _mm512_reduce_add_epi32 (total);
}

#include "vector.inc"
