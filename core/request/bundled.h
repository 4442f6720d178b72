/* The styles that come with Motley, and the settings that suit them. */
#pragma once

#include "source.h"

typedef enum
{
  BUNDLED_PAINTINGS, /* the first is the style of a user who has made no choice */
  BUNDLED_MEDIA,
} BundledKind;

/* Their paths. */
GPtrArray *bundled_list (BundledKind kind);

/* All below take any path, or NULL. */
gboolean bundled_has (const char *path);
gboolean bundled_is_medium (const char *path);
/* NULL unless it is a bundled painting. */
const char *bundled_painter (const char *path);
/* Sets the settings that suit the style. Most styles have none. */
void look_apply (MotleyParams *params, const char *path);
/* Gives those of them that still have the look's values their defaults back. */
void look_remove (MotleyParams *params, const char *path);

/* A bundled style's translated title, or any other file's name. */
char *title_of_file (const char *path);
