#include "marks.h"

#include "image/guide.h"
#include "image/stencil.h"

#define CLEAR NO_COLOUR
#define ALL_BUT_BLACK (NO_COLOUR - 1)

/* Each is far enough from the others to be a colour of its own in a guide. */
const guint32 pair_colours[PAIR_COLOURS] = { 0xff2d55, 0x00e5ff, 0xffe000, 0x30e040, 0xd040ff, 0xff8800,
                                             0x3060ff, 0xffb0e0, 0x00a080, 0xa05020, 0xb0ffa0, 0x7010a0 };

const MotleyStencil *
marks_guide (const Variation *variation, int picture)
{
  return picture == ON_CONTENT ? variation->guides.guide : source_guide (variation->styles->pdata[picture]);
}

static gboolean
is_like (guint32 colour, guint32 wanted)
{
  if (wanted == ALL_BUT_BLACK)
    return colour != GUIDE_BLACK;
  if (colour == CLEAR || wanted == CLEAR || colour == GUIDE_BLACK || wanted == GUIDE_BLACK)
    return colour == wanted;
  return guide_colours_agree (colour, wanted);
}

static guint32
colour_of (const MotleyStencil *guide, int label)
{
  return label > 0 ? guide->colours[label - 1] : CLEAR;
}

/* 0 if it has none like it. The guide may be NULL. */
static int
label_of (const MotleyStencil *guide, guint32 colour)
{
  int label = guide != NULL ? guide->colour_count : 0;
  while (label > 0 && !is_like (colour_of (guide, label), colour))
    label--;
  return label;
}

gboolean
marks_colour_is_free (const Variation *variation, guint32 colour)
{
  for (int picture = ON_CONTENT; picture < (int) variation->styles->len; picture++)
    if (label_of (marks_guide (variation, picture), colour) != 0)
      return FALSE;
  return TRUE;
}

gboolean
marks_has_pairs (const Variation *variation)
{
  return !marks_colour_is_free (variation, ALL_BUT_BLACK);
}

gboolean
marks_has_exclusions (const Variation *variation)
{
  for (int picture = 0; picture < (int) variation->styles->len; picture++)
    if (guide_excludes_any (marks_guide (variation, picture)))
      return TRUE;
  return FALSE;
}

gboolean
marks_any (const Variation *variation)
{
  return variation->guides.protect != NULL || marks_has_pairs (variation) || marks_has_exclusions (variation);
}

gboolean
marks_equal (const Variation *variation, const Variation *other)
{
  gboolean equal = stencil_equal (variation->guides.protect, other->guides.protect);
  for (int picture = ON_CONTENT; equal && picture < (int) variation->styles->len; picture++)
    equal = stencil_equal (marks_guide (variation, picture), marks_guide (other, picture));
  return equal;
}

guint32
marks_waiting_colour (const Variation *variation, guint32 at_hand)
{
  const MotleyStencil *guide = variation->guides.guide;
  guint paired = variation_paired_labels (variation);
  guint32 waiting = NO_COLOUR;
  for (int label = guide != NULL ? guide->colour_count : 0; label > 0; label--)
    if (!(paired >> label & 1) && !guide_colour_is_paper (colour_of (guide, label))
        && (waiting == NO_COLOUR || !is_like (waiting, at_hand)))
      waiting = colour_of (guide, label);
  return waiting;
}

/* The colour that has more than half of an area, or CLEAR. */
static guint32
main_colour (const MotleyStencil *guide, const Mask *area)
{
  int counts[MOTLEY_MOST_GUIDE_COLOURS + 1] = { 0 }, total = 0;
  for (int y = 0; guide != NULL && y < guide->height; y++)
    for (int x = 0; x < guide->width; x++)
      if (mask_covers (area, x, y, guide->width, guide->height))
        {
          counts[guide->cells[y * guide->width + x]]++;
          total++;
        }
  for (int label = 1; label <= MOTLEY_MOST_GUIDE_COLOURS; label++)
    if (2 * counts[label] > total)
      return colour_of (guide, label);
  return CLEAR;
}

/* Drops the colours that no cell has. NULL if none is left. With too many, `instead` is returned. */
static MotleyStencil *
new_guide (guint8 *cells, int width, int height, const guint32 *colours, MotleyStencil *instead)
{
  guint8 labels[MOTLEY_MOST_GUIDE_COLOURS + 2] = { 0 };
  guint32 kept[MOTLEY_MOST_GUIDE_COLOURS + 1];
  int count = 0;
  for (int i = 0; i < width * height; i++)
    labels[cells[i]] = cells[i] != 0;
  for (gsize label = 1; label < G_N_ELEMENTS (labels); label++)
    if (labels[label] != 0)
      {
        kept[count] = colours[label];
        labels[label] = ++count;
      }
  for (int i = 0; i < width * height; i++)
    cells[i] = labels[cells[i]];
  return count == 0                          ? NULL
         : count > MOTLEY_MOST_GUIDE_COLOURS ? motley_stencil_ref (instead)
                                             : motley_stencil_new (cells, width, height, kept, count, NULL);
}

