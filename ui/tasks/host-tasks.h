/* The dialog's calls to its host. Each returns at once, changes the state when the host has answered, and
 * tells of a failure in the state's notice. Main thread only. */
#pragma once

#include "model/state.h"
#include "services.h"

typedef struct HostTasks HostTasks;

/* note_style() is given the path of each style that the user has chosen, or NULL for a layer. */
HostTasks *host_tasks_new (const Services *services, DialogState *state, int screen_scale,
                           void (*note_style) (const char *path));
/* Cancels what it can, saves the variation as the last settings unless it is NULL, and waits for the host. */
void host_tasks_finish (HostTasks *tasks, Variation *last);
gboolean host_tasks_are_running (const HostTasks *tasks);

/* Opens the recipe if it is not NULL, or else the last settings. Where those give no style, it takes the
 * suggested one (which may be nowhere), or else a bundled painting. The notice may be empty. */
void host_tasks_start (HostTasks *tasks, const MotleyRecipe *recipe, Origin suggested, const char *notice);
/* Opens styles in place of the current ones, or mixes them in. The newest choice of styles or a preset wins.
 */
void host_tasks_choose_styles (HostTasks *tasks, const Origin *origins, guint count, gboolean mixed);
void host_tasks_apply_preset (HostTasks *tasks, const char *path);
void host_tasks_save_preset (HostTasks *tasks, const char *path);

/* Whether the content may be either the layer or all that is visible. */
gboolean host_tasks_offers_visible (const HostTasks *tasks);
void host_tasks_toggle_visible (HostTasks *tasks);
/* Whether the image's layers may be taken as a film, and the names of the groups that may hold its keys. */
gboolean host_tasks_offers_film (const HostTasks *tasks);
const GPtrArray *host_tasks_key_groups (const HostTasks *tasks); /* may be NULL */
void host_tasks_open_film (HostTasks *tasks, const char *keys /* may be NULL */);
void host_tasks_toggle_film (HostTasks *tasks);
/* Marks what is selected in the host now. */
void host_tasks_mark_selection (HostTasks *tasks);

/* Applies the current variation's look, and then calls done(). The error is NULL if it came to the end. Its
 * progress is host_tasks_adding_progress(). */
typedef void (*ManyDoneFunc) (const ManyReport *report, const GError *error, gpointer data);
void host_tasks_apply_to_many (HostTasks *tasks, Many many, GCancellable *cancellable, ManyDoneFunc done,
                               gpointer data);

/* Adds the starred variations, or else the current one. Their progress is from 0 to 1. */
void host_tasks_add_layers (HostTasks *tasks);
double host_tasks_adding_progress (const HostTasks *tasks);

/* Calls show() with the host's layers, as unopened Sources. The thumbnails' size is on the screen. */
void host_tasks_list_layers (HostTasks *tasks, int thumbnail_size,
                             void (*show) (const GPtrArray *layers, gpointer data), gpointer data);
/* Calls show() with the opened file, or with NULL. It changes no state. The path is interned. */
void host_tasks_open_style (HostTasks *tasks, const char *path, int thumbnail_size,
                            void (*show) (const GPtrArray *styles, gpointer data), gpointer data);
