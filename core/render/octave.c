#include "octave.h"

#include "image/atlas.h"

#include "match/vote.h"

struct Octave
{
  Model *model;
  Study *half;
  Tensor *voting_pixels;
};

Octave *
octave_new (Job *job, Model *model, Tensor *atlas)
{
  g_autoptr (Octave) octave = g_rc_box_new0 (Octave);
  octave->model = model;
  block_trim ();
  octave->voting_pixels = vote_prepare (job, atlas);
  octave->half = study_new (job, model, atlas_halved (job, atlas));
  block_free (atlas);
  if (job_stopped (job))
    return NULL;
  study_codebook (job, octave->half, 1, 3);
  study_codebook (job, octave->half, 2, 3);
  study_index (job, octave->half, 2, FALSE);
  study_drop_floats (octave->half);
  return job_stopped (job) ? NULL : g_steal_pointer (&octave);
}

static void
clear_octave (gpointer data)
{
  Octave *octave = data;
  g_clear_pointer (&octave->half, study_free);
  block_free (octave->voting_pixels);
}

void
octave_unref (Octave *octave)
{
  g_rc_box_release_full (octave, clear_octave);
}

Tensor *
octave_double (Job *job, Octave *octave, const Tensor *painting)
{
  if (job_stopped (job))
    return NULL;
  SCOPED Tensor *level1 = model_encode (job, octave->model, painting, 0, 1);
  SCOPED Tensor *level2 = model_encode (job, octave->model, level1, 1, 2);
  SCOPED Matches *coarse = index_match (job, study_index (job, octave->half, 2, FALSE), level2, FALSE);
  cohere (job, study_codebook (job, octave->half, 2, 3), level2, coarse, (Coherence){ 1, 1, 0.02f });
  SCOPED Matches *fine = matches_doubled (job, coarse, study_width (octave->half, 2));
  cohere (job, study_codebook (job, octave->half, 1, 3), level1, fine, (Coherence){ 1, 1, 0.02f });
  Tensor *voted = vote (job, fine, octave->voting_pixels, 1.35f);

  return voted;
}
