/* The procedures' arguments. Script-Fu wants an exact count, so these lists must never grow. */
#pragma once

#include "batch.h"
#include "run.h"

enum
{
  MOTLEY_ARG_RUN_MODE,
  MOTLEY_ARG_IMAGE,
  MOTLEY_ARG_DRAWABLE,
  MOTLEY_ARG_STYLE_LAYER,
  MOTLEY_ARG_STYLE_FILE,
  MOTLEY_ARG_DIVERSITY,
  MOTLEY_ARG_SEED,
  MOTLEY_ARG_COUNT,
  MOTLEY_ARG_OPTIONS,
  MOTLEY_ARG_TOTAL
};

enum
{
  MOTLEY_BATCH_ARG_RUN_MODE,
  MOTLEY_BATCH_ARG_CONTENT_FOLDER,
  MOTLEY_BATCH_ARG_OUTPUT_FOLDER,
  MOTLEY_BATCH_ARG_EXTENSION,
  MOTLEY_BATCH_ARG_RESUME,
  MOTLEY_BATCH_ARG_STYLE_FILE,
  MOTLEY_BATCH_ARG_OPTIONS,
  MOTLEY_BATCH_ARG_TOTAL
};

extern const GimpParamDef motley_arguments[MOTLEY_ARG_TOTAL];
extern const GimpParamDef motley_batch_arguments[MOTLEY_BATCH_ARG_TOTAL];

/* What these fill in borrows the arguments' strings, and the text that is added to settings. */
gboolean motley_arguments_read (const GimpParam *args, int count, GString *settings, MotleyCall *call,
                                GError **error);
gboolean motley_arguments_read_batch (const GimpParam *args, int count, MotleyBatch *batch, GError **error);
