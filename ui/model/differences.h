/* What tells one variation from another, apart from its seed. */
#pragma once

#include "history.h"

/* A bit for each row of the settings table, and these. */
typedef guint64 Differences;
#define DIFFERS_IN_STYLES (G_GUINT64_CONSTANT (1) << 63)
#define DIFFERS_IN_CROPS (G_GUINT64_CONSTANT (1) << 62)
#define DIFFERS_IN_MARKS (G_GUINT64_CONSTANT (1) << 61)

static inline Differences
setting_bit (const MotleyParamInfo *info)
{
  return G_GUINT64_CONSTANT (1) << (info - motley_param_table ());
}

Differences differences_between (const Variation *variation, const Variation *other);
/* All that is not the same in the whole history. */
Differences differences_within (const History *history);

/* The dialog's settings that are not as the style's look, or else their defaults, would have them. The seed
 * has none. */
Differences changed_settings (const Variation *variation);
/* With those put back. */
MotleyParams reset_settings (const Variation *variation);
