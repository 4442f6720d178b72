#include "host-tasks.h"

#include "request/bundled.h"
#include "request/presets.h"
#include "worker.h"

#define STYLE_THUMBNAIL_SIZE 360

struct HostTasks
{
  const Services *services;
  DialogState *state; /* not for the worker's thread */
  int screen_scale;
  void (*note_style) (const char *path);
  Worker *worker;
  GCancellable *closing;
  int choices;        /* how many times the user has chosen a style or a preset; atomic */
  int added_permille; /* atomic */
};

/* Each kind of task uses the members that it needs. */
typedef struct
{
  HostTasks *tasks;
  int choice; /* which of the choices it is */
  gboolean mixed;
  GArray *origins;
  char *path;
  MotleyRecipe *recipe;
  Variation *variation;
  GPtrArray *sources, *variations;
  int thumbnail_size;
  void (*show) (const GPtrArray *layers, gpointer data);
  gpointer data;
  Subject subject;
  gboolean is_visible;
  char *keys;
  MotleyStencil *selection;
  Many many;
  BatchCounts counts;
  ManyDoneFunc done;
  GCancellable *cancellable;
  GString *notices;
  GError *error;
} Task;

static void
task_free (gpointer data)
{
  Task *task = data;
  g_clear_pointer (&task->origins, g_array_unref);
  g_free (task->path);
  g_clear_pointer (&task->recipe, motley_recipe_free);
  g_clear_pointer (&task->variation, variation_unref);
  g_clear_pointer (&task->sources, g_ptr_array_unref);
  g_clear_pointer (&task->variations, g_ptr_array_unref);
  subject_clear (&task->subject);
  g_free (task->keys);
  motley_stencil_unref (task->selection);
  g_clear_object (&task->cancellable);
  g_string_free (task->notices, TRUE);
  g_clear_error (&task->error);
  g_free (task);
}

static void
push (Task task, void (*work) (gpointer), void (*done) (gpointer))
{
  task.notices = task.notices != NULL ? task.notices : g_string_new (NULL);
  worker_push (task.tasks->worker, (TaskSteps){ work, done, task_free }, g_memdup2 (&task, sizeof task));
}

static void
report (gpointer data)
{
  Task *task = data;
  if (task->error != NULL)
    g_string_append_printf (task->notices, task->notices->len > 0 ? "\n%s" : "%s", task->error->message);
  state_tell (task->tasks->state, task->notices->str, task->error != NULL);
}

/* ---- Opening ---- */

static void
push_choice (Task task, void (*work) (gpointer), void (*done) (gpointer))
{
  /* A style that is mixed in joins the choices before it, and does not overrule them. */
  task.choice = task.mixed ? task.tasks->choices : g_atomic_int_add (&task.tasks->choices, 1) + 1;
  task.thumbnail_size = STYLE_THUMBNAIL_SIZE * task.tasks->screen_scale;
  push (task, work, done);
  state_count_opening (task.tasks->state, 1);
}

static gboolean
is_newest_choice (const Task *task)
{
  return task->choice == g_atomic_int_get (&task->tasks->choices);
}

static void
end_choice (Task *task)
{
  if (is_newest_choice (task))
    report (task);
  state_count_opening (task->tasks->state, -1);
}

static void
open_styles (Task *task, guint first, guint count, GError **error)
{
  const Services *services = task->tasks->services;
  task->sources = services->open_styles (&g_array_index (task->origins, Origin, first), count,
                                         task->thumbnail_size, services->data, error);
}

static void
open_chosen (gpointer data)
{
  Task *task = data;
  if (is_newest_choice (task))
    open_styles (task, 0, task->origins->len, &task->error);
}

static void
on_chosen_opened (gpointer data)
{
  Task *task = data;
  if (is_newest_choice (task) && task->sources != NULL
      && state_choose_styles (task->tasks->state, task->sources, task->mixed, &task->error))
    for (guint i = 0; i < task->origins->len; i++)
      task->tasks->note_style (g_array_index (task->origins, Origin, i).path);
  end_choice (task);
}

static GArray *
copy_origins (const Origin *origins, guint count)
{
  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (Origin)), origins, count);
}

void
host_tasks_choose_styles (HostTasks *tasks, const Origin *origins, guint count, gboolean mixed)
{
  push_choice ((Task){ tasks, .mixed = mixed, .origins = copy_origins (origins, count) }, open_chosen,
               on_chosen_opened);
}

static void
open_recipe (Task *task, GString *notices, GError **error)
{
  const Services *services = task->tasks->services;
  if (task->recipe != NULL)
    task->variation =
        services->open_recipe (task->recipe, task->thumbnail_size, notices, services->data, error);
}

static void
on_recipe_opened (gpointer data)
{
  Task *task = data;
  if (is_newest_choice (task) && task->variation != NULL)
    state_apply_recipe (task->tasks->state, task->variation, task->sources);
  else if (is_newest_choice (task) && task->sources != NULL)
    state_choose_styles (task->tasks->state, task->sources, FALSE, NULL);
  end_choice (task);
}

