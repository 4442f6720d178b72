/* Counts the time that the engine spends outside its parallel loops, by standing in for GCC's calls that
 * start one. With another compiler it finds no loops. */
#pragma once

typedef struct
{
  double seconds;
  int loops;
} Serial;

void serial_start (void);
Serial serial_stop (void);
