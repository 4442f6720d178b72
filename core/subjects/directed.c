#include "directed.h"

#include <cblas.h>
#include <glib/gi18n-lib.h>
#include <string.h>

#include "edges.h"
#include "passages.h"
#include "protect.h"
#include "underpainting.h"
#include "zones.h"

#define FAINTEST_SHARE 0.04f /* of a cell; less does not describe a piece */

/* What a zone has of the styles. */
typedef struct
{
  Moments colours, skin; /* their weights are shares of the styles */
  float strictness;      /* see Subject.directed */
  gboolean keeps_skin;   /* whether the content's skin in it is painted as skin */
} Partner;

/* ---- The styles ---- */

/* A zone that is mostly lettering or eyes was drawn for them, so there they are things like any other. */
static guint
find_barred_zones (const StyleSubjects *style, const Parts *zones)
{
  int leads[MOST_ZONES] = { 0 };
  for (int i = 0; i < zones->width * zones->height; i++)
    leads[zones->labels[i]] += style->parts[style->labels->labels[i]].role >= ROLE_FEATURES ? 1 : -1;
  guint barred = 0;
  for (int zone = 1; zone < MOST_ZONES; zone++)
    barred |= (guint) (leads[zone] >= 0) << zone;
  return barred;
}

/* Measures the pieces. The labels of `zones` that stay outside them become 0. */
static void
measure_style_pieces (StyleSubjects *style, Parts *zones, const AtlasPlan *plan, const Tensor *atlas,
                      Pieces *pieces)
{
  guint barred = find_barred_zones (style, zones);
  g_autoptr (GArray) places = atlas_places (plan);
  for (int y = 0; y < zones->height; y++)
    for (int x = 0, i = y * zones->width; x < zones->width; x++, i++)
      {
        int parent = style->labels->labels[i];
        Pixel colour = pixel_row (atlas, SUBJECT_CELL * y + 2)[SUBJECT_CELL * x + 2];
        if (colour[3] == 0 || (parent == 0 && !(barred >> zones->labels[i] & 1)))
          zones->labels[i] = 0;
        int zone = zones->labels[i];
        Subject *piece = &pieces->subjects[parent][zone];
        if (piece->area == 0)
          {
            *piece = style->parts[parent];
            piece->zone = zone;
            piece->colours = (Moments){ 0 };
            piece->area = 0;
            piece->group = plan->styles[atlas_place_at (places, SUBJECT_CELL * y)->style].part;
            piece->role = barred >> zone & 1 && piece->role >= ROLE_FEATURES ? ROLE_THING : piece->role;
          }
        piece->area += colour[3];
        if (zone == 0)
          continue;
        moments_add_pixel (&piece->colours, colour, colour[3]);
        pixel_row (style->cells, 0)[i] = colour;
      }
}

static void
cut_styles (StyleSubjects *style, Parts *zones, const AtlasPlan *plan, const Tensor *atlas, Pieces *pieces)
{
  int parents = style->count;
  for (int r = 0; r < parents; r++)
    style->parts[r].parent = r;
  measure_style_pieces (style, zones, plan, atlas, pieces);
  for (int r = 0; r < parents; r++)
    {
      Subject *own = pieces->subjects[r];
      float total = 1e-20f;
      for (int zone = 0; zone < MOST_ZONES; zone++)
        total += own[zone].area;
      for (int zone = 1; zone < MOST_ZONES; zone++)
        own[zone].area *= style->parts[r].area / total;
      style->parts[r].area *= total > 1e-10f ? own[0].area / total + 1e-6f : 1;
    }
  style->labels->count = style->count = pieces_number (pieces, style->parts, parents, MOST_PARTS);
  for (int i = 0; i < zones->width * zones->height; i++)
    style->labels->labels[i] = pieces->numbers[style->labels->labels[i]][zones->labels[i]];
}

