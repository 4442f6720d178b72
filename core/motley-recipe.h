/* Recipes: what it takes to paint a variation again. One JSON format serves layer parasites, picture
 * metadata, presets and the last settings; docs/recipes.md describes it. Include motley.h, not this file. */
#pragma once

#define MOTLEY_RECIPE_FORMAT 6

typedef enum
{
  MOTLEY_IDENTITY_FILE,
  MOTLEY_IDENTITY_FOLDER,
  MOTLEY_IDENTITY_BUNDLED,
  MOTLEY_IDENTITY_LAYER,
} MotleyIdentityKind;

/* Where a content or a style came from. It owns its strings. */
typedef struct
{
  MotleyIdentityKind kind;
  guint32 tattoo; /* a layer's; 0 if it is not in the recipe's own image */
  char *name;     /* UTF-8, for people; never NULL */
  char
      *path; /* absolute; a bundled style's file name; NULL for a layer, and in a recipe read from a result */
  char *digest;      /* from motley_identity_take_digest(); NULL if unknown */
  MotleyRect crop;   /* in the picture's pixels; a width of 0 means the whole */
  char *recipe_path; /* the file that this was read from, beside which the picture may lie; or NULL */
  GPtrArray *guides; /* NULL, or a reference to a style's: a MotleyStencil or NULL for each of its pictures */
  gboolean
      is_visible;    /* a content that is all that shows in the layer's image, apart from Motley's results */
  char *fingerprint; /* a content's, which tells where it has changed since; or NULL */
} MotleyIdentity;

/* The path as it is, unless nothing is there and it names a bundled style, such as "harvest". */
char *motley_find_style (const char *path);

/* Finds the kind from the path: a folder, one of motley_data_path ("styles"), or else a file. */
MotleyIdentity *motley_identity_new_for_path (const char *path);
MotleyIdentity *motley_identity_new_for_layer (const char *name, guint32 tattoo);
MotleyIdentity *motley_identity_copy (const MotleyIdentity *identity);
void motley_identity_free (MotleyIdentity *identity);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MotleyIdentity, motley_identity_free)

/* The path to open on this machine. It looks at the identity's path, near the recipe's file, and where the
 * user's private index last saw the picture. An unchanged file comes before a changed one. Fails, saying that
 * it is gone, if there is no such plain file or folder. Not for layers, which the host finds by their tattoo.
 */
char *motley_identity_locate (const MotleyIdentity *identity, GError **error);
/* Sets the digest from the pictures before any crop: one, or all of a folder's. It reads every pixel. */
gboolean motley_identity_take_digest (MotleyIdentity *identity, MotleyPicture *const *pictures, guint count,
                                      GCancellable *cancellable, GError **error);
/* Whether the digests show the same pixels, or the same file. False if either is unknown. */
gboolean motley_identity_matches (const MotleyIdentity *a, const MotleyIdentity *b);

/* Set the members directly: the recipe owns them. */
typedef struct
{
  MotleyParams params;
  MotleyLock *lock;        /* with the chain behind it; may be NULL */
  MotleyIdentity *content; /* NULL in a preset */
  GPtrArray *styles;       /* of MotleyIdentity, one for each of the style-weights; may be empty */
  char *model_hash;        /* from motley_model_hash(); NULL if unknown */
  int format;              /* the one that it was read from; it is always written in MOTLEY_RECIPE_FORMAT */
  MotleyGuides guides;

  /* A film's content is the whole film. */
  MotleyIdentity *keys;        /* its painted frames; may be NULL */
  int first_frame, last_frame; /* those that the result shows, counted from 1; both 0 for a still */
  double frame_rate;           /* frames a second, if that was given for a folder of frames; or 0 */
} MotleyRecipe;

/* Takes a reference to the lock, which may be NULL. */
MotleyRecipe *motley_recipe_new (const MotleyParams *params, MotleyLock *lock);
MotleyRecipe *motley_recipe_copy (const MotleyRecipe *recipe);
void motley_recipe_free (MotleyRecipe *recipe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MotleyRecipe, motley_recipe_free)

/* For the user's own storage, since it has the pictures' full paths. UTF-8, the same in any locale. Every
 * setting of the picture is written, with the method's defaults resolved. Those of a run, such as count, are
 * not. */
char *motley_recipe_to_json (const MotleyRecipe *recipe);
/* The length is in bytes, or -1; a final NUL may be part of it. It takes every format so far. The text may be
 * anyone's: the settings come back checked, and those of a run at their defaults. If the weights file that it
 * names is gone, params.model is NULL, and motley_recipe_changes() will tell. Fails with
 * MOTLEY_ERROR_BAD_PARAM, naming the cause. */
MotleyRecipe *motley_recipe_from_json (const char *text, gssize length, GError **error);

/* An XMP packet, for a picture's metadata. It names no folder: the paths go to the user's private index. */
char *motley_recipe_to_xmp (const MotleyRecipe *recipe);

/* From a preset file, or a picture with that packet in it. Relative paths start from the file's folder. */
MotleyRecipe *motley_recipe_load (const char *path, GError **error);
/* As a preset file, whole or not at all. Its folder is made. */
gboolean motley_recipe_save (const MotleyRecipe *recipe, const char *path, GError **error);

/* Why `now` will not give the picture that `then` gave: a sentence a line for a changed content, style or
 * model. NULL if nothing changed. Only the digests and hashes that both know are compared, styles by
 * position. */
char *motley_recipe_changes (const MotleyRecipe *then, const MotleyRecipe *now);
