#include "feature-cache.h"

#include "image/atlas.h"
#include "image/saliency.h"
#include "match/readout.h"
#include "match/vote.h"

/* A map of averaged patches reads paler than the style's own. */
#define READOUT_CONTRAST 1.14f

typedef struct
{
  Tensor *features, *white, *cell_weights;
  double damping; /* of white */
  Stats *stats;
  Tensor *norms[2][LARGEST_PATCH / 2 + 1]; /* [whitened][patch reach] */
  Codebook *codebooks[LARGEST_PATCH / 2 + 1];
  Index *index[2]; /* [by angle] */
} Level;

struct Study
{
  Model *model;
  Tensor *pixels, *voting_pixels, *smooth_hues, *saliency;
  ByteConv *readout;
  int width;
  Palette palette;
  Study *half;
  Level levels[TOP_LEVEL + 1];
};

/* Fills an empty slot. What a stopped job made may be unfinished, so it is not kept. */
#define KEPT(job, slot, making)                                                                              \
  ({                                                                                                         \
    if ((slot) == NULL && ((slot) = (making)) != NULL && job_stopped (job))                                  \
      block_clear (&(slot));                                                                                 \
    (slot);                                                                                                  \
  })

Study *
study_new (Job *job, Model *model, Tensor *pixels)
{
  if (job_stopped (job))
    {
      block_free (pixels);
      return NULL;
    }
  Study *study = g_new0 (Study, 1);
  study->model = model;
  study->pixels = pixels;
  study->width = pixels->width;
  study->palette = palette_measure (pixels);
  return study;
}

void
study_drop_floats (Study *study)
{
  block_clear (&study->pixels);
  for (Level *level = study->levels; level <= &study->levels[TOP_LEVEL]; level++)
    {
      block_clear (&level->features);
      block_clear (&level->white);
      block_clear (&level->cell_weights);
    }
}

void
study_free (Study *study)
{
  study_drop_floats (study);
  for (Level *level = study->levels; level <= &study->levels[TOP_LEVEL]; level++)
    {

      block_free (level->stats);
      for (int reach = 0; reach <= LARGEST_PATCH / 2; reach++)
        block_free (level->codebooks[reach]);
      for (int i = 0; i < 2; i++)
        {
          g_clear_pointer (&level->index[i], index_free);
          for (int reach = 0; reach <= LARGEST_PATCH / 2; reach++)
            block_free (level->norms[i][reach]);
        }
    }
  g_clear_pointer (&study->half, study_free);

  block_free (study->voting_pixels);
  block_free (study->saliency);
  block_free (study->smooth_hues);
  block_free (study->readout);
  g_free (study);
}

const Tensor *
study_pixels (const Study *study)
{
  return study->pixels;
}

const Palette *
study_palette (const Study *study)
{
  return &study->palette;
}

int
study_width (const Study *study, int level)
{
  return study->width >> (level - 1);
}

const Tensor *
study_voting_pixels (Job *job, Study *study)
{
  return KEPT (job, study->voting_pixels, vote_prepare (job, study->pixels));
}

const Tensor *
study_smooth_hues (Job *job, Study *study)
{
  return KEPT (job, study->smooth_hues, palette_smooth_hues (job, study->pixels));
}

const Tensor *
study_saliency (Job *job, Study *study)
{
  return KEPT (job, study->saliency, saliency_new (job, study->pixels));
}

const Tensor *
study_features (Job *job, Study *study, int level)
{
  if (level == 0)
    return study->pixels;
  return KEPT (job, study->levels[level].features,
               model_encode (job, study->model, study_features (job, study, level - 1), level - 1, level));
}

static const Tensor *
cell_weights (Job *job, Study *study, int level)
{
  g_assert (level >= 1);
  return KEPT (job, study->levels[level].cell_weights,
               atlas_cell_weights (job, study->pixels, 1 << (level - 1)));
}

const Stats *
study_stats (Job *job, Study *study, int level)
{
  return KEPT (job, study->levels[level].stats,
               stats_new (job, study_features (job, study, level), cell_weights (job, study, level)));
}

const Tensor *
study_white (Job *job, Study *study, int level, double damping)
{
  Level *own = &study->levels[level];
  if (damping != own->damping)
    {
      block_clear (&own->white);
      for (int reach = 0; reach <= LARGEST_PATCH / 2; reach++)
        block_clear (&own->norms[TRUE][reach]);
      own->damping = damping;
    }
  return KEPT (
      job, own->white,
      stats_whiten (job, study_stats (job, study, level), study_features (job, study, level), damping));
}

Study *
study_half (Job *job, Study *study)
{
  if (job_stopped (job))
    return NULL;
  if (study->half == NULL)
    {
      SCOPED Tensor *half = atlas_halved (job, study->pixels);
      study->half = study_new (job, study->model, atlas_padded (job, half));
    }
  return study->half;
}

Patches
study_patches (Job *job, Study *study, int level, double damping, int size)
{
  gboolean whitened = damping != UNWHITENED;
  Level *own = &study->levels[level];
  const Tensor *features =
      whitened ? study_white (job, study, level, damping) : study_features (job, study, level);
  Tensor **norms = &own->norms[whitened][size / 2];
  SCOPED Tensor *weights =
      *norms == NULL ? patch_weights_new (job, cell_weights (job, study, level), size) : NULL;
  return (Patches){ features, KEPT (job, *norms, exact_patch_norms (job, features, weights, size)),
                    .size = size };
}

const Codebook *
study_codebook (Job *job, Study *study, int level, int size)
{
  Codebook **book = &study->levels[level].codebooks[size / 2];
  if (*book != NULL)
    return *book;
  SCOPED Tensor *weights = patch_weights_new (job, cell_weights (job, study, level), size);
  return KEPT (
      job, *book,
      codebook_new (job, study_features (job, study, level), study_stats (job, study, level), weights));
}

const Index *
study_index (Job *job, Study *study, int level, gboolean by_angle)
{
  Index **index = &study->levels[level].index[by_angle];
  if (*index == NULL)
    {
      SCOPED Tensor *weights = patch_weights_new (job, cell_weights (job, study, level), 3);
      *index = index_new (job, study_features (job, study, level), weights, by_angle);
    }
  return *index;
}

const ByteConv *
study_readout (Job *job, Study *study)
{
  if (study->readout != NULL)
    return study->readout;
  SCOPED Tensor *half = atlas_halved (job, study->pixels);
  SCOPED Tensor *weights = patch_weights_new (job, cell_weights (job, study, 2), 3);
  return KEPT (job, study->readout,
               readout_fit (job, study_features (job, study, 2), half, weights, READOUT_CONTRAST));
}
