/* A batch whose content is a film. Its frames go to files of their own. For a result that is one file, those
 * wait in a folder beside it until all are there, so that an interrupted film resumes in the same way. */
#pragma once

#include "batch.h"

typedef struct FilmBatch FilmBatch;

/* It is given an error to set, and returns NULL without one if the request is for still pictures. */
FilmBatch *film_batch_new (Request *request, const BatchPlan *plan, GError **error);
void film_batch_free (FilmBatch *batch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FilmBatch, film_batch_free)

/* As batch_run(). It counts frames, and any failure ends it. */
gboolean film_batch_run (FilmBatch *batch, const Variation *variation, BatchCounts *counts, GError **error);
