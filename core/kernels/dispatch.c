#include <stdlib.h>
#include <string.h>
#if defined(__x86_64__)
#include <cpuid.h>
#elif defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#endif

#include "kernels.h"

#define AVX_VNNI_BIT (1 << 4) /* of leaf 7, subleaf 1, in eax */

void
kernels_available (const Kernels *levels[KERNEL_LEVELS])
{
  *levels++ = &kernels_plain;
#if defined(__x86_64__)
  if (__builtin_cpu_supports ("avx2") && __builtin_cpu_supports ("fma"))
    *levels++ = &kernels_avx2;
  unsigned features = 0, other;
  if (levels[-1] == &kernels_avx2 && __get_cpuid_count (7, 1, &features, &other, &other, &other)
      && features & AVX_VNNI_BIT)
    *levels++ = &kernels_avx2_vnni;
  if (__builtin_cpu_supports ("avx512f") && __builtin_cpu_supports ("avx512bw"))
    *levels++ = &kernels_avx512;
  if (levels[-1] == &kernels_avx512 && __builtin_cpu_supports ("avx512vnni"))
    *levels++ = &kernels_avx512_vnni;
#elif defined(__aarch64__)
  *levels++ = &kernels_neon;
#if defined(__linux__)
  if (getauxval (AT_HWCAP) & HWCAP_ASIMDDP)
    *levels++ = &kernels_dotprod;
#elif defined(__APPLE__)
  *levels++ = &kernels_dotprod;
#endif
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
