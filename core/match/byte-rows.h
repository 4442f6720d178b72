/* A query map and a style map in bytes, laid out to multiply a row of one with a row of the other. */
#pragma once

#include "base/tensor.h"

typedef struct ByteRows ByteRows;

ByteRows *byte_rows_new (Job *job, const Tensor *query, const Tensor *style);
void byte_rows_free (ByteRows *rows);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ByteRows, byte_rows_free)

/* out[i][x] is the dot product of style position first + i and query position (x, query_y). The query's
 * width is rounded up to PANEL. */
void byte_rows_multiply (const Kernels *kernels, const ByteRows *rows, int query_y, int first, int count,
                         float *out, size_t stride);
