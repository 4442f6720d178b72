#include "serial.h"

#include "base/timing.h"

static Serial counted;

void
serial_start (void)
{
  counted = (Serial){ -timing_now (), 0 };
}

Serial
serial_stop (void)
{
  counted.seconds += timing_now ();
  return counted;
}

/* The linker's --wrap gives these their names. */
#define STAND_IN(name, parameters, arguments)                                                                \
  extern void __real_##name parameters __attribute__ ((weak));                                               \
  void __wrap_##name parameters                                                                              \
  {                                                                                                          \
    double start = timing_now ();                                                                            \
    __real_##name arguments;                                                                                 \
    counted.seconds -= timing_now () - start;                                                                \
    counted.loops++;                                                                                         \
  }

/* NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses) */
STAND_IN (GOMP_parallel, (void (*body) (void *), void *data, unsigned threads, unsigned flags),
          (body, data, threads, flags))
STAND_IN (GOMP_parallel_loop_nonmonotonic_dynamic,
          (void (*body) (void *), void *data, unsigned threads, long first, long end, long step, long chunk,
           unsigned flags),
          (body, data, threads, first, end, step, chunk, flags))
/* NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses) */
