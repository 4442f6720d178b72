/* A method paints the content at the working size, in two steps. prepare() gets from the caches all that
 * does not depend on the seed. paint() sees no cache, and only reads what was prepared, so several seeds can
 * be painted at once. */
#pragma once

#include "feature-cache.h"
#include "match/diversify.h"
#include "subjects/directed.h"

/* Stands in for the chosen method where true-scale meets a blank content. */
#define METHOD_TEXTURE (MOTLEY_METHOD_MEDIUM + 1)

/* The styles at their own pixel size. */
typedef struct
{
  const Tensor *pixels;
  AtlasPlan plan;
  int width, height; /* of the content that they are to cover */
} Sample;

/* Its pixels: the atlas, with uneven light evened out. */
Tensor *texture_sample_new (Job *job, const AtlasPlan *plan);

/* What prepare() draws on. */
typedef struct
{
  Model *model;
  FeatureCache *content, *style; /* their sides are multiples of MODEL_CELL */
  const float *shares;           /* for a Search, if the style has parts */
  ScoreTable **scores;           /* NULL, or a place to keep those of the content's swap */
  int patch_size;
  /* Both are NULL unless the method sees or matches subjects. If it matches them, they are the style's parts,
   * with no shares. */
  const ContentSubjects *content_subjects;
  const StyleSubjects *style_subjects;
  const Directed
      *directed;         /* NULL, or those with the guides over them. The style's parts are then its own. */
  const AtlasPlan *plan; /* of the style's cache */
  const Sample *sample;  /* NULL but for METHOD_TEXTURE */
} Caches;

/* Paint that is there already, for a new painting to agree with. Either member may be NULL. */
typedef struct
{
  const Tensor *seam_guide; /* a locked picture to run into; see image/seam.h */
  const Parts *habits;      /* see Terms */
} Precedent;

/* What paint() is given. */
typedef struct
{
  const Model *model;
  const void *prepared;
  const MotleyParams *params; /* with no MOTLEY_METHOD_DEFAULT left */
  Diversity diversity;
  Precedent precedent;
} PaintContext;

/* What paint() gives back. Each member is one block. */
typedef struct
{
  Tensor *pixels;
  Matches *matches; /* the last that it found ... */
  int level;        /* ... and their level */
  Parts *parts;     /* NULL, or the part of the style that each match is from */
  Tensor *strokes;  /* NULL, or the pixels before their glaze, which are what the octaves enlarge */
  Tensor *crisp; /* NULL, or a picture of any size: channel 0 is where the content's finest detail counts */

  /* NULL, or a texture at full size, for quilt_read(). It needs no octaves. */
  Matches *quilt;
  Tensor *sample;
  int reduction;
} Painted;

Painted painted_copy (Job *job, const Painted *painted);
void painted_clear (Painted *painted);

typedef struct
{
  gsize prepared_size;
  void (*prepare) (Job *job, const Caches *caches, void *prepared);
  Painted (*paint) (Job *job, const PaintContext *context);
  /* NULL, or it fills the style's cache ahead with most of what prepare() asks of it to match subjects. */
  void (*index_style) (Job *job, FeatureCache *style);

  MotleyParams defaults; /* for each setting that may be MOTLEY_METHOD_DEFAULT */
  int patch_size;        /* the default, in positions a side */
  const char *const
      *own_settings; /* NULL, or the names of those that other methods may lack; ends with NULL */
  int working_side;  /* of a square content, at stroke size 1 */
  gboolean is_slow;  /* too slow and large to paint several seeds at once */
  /* Whether paint() looks at keep-colors, and keeps to the style's hues by itself. */
  gboolean handles_palette;
  gboolean sees_subjects; /* it needs them although it does not match them */
} Method;

extern const Method method_brush, method_style_swap, method_wct, method_avatar, method_cnnmrf, method_medium,
    method_texture;

const Method *method_of (const MotleyParams *params);
gboolean method_matches_subjects (const MotleyParams *params);
/* Changes settings that have guides to follow, so that they match subjects, if ever so slightly. Brush stands
 * in for a method that only sees them. Fails for any other. */
void method_follow_guides (Job *job, MotleyParams *params);
/* The settings with no MOTLEY_METHOD_DEFAULT left. */
MotleyParams method_resolve (const MotleyParams *params);

/* A method made ready for any seed. One block, which is good until a cache or the model is freed. */
typedef struct PreparedMethod PreparedMethod;

/* The settings are resolved. The patch size among the caches is filled in from them. */
PreparedMethod *method_prepare (Job *job, Caches caches, const MotleyParams *params);
/* The settings differ from the prepared ones in their seed at most. */
Painted method_paint (Job *job, const PreparedMethod *method, const MotleyParams *params,
                      Precedent precedent);

/* ---- For the methods themselves ---- */

/* The search of a method that swaps the content's own patches at one level, whitened with that damping. */
Search swap_prepare (Job *job, const Caches *caches, int level, double damping);
/* Matches and pastes. It leaves the matches in `painted`. */
Tensor *swap_patches (Job *job, Search search, const Diversity *diversity, Painted *painted);
