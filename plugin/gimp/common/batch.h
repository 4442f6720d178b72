/* Paints a folder of pictures in one run of the plug-in, so that the styles are prepared once. */
#pragma once

#include "request/batch.h"
#include "script.h"

#define MOTLEY_BATCH_PROCEDURE "plug-in-motley-batch"
#define MOTLEY_BATCH_BLURB "Repaint every picture of a folder"
#define MOTLEY_BATCH_HELP                                                                                    \
  "Paints each picture with the same style and seed, and saves it under its own name in another folder. A "  \
  "picture that fails is reported, and the others are still painted."
#define MOTLEY_CONTENT_FOLDER_HELP "The pictures or frames to paint"
#define MOTLEY_OUTPUT_FOLDER_HELP "Where the results go; it is made if it is missing"
#define MOTLEY_EXTENSION_HELP "The results' format: png, jpg, tif or xcf"
#define MOTLEY_RESUME_HELP "Whether to keep the results that are whole, and of this picture and recipe"
#define MOTLEY_PAINTED_HELP "How many pictures were painted"
#define MOTLEY_KEPT_HELP "How many had a result already"
#define MOTLEY_FAILED_HELP "How many failed"
#define MOTLEY_FAILURES_HELP "A line for each failure, with the file's name and the cause"

typedef struct
{
  const char *content_folder;
  const char *output_folder;
  const char *extension;
  gboolean resume;
  MotleyScript script;
} MotleyBatch;

typedef struct
{
  BatchCounts counts;
  GString *failures; /* a line for each; the caller makes and frees it */
} MotleyTally;

/* Fails only for a cause that would fail every picture. Start GEGL first. */
gboolean motley_run_batch (const MotleyBatch *batch, MotleyTally *tally, GError **error);
