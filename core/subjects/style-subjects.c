/* The styles' parts. Each style is cut alone, and its turned copies take its labels. */
#include <cblas.h>
#include <math.h>
#include <string.h>

#include "contours.h"
#include "cut.h"
#include "image/resample.h"
#include "passages.h"
#include "style-shelf.h"
#include "underpainting.h"

#define TOKENS 225 /* for a style of 450 x 450 or more */
#define FEWEST_TOKENS 25
#define THINGS_A_STYLE 16
#define THINGS 48         /* of all the styles together, unless there are more styles */
#define GRAIN_SPAN 32     /* pixels */
#define RARE_SHARE 0.001f /* of the picture, in one bin of colours */
#define WARM_SPREAD 0.12f

/* Channel 0 is lettering, 1 a colour that the picture has in one small place, and 2 the features of a face.
 * Each is spread a little, so that no patch takes a piece of one. */
static Tensor *
foreignness (Job *job, const Cut *cut)
{
  SCOPED Tensor *marks = tensor_copy (job, cut->marks);
  if (marks == NULL)
    return NULL;
  enum
  {
    BINS = 10
  };
  float counts[BINS + 2][BINS + 2][BINS + 2] = { 0 };
  for (int pass = 0; pass < 2; pass++)
    for (int i = 0; i < tensor_positions (marks); i++)
      {
        Pixel place = pixel_clamp (pixel_row (cut->colours, 0)[i]) * BINS;
        PixelMask bin = __builtin_convertvector(place, PixelMask);
        Pixel rest = place - __builtin_convertvector(bin, Pixel), *own = &pixel_row (marks, 0)[i];
        float share = 0;
        for (int corner = 0; corner < 8; corner++)
          {
            int r = corner & 1, g = corner >> 1 & 1, b = corner >> 2;
            float near =
                (r ? rest[0] : 1 - rest[0]) * (g ? rest[1] : 1 - rest[1]) * (b ? rest[2] : 1 - rest[2]);
            float *count = &counts[bin[0] + r][bin[1] + g][bin[2] + b];
            if (pass == 0)
              *count += near / tensor_positions (marks);
            share += near * *count;
          }
        if (pass == 1)
          *own = (Pixel){ ramp (pixel_row (cut->things, 0)[i][THING_LETTERING], 0.1f, 0.7f),
                          1 - ramp (share, 0, RARE_SHARE), (*own)[MARK_FEATURES] };
      }
  return resample_blur (job, marks, 4);
}

/* A signature in the painter's own strokes is not seen as lettering, but it is nearly always in a lower
 * corner. */
static gboolean
may_be_signed (const Tensor *map, int x, int y)
{
  return y > 0.91f * map->height && fabsf ((x + 0.5f) / map->width - 0.5f) > 0.3f;
}

/* Adds one style's parts, and labels the cells of its first place. Part 0 is the foreign one. With no room
 * for parts of skin and features, the features are foreign too. */
static void
add_style (Job *job, const Vision *vision, StyleSubjects *subjects, const Tensor *atlas, MotleyRect rect,
           int group, int things, gboolean has_room)
{
  SCOPED Tensor *picture = tensor_crop (job, atlas, rect);
  if (picture == NULL)
    return;
  float heaviest = 1e-20f;
  for (int i = 0; i < tensor_positions (picture); i++)
    heaviest = MAX (heaviest, pixel_row (picture, 0)[i][3]);
  for (int i = 0; i < tensor_positions (picture); i++)
    pixel_row (picture, 0)[i][3] /= heaviest;
  int tokens = (int) CLAMP (TOKENS * tensor_positions (picture) / (450.0 * 450), FEWEST_TOKENS, TOKENS);
  g_auto (Cut) cut = cut_picture (job, vision, picture, tokens, things, 2);
  SCOPED Tensor *shapes = resample_blur (job, cut.colours, 2), *grounds = resample_blur (job, cut.colours, 8);
  SCOPED Tensor *foreign = foreignness (job, &cut);
  if (foreign == NULL)
    return;
  int first = subjects->count, skin = cut.map->channels - 1;
  subjects->count += skin + 2 * has_room;
  for (int k = first; k < subjects->count; k++)
    {
      Subject *part = &subjects->parts[k];
      *part = (Subject){ k - first < skin    ? ROLE_THING
                         : k - first == skin ? ROLE_SKIN
                                             : ROLE_FEATURES,
                         .group = group };
      subject_take_meaning (part, vision, &cut, MIN (k - first, skin));
    }
  for (int y = 0; y < cut.map->height; y++)
    for (int x = 0; x < cut.map->width; x++)
      {
        Pixel near = pixel_row (foreign, y)[x];
        int label = first + (int) cblas_isamax (skin + has_room, tensor_at (cut.map, x, y), 1);
        if (may_be_signed (cut.map, x, y) || near[0] * (0.5f + 4 * near[1]) + 1.2f * near[1] > 0.25f)
          label = 0;
        else if (MAX (near[2], pixel_row (cut.marks, y)[x][MARK_FEATURES]) > 0.3f)
          label = has_room ? first + skin + 1 : 0;
        subjects->labels->labels[(rect.y / SUBJECT_CELL + y) * subjects->labels->width + x] = label;
        float weight = heaviest * pixel_row (picture, SUBJECT_CELL * y + 2)[SUBJECT_CELL * x + 2][3];
        subject_add_cell (&subjects->parts[label], picture, &cut, x, y, weight);
        subjects->parts[label].objects +=
            weight * pixel_energy (pixel_row (shapes, y)[x] - pixel_row (grounds, y)[x]);
      }
}