/* An area that is most of the styles says only what not to use. So there Motley goes by its usual rules. */
static void
describe_partners (const StyleSubjects *style, Partner partners[MOST_ZONES])
{
  for (const Subject *part = style->parts; part < style->parts + style->count; part++)
    {
      moments_add (&partners[part->zone].colours, &part->colours, part->area);
      moments_add (&partners[part->zone].skin, &part->colours, part->role == ROLE_SKIN ? part->area : 0);
    }
  for (Partner *partner = partners + 1; partner < partners + MOST_ZONES; partner++)
    {
      partner->strictness = 1 - ramp ((float) partner->colours.weight, 0.55f, 0.8f);
      partner->keeps_skin =
          partner->strictness < 0.5f || partner->skin.weight > 0.02 * partner->colours.weight;
    }
}

/* Of styles with equal weights, one that has a zone paints only that, as long as another has none. */
static void
leave_zone_0_to_the_others (const StyleSubjects *cut, StyleSubjects *unzoned)
{
  gboolean has_zone[MOTLEY_MOST_STYLES] = { 0 };
  for (int r = 0; r < cut->count; r++)
    has_zone[cut->parts[r].group] |= cut->parts[r].zone > 0;
  int others = 0;
  for (int group = 0; group < cut->group_count; group++)
    {
      if (fabsf (cut->shares[group] - cut->shares[0]) > 1e-4f)
        return;
      others += !has_zone[group];
    }
  if (others == 0 || others == cut->group_count)
    return;
  for (int group = 0; group < cut->group_count; group++)
    unzoned->shares[group] = has_zone[group] ? 0 : 1.0f / others;
  style_subjects_keep_to_shares (unzoned);
}

/* The cut styles have the palette and the skin of those that paint zone 0. */
static void
follow_unzoned (StyleSubjects *style, const StyleSubjects *unzoned)
{
  style->palette = unzoned->palette;
  style->colourfulness = unzoned->colourfulness;
  style->skin = unzoned->skin;
  style->skin_roughness = unzoned->skin_roughness;
  style->has_skin = unzoned->has_skin;
  memcpy (style->shares, unzoned->shares, sizeof style->shares);
  for (Subject *part = style->parts; part < style->parts + style->count; part++)
    palette_locate (&style->palette, &part->colours, part->white);
}

/* ---- The content ---- */

static void
measure_content_pieces (const ContentSubjects *content, const Tensor *shares, const Partner *partners,
                        Pieces *pieces)
{
  for (int k = 0; k < content->count; k++)
    for (int zone = 0; zone < shares->channels; zone++)
      {
        Subject *piece = &pieces->subjects[k][zone];
        *piece = content->parts[k];
        piece->zone = zone;
        piece->parent = k;
        piece->colours = (Moments){ 0 };
        piece->area = 0;
        piece->directed = partners[zone].strictness;
        piece->role = zone == 0 || partners[zone].keeps_skin ? piece->role : ROLE_THING;
        /* These would keep it to its own colours, or leave it bare. */
        piece->natural *= 1 - piece->directed;
        piece->hair *= 1 - piece->directed;
        piece->blank *= 1 - piece->directed;
      }
  for (int i = 0; i < tensor_positions (shares); i++)
    for (int zone = 0; zone < shares->channels; zone++)
      for (int k = 0; tensor_at (shares, i, 0)[zone] > 0 && k < content->count; k++)
        {
          Subject *piece = &pieces->subjects[k][zone];
          Pixel colour = pixel_row (content->colours, 0)[i];
          float share = tensor_at (shares, i, 0)[zone] * tensor_at (content->map, i, 0)[k];
          piece->area += share / tensor_positions (shares);
          if (zone > 0 && (share > FAINTEST_SHARE || piece->colours.weight == 0))
            moments_add_pixel (&piece->colours, colour, share * pixel_clamp (colour)[3] + 1e-6f);
        }
}

