/* A script's style and settings, as named arguments. Each setting's default stands for “not given”, so that a
 * recipe's value is kept. */
#pragma once

#include "script.h"

void motley_arguments_declare (GimpProcedure *procedure);

/* The strings belong to `strings`. */
MotleyScript motley_arguments_read (GimpProcedureConfig *config, GStringChunk *strings);

/* A string argument; never NULL. */
const char *motley_arguments_text (GimpProcedureConfig *config, const char *name, GStringChunk *strings);
