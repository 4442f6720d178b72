/* All that decides one picture of a content. Reference counted from any thread, and constant. */
#pragma once

#include "source.h"

typedef struct
{
  MotleyParams params;
  GPtrArray *styles; /* opened Sources; their weights are in params */
  MotleyGuides guides;
  MotleyLock *lock; /* may be NULL */
  char *options;    /* the params as text */
} Variation;

/* Styles and guides may be NULL, for none. */
Variation *variation_new (const MotleyParams *params, const GPtrArray *styles, const MotleyGuides *guides,
                          MotleyLock *lock);
Variation *variation_with_params (const Variation *variation, const MotleyParams *params);
/* What would serve another picture: the settings, and the styles with what is excluded from them. */
Variation *variation_look (const Variation *variation);
/* The variation with other settings and styles. Its locked part stays as it is, in the styles that it had. */
Variation *variation_with_styles (const Variation *variation, const MotleyParams *params,
                                  const GPtrArray *styles);
Variation *variation_ref (Variation *variation);
void variation_unref (Variation *variation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Variation, variation_unref)

gboolean variation_equal (const Variation *variation, const Variation *other);

/* A bit for each label of the content's guide that has a partner in the styles. */
guint variation_paired_labels (const Variation *variation);

/* Gives a pair the variation's styles, guides and lock. A host that makes a layer keeps to the selection with
 * a mask, so the pair need not. */
void variation_apply (const Variation *variation, MotleyPair *pair, gboolean with_selection);

/* Whether both list the very same sources. */
gboolean styles_equal (const GPtrArray *styles, const GPtrArray *others);
/* The same, whatever their guides. */
gboolean styles_are_same_pictures (const GPtrArray *styles, const GPtrArray *others);

/* A value that equals its method's default becomes MOTLEY_METHOD_DEFAULT. Call it before changing the method:
 * those values then follow the new method, and the ones that the user chose stay. */
MotleyParams params_with_open_defaults (MotleyParams params);

/* A recipe of an old format has some switches off, only so that it keeps its picture. With other styles or
 * weights it is a new picture anyway, so they are on again. match-subjects stays as it is, since 0 may be the
 * user's own choice. */
MotleyParams params_for_new_styles (MotleyParams params);
