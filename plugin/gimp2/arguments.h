/* The procedure's arguments. Script-Fu wants an exact count, so the list must never grow. */
#pragma once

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

extern const GimpParamDef motley_arguments[MOTLEY_ARG_TOTAL];

/* The call borrows the arguments' strings. Fails with MOTLEY_ERROR_BAD_PARAM. */
gboolean motley_arguments_read (const GimpParam *args, int count, MotleyCall *call, GError **error);
