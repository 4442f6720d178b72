#include "script.h"

#include <glib/gi18n-lib.h>

void
motley_script_add_number (GString *arguments, const char *name, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  if (value != -1)
    g_string_append_printf (arguments, "%s=%s ", name, g_ascii_dtostr (text, sizeof text, value));
}

gboolean
motley_script_resolve (const MotleyScript *script, Request *request, GError **error)
{
  gboolean has_file = script->style_file[0] != '\0';
  if (script->style_layer != HOST_NONE && has_file)
    return fail_on_usage (error,
                          _ ("Give style-layer or style-file, not both. The option style=FILE adds styles."));
  if (script->style_layer != HOST_NONE)
    g_array_append_vals (request->origins, &(Origin){ .layer = host_item_id (script->style_layer) }, 1);
  if (has_file)
    request_set (request, "style", script->style_file);
  /* Apart, so that a stray quote or sign in the options cannot change an argument. */
  return request_set_options (request, script->arguments, error)
         && request_set_options (request, script->options, error) && request_resolve (request, error);
}
