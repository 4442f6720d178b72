/* The kinds of file that are written, and what each can hold. */
#pragma once

#include "container.h"
#include "vips-util.h"

typedef enum
{
  HOLDS_PROFILE = 1 << 0,
  HOLDS_RECIPE = 1 << 1,
  LACKS_ALPHA = 1 << 2,
} FormatTraits;

typedef struct
{
  const char *extension;
  Container container;
  const char *options; /* for libvips, where that is the encoder */
  VipsBandFormat deepest;
  int longest_side; /* 0 if it is past the engine's limit */
  FormatTraits traits;
} Format;

/* By the path's extension, in any case. */
const Format *format_of (const char *path, GError **error);

/* A cause of NULL says that libvips has failed. Returns FALSE. */
gboolean fail_to_write (GError **error, const char *path, const char *cause);
