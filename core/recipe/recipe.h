/* What Motley's own hosts need of recipes, beyond motley-recipe.h. */
#pragma once

#include "motley.h"

/* The first formats that have match-subjects, and print-grain. */
#define RECIPE_FORMAT_OF_SUBJECTS 3
#define RECIPE_FORMAT_OF_PRINTS 6

#define LOWEST_FRAME_RATE 0.1
#define HIGHEST_FRAME_RATE 240

/* As motley_recipe_from_json(), for a text that was stored in the file at an absolute path, which may be
 * NULL. Relative paths start from that file's folder, or else from the current one. */
MotleyRecipe *recipe_read (const char *text, gsize length, const char *path, GError **error);

/* The JSON for a result, which may be published: it has names and digests, but no folder. The paths go to the
 * user's private index, so that the pictures are found again. */
char *recipe_publish (const MotleyRecipe *recipe);

/* Whether both would paint the same picture of one content. */
gboolean recipe_paints_alike (const MotleyRecipe *recipe, const MotleyRecipe *other);

/* As motley_identity_take_digest(), for a content. The same reading gives its fingerprint. */
gboolean identity_take_fingerprint (MotleyIdentity *identity, MotleyPicture *picture, int threads,
                                    GError **error);
/* Of a film, or of its keys. The digest is of the files, which are not decoded, and of a text that says which
 * frames they are. */
MotleyIdentity *identity_new_for_frames (const char *path, const char *order);

/* Whether the file or folder has the very bytes that the identity's digest was taken from. */
gboolean identity_is_at (const MotleyIdentity *identity, const char *path);

/* A sentence that says how `after` is not `before`. NULL if it is, or if either or its digest is unknown. */
char *identity_change (const MotleyIdentity *before, const MotleyIdentity *after, gboolean is_content);

/* An empty array that owns its MotleyIdentity elements. */
GPtrArray *identities_new (void);
