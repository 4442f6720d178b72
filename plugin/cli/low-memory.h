/* Makes the libraries fail well when memory is short. */
#pragma once

/* Call it first. Under a cap on the address space, it starts the program again with thriftier libraries. */
void memory_fit_cap (char **argv);
/* From now on, a library that aborts or exits for lack of memory gets a clear message. End with _Exit(). */
void memory_explain_failures (void);
