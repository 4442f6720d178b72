#include "selection.h"

#include <glib/gi18n-lib.h>

#include "image/stencil.h"
#include "snapshot.h"

/* A recipe stores a stencil as runs of equal cells, so this bounds its length. */
#define MOST_RUNS 400000
#define STRIP_ROWS 64

/* The first pixel of a cell. */
static int
edge_of (int cell, int cells, int pixels)
{
  return (int) ((gint64) cell * pixels / cells);
}

/* The first cell that reaches a pixel, or one before it. */
static int
cell_before (int pixel, int cells, int pixels)
{
  return (int) ((gint64) pixel * cells / pixels);
}

/* Each cell is the mean of its pixels, and is 0 only if they all are. The buffer holds one part of a picture
 * of width x height, and the rest is 0. */
static MotleyStencil *
shrink (GeglBuffer *buffer, GeglRectangle part, int width, int height, int columns, int rows)
{
  int first = cell_before (part.x, columns, width),
      end = MIN (columns, cell_before (part.x + part.width, columns, width) + 2),
      start = edge_of (first, columns, width), length = edge_of (end, columns, width) - start;
  g_autofree guint8 *cells = g_malloc0 ((gsize) columns * rows),
                    *strip = g_malloc ((gsize) length * (height / rows + 1));
  for (int row = cell_before (part.y, rows, height);
       row < rows && edge_of (row, rows, height) < part.y + part.height; row++)
    {
      int top = edge_of (row, rows, height), depth = edge_of (row + 1, rows, height) - top;
      gegl_buffer_get (buffer, GEGL_RECTANGLE (start - part.x, top - part.y, length, depth), 1,
                       babl_format ("Y u8"), strip, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
      for (int column = first, left = 0, right; column < end; column++, left = right)
        {
          right = edge_of (column + 1, columns, width) - start;
          guint sum = 0, count = MAX (1, depth * (right - left));
          for (int y = 0; y < depth; y++)
            for (int x = left; x < right; x++)
              sum += strip[(gsize) y * length + x];
          cells[(gsize) row * columns + column] = sum > 0 ? MAX (1, (sum + count / 2) / count) : 0;
        }
    }
  return motley_stencil_new (cells, columns, rows, NULL, 0, NULL);
}

static MotleyStencil *
halve (const MotleyStencil *stencil)
{
  GeglRectangle whole = { 0, 0, stencil->width, stencil->height };
  GeglBuffer *cells = gegl_buffer_linear_new_from_data ((gpointer) stencil->cells, babl_format ("Y u8"),
                                                        &whole, GEGL_AUTO_ROWSTRIDE, NULL, NULL);
  MotleyStencil *half =
      shrink (cells, whole, whole.width, whole.height, (whole.width + 1) / 2, (whole.height + 1) / 2);
  g_object_unref (cells);
  return half;
}

static gsize
count_runs (const MotleyStencil *stencil)
{
  gsize runs = 1;
  for (gsize i = 1; i < (gsize) stencil->width * stencil->height; i++)
    runs += stencil->cells[i] != stencil->cells[i - 1];
  return runs;
}

MotleyStencil *
selection_read (HostImage image, MotleyRect rect)
{
  gboolean is_there = FALSE;
  int left, top, right, bottom;
  gimp_selection_bounds (image, &is_there, &left, &top, &right, &bottom);
  if (!is_there)
    return NULL;
  /* Only what is selected is fetched from GIMP, or one pixel if that misses the rectangle. */
  GeglRectangle part;
  if (!gegl_rectangle_intersect (&part, GEGL_RECTANGLE (left, top, right - left, bottom - top),
                                 GEGL_RECTANGLE (rect.x, rect.y, rect.width, rect.height)))
    part = (GeglRectangle){ rect.x, rect.y, 1, 1 };
  GeglBuffer *buffer = snapshot_copy (gimp_image_get_selection (image), &part);
  part.x -= rect.x;
  part.y -= rect.y;
  int side = MAX (rect.width, rect.height), cells = MIN (side, MOTLEY_LONGEST_STENCIL_SIDE);
  MotleyStencil *stencil =
      shrink (buffer, part, rect.width, rect.height, MAX (1, edge_of (rect.width, side, cells)),
              MAX (1, edge_of (rect.height, side, cells)));
  g_object_unref (buffer);
  while (count_runs (stencil) > MOST_RUNS)
    {
      g_autoptr (MotleyStencil) finer = stencil;
      stencil = halve (finer);
    }
  return stencil;
}

gboolean
selection_check (const MotleyStencil *selection, GError **error)
{
  if (selection == NULL || !stencil_is_blank (selection))
    return TRUE;
  g_set_error_literal (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
                       _ ("The selection misses the layer to paint. Select a part of it, or nothing."));
  return FALSE;
}

/* From the first and last cells to the first pixel and the number of pixels. A stretched cell reaches into
 * its neighbours. */
static void
span_of (int first, int last, int cells, int pixels, int *start, int *length)
{
  int reach = cells != pixels;
  *start = edge_of (MAX (first - reach, 0), cells, pixels);
  *length = MIN (edge_of (last + 1 + reach, cells, pixels) + reach, pixels) - *start;
}

static gboolean
is_clear (const MotleyStencil *selection, int y)
{
  const guint8 *row = selection->cells + (gsize) y * selection->width;
  return row[0] == 0 && memcmp (row, row + 1, selection->width - 1) == 0;
}

MotleyRect
selection_region (const MotleyStencil *selection, int width, int height)
{
  MotleyRect region = { 0, 0, width, height };
  if (stencil_is_blank (selection))
    return region;
  int left = selection->width, right = 0, top = selection->height, bottom = 0;
  for (int y = 0; y < selection->height; y++)
    for (int x = 0, end = is_clear (selection, y) ? 0 : selection->width; x < end; x++)
      if (selection->cells[(gsize) y * selection->width + x] != 0)
        {
          left = MIN (left, x);
          right = MAX (right, x);
          top = MIN (top, y);
          bottom = y;
        }
  span_of (left, right, selection->width, width, &region.x, &region.width);
  span_of (top, bottom, selection->height, height, &region.y, &region.height);
  return region;
}

static void
fill_mask (HostItem mask, const MotleyStencil *selection)
{
  GeglBuffer *buffer = gimp_drawable_get_buffer (mask);
  int width = gegl_buffer_get_width (buffer), height = gegl_buffer_get_height (buffer);
  MotleyRect region = selection_region (selection, width, height);
  g_autofree float *shares = g_new (float, (gsize) STRIP_ROWS *region.width);
  for (int y = region.y, end = y + region.height; y < end; y += STRIP_ROWS)
    {
      MotleyRect strip = { region.x, y, region.width, MIN (STRIP_ROWS, end - y) };
      stencil_read (selection, strip, width, height, shares);
      gegl_buffer_set (buffer, GEGL_RECTANGLE (strip.x, strip.y, strip.width, strip.height), 0,
                       babl_format ("Y float"), shares, GEGL_AUTO_ROWSTRIDE);
    }
  g_object_unref (buffer); /* sends the pixels to GIMP */
}

void
selection_add_mask (HostItem layer, const MotleyStencil *selection)
{
  HostItem mask =
      gimp_layer_create_mask (layer, selection != NULL ? GIMP_ADD_MASK_BLACK : GIMP_ADD_MASK_SELECTION);
  if (selection != NULL)
    fill_mask (mask, selection);
  gimp_layer_add_mask (layer, mask);
  gimp_layer_set_edit_mask (layer, FALSE);
}
