/* Paints the content in one style after another, small, for the gallery. Main thread only. */
#pragma once

#include "host-tasks.h"
#include "surfaces.h"

#define SAMPLE_SIZE 96 /* a side, on the screen */

typedef struct Samples Samples;

Samples *samples_new (DialogState *state, HostTasks *tasks, int screen_scale);
/* Finish the host's tasks first. */
void samples_free (Samples *samples);

/* The style with its own look, and a corner of the style itself. */
typedef void (*SampleFunc) (const char *path, cairo_surface_t *sample, gpointer data);

/* Calls show() for each of the interned paths: at once if it has been painted for this content, and else when
 * it is. A style that cannot be opened or painted is left out. */
void samples_start (Samples *samples, const GPtrArray *paths, SampleFunc show, gpointer data);
/* Leaves the processor and the memory to the preview again. */
void samples_stop (Samples *samples);
