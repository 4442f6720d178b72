/* The command line's arguments. */
#pragma once

#include "motley.h"

typedef struct
{
  MotleyParams params;
  GStrv inputs; /* the content, then the styles */
  char *output; /* may hold {seed} */
  gboolean wants_version;
} Arguments;

/* Prints the help and exits if it is asked for. Any error is one of usage. */
gboolean arguments_parse (Arguments *arguments, char **argv, GError **error);
void arguments_clear (Arguments *arguments);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Arguments, arguments_clear)

/* The pattern with each {seed} filled in. */
char *arguments_path_for_seed (const char *pattern, int seed);
