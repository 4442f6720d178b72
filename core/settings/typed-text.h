/* Undoes what editors and web pages do to text that people type: a byte-order mark, CRLF, hard spaces and
 * curly quotes. Whatever is inside quotes stays as it is. */
#pragma once

#include <glib.h>

typedef enum
{
  TYPED_JSON,    /* any quote becomes a double one */
  TYPED_OPTIONS, /* quotes are a shell's, a curly one only starts a word or a value, and "=" loses its spaces
                  */
} TypedSyntax;

/* The text is valid UTF-8. */
char *typed_text_straighten (const char *text, TypedSyntax syntax);
