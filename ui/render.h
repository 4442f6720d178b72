/* One thing that the dialog can show of a variation, and how it is made from the engine's pixels. */
#pragma once

#include "detail.h"
#include "pixels.h"
#include "request/variation.h"

/* A thumbnail's height on the screen, and the most that its width may be. */
#define MOTLEY_THUMBNAIL_HEIGHT 72
#define MOTLEY_THUMBNAIL_WIDTH 120

/* About the size of the engine's previews. A content with fewer is previewed in its final pixels. */
#define MOTLEY_PREVIEW_PIXELS (512 * 512)

typedef enum
{
  MOTLEY_WISH_PREVIEW,  /* two pictures: the whole result, and its thumbnail */
  MOTLEY_WISH_DETAIL,   /* two: a part's final pixels, and the content's */
  MOTLEY_WISH_USAGE,    /* a mask for each style picture, opaque where the result took nothing */
  MOTLEY_WISH_HEAT_MAP, /* one */
} MotleyWishKind;

typedef struct
{
  MotleyWishKind kind;
  Variation *variation;
  MotleyPart part; /* of a detail; otherwise zero */
} MotleyWish;

/* Blocks, so it is for a worker thread. The pair has the variation's styles. Results look as the host will
 * leave them: grey in a grey image, and unchanged outside the selection. Returns cairo image surfaces. */
GPtrArray *motley_render_wish (const MotleyWish *wish, MotleyPair *pair, const Source *content,
                               int screen_scale, const MotleyMonitor *monitor, GError **error);

/* A preview from the pixels of the whole picture, at any size. */
cairo_surface_t *motley_render_draft (const float *pixels, int width, int height, const Source *content);
