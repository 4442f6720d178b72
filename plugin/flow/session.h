/* What GIMP keeps for Repeat and Re-show, until it quits. */
#pragma once

#include "source.h"
#include "target.h"

/* The default settings, on as many threads as GIMP's preferences allow. */
MotleyParams motley_session_defaults (void);

void motley_session_save (const MotleyParams *params, MotleyOrigin style);
/* Gives the defaults, no style and FALSE if nothing has been saved. */
gboolean motley_session_load (MotleyParams *params, MotleyOrigin *style);

void motley_session_note_results (const MotleyTarget *target, const GArray *layers);
/* If the target is one of those results, aims it at the content that the result was made from. */
void motley_session_trace_content (MotleyTarget *target);
