/* What may be overwritten. An input never is. A file that Motley did not make is only with `overwrite`. */
#pragma once

#include "host.h"

typedef struct
{
  GHashTable *taken; /* from a file's key to why it may not be written */
  gboolean overwrites;
} Outputs;

Outputs outputs_new (void);
void outputs_clear (Outputs *outputs);

/* Notes an input. The path may be NULL. */
void outputs_protect (Outputs *outputs, const char *path);

/* Checks, before any work is done, that a result may be written there, and that no other will be. Its folder
 * must exist unless makes_folders. Note every input first. */
gboolean outputs_claim (Outputs *outputs, const char *path, gboolean makes_folders, GError **error);

/* Refuses a path in that folder of inputs. */
gboolean output_check_outside (const char *path, const char *inputs, GError **error);

/* Writes a canvas to a claimed path, whole or not at all. The recipe may be NULL. */
gboolean outputs_save (const Outputs *outputs, const RequestHost *host, gpointer canvas, const char *path,
                       const MotleyRecipe *recipe, GError **error);
/* The same for the frames of a film. */
gboolean outputs_join (const Outputs *outputs, const RequestHost *host, const Reel *reel, const char *path,
                       GError **error);

/* Paints and writes the claimed file that params->heat_map names, if any. */
gboolean outputs_save_heat_map (const Outputs *outputs, const RequestHost *host, MotleyPair *pair,
                                const MotleyParams *params, GError **error);

/* Whether the file has Motley's mark. It may be cut short all the same. */
gboolean output_is_result (const char *path);

/* The path without any detour through a folder that does not exist, as in new/../a.png. */
char *output_direct_path (const char *path);

/* Sets “Cannot write PATH: CAUSE”. Returns FALSE. */
gboolean output_refuse (GError **error, const char *path, const char *cause);
