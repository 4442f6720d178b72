/* Short ways to act on the dialog's state, and to look at it. */
#pragma once

#include "model/state.h"
#include "sources.h"

/* Of the content. */
#define WIDTH 400
#define HEIGHT 200
/* The things in each picture are so many upright bands, numbered from the left. */
#define BANDS 4

#define ANY(count) g_test_rand_int_range (0, (int) (count))

/* The letters are as for new_styles(), or NULL for no style. The tool at hand is the lock. */
DialogState *new_state (const char *letters);
void choose (DialogState *state, const char *letters, gboolean mixed);
void set (DialogState *state, const char *name, double value);
double get (const DialogState *state, const char *name);
MotleyLock *next_lock (const DialogState *state);

void take (DialogState *state, Tool tool);
/* The band is the mark's area. */
void mark_band (DialogState *state, int band, Mark mark);
void click (DialogState *state, int picture, int band);
void erase (DialogState *state, int picture, int band);
MotleyStencil *new_selection (int band);

/* The seeds in the history, with * for a star, + for added, and brackets round the current one. */
void assert_strip (const DialogState *state, const char *expected);

/* What a variation shows at a place of the content: the settings, styles and guides of a link of its chain.
 */
typedef struct
{
  const MotleyParams *params;
  const GPtrArray *styles;
  const MotleyGuides *guides;
} Link;

Link link_at (const Variation *variation, int x, int y);
