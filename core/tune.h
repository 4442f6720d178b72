#pragma once
#include <stdlib.h>
#define TUNE(name, value)                                                                                    \
  ({                                                                                                         \
    static double v;                                                                                         \
    static int k;                                                                                            \
    if (!k)                                                                                                  \
      {                                                                                                      \
        v = getenv ("T_" #name) ? atof (getenv ("T_" #name)) : (value);                                      \
        __sync_synchronize ();                                                                               \
        k = 1;                                                                                               \
      }                                                                                                      \
    v;                                                                                                       \
  })
