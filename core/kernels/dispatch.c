#include <stdlib.h>
#include <string.h>

#include "kernels.h"

void
kernels_available (const Kernels *levels[KERNEL_LEVELS])
{
  *levels++ = &kernels_plain;
#if defined(__x86_64__)
  if (__builtin_cpu_supports ("avx2") && __builtin_cpu_supports ("fma"))
    *levels++ = &kernels_avx2;
  if (__builtin_cpu_supports ("avx512f") && __builtin_cpu_supports ("avx512bw"))
    *levels++ = &kernels_avx512;
#elif defined(__aarch64__)
  *levels++ = &kernels_neon;
#endif
  *levels = NULL;
}

const Kernels *
kernels_best (void)
{
  const char *wanted = getenv ("MOTLEY_KERNELS");
  const Kernels *levels[KERNEL_LEVELS];
  kernels_available (levels);
  int level = 0;
  while (levels[level + 1] != NULL && (wanted == NULL || strcmp (wanted, levels[level]->name) != 0))
    level++;
  return levels[level];
}
