/* The sizes in motley-vision.safetensors, which weights/shrink-vision.c writes and vision.c reads. */
#pragma once

#define VISION_LAYERS 9
#define VISION_WIDTH 384
#define VISION_STEM 588  /* values in a patch: [3][14][14] */
#define VISION_PLACES 37 /* along a side of the grid of position codes */
#define VISION_HIDDEN 192
#define VISION_MARKS 384 /* [skin, face, features, hair, lettering, figure][8][8] */

/* Each layer's matrices are cut into square blocks, which are packed for byte_product(). Those that follow a
 * layer norm have its mean, gain and shift folded in, and need only its division. */
enum
{
  BLOCK_QUERY,
  BLOCK_KEY,
  BLOCK_VALUE,
  BLOCK_ATTENDED,
  BLOCK_WIDEN,
  BLOCK_NARROW = BLOCK_WIDEN + 4,
  BLOCKS_A_LAYER = BLOCK_NARROW + 4,
};
