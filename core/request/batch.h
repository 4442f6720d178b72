/* Paints one picture, a folder of them or a film, into files. The styles are prepared once. */
#pragma once

#include "request.h"

typedef struct
{
  const char *content;       /* a file or a folder; NULL for the recipe's */
  const char *output_folder; /* taken as it is; may be NULL */
  const char *pattern;       /* of the results' paths; it may hold {name} and {seed} */
  gboolean resumes;          /* a whole result of the same content and recipe is kept */

  /* `done` counts the files that are painted, and the fraction is of the next one. */
  void (*progress) (double fraction, int done, int total, gpointer data);
  /* A picture of a folder has failed, and the batch goes on. */
  void (*report_failure) (const char *path, const GError *cause, gpointer data);
  /* NULL, or a function that paints all the seeds of a content onto one canvas, such as a contact sheet. */
  gpointer (*paint_together) (MotleyPair *pair, const Source *content, const char *path,
                              const MotleyMonitor *monitor, gpointer data, GError **error);
  gpointer data;
  GCancellable *cancellable; /* may be NULL */

  int first_frame, last_frame; /* of a film, counted from 1; both 0 for all */
  double frame_rate;           /* of a folder's frames that become one file; 0 if it is not given */
} BatchPlan;

typedef struct
{
  int painted, kept, failed; /* contents, or frames */
} BatchCounts;

typedef struct Batch Batch;

/* Lists the contents of a resolved request, and starts to decode the first, so call it before request_open().
 * The request and the plan's strings must outlive the batch. */
Batch *batch_new (Request *request, const BatchPlan *plan, GError **error);
void batch_free (Batch *batch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Batch, batch_free)

gboolean batch_is_film (const Batch *batch);

/* Checks every output before it paints any. It fails for the cause of a single content, for one that would
 * fail every content, if a result cannot be written, and when it is cancelled. The painted and the failed are
 * counted even then. */
gboolean batch_run (Batch *batch, const Variation *variation, BatchCounts *counts, GError **error);
