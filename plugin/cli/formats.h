/* The kinds of file that are written, and what each can hold. */
#pragma once

#include "vips-util.h"

typedef enum
{
  HOLDS_PROFILE = 1 << 0,
  HOLDS_RECIPE = 1 << 1,
  LACKS_ALPHA = 1 << 2,
  NEEDS_MODULE = 1 << 3,
} FormatTraits;

typedef struct
{
  const char *extension;
  const char *options; /* for libvips; NULL for PNG, which libpng writes */
  VipsBandFormat deepest;
  int longest_side; /* 0 if it is past the engine's limit */
  FormatTraits traits;
} Format;

/* By the path's extension, in any case. */
const Format *format_of (const char *path, GError **error);

/* The cause is as for fail_on_file(). Returns FALSE. */
gboolean fail_to_write (GError **error, const char *path, const char *cause);
