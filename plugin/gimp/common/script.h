/* What a script asks for. Its recipe, if it names one, comes first; then its arguments; then its options. */
#pragma once

#include "host.h"
#include "request/request.h"

#define MOTLEY_STYLE_LAYER_HELP "The style, as a layer of any open image"
#define MOTLEY_STYLE_FILE_HELP "The style, as a file, a folder or a bundled painting's name, or \"\""
#define MOTLEY_OPTIONS_HELP                                                                                  \
  "\"key=value key=value\", with the long names of motley --help; style=FILE adds a style"

typedef struct
{
  HostItem style_layer;   /* or HOST_NONE */
  const char *style_file; /* or "" */
  const char *arguments;  /* the settings given as arguments of their own, in the form of options */
  const char *options;
} MotleyScript;

/* Adds a numeric argument to a script's arguments, unless it is -1, which leaves the setting alone. */
void motley_script_add_number (GString *arguments, const char *name, double value);

/* Fills in a new request, and resolves it. */
gboolean motley_script_resolve (const MotleyScript *script, Request *request, GError **error);
