/* NEON with the instructions that meson.build adds for this file. */
#define WITH_DOTPROD
#include "neon.c" /* NOLINT(bugprone-suspicious-include) */
