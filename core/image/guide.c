#include "guide.h"

#include <glib/gi18n-lib.h>

#include "stencil.h"

/* In levels of 255. A colour that is picked twice by eye differs by less, and orange from yellow by more. */
#define FURTHEST_PARTNER 64

static int
squared_distance (guint32 colour, guint32 other)
{
  int total = 0;
  for (int shift = 0; shift < 24; shift += 8)
    {
      int step = (int) (colour >> shift & 255) - (int) (other >> shift & 255);
      total += step * step;
    }
  return total;
}

gboolean
guide_colours_agree (guint32 colour, guint32 other)
{
  return squared_distance (colour, other) <= FURTHEST_PARTNER * FURTHEST_PARTNER;
}

gboolean
guide_colour_is_paper (guint32 colour)
{
  return colour == GUIDE_BLACK || guide_colours_agree (colour, 0xffffff);
}

static guint8
nearest_label (const MotleyStencil *guide, guint32 colour)
{
  guint8 best = 0;
  for (int i = 0; colour != GUIDE_BLACK && i < guide->colour_count; i++)
    if (guide->colours[i] != GUIDE_BLACK && guide_colours_agree (guide->colours[i], colour)
        && (best == 0
            || squared_distance (guide->colours[i], colour)
                   < squared_distance (guide->colours[best - 1], colour)))
      best = i + 1;
  return best;
}

guint8
style_guide_at (const MotleyPicture *style, double across, double down)
{
  double shares[] = { across, down };
  picture_place_in_whole (style, shares);
  return style->guide != NULL ? stencil_at (style->guide, shares[0], shares[1]) : 0;
}

Partners
guide_find_partners (const MotleyPicture *style, const MotleyStencil *guide)
{
  Partners partners = { 0 };
  const MotleyStencil *own = style->guide;
  if (own == NULL || guide == NULL)
    return partners;
  const MotleyRect *whole = &style->whole;
  gint64 left = (gint64) -whole->x * own->width / whole->width,
         right = (gint64) (style->width - 1 - whole->x) * own->width / whole->width,
         top = (gint64) -whole->y * own->height / whole->height,
         bottom = (gint64) (style->height - 1 - whole->y) * own->height / whole->height;
  gboolean is_inside[256] = { 0 };
  for (gint64 y = top; y <= bottom; y++)
    for (gint64 x = left; x <= right; x++)
      is_inside[own->cells[y * own->width + x]] = TRUE;
  for (int label = 1; label <= own->colour_count; label++)
    partners.labels[label] = is_inside[label] ? nearest_label (guide, own->colours[label - 1]) : 0;
  return partners;
}

guint
guide_paired_labels (const MotleyPicture *style, const MotleyStencil *guide)
{
  Partners partners = guide_find_partners (style, guide);
  guint paired = 0;
  for (gsize i = 0; i < G_N_ELEMENTS (partners.labels); i++)
    paired |= 1u << partners.labels[i];
  return paired & ~1u;
}

static inline gboolean
is_excluded (const MotleyStencil *guide, guint8 label)
{
  return label > 0 && guide->colours[label - 1] == GUIDE_BLACK;
}

gboolean
guide_excludes_any (const MotleyStencil *guide)
{
  for (int label = 1; guide != NULL && label <= guide->colour_count; label++)
    if (is_excluded (guide, label))
      return TRUE;
  return FALSE;
}

MotleyStencil *
guide_exclusions (const MotleyStencil *guide)
{
  if (!guide_excludes_any (guide))
    return NULL;
  g_autofree guint8 *cells = g_malloc ((gsize) guide->width * guide->height);
  for (int i = 0; i < guide->width * guide->height; i++)
    cells[i] = is_excluded (guide, guide->cells[i]);
  return motley_stencil_new (cells, guide->width, guide->height, &(guint32){ GUIDE_BLACK }, 1, NULL);
}

gboolean
styles_offer_alike (const MotleyPicture *style, const MotleyPicture *other)
{
  const MotleyStencil *own = style->guide, *theirs = other->guide;
  if (picture_unguided (style) != picture_unguided (other))
    return FALSE;
  if (own == theirs || !guide_excludes_any (own) || !guide_excludes_any (theirs))
    return guide_excludes_any (own) == guide_excludes_any (theirs);
  gboolean alike = own->width == theirs->width && own->height == theirs->height;
  for (int i = 0; alike && i < own->width * own->height; i++)
    alike = is_excluded (own, own->cells[i]) == is_excluded (theirs, theirs->cells[i]);
  return alike;
}

static gboolean
read_offered (const MotleyRect *rect, float *pixels, gpointer data, GError **error)
{
  MotleyPicture *style = data;
  if (!motley_picture_read (style, rect, pixels, error))
    return FALSE;
  for (int y = rect->y; y < rect->y + rect->height; y++)
    for (int x = rect->x; x < rect->x + rect->width; x++, pixels += 4)
      if (is_excluded (style->guide,
                       style_guide_at (style, (x + 0.5) / style->width, (y + 0.5) / style->height)))
        pixels[3] = 0;
  return TRUE;
}

Tensor *
style_read_scaled (Job *job, const MotleyPicture *style, MotleyRect rect, int width, int height)
{
  if (!guide_excludes_any (style->guide))
    return picture_read_scaled (job, style, rect, width, height, NULL);
  MotleyPicture offered = { style->name, style->width, style->height, read_offered,
                            .data = (gpointer) style };
  float opacity = 1;
  Tensor *pixels = picture_read_scaled (job, &offered, rect, width, height, &opacity);
  if (opacity == 0)
    {
      g_clear_error (&job->error);
      g_set_error (&job->error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
                   _ ("All of the style “%s” is excluded, so nothing is left to paint with."), style->name);
    }
  return pixels;
}
