/* Stencils, and the set of them that lies over a content. */
#pragma once

#include "pixel.h"

/* Guides and protecting masks have at most so many cells. */
#define GUIDE_CELLS (512 * 512)

/* The size of a stencil of at most about so many cells, for a picture of that size. */
MotleyRect stencil_fit (int width, int height, double most_cells);

/* An empty array that owns its stencils, of which any may be NULL. */
GPtrArray *stencils_new (void);

/* Either may be NULL. */
gboolean stencil_equal (const MotleyStencil *stencil, const MotleyStencil *other);
/* True for NULL too. */
gboolean stencil_is_blank (const MotleyStencil *stencil);

/* The cell under a point that is given as shares of the picture's sides. */
static inline guint8
stencil_at (const MotleyStencil *stencil, double across, double down)
{
  int x = (int) (across * stencil->width), y = (int) (down * stencil->height);
  return stencil
      ->cells[inside (y, stencil->height, FALSE) * stencil->width + inside (x, stencil->width, FALSE)];
}

/* A rectangle of a mask that is stretched smoothly to width x height, as one float in 0-1 a pixel. */
void stencil_read (const MotleyStencil *mask, MotleyRect rect, int width, int height, float *shares);

/* These take NULL for no guides. A copy has references of its own. */
MotleyGuides guides_copy (const MotleyGuides *guides);
void guides_set (MotleyGuides *guides, const MotleyGuides *others);
void guides_clear (MotleyGuides *guides);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MotleyGuides, guides_clear)

gboolean guides_equal (const MotleyGuides *guides, const MotleyGuides *others);
