/* All that decides one picture of a content. Reference counted from any thread, and constant. */
#pragma once

#include "source.h"

typedef struct
{
  MotleyParams params;
  GPtrArray *styles; /* opened Sources; their weights are in params */
  MotleyLock *lock;  /* may be NULL */
  char *options;     /* the params as text */
} Variation;

/* Styles may be NULL, for none. */
Variation *variation_new (const MotleyParams *params, const GPtrArray *styles, MotleyLock *lock);
/* The variation with other settings and styles. Its locked part stays as it is, in the styles that it had. */
Variation *variation_with_styles (const Variation *variation, const MotleyParams *params,
                                  const GPtrArray *styles);
Variation *variation_ref (Variation *variation);
void variation_unref (Variation *variation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Variation, variation_unref)

gboolean variation_equal (const Variation *variation, const Variation *other);

/* Whether both list the very same sources. */
gboolean styles_equal (const GPtrArray *styles, const GPtrArray *others);

/* A value that equals its method's default becomes MOTLEY_METHOD_DEFAULT. Call it before changing the method:
 * those values then follow the new method, and the ones that the user chose stay. */
MotleyParams params_with_open_defaults (MotleyParams params);

/* A recipe of an old format has some switches off, only so that it keeps its picture. With other styles or
 * weights it is a new picture anyway, so they are on again. match-subjects stays as it is, since 0 may be the
 * user's own choice. */
MotleyParams params_for_new_styles (MotleyParams params);
