/* Motley's dialog. It knows the engine, and its host only through Services. */
#pragma once

#include "services.h"

/* The longer side that the content's thumbnail should have. It stands for the content in the whole view. */
#define MOTLEY_CONTENT_THUMBNAIL_SIZE 1024

/* What the dialog starts from. */
typedef struct
{
  const MotleyRecipe *recipe; /* or NULL, for the last settings */
  Origin suggested_style;     /* for when those give none; after it comes a bundled painting */
  const char *notice;         /* may be empty */
  Earlier *earlier;           /* a result of the content that Update would repaint, or NULL */
} Opening;

/* Shows the dialog until the user closes it. After OK it returns the Variations that remain to be painted,
 * and after Cancel NULL. It may change the subject. Initialise GTK and babl first. */
GPtrArray *dialog_run (const Services *services, Subject *subject, const Opening *opening);