/* Each part's sum of contrast between shapes and their grounds becomes how far it exceeds the usual. */
static void
rate_objects (StyleSubjects *subjects)
{
  float usual = 0;
  for (Subject *part = subjects->parts; part < subjects->parts + subjects->count; part++)
    {
      part->objects = logf (part->objects / (float) part->colours.weight + 1e-4f);
      usual += part->area * part->objects;
    }
  for (Subject *part = subjects->parts; part < subjects->parts + subjects->count; part++)
    part->objects = CLAMP (part->objects - usual + 0.3f, 0, 2);
}

static Tensor *
sample_cells (Job *job, const Tensor *atlas, const Parts *labels)
{
  Tensor *cells = picture_new (job, atlas->width / SUBJECT_CELL, atlas->height / SUBJECT_CELL, FALSE);
  for (int y = 0; cells != NULL && y < cells->height; y++)
    for (int x = 0; x < cells->width; x++)
      pixel_row (cells, y)[x] = pixel_row (atlas, SUBJECT_CELL * y + 2)[SUBJECT_CELL * x + 2]
                                * (Pixel){ 1, 1, 1, labels->labels[y * cells->width + x] != 0 };
  return cells;
}

static Moments
warm_colours (const Tensor *cells)
{
  Moments warm = { 0 };
  for (int i = 0; i < tensor_positions (cells); i += 3)
    {
      Pixel own = pixel_row (cells, 0)[i];
      float apart = pixel_energy (own / (pixel_luma (own) + 0.1f) - (Pixel){ 1.08f, 0.79f, 0.62f })
                    / (WARM_SPREAD * WARM_SPREAD);
      moments_add_pixel (&warm, own, own[3] / ((1 + apart) * (1 + apart) * (1 + apart)));
    }
  return warm;
}

/* What follows from the parts and the palette. */
static void
sum_up (StyleSubjects *subjects)
{
  subjects->skin = (Moments){ 0 };
  subjects->skin_roughness = 0;
  for (const Subject *part = subjects->parts; part < subjects->parts + subjects->count; part++)
    if (part->role == ROLE_SKIN)
      {
        moments_add (&subjects->skin, &part->colours, part->area);
        subjects->skin_roughness += part->area * part->roughness;
      }
  subjects->skin_roughness /= (float) subjects->skin.weight + 1e-9f;
  subjects->colourfulness = ramp ((float) palette_vividness (&subjects->palette), 0.02f, 0.08f);
  subjects->has_skin = ramp ((float) subjects->skin.weight, 0.001f, 0.004f);
}

void
style_subjects_keep_to_shares (StyleSubjects *subjects)
{
  Moments whole = { 0 };
  for (Subject *part = subjects->parts; part < subjects->parts + subjects->count; part++)
    {
      part->area *= subjects->shares[part->group] > 0 && part->role != ROLE_FOREIGN ? 1 : 1e-6f;
      moments_add (&whole, &part->colours, part->area);
    }
  subjects->palette = palette_of_moments (&whole, 0.05, 0.015);
  for (Subject *part = subjects->parts; part < subjects->parts + subjects->count; part++)
    {
      part->area /= (float) whole.weight;
      palette_locate (&subjects->palette, &part->colours, part->white);
    }
  sum_up (subjects);
}