/* In the area, or for NULL everywhere, what is like `from` becomes `to`. The guide may be NULL. */
static MotleyStencil *
recoloured (MotleyStencil *guide, const Mask *area, guint32 from, guint32 to)
{
  if (guide == NULL && (area == NULL || to == CLEAR))
    return NULL;
  int width = guide != NULL ? guide->width : area->width;
  int height = guide != NULL ? guide->height : area->height;
  int count = guide != NULL ? guide->colour_count : 0;
  int target = to == CLEAR ? 0 : label_of (guide, to) ?: count + 1;
  guint32 colours[MOTLEY_MOST_GUIDE_COLOURS + 2] = { CLEAR };
  guint8 changed[MOTLEY_MOST_GUIDE_COLOURS + 1];
  colours[count + 1] = to;
  for (int label = 0; label <= count; label++)
    {
      colours[label] = colour_of (guide, label);
      changed[label] = is_like (colours[label], from) ? target : label;
    }
  g_autofree guint8 *cells = g_malloc0 ((gsize) width * height);
  for (int y = 0; y < height; y++)
    for (int x = 0, i = y * width; x < width; x++, i++)
      {
        guint8 label = guide != NULL ? guide->cells[i] : 0;
        cells[i] = area == NULL || mask_covers (area, x, y, width, height) ? changed[label] : label;
      }
  return new_guide (cells, width, height, colours, guide);
}

static Variation *
with_guides (const Variation *variation, MotleyGuides guides)
{
  return variation_new (&variation->params, variation->styles, &guides, variation->lock);
}

/* recoloured() on one picture's guide. It replaces the variation. */
static void
recolour (Variation **variation, int picture, const Mask *area, guint32 from, guint32 to)
{
  g_autoptr (Variation) before = *variation;
  g_autoptr (MotleyStencil) guide =
      recoloured ((MotleyStencil *) marks_guide (before, picture), area, from, to);
  if (picture == ON_CONTENT)
    {
      *variation =
          with_guides (before, (MotleyGuides){ guide, before->guides.protect, before->guides.selection });
      return;
    }
  g_autoptr (GPtrArray) styles = sources_new ();
  for (int i = 0; i < (int) before->styles->len; i++)
    g_ptr_array_add (styles, i == picture ? source_new_guided (before->styles->pdata[i], guide)
                                          : source_ref (before->styles->pdata[i]));
  *variation = variation_with_styles (before, &before->params, styles);
}

static void
clear_in_styles (Variation **variation, guint32 colour)
{
  for (int picture = 0; picture < (int) (*variation)->styles->len; picture++)
    if (label_of (marks_guide (*variation, picture), colour) != 0)
      recolour (variation, picture, NULL, colour, CLEAR);
}

/* A partner whose area in the content is gone goes too, unless it is at hand and may still get one. */
static void
drop_spare_partners (Variation **variation, guint32 at_hand)
{
  for (int picture = 0; picture < (int) (*variation)->styles->len; picture++)
    {
      g_autoptr (MotleyStencil) guide =
          motley_stencil_ref ((MotleyStencil *) marks_guide (*variation, picture));
      for (int i = 0; guide != NULL && i < guide->colour_count; i++)
        if (guide->colours[i] != GUIDE_BLACK && !is_like (guide->colours[i], at_hand)
            && label_of ((*variation)->guides.guide, guide->colours[i]) == 0)
          recolour (variation, picture, NULL, guide->colours[i], CLEAR);
    }
}

static guint32
free_colour (const Variation *variation)
{
  for (int i = 0; i < PAIR_COLOURS; i++)
    if (marks_colour_is_free (variation, pair_colours[i]))
      return pair_colours[i];
  return NO_COLOUR;
}

/* A stroke that starts in a pair's area extends that. Else a mark joins the pair at hand until it has both
 * sides. */
static guint32
colour_for_content (const Variation *variation, const Mark *mark, guint32 at_hand)
{
  const MotleyStencil *guide = variation->guides.guide;
  guint32 under = guide != NULL && mark->start.x >= 0
                      ? colour_of (guide, stencil_at (guide, mark->start.x, mark->start.y))
                      : CLEAR;
  if (under != CLEAR && !guide_colour_is_paper (under))
    return under;
  gboolean is_whole = variation_paired_labels (variation) >> label_of (guide, at_hand) & 1;
  return at_hand != NO_COLOUR && (mark->adds || !is_whole) ? at_hand : free_colour (variation);
}

/* A place in a style has one colour. So if another pair has it already, the two become one, and if it is
 * mostly excluded, it is taken back. */
