/* Converts pixels from one ICC profile to another, without clipping. */
#pragma once

#include <glib.h>
#include <lcms2.h>

typedef struct Conversion Conversion;

/* From grey or RGB, to RGB. NULL if the profiles do not allow it. */
Conversion *conversion_new (cmsHPROFILE from, cmsHPROFILE to);
/* Spends a millisecond or two to make it many times quicker, where the same profiles allow. It may be NULL.
 */
void conversion_quicken (Conversion *conversion, cmsHPROFILE from, cmsHPROFILE to);
void conversion_free (Conversion *conversion);

/* How many threads convert; 0 is one for each processor. */
void conversion_set_threads (int threads);
/* In place, leaving alpha alone. The conversion may be NULL. */
void conversion_apply (const Conversion *conversion, float *pixels, gsize count);
