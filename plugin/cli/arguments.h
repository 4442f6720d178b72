/* The command line's arguments. */
#pragma once

#include "motley.h"

typedef struct
{
  GPtrArray *settings; /* each name, then its value, as given */
  GStrv inputs;        /* the content, then the styles; may be empty with a recipe */
  char *output;        /* may hold {seed} and {name} */
  char *recipe, *sweep;
  int first_frame, last_frame; /* both 0 if no range is given */
  double frame_rate;           /* 0 if it is not given */
  gboolean wants_shots, wants_sheet, resumes, wants_doctor, wants_version;
} Arguments;

/* Prints the help and exits if it is asked for. Any error is one of usage. */
gboolean arguments_parse (Arguments *arguments, char **argv, GError **error);
void arguments_clear (Arguments *arguments);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Arguments, arguments_clear)

/* A GOptionEntry for each option, which parses into the arguments. */
GArray *arguments_list_options (Arguments *arguments);
