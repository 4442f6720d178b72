/* The procedures' arguments. Script-Fu wants an exact count, so these lists must never grow. */
#pragma once

#include "procedures.h"

enum
{
  ARG_RUN_MODE,
  ARG_IMAGE,
  ARG_DRAWABLE,
  ARG_STYLE_LAYER,
  ARG_STYLE_FILE,
  ARG_DIVERSITY,
  ARG_SEED,
  ARG_COUNT,
  ARG_OPTIONS,
  ARG_TOTAL
};

enum
{
  BATCH_ARG_RUN_MODE,
  BATCH_ARG_CONTENT_FOLDER,
  BATCH_ARG_OUTPUT_FOLDER,
  BATCH_ARG_EXTENSION,
  BATCH_ARG_RESUME,
  BATCH_ARG_STYLE_FILE,
  BATCH_ARG_OPTIONS,
  BATCH_ARG_TOTAL
};

extern const GimpParamDef layer_arguments[ARG_TOTAL];
extern const GimpParamDef batch_arguments[BATCH_ARG_TOTAL];

/* What these fill in borrows the arguments' strings, and the text that is added to settings. */
gboolean arguments_read (const GimpParam *args, int count, GString *settings, LayerCall *call,
                         GError **error);
gboolean arguments_read_batch (const GimpParam *args, int count, BatchCall *batch, GError **error);
