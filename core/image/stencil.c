#include "stencil.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

MotleyStencil *
motley_stencil_new (const guint8 *cells, int width, int height, const guint32 *colours, int colour_count,
                    GError **error)
{
  gboolean fits = MIN (width, height) >= 1 && MAX (width, height) <= MOTLEY_LONGEST_STENCIL_SIDE
                  && colour_count >= 0 && colour_count <= MOTLEY_MOST_GUIDE_COLOURS;
  gsize count = fits ? (gsize) width * height : 0;
  guint8 highest = 0;
  for (gsize i = 0; i < count; i++)
    highest = MAX (highest, cells[i]);
  if (!fits || (colour_count > 0 && highest > colour_count))
    {
      g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PARAM,
                   _ ("A guide or a mask has 1 to %d cells a side, in up to %d colours."),
                   MOTLEY_LONGEST_STENCIL_SIDE, MOTLEY_MOST_GUIDE_COLOURS);
      return NULL;
    }
  MotleyStencil *stencil = g_atomic_rc_box_alloc (sizeof (MotleyStencil) + count);
  *stencil = (MotleyStencil){ width, height, .colour_count = colour_count };
  for (int i = 0; i < colour_count; i++)
    stencil->colours[i] = colours[i] & 0xffffff;
  memcpy (stencil->cells, cells, count);
  return stencil;
}

MotleyStencil *
motley_stencil_ref (MotleyStencil *stencil)
{
  return stencil != NULL ? g_atomic_rc_box_acquire (stencil) : NULL;
}

void
motley_stencil_unref (MotleyStencil *stencil)
{
  if (stencil != NULL)
    g_atomic_rc_box_release (stencil);
}

GPtrArray *
stencils_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) motley_stencil_unref);
}

MotleyRect
stencil_fit (int width, int height, double most_cells)
{
  double scale = MIN (1, sqrt (most_cells / ((double) width * height)));
  return (MotleyRect){ 0, 0, CLAMP ((int) (width * scale), 1, MOTLEY_LONGEST_STENCIL_SIDE),
                       CLAMP ((int) (height * scale), 1, MOTLEY_LONGEST_STENCIL_SIDE) };
}

gboolean
stencil_equal (const MotleyStencil *stencil, const MotleyStencil *other)
{
  if (stencil == other || stencil == NULL || other == NULL)
    return stencil == other;
  return memcmp (stencil, other, sizeof *stencil) == 0
         && memcmp (stencil->cells, other->cells, (gsize) stencil->width * stencil->height) == 0;
}

gboolean
stencil_is_blank (const MotleyStencil *stencil)
{
  return stencil == NULL
         || (stencil->cells[0] == 0
             && memcmp (stencil->cells, stencil->cells + 1, (gsize) stencil->width * stencil->height - 1)
                    == 0);
}

/* The cell before a pixel's centre. `way` gets how far the centre lies from it towards the next. */
static inline int
cell_before (int pixel, int pixels, int cells, float *way)
{
  double place = CLAMP ((pixel + 0.5) * cells / pixels - 0.5, 0, cells - 1);
  *way = (float) (place - (int) place);
  return (int) place;
}

void
stencil_read (const MotleyStencil *mask, MotleyRect rect, int width, int height, float *shares)
{
  for (int y = rect.y; y < rect.y + rect.height; y++)
    {
      float down, across;
      const guint8 *upper = mask->cells + (gsize) cell_before (y, height, mask->height, &down) * mask->width,
                   *lower = down > 0 ? upper + mask->width : upper;
      for (int x = rect.x; x < rect.x + rect.width; x++)
        {
          int left = cell_before (x, width, mask->width, &across), right = left + (across > 0);
          float top = upper[left] + (upper[right] - upper[left]) * across,
                bottom = lower[left] + (lower[right] - lower[left]) * across;
          *shares++ = (top + (bottom - top) * down) / 255;
        }
    }
}

MotleyGuides
guides_copy (const MotleyGuides *guides)
{
  if (guides == NULL)
    return (MotleyGuides){ 0 };
  return (MotleyGuides){ motley_stencil_ref (guides->guide), motley_stencil_ref (guides->protect),
                         motley_stencil_ref (guides->selection) };
}

void
guides_set (MotleyGuides *guides, const MotleyGuides *others)
{
  MotleyGuides copy = guides_copy (others);
  guides_clear (guides);
  *guides = copy;
}

void
guides_clear (MotleyGuides *guides)
{
  g_clear_pointer (&guides->guide, motley_stencil_unref);
  g_clear_pointer (&guides->protect, motley_stencil_unref);
  g_clear_pointer (&guides->selection, motley_stencil_unref);
}

gboolean
guides_equal (const MotleyGuides *guides, const MotleyGuides *others)
{
  return stencil_equal (guides->guide, others->guide) && stencil_equal (guides->protect, others->protect)
         && stencil_equal (guides->selection, others->selection);
}
