/* A run without the dialog. */
#pragma once

#include "request/request.h"
#include "target.h"

/* What a script asks for. Its recipe, if it names one, comes first; then its arguments; then its options. */
typedef struct
{
  HostItem style_layer;   /* or HOST_NONE */
  const char *style_file; /* or "" */
  const char *arguments;  /* the settings given as arguments of their own, in the form of options */
  const char *options;
} Script;

/* Adds a numeric argument to a script's arguments, unless it is -1, which leaves the setting alone. */
void script_add_number (GString *arguments, const char *name, double value);

/* Fills in the request, and resolves it. */
gboolean script_resolve (const Script *script, Request *request, GError **error);

/* Paints the target, or its image as a film. Returns the new layers' HostItems. */
GArray *script_run (Target *target, const Script *script, GError **error);
