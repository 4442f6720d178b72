/* AVX2 with the instructions that meson.build adds for this file. */
#define WITH_VNNI
#include "avx2.c" /* NOLINT(bugprone-suspicious-include) */