static void
open_first (gpointer data)
{
  Task *task = data;
  if (task->recipe != NULL)
    open_recipe (task, task->notices, &task->error);
  else
    {
      /* The user did not ask for the last settings, so is not told if their style has gone. */
      g_autoptr (GString) ignored = g_string_new (NULL);
      task->recipe = last_settings_load ();
      open_recipe (task, ignored, NULL);
    }

  gboolean has_style = task->variation != NULL && task->variation->styles->len > 0;
  for (guint i = 0; !has_style && task->sources == NULL && i < task->origins->len; i++)
    open_styles (task, i, 1, i + 1 == task->origins->len && task->error == NULL ? &task->error : NULL);
}

void
host_tasks_start (HostTasks *tasks, const MotleyRecipe *recipe, Origin suggested, const char *notice)
{
  g_autoptr (GPtrArray) paintings = bundled_list (BUNDLED_PAINTINGS);
  GArray *origins = copy_origins (&suggested, suggested.layer != 0 || suggested.path != NULL);
  g_array_append_vals (origins, &(Origin){ .path = g_intern_string (paintings->pdata[0]) }, 1);
  push_choice ((Task){ tasks, .origins = origins,
                       .recipe = recipe != NULL ? motley_recipe_copy (recipe) : NULL,
                       .notices = g_string_new (notice) },
               open_first, on_recipe_opened);
}

static void
open_preset (gpointer data)
{
  Task *task = data;
  task->recipe = motley_recipe_load (task->path, &task->error);
  open_recipe (task, task->notices, &task->error);
}

void
host_tasks_apply_preset (HostTasks *tasks, const char *path)
{
  push_choice ((Task){ tasks, .path = g_strdup (path) }, open_preset, on_recipe_opened);
}

static void
list_layers (gpointer data)
{
  Task *task = data;
  task->sources = task->tasks->services->list_layers (task->thumbnail_size * task->tasks->screen_scale);
}

static void
show_sources (gpointer data)
{
  Task *task = data;
  task->show (task->sources, task->data);
}

void
host_tasks_list_layers (HostTasks *tasks, int thumbnail_size,
                        void (*show) (const GPtrArray *layers, gpointer data), gpointer data)
{
  push ((Task){ tasks, .thumbnail_size = thumbnail_size, .show = show, .data = data }, list_layers,
        show_sources);
}

static void
open_alone (gpointer task)
{
  open_styles (task, 0, 1, &((Task *) task)->error);
}

void
host_tasks_open_style (HostTasks *tasks, const char *path, int thumbnail_size,
                       void (*show) (const GPtrArray *styles, gpointer data), gpointer data)
{
  push ((Task){ tasks, .origins = copy_origins (&(Origin){ .path = path }, 1),
                .thumbnail_size = thumbnail_size * tasks->screen_scale, .show = show, .data = data },
        open_alone, show_sources);
}

/* ---- The content ---- */

gboolean
host_tasks_offers_visible (const HostTasks *tasks)
{
  return tasks->services->offers_visible;
}

static void
open_content (gpointer data)
{
  Task *task = data;
  const Services *services = task->tasks->services;
  task->subject.content = services->open_content (task->is_visible, services->data, &task->error);
}

static void
on_subject_opened (gpointer data)
{
  Task *task = data;
  if (task->subject.content != NULL)
    state_set_subject (task->tasks->state, &task->subject);
  report (task);
  state_count_opening (task->tasks->state, -1);
}

static void
push_subject (Task task, void (*work) (gpointer))
{
  push (task, work, on_subject_opened);
  state_count_opening (task.tasks->state, 1);
}

void
host_tasks_toggle_visible (HostTasks *tasks)
{
  push_subject ((Task){ tasks, .is_visible = !source_is_visible (state_content (tasks->state)) },
                open_content);
}

gboolean
host_tasks_offers_film (const HostTasks *tasks)
{
  return tasks->services->open_film != NULL;
}

const GPtrArray *
host_tasks_key_groups (const HostTasks *tasks)
{
  return tasks->services->key_groups;
}

static void
open_film (gpointer data)
{
  Task *task = data;
  const Services *services = task->tasks->services;
  services->open_film (&task->subject, task->keys, task->variation->styles, services->data, &task->error);
}

void
host_tasks_open_film (HostTasks *tasks, const char *keys)
{
  push_subject (
      (Task){ tasks, .keys = g_strdup (keys), .variation = variation_ref (state_current (tasks->state)) },
      open_film);
}

void
host_tasks_toggle_film (HostTasks *tasks)
{
  if (state_flipbook (tasks->state) == NULL)
    host_tasks_open_film (tasks, tasks->services->likely_keys);
  else
    push_subject ((Task){ .tasks = tasks }, open_content);
}

static void
read_selection (gpointer data)
{
  Task *task = data;
  task->selection =
      task->tasks->services->read_selection (task->subject.content, task->tasks->services->data);
}

static void
on_selection_read (gpointer data)
{
  Task *task = data;
  state_mark_selection (task->tasks->state, task->selection);
}

