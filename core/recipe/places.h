/* The user's private index of where each picture and model was last seen, by its name and digest. It is a
 * folder with a small file for each, so that several programs may write to it at once. Losing it loses no
 * picture. */
#pragma once

#include <glib.h>

/* Does nothing if the digest or the path is NULL. */
void places_note (const char *name, const char *digest, const char *path);
/* NULL if it was never noted, or if the digest is NULL. The file may be gone since. */
char *places_find (const char *name, const char *digest);
