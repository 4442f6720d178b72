/* The pictures that a batch paints, and the names of their results. */
#pragma once

#include "request.h"

typedef struct
{
  char *path;
  char *name; /* for {name} */
} Content;

/* Of Content: one file, or the pictures of a folder. With a NULL path it is the content of the request's
 * recipe. */
GArray *contents_list (const Request *request, const char *path, GError **error);
GArray *contents_list_folder (const RequestHost *host, const char *path, GError **error);
GArray *contents_new (void); /* empty */

/* The path of a recipe's content, or of its keys. Fails for NULL, and for a layer. */
char *content_locate (const MotleyIdentity *identity, GError **error);

/* A file's name without its folder and its extension. */
char *content_stem (const char *path);

/* The pattern with {name} and {seed} filled in, inside the folder, which may be NULL. */
char *content_output_path (const Content *content, const char *folder, const char *pattern, int seed);
