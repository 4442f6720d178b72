#include "octave.h"

#include <math.h>

#include "match/vote.h"

/* Pixels in the atlases of all the octaves kept, at about 22 bytes each. One variation needs up to 10
 * million, so only a long chain of locks comes to this. */
#define MOST_KEPT_AREA 20e6
/* So many stay whatever their size, since styles of unlike shapes make an atlas with much empty room. */
#define SURELY_KEPT 4

#define FINE_ENERGY 1.35f
/* Matches are kept while the style's growth and the picture's are within this ratio. */
#define CLOSEST_SCALE 0.8f
#define TOO_COSTLY 1.5f /* see Search */
static const Coherence coherence = { .sweeps = 1, .factor = 1, .toll = 0.02f };

struct Octave
{
  StyleLayout layout;
  const Model *model;
  FeatureCache *half;
  Patches level1, level2; /* of the half */
  Tensor *voting_pixels;
};

static void
clear_octave (gpointer data)
{
  Octave *octave = data;
  style_layout_clear (&octave->layout);
  g_clear_pointer (&octave->half, cache_free);
  block_free (octave->voting_pixels);
}

void
octave_unref (Octave *octave)
{
  g_rc_box_release_full (octave, clear_octave);
}

static Octave *
octave_new (Job *job, Model *model, const StyleLayout *layout)
{
  g_autoptr (Octave) octave = g_rc_box_new (Octave);
  *octave = (Octave){ style_layout_copy (layout), .model = model };
  Tensor *atlas = atlas_new (job, &layout->plan);
  block_trim ();
  octave->voting_pixels = vote_prepare (job, atlas);
  SCOPED Parts *parts = layout->subjects == NULL ? atlas_parts (job, &layout->plan) : NULL;
  Parts *half_parts =
      layout->subjects != NULL
          ? atlas_carry_parts (job, &layout->subjects->plan, layout->subjects->labels, &layout->plan, 2)
      : parts != NULL ? parts_reduced (job, parts, 2, parts->width / 2, parts->height / 2)
                      : NULL;
  octave->half = cache_new (job, model, atlas_halved (job, atlas), half_parts);
  block_free (atlas);
  if (job_stopped (job))
    return NULL;
  /* One level's floats at a time, since they are several times as large as what is kept of them. */
  block_trim ();
  octave->level2 = cache_indexed_patches (job, octave->half, 2, FALSE);
  cache_drop_features (octave->half);
  block_trim ();
  octave->level1 = cache_coherent_patches (job, octave->half, 1, 3);
  cache_drop_floats (octave->half);
  octave->level1.features = octave->level2.features = NULL;
  return job_stopped (job) ? NULL : g_steal_pointer (&octave);
}

static double
area_of (const StyleLayout *layout)
{
  MotleyRect whole = atlas_extent (&layout->plan, TRUE);
  return (double) whole.width * whole.height;
}

Octave *
octaves_get (Job *job, Octaves *octaves, const StyleLayout *layout)
{
  if (job_stopped (job))
    return NULL;
  GPtrArray *kept = octaves->kept;
  for (guint i = 0; i < kept->len; i++)
    if (style_layout_equal (&((Octave *) kept->pdata[i])->layout, layout))
      return g_rc_box_acquire (kept->pdata[i]);

  /* Tiles ask for the same octaves over and over, so it is best to drop the newest: the rest then stay. */
  double area = area_of (layout);
  for (guint i = 0; i < kept->len; i++)
    if ((area += area_of (&((Octave *) kept->pdata[i])->layout)) > MOST_KEPT_AREA && i >= SURELY_KEPT)
      g_ptr_array_set_size (kept, (int) i);
  Octave *octave = octave_new (job, octaves->model, layout);
  if (octave != NULL)
    g_ptr_array_add (kept, g_rc_box_acquire (octave));
  return octave;
}

void
octaves_keep_only (Octaves *octaves, const GArray *layouts)
{
  for (guint i = octaves->kept->len; i > 0; i--)
    {
      const Octave *octave = octaves->kept->pdata[i - 1];
      gboolean is_wanted = FALSE;
      for (guint k = 0; layouts != NULL && k < layouts->len; k++)
        is_wanted |= style_layout_equal (&octave->layout, &g_array_index (layouts, StyleLayout, k));
      if (!is_wanted)
        g_ptr_array_remove_index (octaves->kept, i - 1);
    }
}

Matches *
octave_carry_matches (Job *job, const Octave *octave, const AtlasPlan *working, const Matches *matches,
                      MotleyRect rect, double across, double down)
{
  if (job_stopped (job) || working == NULL)
    return NULL;
  g_autoptr (GArray) sources = atlas_places (working), places = atlas_places (&octave->layout.plan);
  int style_width = atlas_extent (working, TRUE).width / 2;
  double growth = 2 * across / matches->width;
  Matches *carried = matches_new (job, &(Tensor){ rect.width, rect.height, 0, FALSE });
  if (carried == NULL)
    return NULL;
  PARALLEL_FOR
  for (int y = 0; y < rect.height; y++)
    for (int x = 0; x < rect.width; x++)
      {
        double u = (rect.x + x + 0.5) * matches->width / across,
               v = (rect.y + y + 0.5) * matches->height / down;
        int patch = matches_near (matches, (int) floor (u), (int) floor (v)), row = patch / style_width;
        guint i = sources->len - 1;
        while (i > 0 && g_array_index (sources, AtlasPlace, i).rect.y > 2 * row)
          i--;
        MotleyRect from = g_array_index (sources, AtlasPlace, i).rect,
                   to = g_array_index (places, AtlasPlace, i).rect;
        double scale = (double) to.width / from.width;
        double left = 2 * (patch % style_width + u - floor (u)) * scale,
               top = (2 * (row + v - floor (v)) - from.y) * to.height / from.height;
        int own = (to.y + (int) top) / 4 * octave->level2.width + (int) left / 4;
        gboolean is_kept = patch >= 0 && scale > CLOSEST_SCALE * growth && scale < growth / CLOSEST_SCALE
                           && left < to.width && top < to.height
                           && quantised_map_can_use (octave->level2.quantised, own);
        carried->patches[y * rect.width + x] = is_kept ? own : -1;
      }
  return carried;
}

Tensor *
octave_double (Job *job, const Octave *octave, Search search)
{
  if (job_stopped (job))
    return NULL;
  SCOPED Tensor *level1 = model_run (job, octave->model, search.query, 0, 1, NULL);
  SCOPED Tensor *level2 = model_run (job, octave->model, level1, 1, 2, NULL);
  search.query = level2;
  search.style = octave->level2;
  search.too_costly = octave->layout.subjects != NULL ? TOO_COSTLY : 0;
  SCOPED Matches *found = index_match (job, &search, FALSE);
  search.earlier = found;
  SCOPED Matches *coarse = cohere (job, &search, coherence);

  SCOPED Matches *doubled = matches_doubled (job, coarse, octave->level2.width);
  search.query = level1;
  search.style = octave->level1;
  search.earlier = doubled;
  SCOPED Matches *fine = cohere (job, &search, coherence);
  /* The votes reuse their memory. */
  block_clear (&level1);
  block_clear (&level2);
  return vote (job, fine, octave->voting_pixels, FINE_ENERGY, 0);
}
