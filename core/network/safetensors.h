/* Reads tensors from a safetensors file: an 8-byte length, a JSON header, then the data. */
#pragma once

#include "base/job.h"

typedef struct Safetensors Safetensors;

/* What is damaged fails with MOTLEY_ERROR_BAD_WEIGHTS. The name is for messages. */
Safetensors *safetensors_new (Job *job, GBytes *bytes, const char *name);
Safetensors *safetensors_open (Job *job, const char *path);
void safetensors_free (Safetensors *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Safetensors, safetensors_free)

/* One of the header's metadata, or NULL. */
const char *safetensors_note (const Safetensors *file, const char *key);

/* A block of floats. The tensor must be F16 or F32, finite, and of this shape, which ends with a 0. */
float *safetensors_read (Job *job, const Safetensors *file, const char *key, const int *shape);
/* Fails as that would, and reads nothing. */
void safetensors_check (Job *job, const Safetensors *file, const char *key, const int *shape);
/* As safetensors_read() for an I8 tensor, which stays in the file. */
const gint8 *safetensors_bytes (Job *job, const Safetensors *file, const char *key, const int *shape);

/* A whole file, mapped. */
GBytes *map_weights (const char *path, GError **error);