static Tensor *
cut_map (Job *job, const Tensor *map, const Tensor *shares, const Pieces *pieces, int count)
{
  Tensor *cut = tensor_new (job, map->width, map->height, count, map->wraps);
  if (cut == NULL)
    return NULL;
  PARALLEL_FOR
  for (int y = 0; y < map->height; y++)
    for (int x = 0; x < map->width; x++)
      {
        float *own = memset (tensor_at (cut, x, y), 0, sizeof (float) * count);
        for (int zone = 0; zone < shares->channels; zone++)
          for (int k = 0; tensor_at (shares, x, y)[zone] > 0 && k < map->channels; k++)
            own[MAX (0, pieces->numbers[k][zone])] +=
                tensor_at (shares, x, y)[zone] * tensor_at (map, x, y)[k];
      }
  return cut;
}

/* A piece stands to the others of its zone as its part does to theirs. */
static void
relate_pieces (ContentSubjects *content, const ContentSubjects *whole)
{
  for (int k = whole->count; k < content->count; k++)
    {
      const Subject *piece = &content->parts[k];
      for (int l = whole->count; l < content->count; l++)
        {
          const Subject *other = &content->parts[l];
          float share =
              other->zone == piece->zone ? MIN (1, other->area / whole->parts[other->parent].area) : 0;
          content->kin[k][l] = share * whole->kin[piece->parent][other->parent] + 1e-9f * (k == l);
          content->touches[k][l] = share * whole->touches[piece->parent][other->parent];
          content->bonds[k][l] = share * whole->bonds[piece->parent][other->parent];
        }
      cblas_sscal (content->count, 1 / cblas_sasum (content->count, content->kin[k], 1), content->kin[k], 1);
    }
}

/* Each piece's `white` becomes the colour that it has among its partner's as it has among its zone's. */
static void
transpose_colours (ContentSubjects *content, const StyleSubjects *style, const Partner *partners)
{
  Moments own[MOST_ZONES] = { 0 };
  for (const Subject *part = content->parts; part < content->parts + content->count; part++)
    moments_add (&own[part->zone], &part->colours, part->area);
  for (Subject *part = content->parts; part < content->parts + content->count; part++)
    if (part->zone > 0)
      {
        Palette from = palette_of_moments (&own[part->zone], 0.06, 0.04),
                to = palette_of_moments (&partners[part->zone].colours, 0.02, 0.002);
        Affine map = palette_map (&from, &to, (double[3]){ 0 });
        Moments mapped = { 0 };
        moments_add_pixel (&mapped, pixel_clamp (affine_apply (&map, moments_mean_colour (&part->colours))),
                           1);
        palette_locate (&style->palette, &mapped, part->white);
      }
}

/* Skin that is mostly guided to a face takes that face's complexion. */
static void
lend_skin (const ContentSubjects *content, StyleSubjects *style, const Partner *partners)
{
  for (const Subject *part = content->parts; part < content->parts + content->count; part++)
    if (part->zone > 0 && part->role == ROLE_SKIN && part->area > 0.5f * skin_area (content)
        && part->directed >= 0.5f)
      {
        style->skin = partners[part->zone].skin;
        style->has_skin = 1;
      }
}

/* Where a guide sets the paint, hair is not treated as hair, nor skin as skin unless its partner has some. */
static void
map_zones (ContentSubjects *content, const Tensor *shares, const Partner *partners)
{
  float left = 0;
  for (int i = 0; i < tensor_positions (shares); i++)
    {
      float directed = 0, skinless = 0;
      for (int zone = 1; zone < shares->channels; zone++)
        {
          directed += tensor_at (shares, i, 0)[zone] * partners[zone].strictness;
          skinless += partners[zone].keeps_skin ? 0 : tensor_at (shares, i, 0)[zone];
        }
      Pixel *care = &pixel_row (content->care, 0)[i];
      content->directed->values[i] = directed;
      content->hair->values[i] *= 1 - directed;
      (*care)[CARE_SKIN] *= 1 - skinless;
      left += 1 - directed;
    }
  /* A bare picture is kept quiet, but one that is guided has been told what to hold. */
  content->bareness *= ramp (left / tensor_positions (shares), 0.1f, 0.6f);
}

