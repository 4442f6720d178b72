/* Motley's dialog. It knows the engine, and its host only through MotleyHost. */
#pragma once

#include "source.h"

/* The longer side that the content's thumbnail should have: it fills the view until there is a preview. */
#define MOTLEY_CONTENT_THUMBNAIL_SIZE 768

/* Shows the dialog until the user closes it, starting from first_style (which may be nowhere) and params.
 * After OK it returns the opened style and sets params; after Cancel it returns NULL. Initialise GTK and
 * babl first. */
MotleySource *motley_dialog_run (const MotleyHost *host, MotleySource *content, MotleyOrigin first_style,
                                 MotleyParams *params);
