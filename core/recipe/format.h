/* What the writer and the reader of recipes share. */
#pragma once

#include <glib/gi18n-lib.h>
#include <json-glib/json-glib.h>

#include "recipe.h"

#define RECIPE_MOST_BYTES (16 << 20)

/* By MotleyIdentityKind. Ends with NULL. */
extern const char *const recipe_identity_kinds[];

/* Sets a MOTLEY_ERROR_BAD_PARAM. Returns FALSE. */
gboolean recipe_refuse (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* JSON as people type it, and of bounded size. */
JsonNode *recipe_parse_text (const char *text, gsize length, GError **error);

char *recipe_pack_bytes (const guint8 *bytes, gsize size);
/* NULL unless the text holds just so many. */
guint8 *recipe_unpack_bytes (const char *text, gsize size);

/* The JSON in a picture file's metadata. NULL if there is none. */
char *recipe_find_in_xmp (const char *bytes, gsize size);
