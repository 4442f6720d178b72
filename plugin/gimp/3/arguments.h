/* A script's style and settings, as named arguments. Each setting's default stands for “not given”, so that a
 * recipe's value is kept. */
#pragma once

#include "procedures.h"

void arguments_declare (GimpProcedure *procedure);

/* The strings belong to `strings`. */
Script arguments_read (GimpProcedureConfig *config, GStringChunk *strings);

/* A string argument; never NULL. */
const char *arguments_text (GimpProcedureConfig *config, const char *name, GStringChunk *strings);
