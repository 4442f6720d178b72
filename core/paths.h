#pragma once

/* The path of one of Motley's own files: beside the running program if it is there, else as installed. */
char *paths_find_data (const char *name);