static void
protect_cells (Job *job, ContentSubjects *content, const MotleyStencil *protect)
{
  Tensor *protection = content->protection;
  protection_read (job, protect, protection);
  for (int i = 0; i < tensor_positions (protection); i++)
    content->openness->values[i] *= 1 - protection->values[i];
}

static void
cut_content (Job *job, ContentSubjects *content, const ContentSubjects *whole, const Tensor *shares,
             const Partner *partners, Pieces *pieces)
{
  measure_content_pieces (whole, shares, partners, memset (pieces, 0, sizeof *pieces));
  for (int k = 0; k < whole->count; k++)
    {
      float total = 1e-20f;
      for (int zone = 0; zone < shares->channels; zone++)
        total += pieces->subjects[k][zone].area;
      content->parts[k].area *= pieces->subjects[k][0].area / total;
    }
  content->count = pieces_number (pieces, content->parts, whole->count, MOST_CONTENT_PARTS);
  content->map = cut_map (job, whole->map, shares, pieces, content->count);
  relate_pieces (content, whole);
  map_zones (content, shares, partners);
  edges_add (job, content->edges, content->care, content->fine_care);
  if (!job_stopped (job))
    content->openness = passages_find_room (job, content);
}

Directed *
directed_new (Job *job, const ContentSubjects *content, const StyleSubjects *style, const AtlasPlan *plan,
              const Tensor *atlas, const MotleyGuides *guides)
{
  if (job_stopped (job))
    return NULL;
  TIMED ("following guides", 0);
  g_auto (Zones) zones = zones_find (job, content, plan, atlas, guides->guide);
  SCOPED Pieces *pieces = job_alloc0 (job, 1, sizeof (Pieces));
  g_autoptr (Directed) directed = g_new (Directed, 1);
  *directed = (Directed){ *content, *style, *style };
  ContentSubjects *cut = &directed->content;
  cut->map = cut->openness = directed->style.squares = NULL;
  cut->care = tensor_copy (job, content->care);
  cut->fine_care = tensor_new_like (job, content->fine_care);
  cut->hair = tensor_copy (job, content->hair);
  cut->directed = tensor_new_like (job, content->hair);
  cut->protection = guides->protect != NULL ? tensor_new_like (job, content->hair) : NULL;
  directed->style.labels = parts_copy (job, style->labels);
  directed->style.cells = tensor_copy (job, style->cells);
  if (job_stopped (job))
    return NULL;

  Partner partners[MOST_ZONES] = { 0 };
  cut_styles (&directed->style, zones.atlas, plan, atlas, pieces);
  describe_partners (&directed->style, partners);
  for (int zone = 1; zone < MOST_ZONES && !job_stopped (job); zone++)
    if (zones.paired >> zone & 1 && partners[zone].colours.weight == 0)
      g_set_error (&job->error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
                   _ ("With so many styles, Motley has no room for the colour #%06x. Use fewer of either."),
                   guides->guide->colours[zone - 1]);
  leave_zone_0_to_the_others (&directed->style, &directed->unzoned);
  follow_unzoned (&directed->style, &directed->unzoned);
  directed->style.squares = underpainting_survey (job, &directed->style);

  memset (cut->fine_care->values, 0, sizeof (Pixel) * tensor_positions (cut->fine_care));
  cut_content (job, cut, content, zones.shares, partners, pieces);
  if (job_stopped (job))
    return NULL;
  transpose_colours (cut, &directed->style, partners);
  lend_skin (cut, &directed->style, partners);
  if (guides->protect != NULL)
    protect_cells (job, cut, guides->protect);
  return job_stopped (job) ? NULL : g_steal_pointer (&directed);
}

void
directed_free (Directed *directed)
{
  ContentSubjects *content = &directed->content;
  block_free (content->map);
  block_free (content->care);
  block_free (content->fine_care);
  block_free (content->hair);
  block_free (content->openness);
  block_free (content->directed);
  block_free (content->protection);
  block_free (directed->style.labels);
  block_free (directed->style.cells);
  block_free (directed->style.squares);
  g_free (directed);
}
