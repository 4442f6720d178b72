#include "samples.h"

#include "preview-image.h"
#include "request/bundled.h"
#include "worker.h"

#define INSET_SHARE 0.34 /* of a sample's side */

struct Samples
{
  DialogState *state;
  HostTasks *tasks;
  int screen_scale;
  Worker *worker;
  Source *content;     /* of the painted ones; NULL before the first start */
  GHashTable *painted; /* surfaces by interned path */
  GQueue waiting;      /* of interned paths */
  SampleFunc show;
  gpointer data;
  GCancellable *cancellable; /* NULL while stopped */
  gboolean is_busy;          /* one style is being opened or painted */
  Renderer *renderer;        /* the worker's while that is so; may be NULL */
};

typedef struct
{
  Samples *samples;
  Variation *variation;
  GCancellable *cancellable;
  cairo_surface_t *sample;
} Task;

/* Fills a square with the middle of the picture, or of a tall one with the part where a head would be. */
static void
paint_square (cairo_t *cr, cairo_surface_t *picture, Bounds square)
{
  Bounds own = surface_bounds (picture);
  double scale = square.width / MIN (own.width, own.height), width = scale * own.width,
         height = scale * own.height;
  cairo_save (cr);
  cairo_rectangle (cr, square.x, square.y, square.width, square.height);
  cairo_clip (cr);
  paint_stretched (cr, picture,
                   (Bounds){ square.x + (square.width - width) / 2, square.y + (square.height - height) / 4,
                             width, height });
  cairo_restore (cr);
}

static void
paint (gpointer data)
{
  Task *task = data;
  g_autoptr (GPtrArray) pictures = renderer_render (
      task->samples->renderer, &(RenderRequest){ RENDER_PREVIEW, .variation = task->variation },
      &(MotleyMonitor){ .cancellable = task->cancellable }, NULL);
  if (pictures == NULL)
    return;
  int scale = task->samples->screen_scale, side = SAMPLE_SIZE * scale, inset = (int) (INSET_SHARE * side);
  task->sample = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, side, side);
  g_autoptr (cairo_t) cr = cairo_create (task->sample);
  paint_square (cr, pictures->pdata[0], surface_bounds (task->sample));
  const Source *style = task->variation->styles->pdata[0];
  g_autoptr (cairo_surface_t) small =
      style->thumbnail != NULL ? surface_from_pixbuf (style->thumbnail) : NULL;
  if (small != NULL)
    {
      cairo_rectangle (cr, side - inset - scale, side - inset - scale, side, side);
      cairo_fill (cr);
      paint_square (cr, small, (Bounds){ side - inset, side - inset, inset, inset });
    }
  cairo_surface_set_device_scale (task->sample, scale, scale);
}

static void
task_free (gpointer data)
{
  Task *task = data;
  variation_unref (task->variation);
  g_object_unref (task->cancellable);
  cairo_surface_destroy (task->sample);
  g_free (task);
}

static void go_on (Samples *samples);

static void
on_painted (gpointer data)
{
  Task *task = data;
  Samples *samples = task->samples;
  const char *path = ((Source *) task->variation->styles->pdata[0])->origin.path;
  if (g_cancellable_is_cancelled (task->cancellable))
    g_clear_pointer (&samples->renderer, renderer_free); /* the content may have changed since */
  else if (task->sample != NULL)
    {
      g_hash_table_insert (samples->painted, (gpointer) path, cairo_surface_reference (task->sample));
      samples->show (path, task->sample, samples->data);
    }
  go_on (samples);
}

static void
on_opened (const GPtrArray *styles, gpointer data)
{
  Samples *samples = data;
  if (styles == NULL || samples->cancellable == NULL)
    {
      go_on (samples);
      return;
    }
  MotleyParams params = motley_params_default ();
  params.threads = state_current (samples->state)->params.threads;
  look_apply (&params, ((Source *) styles->pdata[0])->origin.path);
  if (samples->renderer == NULL)
    samples->renderer = renderer_new (&(Subject){ .content = samples->content }, samples->screen_scale);
  Task task = { samples, variation_new (&params, styles, NULL, NULL),
                .cancellable = g_object_ref (samples->cancellable) };
  worker_push (samples->worker, (TaskSteps){ paint, on_painted, task_free }, g_memdup2 (&task, sizeof task));
}

static void
go_on (Samples *samples)
{
  const char *path = g_queue_pop_head (&samples->waiting);
  samples->is_busy = path != NULL;
  if (path != NULL)
    host_tasks_open_style (samples->tasks, path, SAMPLE_SIZE, on_opened, samples);
  else
    g_clear_pointer (&samples->renderer, renderer_free);
}

void
samples_stop (Samples *samples)
{
  g_cancellable_cancel (samples->cancellable);
  g_clear_object (&samples->cancellable);
  g_queue_clear (&samples->waiting);
  /* Otherwise it is painting, and is freed when that ends. */
  if (!worker_is_busy (samples->worker))
    g_clear_pointer (&samples->renderer, renderer_free);
}

void
samples_start (Samples *samples, const GPtrArray *paths, SampleFunc show, gpointer data)
{
  samples_stop (samples);
  if (samples->content != state_content (samples->state))
    g_hash_table_remove_all (samples->painted);
  g_clear_pointer (&samples->content, source_unref);
  samples->content = source_ref (state_content (samples->state));
  samples->cancellable = g_cancellable_new ();
  samples->show = show;
  samples->data = data;
  for (guint i = 0; i < paths->len; i++)
    if (g_hash_table_contains (samples->painted, paths->pdata[i]))
      show (paths->pdata[i], g_hash_table_lookup (samples->painted, paths->pdata[i]), data);
    else
      g_queue_push_tail (&samples->waiting, paths->pdata[i]);
  if (!samples->is_busy)
    go_on (samples);
}

Samples *
samples_new (DialogState *state, HostTasks *tasks, int screen_scale)
{
  Samples *samples = g_new (Samples, 1);
  *samples = (Samples){ state, tasks, screen_scale, worker_new (),
                        .painted = g_hash_table_new_full (NULL, NULL, NULL,
                                                          (GDestroyNotify) cairo_surface_destroy) };
  return samples;
}

void
samples_free (Samples *samples)
{
  samples_stop (samples);
  worker_free (samples->worker);
  g_clear_pointer (&samples->renderer, renderer_free);
  g_clear_pointer (&samples->content, source_unref);
  g_hash_table_unref (samples->painted);
  g_free (samples);
}
