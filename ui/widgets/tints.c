#include "tints.h"

#include "image/guide.h"

#define LOCK_COLOUR 0x3685e3
#define PROTECT_COLOUR 0x20c070
#define LABELS (G_MAXUINT8 + 1)

/* How one label is shown. With no rim it is left out. */
typedef struct
{
  guint32 colour;
  float opacity;
  gboolean has_rim;
} Tint;

/* Lays a colour over a premultiplied pixel. */
static guint32
over (guint32 below, guint32 colour, guint32 alpha)
{
  guint32 above = colour | 0xff000000U, pixel = 0;
  for (int shift = 0; shift < 32; shift += 8)
    pixel |= ((above >> shift & 255) * alpha + (below >> shift & 255) * (255 - alpha)) / 255 << shift;
  return pixel;
}

static gboolean
is_near_edge (const Mask *labels, int x, int y, int reach)
{
  int width = labels->width, i = y * width + x;
  const guint8 *cells = labels->cells;
  return x < reach || y < reach || x >= width - reach || y >= labels->height - reach
         || cells[i - reach] != cells[i] || cells[i + reach] != cells[i]
         || cells[i - reach * width] != cells[i] || cells[i + reach * width] != cells[i];
}

/* The rim is white outside and coloured inside, so that it shows on any picture. */
static void
add_labels (cairo_surface_t **tints, const Mask *labels, const Tint table[LABELS], int rim)
{
  if (*tints == NULL)
    *tints = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, labels->width, labels->height);
  if (cairo_image_surface_get_width (*tints) != labels->width
      || cairo_image_surface_get_height (*tints) != labels->height)
    return;
  guint8 *row = cairo_image_surface_get_data (*tints);
  for (int y = 0; y < labels->height; y++, row += cairo_image_surface_get_stride (*tints))
    for (int x = 0; x < labels->width; x++)
      {
        const Tint *tint = &table[labels->cells[y * labels->width + x]];
        guint32 *pixel = (guint32 *) row + x;
        if (!tint->has_rim)
          continue;
        if (is_near_edge (labels, x, y, rim))
          *pixel = 0xff000000U | (is_near_edge (labels, x, y, 1) ? 0xffffff : tint->colour);
        else if (tint->opacity > 0)
          *pixel = over (*pixel, tint->colour, (guint32) (255 * tint->opacity));
      }
  cairo_surface_mark_dirty (*tints);
}

void
tints_add_area (cairo_surface_t **tints, const Mask *area, guint32 colour, double opacity)
{
  add_labels (tints, area, (Tint[LABELS]){ [G_MAXUINT8] = { colour, opacity, TRUE } }, 3);
}

/* A finished pair has only a rim on the content, so that its paint can be judged. */
static void
add_guide (cairo_surface_t **tints, const Source *source, const DialogState *state, int picture, int rim)
{
  const MotleyStencil *guide = marks_guide (state_current (state), picture);
  Tools tools = state_tools (state);
  guint paired = variation_paired_labels (state_current (state));
  Tint table[LABELS] = { 0 };
  for (int label = 1; label <= guide->colour_count; label++)
    {
      guint32 colour = guide->colours[label - 1];
      gboolean is_plain = picture == ON_CONTENT && (paired >> label & 1) && !tools.shows_pairing;
      if (colour == GUIDE_BLACK)
        table[label] = (Tint){ colour, 0.75, picture != ON_CONTENT };
      else if (picture != ON_CONTENT || (paired >> label & 1) || !guide_colour_is_paper (colour))
        table[label] = (Tint){ colour, is_plain ? 0 : 0.3, tools.tool != TOOL_NONE };
    }
  g_autofree Mask *labels = mask_new_labelled (source, guide);
  add_labels (tints, labels, table, rim);
}

/* Motley's own pairs take the colours that the artist's have left, from the far end. */
static void
add_pairing (cairo_surface_t **tints, const Source *source, const DialogState *state,
             const MotleyStencil *pairing, int picture, int rim)
{
  const Variation *variation = state_current (state);
  guint32 colours[PAIR_COLOURS] = { 0xffffff };
  int count = 0;
  for (int i = PAIR_COLOURS - 1; i >= 0; i--)
    if (marks_colour_is_free (variation, pair_colours[i]))
      colours[count++] = pair_colours[i];
  Tint table[LABELS] = { 0 };
  for (int label = 1; label < LABELS; label++)
    table[label] = (Tint){ colours[(label - 1) % MAX (count, 1)], 0.4, TRUE };

  const MotleyStencil *guide = marks_guide (variation, picture);
  g_autofree Mask *labels = mask_new_labelled (source, pairing), *own = mask_new_labelled (source, guide);
  for (int i = 0; i < own->width * own->height; i++)
    if (own->cells[i] != 0 && !guide_colour_is_paper (guide->colours[own->cells[i] - 1]))
      labels->cells[i] = 0;
  add_labels (tints, labels, table, rim);
}

void
tints_add_marks (cairo_surface_t **tints, const Source *source, const DialogState *state, int picture,
                 const MotleyStencil *pairing)
{
  const HistoryEntry *entry = history_current (state_history (state));
  Tool tool = state_tools (state).tool;
  /* In cells. A style is shown small. */
  int rim = picture == ON_CONTENT ? 3 : 7;
  if (pairing != NULL)
    add_pairing (tints, source, state, pairing, picture, rim / 2);
  if (marks_guide (entry->variation, picture) != NULL && (tool != TOOL_NONE || picture != ON_CONTENT))
    add_guide (tints, source, state, picture, rim);
  if (picture == ON_CONTENT && entry->variation->guides.protect != NULL && tool != TOOL_NONE)
    {
      g_autofree Mask *protected = mask_new_from_stencil (source, entry->variation->guides.protect, 128, 255);
      tints_add_area (tints, protected, PROTECT_COLOUR, 0); /* a tint would spoil the complexion */
    }
  if (picture == ON_CONTENT && entry->next_lock != NULL)
    {
      g_autofree Mask *locked = mask_new (source, entry->next_lock);
      tints_add_area (tints, locked, LOCK_COLOUR, tool == TOOL_LOCK ? 0.3 : 0);
    }
}

void
tints_paint (cairo_t *cr, cairo_surface_t *tints, Bounds bounds)
{
  if (tints == NULL)
    return;
  g_autoptr (cairo_pattern_t) pattern = pattern_stretched (tints, bounds);
  cairo_pattern_set_filter (pattern, CAIRO_FILTER_BILINEAR);
  fill_bounds (cr, pattern, bounds);
}
