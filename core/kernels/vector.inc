/* The kernels, written once for every vector width. The including file supplies:
 *   LANES, Vector, Whole    floats a register, and the types of such floats and of as many int32_t
 *   REGISTERS               how many vector registers there are
 *   splat, larger, smaller, largest_lane, any_lane, store_bytes, patch_distance
 *   splat_bytes             four bytes in every lane
 *   add_dots, HAS_DOTS      adds their products with a lane's four signed bytes; whether in one instruction
 *   BYTE_ZERO               the byte that those two read as 0
 *   KERNELS, KERNELS_NAME   the table to define */
#include <math.h>
#include <string.h>

#define INLINE static inline __attribute__ ((always_inline))
#define UNROLLED _Pragma ("GCC unroll 36")
/* The two matrix products take most of the time under the sanitizers, so the quick tests leave them out. */
#ifdef UNSANITIZED_PRODUCTS
#define HOT __attribute__ ((no_sanitize ("address", "undefined")))
#else
#define HOT
#endif
#define PANEL_VECTORS (PANEL / LANES)

INLINE Vector
load (const float *from)
{
  Vector value;
  memcpy (&value, from, sizeof value);
  return value;
}

INLINE void
store (float *to, Vector value)
{
  memcpy (to, &value, sizeof value);
}

#include "activations.inc"
#include "bytes.inc"
#include "dabs.inc"
#include "rows.inc"
#include "search.inc"
#include "winograd.inc"

const Kernels KERNELS = {
  KERNELS_NAME, HAS_DOTS, first_layer,   winograd_in,    winograd_out, product, sum,
  weighted_sum, paste,    byte_product,  pool,           extremes,     blend,   column_best,
  nearest,      quantise, quantise_each, patch_distance, gelu,         soften,  lay_dab,
};
