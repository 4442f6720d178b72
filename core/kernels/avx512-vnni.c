/* AVX-512 with the instructions that meson.build adds for this file. */
#include "avx512.c" /* NOLINT(bugprone-suspicious-include) */
