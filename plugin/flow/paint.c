#include "paint.h"

#include <glib/gi18n-lib.h>

#include "colors.h"
#include "heat-map-file.h"

typedef struct
{
  MotleyColors *colors;
  GPtrArray *buffers; /* one for each seed; the last is being painted */
  int count;
} Painting;

static gboolean
write_rectangle (const MotleyRect *rect, const float *pixels, gpointer data, G_GNUC_UNUSED GError **error)
{
  Painting *painting = data;
  motley_colors_write (painting->colors, painting->buffers->pdata[painting->buffers->len - 1],
                       GEGL_RECTANGLE (rect->x, rect->y, rect->width, rect->height), pixels);
  return TRUE;
}

static void
show_progress (double fraction, gpointer data)
{
  Painting *painting = data;
  gimp_progress_update ((painting->buffers->len - 1 + fraction) / painting->count);
}

static MotleyPair *
new_pair (const MotleySource *content, const GPtrArray *styles)
{
  MotleyPair *pair = motley_pair_new (content->picture, NULL, 0);
  MotleySource **sources = (MotleySource **) styles->pdata;
  g_autofree MotleyPicture **group = g_new (MotleyPicture *, styles->len);
  for (guint i = 0, size = 0; i < styles->len; i++)
    {
      group[size++] = sources[i]->picture;
      if (i + 1 == styles->len || !sources[i + 1]->shares_weight)
        {
          motley_pair_add_style (pair, group, size);
          size = 0;
        }
    }
  return pair;
}

static GPtrArray *
render_seeds (const MotleyTarget *target, const MotleySource *content, const GPtrArray *styles,
              const MotleyParams *params, const MotleyRect *region, GError **error)
{
  g_autoptr (MotleyPair) pair = new_pair (content, styles);
  g_autoptr (MotleyColors) colors = motley_colors_new_writer (target->image);
  g_autoptr (GPtrArray) buffers = g_ptr_array_new_with_free_func (g_object_unref);
  g_ptr_array_add (buffers, motley_target_new_buffer (target, content->width, content->height));

  Painting painting = { colors, buffers, params->count };
  MotleyMonitor monitor = { .progress = show_progress, .data = &painting };
  MotleyParams one = *params;
  one.count = 1;
  for (int i = 0; i < params->count; i++)
    {
      GeglBuffer *first = buffers->pdata[0];
      if (i > 0)
        g_ptr_array_add (buffers,
                         gegl_buffer_new (gegl_buffer_get_extent (first), gegl_buffer_get_format (first)));

      one.seed = params->seed + i;
      if (!motley_pair_render (pair, &one, region, write_rectangle, &painting, &monitor, error))
        return NULL;
    }
  if (params->heat_map != NULL && !motley_save_heat_map (pair, params, styles, error))
    return NULL;
  return g_steal_pointer (&buffers);
}

/* GIMP stays in use during a dialog or a render, so the image is looked at again before each step. */
static gboolean
check_unchanged (const MotleyTarget *target, const MotleySource *content, MotleyRect *region, GError **error)
{
  if (!motley_target_check (target, region, error))
    return FALSE;

  if (gimp_drawable_get_width (target->content) != content->width
      || gimp_drawable_get_height (target->content) != content->height)
    {
      g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
                   _ ("The layer “%s” has changed size. Run Motley again."), content->name);
      return FALSE;
    }
  return TRUE;
}

GArray *
motley_paint (const MotleyTarget *target, const MotleySource *content, const GPtrArray *styles,
              const MotleyParams *params, GError **error)
{
  MotleyRect region, region_now;
  if (!motley_params_check (params, error) || !check_unchanged (target, content, &region, error))
    return NULL;

  gimp_progress_init (_ ("Painting with Motley"));
  g_autoptr (GPtrArray) buffers = render_seeds (target, content, styles, params, &region, error);
  if (buffers == NULL || !check_unchanged (target, content, &region_now, error))
    return NULL;

  return motley_target_add_layers (target, buffers, &region, params->seed);
}