void
host_tasks_mark_selection (HostTasks *tasks)
{
  push ((Task){ tasks, .subject = subject_copy (state_subject (tasks->state)) }, read_selection,
        on_selection_read);
}

/* ---- Saving ---- */

static gboolean
save_settings (const Task *task, const char *path, GError **error)
{
  g_autoptr (Variation) look = variation_look (task->variation);
  g_autoptr (MotleyRecipe) recipe = task->tasks->services->write_recipe (look, error);
  return recipe != NULL && motley_recipe_save (recipe, path, error);
}

static void
save_preset (gpointer data)
{
  Task *task = data;
  save_settings (task, task->path, &task->error);
}

void
host_tasks_save_preset (HostTasks *tasks, const char *path)
{
  push ((Task){ tasks, .path = g_strdup (path), .variation = variation_ref (state_current (tasks->state)) },
        save_preset, report);
}

/* A failure is only logged, because it must not keep the layers from being made. */
static void
save_last_settings (gpointer task)
{
  g_autofree char *path = last_settings_path ();
  g_autoptr (GError) error = NULL;
  if (!save_settings (task, path, &error))
    g_message ("%s", error->message);
}

static void
note_progress (double fraction, gpointer tasks)
{
  g_atomic_int_set (&((HostTasks *) tasks)->added_permille, (int) (1000 * fraction));
}

static void
add_layers (gpointer data)
{
  Task *task = data;
  const Services *services = task->tasks->services;
  MotleyMonitor monitor = { note_progress, task->tasks, .cancellable = task->tasks->closing };
  if (services->add_layers (&task->subject, task->variations, &monitor, services->data, &task->error))
    save_last_settings (task);
}

static void
on_layers_added (gpointer data)
{
  Task *task = data;
  state_end_adding (task->tasks->state, task->error == NULL ? task->variations : NULL);
  if (g_error_matches (task->error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_clear_error (&task->error);
  report (task);
}

void
host_tasks_add_layers (HostTasks *tasks)
{
  g_return_if_fail (!state_status (tasks->state)->is_adding);
  GPtrArray *chosen = history_chosen (state_history (tasks->state));
  note_progress (0, tasks);
  push ((Task){ tasks, .variation = variation_ref (chosen->pdata[chosen->len - 1]), .variations = chosen,
                .subject = subject_copy (state_subject (tasks->state)) },
        add_layers, on_layers_added);
  state_begin_adding (tasks->state);
}

static void
apply_to_many (gpointer data)
{
  Task *task = data;
  const Services *services = task->tasks->services;
  g_autoptr (Variation) look = variation_look (task->variation);
  ManyReport outcome = { .notices = task->notices };
  services->apply_to_many (look, &task->many,
                           &(MotleyMonitor){ note_progress, task->tasks, .cancellable = task->cancellable },
                           &outcome, services->data, &task->error);
  task->counts = outcome.counts;
  if (outcome.counts.painted > 0)
    save_last_settings (task);
  /* The content has been given this very picture, so OK need not add it again. */
  if ((source_is_visible (task->subject.content) ? outcome.has_visible : outcome.has_layer)
      && task->subject.earlier == NULL && task->subject.flipbook == NULL
      && variation_equal (look, task->variation))
    {
      task->variations = g_ptr_array_new ();
      g_ptr_array_add (task->variations, task->variation);
    }
}

static void
on_applied_to_many (gpointer data)
{
  Task *task = data;
  state_end_adding (task->tasks->state, task->variations);
  task->done (&(ManyReport){ task->counts, .notices = task->notices }, task->error, task->data);
}

void
host_tasks_apply_to_many (HostTasks *tasks, Many many, GCancellable *cancellable, ManyDoneFunc done,
                          gpointer data)
{
  note_progress (0, tasks);
  push ((Task){ tasks, .variation = variation_ref (state_current (tasks->state)), .data = data,
                .subject = subject_copy (state_subject (tasks->state)), .many = many, .done = done,
                .cancellable = g_object_ref (cancellable) },
        apply_to_many, on_applied_to_many);
  state_begin_adding (tasks->state);
}

double
host_tasks_adding_progress (const HostTasks *tasks)
{
  return g_atomic_int_get (&tasks->added_permille) / 1000.0;
}

/* ---- Beginning and end ---- */

HostTasks *
host_tasks_new (const Services *services, DialogState *state, int screen_scale,
                void (*note_style) (const char *path))
{
  HostTasks *tasks = g_new (HostTasks, 1);
  *tasks = (HostTasks){ services,   state,         screen_scale,
                        note_style, worker_new (), .closing = g_cancellable_new () };
  return tasks;
}

gboolean
host_tasks_are_running (const HostTasks *tasks)
{
  return worker_is_busy (tasks->worker);
}

void
host_tasks_finish (HostTasks *tasks, Variation *last)
{
  g_cancellable_cancel (tasks->closing);
  g_atomic_int_inc (&tasks->choices);
  if (last != NULL)
    push ((Task){ tasks, .variation = variation_ref (last) }, save_last_settings, NULL);
  worker_free (tasks->worker);
  g_object_unref (tasks->closing);
  g_free (tasks);
}
