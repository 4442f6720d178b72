/* The pictures that the dialog shows of a variation, and how they are made from the engine's pixels. */
#pragma once

#include "model/subject.h"
#include "surfaces.h"

/* A thumbnail's height on the screen, and the most that its width may be. */
#define THUMBNAIL_HEIGHT 72
#define THUMBNAIL_WIDTH 120
/* Thumbnails are kept large enough for the grid. */
#define GRID_THUMBNAIL_HEIGHT 260
#define GRID_THUMBNAIL_WIDTH 320

/* About the size of the engine's previews. A content with fewer is previewed in its final pixels. */
#define PREVIEW_PIXELS (512 * 512)

typedef enum
{
  RENDER_PREVIEW,  /* two pictures: the whole result, and its thumbnail */
  RENDER_DETAIL,   /* two: a part's final pixels, and the content's */
  RENDER_USAGE,    /* a mask for each of the variation's style pictures, opaque where it took nothing */
  RENDER_HEAT_MAP, /* one */
  RENDER_THINGS,   /* this and the next are MotleyStencils, as from motley_pair_things() */
  RENDER_PAIRING,
} RenderKind;

typedef struct
{
  RenderKind kind;
  Variation *variation;
  Part part;         /* of a detail; otherwise zero */
  GPtrArray *things; /* for the pairing; otherwise NULL */
} RenderRequest;

/* Blocks. The whole picture at that size, which is no larger than its own. */
cairo_surface_t *surface_from_picture (MotleyPicture *picture, int width, int height, gboolean grey,
                                       GCancellable *cancellable, GError **error);

/* It keeps the engine's pair. Use it from one thread at a time. */
typedef struct Renderer Renderer;

Renderer *renderer_new (const Subject *subject, int screen_scale);
void renderer_free (Renderer *renderer);

/* Blocks. See motley_pair_read_content(). */
void renderer_read_content (Renderer *renderer, const MotleyParams *params, GCancellable *cancellable);

/* Blocks, and returns cairo image surfaces or stencils. Results look as the host will leave them: grey in a
 * grey image, and unchanged outside the selection. */
GPtrArray *renderer_render (Renderer *renderer, const RenderRequest *request, const MotleyMonitor *monitor,
                            GError **error);
/* Makes a preview from pixels of the whole picture, at any size. */
cairo_surface_t *renderer_draft (const Renderer *renderer, const Variation *variation, const float *pixels,
                                 int width, int height);