/* The maps that hold the atlas's own pixels, which are quick to make and are never cached. */
static void
take_pixels (Job *job, StyleSubjects *subjects, const Tensor *atlas)
{
  subjects->cells = sample_cells (job, atlas, subjects->labels);
  SCOPED Tensor *broad = job_stopped (job)
                             ? NULL
                             : resample_to (job, subjects->cells, divide_up (atlas->width, GRAIN_SPAN),
                                            divide_up (atlas->height, GRAIN_SPAN));
  subjects->broad = resample_to (job, broad, atlas->width / SUBJECT_CELL, atlas->height / SUBJECT_CELL);
  subjects->grain = resample_to (job, broad, atlas->width, atlas->height);
  tensor_combine (job, subjects->grain, -1, atlas, 1);
}

static StyleSubjects *
study (Job *job, const Vision *vision, const AtlasPlan *plan, const Tensor *atlas)
{
  g_autoptr (StyleSubjects) subjects = g_new0 (StyleSubjects, 1);
  subjects->parts[subjects->count++].role = ROLE_FOREIGN;
  subjects->group_count = plan->part_count;
  memcpy (subjects->shares, plan->shares, sizeof plan->shares);
  subjects->labels = parts_new (job, atlas->width / SUBJECT_CELL, atlas->height / SUBJECT_CELL, FALSE, 1);
  g_autoptr (GArray) places = atlas_places (plan);
  int styles = 0;
  for (guint i = 0; i < places->len; i++)
    styles += g_array_index (places, AtlasPlace, i).turn == 0;
  int things = CLAMP (THINGS / MAX (1, styles), 1, THINGS_A_STYLE);
  for (guint i = 0; i < places->len; i++)
    {
      const AtlasPlace *place = &g_array_index (places, AtlasPlace, i);
      MotleyRect rect = { 0, place->rect.y, round_up (place->rect.width, SUBJECT_CELL),
                          round_up (place->rect.height, SUBJECT_CELL) };
      if (place->turn == 0)
        add_style (job, vision, subjects, atlas, rect, plan->styles[place->style].part, things,
                   styles * (things + 2) < MOST_PARTS);
    }
  if (job_stopped (job))
    return NULL;
  SCOPED Parts *unturned = subjects->labels;
  unturned->count = subjects->count;
  subjects->labels = atlas_carry_parts (job, plan, unturned, plan, SUBJECT_CELL);
  subjects->palette = subjects_normalise (subjects->parts, subjects->count);
  sum_up (subjects);
  rate_objects (subjects);
  take_pixels (job, subjects, atlas);
  if (job_stopped (job))
    return NULL;
  subjects->warm = warm_colours (subjects->cells);
  subjects->gamut = gamut_measure (subjects->cells);
  subjects->evenness = passages_find_sources (job, subjects, atlas);
  subjects->ink = contours_ink (job, subjects, atlas);
  subjects->bands = bands_measure (job, atlas);
  subjects->spectrum = spectrum_measure (job, atlas);
  subjects->squares = underpainting_survey (job, subjects);
  return job_stopped (job) ? NULL : g_steal_pointer (&subjects);
}

StyleSubjects *
style_subjects_new (Job *job, const Vision *vision, const AtlasPlan *plan, const Tensor *atlas)
{
  if (job_stopped (job))
    return NULL;
  TIMED_PASS ("cutting into parts", 3 * tensor_bytes (atlas));
  g_autoptr (GChecksum) key = style_shelf_key (job, vision, plan, atlas);
  g_autoptr (StyleSubjects) subjects = style_shelf_take (job, key);
  if (subjects != NULL)
    take_pixels (job, subjects, atlas);
  else if ((subjects = study (job, vision, plan, atlas)) != NULL)
    style_shelf_put (job, key, subjects);
  return job_stopped (job) ? NULL : g_steal_pointer (&subjects);
}

void
style_subjects_free (StyleSubjects *subjects)
{
  block_free (subjects->labels);
  block_free (subjects->cells);
  block_free (subjects->broad);
  block_free (subjects->evenness);
  block_free (subjects->grain);
  block_free (subjects->squares);
  g_free (subjects);
}
