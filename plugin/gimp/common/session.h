/* What GIMP keeps for us until it quits. */
#pragma once

#include "host.h"
#include "motley.h"

/* As many as GIMP's preferences allow. */
int motley_session_threads (void);

/* What Repeat goes on from. NULL if nothing has been painted by hand yet. */
void motley_session_save (const MotleyRecipe *recipe);
MotleyRecipe *motley_session_load (void);

/* Which layer a recipe's style was. It may be renamed or painted on afterwards. HOST_NONE if it is closed. */
void motley_session_note_style (const MotleyIdentity *style, int layer);
HostItem motley_session_find_style (const MotleyIdentity *style);
