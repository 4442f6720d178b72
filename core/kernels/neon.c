#include <arm_neon.h>
#include <string.h>

#include "kernels.h"

#define KERNELS kernels_neon
#define KERNELS_NAME "neon"
#define LANES 4
#define REGISTERS 32
typedef float32x4_t Vector;
typedef int32x4_t Whole;
#define splat vdupq_n_f32
#define larger vmaxnmq_f32
#define smaller vminnmq_f32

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
