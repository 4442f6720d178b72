/* A weights file. The input is tried as it is, and with the header's length put right: the header then runs
 * up to the first NUL. */
#include <math.h>
#include <string.h>

#include "network/safetensors.h"
#include "target.h"

static void
read_file (GBytes *bytes)
{
  Job job = job_start (1, NULL);
  g_autoptr (Safetensors) file = safetensors_new (&job, bytes, "weights");
  SCOPED float *matrix = safetensors_read (&job, file, "matrix", (int[]){ 2, 3, 0 });
  SCOPED float *vector = safetensors_read (&job, file, "vector", (int[]){ 2, 0 });
  g_autoptr (GError) error = NULL;
  job_finish (&job, &error);
  assert_explained (vector != NULL, error);
  for (int i = 0; vector != NULL && i < 6; i++)
    g_assert_true (isfinite (matrix[i]) && isfinite (vector[i % 2]));
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  make_warnings_fatal ();
  g_autoptr (GBytes) plain = g_bytes_new (data, size);
  read_file (plain);

  guint64 length = GUINT64_TO_LE (strnlen ((const char *) data, size));
  GByteArray *whole = g_byte_array_append (g_byte_array_new (), (const guint8 *) &length, sizeof length);
  g_autoptr (GBytes) mended = g_byte_array_free_to_bytes (g_byte_array_append (whole, data, size));
  read_file (mended);
  return 0;
}
