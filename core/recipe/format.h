/* What the writer and the reader of recipes share. */
#pragma once

#include <glib/gi18n-lib.h>
#include <json-glib/json-glib.h>

#include "motley.h"

#define RECIPE_MOST_BYTES (16 << 20)

/* By MotleyIdentityKind. Ends with NULL. */
extern const char *const recipe_identity_kinds[];

/* False for the settings that steer a run, such as count and heat-map. */
gboolean recipe_holds (const MotleyParamInfo *info);

/* Sets a MOTLEY_ERROR_BAD_PARAM. Returns FALSE. */
gboolean recipe_refuse (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* JSON as people type it, and of bounded size. */
JsonNode *recipe_parse_text (const char *text, gsize length, GError **error);
/* Relative paths start from the folder, or if that is NULL from the current one. */
MotleyRecipe *recipe_read (const char *text, gsize length, const char *folder, GError **error);

/* The JSON in a picture file's metadata. NULL if there is none. */
char *recipe_find_in_xmp (const char *bytes, gsize size);

/* A mask as text: a bit a pixel, the first in the lowest place, through zlib and Base64. */
char *recipe_pack_mask (const guint8 *mask, gsize pixels);
/* Bytes of 0 and 255. NULL unless the text holds just that many pixels. */
guint8 *recipe_unpack_mask (const char *text, gsize pixels);