static void
pair_in_style (Variation **variation, const Mark *mark, guint32 *at_hand)
{
  guint32 taken = main_colour (marks_guide (*variation, mark->picture), mark->area);
  if (mark->is_click && !mark->adds)
    clear_in_styles (variation, *at_hand);
  if (taken == GUIDE_BLACK)
    recolour (variation, mark->picture, mark->area, GUIDE_BLACK, CLEAR);
  else if (taken != CLEAR && !is_like (taken, *at_hand) && !mark->adds)
    {
      recolour (variation, ON_CONTENT, NULL, *at_hand, taken);
      *at_hand = taken;
    }
  recolour (variation, mark->picture, mark->area, ALL_BUT_BLACK, *at_hand);
}

Variation *
marks_pair (const Variation *variation, const Mark *mark, guint32 *at_hand)
{
  g_autoptr (Variation) marked = variation_ref ((Variation *) variation);
  guint32 waiting = marks_waiting_colour (variation, *at_hand);
  gboolean takes_back = mark->picture == ON_CONTENT && mark->is_click && waiting != NO_COLOUR
                        && is_like (main_colour (variation->guides.guide, mark->area), waiting);
  if (mark->erases || takes_back)
    {
      gboolean began_in_style = label_of (variation->guides.guide, *at_hand) == 0;
      recolour (&marked, mark->picture, mark->area, ALL_BUT_BLACK, CLEAR);
      drop_spare_partners (&marked, began_in_style ? *at_hand : NO_COLOUR);
      return g_steal_pointer (&marked);
    }
  guint32 colour = mark->picture == ON_CONTENT ? colour_for_content (variation, mark, *at_hand)
                   : waiting != NO_COLOUR      ? waiting
                   : *at_hand != NO_COLOUR     ? *at_hand
                                               : free_colour (variation);
  if (colour == NO_COLOUR)
    return NULL;
  *at_hand = colour;
  if (mark->picture != ON_CONTENT)
    pair_in_style (&marked, mark, at_hand);
  else
    {
      recolour (&marked, ON_CONTENT, mark->area, GUIDE_BLACK, CLEAR);
      recolour (&marked, ON_CONTENT, mark->area, ALL_BUT_BLACK, colour);
    }
  drop_spare_partners (&marked, *at_hand);
  return g_steal_pointer (&marked);
}

Variation *
marks_exclude (const Variation *variation, const Mark *mark)
{
  Variation *marked = variation_ref ((Variation *) variation);
  if (mark->erases
      || (mark->is_click && main_colour (marks_guide (variation, mark->picture), mark->area) == GUIDE_BLACK))
    recolour (&marked, mark->picture, mark->area, GUIDE_BLACK, CLEAR);
  else
    recolour (&marked, mark->picture, mark->area, ALL_BUT_BLACK, GUIDE_BLACK);
  return marked;
}

/* In the area, a cell of the mask becomes `level`, or with a negative level its opposite. */
static Variation *
set_protection (const Variation *variation, const Mask *area, int level)
{
  const MotleyStencil *old = variation->guides.protect;
  int width = old != NULL ? old->width : area->width, height = old != NULL ? old->height : area->height;
  g_autofree guint8 *cells = g_malloc ((gsize) width * height);
  for (int y = 0; y < height; y++)
    for (int x = 0, i = y * width; x < width; x++, i++)
      {
        guint8 own = old != NULL ? old->cells[i] : 0;
        cells[i] = !mask_covers (area, x, y, width, height) ? own : level < 0 ? 255 - own : level;
      }
  g_autoptr (MotleyStencil) mask = motley_stencil_new (cells, width, height, NULL, 0, NULL);
  return with_guides (variation,
                      (MotleyGuides){ variation->guides.guide, stencil_is_blank (mask) ? NULL : mask,
                                      variation->guides.selection });
}

Variation *
marks_protect (const Variation *variation, const Source *content, const Mark *mark)
{
  g_autofree Mask *protected = mask_new_from_stencil (content, variation->guides.protect, 128, 255);
  gboolean erases = mark->erases || (mark->is_click && mask_covers_most (protected, mark->area));
  return set_protection (variation, mark->area, erases ? 0 : 255);
}

Variation *
marks_invert_protection (const Variation *variation, const Source *content)
{
  g_autofree Mask *all = mask_new (content, NULL);
  mask_invert (all);
  return set_protection (variation, all, -1);
}

Variation *
marks_unpair (const Variation *variation)
{
  Variation *cleared =
      with_guides (variation, (MotleyGuides){ NULL, variation->guides.protect, variation->guides.selection });
  clear_in_styles (&cleared, ALL_BUT_BLACK);
  return cleared;
}

Variation *
marks_include_all (const Variation *variation)
{
  Variation *cleared = variation_ref ((Variation *) variation);
  clear_in_styles (&cleared, GUIDE_BLACK);
  return cleared;
}

Variation *
marks_unprotect (const Variation *variation)
{
  return with_guides (variation,
                      (MotleyGuides){ variation->guides.guide, NULL, variation->guides.selection });
}

Variation *
marks_select (const Variation *variation, MotleyStencil *selection)
{
  return with_guides (variation,
                      (MotleyGuides){ variation->guides.guide, variation->guides.protect, selection });
}
