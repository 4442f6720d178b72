/* All that decides one picture of a content. Reference counted from any thread, and constant. */
#pragma once

#include "source.h"

typedef struct
{
  MotleyParams params;
  GPtrArray *styles; /* opened MotleySources; their weights are in params */
  MotleyLock *lock;  /* may be NULL */
  char *options;     /* the params as text */
} MotleyVariation;

/* Styles may be NULL, for none. */
MotleyVariation *motley_variation_new (const MotleyParams *params, const GPtrArray *styles, MotleyLock *lock);
MotleyVariation *motley_variation_ref (MotleyVariation *variation);
void motley_variation_unref (MotleyVariation *variation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MotleyVariation, motley_variation_unref)

gboolean motley_variation_equal (const MotleyVariation *variation, const MotleyVariation *other);

/* Whether both list the very same sources. */
gboolean motley_styles_equal (const GPtrArray *styles, const GPtrArray *others);
