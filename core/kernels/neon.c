/* Compiled twice: with ARMv8.2's sums of byte products, and without. */
#include <arm_neon.h>
#include <string.h>

#include "kernels.h"

#ifdef WITH_DOTPROD
#define HAS_DOTS 1
#define KERNELS kernels_dotprod
#define KERNELS_NAME "neon-dotprod"
#else
#define HAS_DOTS 0
#define KERNELS kernels_neon
#define KERNELS_NAME "neon"
#endif
#define LANES 4
#define REGISTERS 32
typedef float32x4_t Vector;
typedef int32x4_t Whole;
#define splat vdupq_n_f32
#define larger vmaxnmq_f32
#define smaller vminnmq_f32
#define any_lane vminvq_s32

#define largest_lane vmaxnmvq_f32
#define BYTE_ZERO 128

static inline __attribute__ ((always_inline)) Whole
splat_bytes (const uint8_t *from)
{
  int32_t four;
  memcpy (&four, from, sizeof four);
  return vreinterpretq_s32_u8 (vreinterpretq_u8_s32 (vdupq_n_s32 (four)) ^ 128);
}

static inline __attribute__ ((always_inline)) Whole
add_dots (Whole totals, Whole bytes, Whole weights)
{
  int8x16_t a = vreinterpretq_s8_s32 (bytes), b = vreinterpretq_s8_s32 (weights);
#if HAS_DOTS
  return vdotq_s32 (totals, a, b);
#else
  return vpadalq_s16 (totals, vpaddq_s16 (vmull_s8 (vget_low_s8 (a), vget_low_s8 (b)), vmull_high_s8 (a, b)));
#endif
}

static inline void
store_bytes (uint8_t *to, Vector values)
{
  uint16x4_t shorts = vmovn_u32 (vcvtq_u32_f32 (values));
  uint8x8_t bytes = vmovn_u16 (vcombine_u16 (shorts, shorts));
  memcpy (to, &bytes, LANES);
}

static int32_t
patch_distance (const uint8_t *a, size_t a_stride, const uint8_t *b, size_t b_stride, int length)
{
  uint32x4_t total = vdupq_n_u32 (0);
  for (int row = 0; row < 3; row++, a += a_stride, b += b_stride)
    for (int i = 0; i < length; i += 16)
      {
        uint8x16_t gap = vabdq_u8 (vld1q_u8 (a + i), vld1q_u8 (b + i));
        uint16x8_t squares = vmull_u8 (vget_low_u8 (gap), vget_low_u8 (gap));
        total = vpadalq_u16 (total, vmlal_high_u8 (squares, gap, gap));
      }
  return (int32_t) vaddvq_u32 (total);
}

#include "vector.inc"
