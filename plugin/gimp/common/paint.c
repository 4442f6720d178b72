#include "paint.h"

#include <glib/gi18n-lib.h>

#include "colors.h"
#include "files.h"
#include "pixbufs.h"
#include "recipes.h"
#include "session.h"

typedef struct
{
  const Source *content;
  MotleyRect region;
  const Babl *format;
  MotleyColors *colors;
  MotleyMonitor monitor; /* the caller's */
  GArray *results;       /* of MotleyResult; the last is being painted */
  guint total;
} Painting;

static MotleyResult *
last_result (const Painting *painting)
{
  return &g_array_index (painting->results, MotleyResult, painting->results->len - 1);
}

static void
clear_result (gpointer data)
{
  MotleyResult *result = data;
  g_clear_object (&result->pixels);
  g_clear_pointer (&result->recipe, motley_recipe_free);
}

static gboolean
write_rectangle (const MotleyRect *rect, const float *pixels, gpointer data, G_GNUC_UNUSED GError **error)
{
  Painting *painting = data;
  motley_colors_write (painting->colors, last_result (painting)->pixels,
                       GEGL_RECTANGLE (rect->x, rect->y, rect->width, rect->height), pixels);
  return TRUE;
}

static void
update_progress_bar (double fraction, G_GNUC_UNUSED gpointer data)
{
  gimp_progress_update (fraction);
}

static void
report_progress (double fraction, gpointer data)
{
  Painting *painting = data;
  if (painting->monitor.progress != NULL)
    painting->monitor.progress ((painting->results->len - 1 + fraction) / painting->total,
                                painting->monitor.data);
}

static gboolean
render_seeds (Painting *painting, MotleyPair *pair, const Variation *variation, GError **error)
{
  const MotleyParams *params = &variation->params;
  if (params->heat_map != NULL && !motley_check_not_an_input (params->heat_map, variation->styles, error))
    return FALSE;
  g_autoptr (MotleyRecipe) recipe = motley_recipe_of (variation, painting->content, error);
  if (recipe == NULL)
    return FALSE;

  motley_pair_set_lock (pair, variation->lock);
  MotleyMonitor monitor = { report_progress, painting, .cancellable = painting->monitor.cancellable };
  GeglRectangle extent = { 0, 0, painting->content->width, painting->content->height };
  for (int i = 0; i < params->count; i++)
    {
      MotleyResult result = { gegl_buffer_new (&extent, painting->format), motley_recipe_copy (recipe) };
      result.recipe->params.seed += i;
      result.recipe->params.count -= i; /* the engine paints those that follow ahead */
      g_array_append_val (painting->results, result);
      if (!motley_pair_render (pair, &result.recipe->params, &painting->region, write_rectangle, painting,
                               &monitor, error))
        return FALSE;
    }
  return params->heat_map == NULL || motley_save_heat_map (pair, params, error);
}

/* Neighbours with the same styles share a pair. */
static gboolean
render_variations (Painting *painting, Variation **variations, guint count, GError **error)
{
  for (guint i = 0; i < count;)
    {
      const GPtrArray *styles = variations[i]->styles;
      g_autoptr (MotleyPair) pair = source_new_pair (painting->content, styles);
      for (; i < count && styles_equal (variations[i]->styles, styles); i++)
        if (!render_seeds (painting, pair, variations[i], error))
          return FALSE;
    }
  return TRUE;
}

/* GIMP stays in use during a dialog or a render, so the image is looked at again before each step. */
static gboolean
check_unchanged (const MotleyTarget *target, const Source *content, MotleyRect *region, GError **error)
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

/* The last result's settings, with the highest seed, so that Repeat makes none of them again. */
static void
save_for_repeat (const Painting *painting)
{
  g_autoptr (MotleyRecipe) recipe = motley_recipe_copy (last_result (painting)->recipe);
  for (guint i = 0; i < painting->results->len; i++)
    recipe->params.seed =
        MAX (recipe->params.seed, g_array_index (painting->results, MotleyResult, i).recipe->params.seed);
  motley_session_save (recipe);
}

static GArray *
paint (MotleyTarget *target, const Source *content, Variation **variations, guint count, MotleyPair *pair,
       const MotleyMonitor *monitor, GError **error)
{
  Painting painting = { content, .monitor = monitor != NULL
                                                ? *monitor
                                                : (MotleyMonitor){ .progress = update_progress_bar } };
  for (guint i = 0; i < count; i++)
    {
      if (!motley_params_check (&variations[i]->params, error))
        return NULL;
      painting.total += variations[i]->params.count;
    }
  if (!check_unchanged (target, content, &painting.region, error))
    return NULL;

  if (monitor == NULL)
    gimp_progress_init (_ ("Painting with Motley"));
  painting.format = motley_target_format (target);
  g_autoptr (MotleyColors) colors = motley_colors_new (target->image, painting.format);
  painting.colors = colors;
  g_autoptr (GArray) results = g_array_new (FALSE, FALSE, sizeof (MotleyResult));
  painting.results = results;
  g_array_set_clear_func (results, clear_result);

  gboolean rendered = pair != NULL ? render_seeds (&painting, pair, variations[0], error)
                                   : render_variations (&painting, variations, count, error);
  if (!rendered || g_cancellable_set_error_if_cancelled (painting.monitor.cancellable, error)
      || !check_unchanged (target, content, &(MotleyRect){ 0 }, error))
    return NULL;

  if (target->by_hand)
    save_for_repeat (&painting);
  return motley_target_add_layers (target, results, &painting.region);
}

GArray *
motley_paint (MotleyTarget *target, const Source *content, const GPtrArray *variations,
              const MotleyMonitor *monitor, GError **error)
{
  if (variations->len == 0)
    return g_array_new (FALSE, FALSE, sizeof (HostItem));
  return paint (target, content, (Variation **) variations->pdata, variations->len, NULL, monitor, error);
}

GArray *
motley_paint_one (MotleyTarget *target, const Source *content, Variation *variation, MotleyPair *pair,
                  const MotleyMonitor *monitor, GError **error)
{
  if (pair != NULL)
    motley_pair_set_content (pair, content->picture);
  return paint (target, content, &variation, 1, pair, monitor, error);
}

static gboolean
refuse (GError **error, const char *path, const char *cause)
{
  g_autofree char *name = g_filename_display_name (path);
  g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_FAILED, _ ("Cannot write “%s”: %s"), name, cause);
  return FALSE;
}

gboolean
motley_save_image (HostImage image, const char *path, GError **error)
{
  g_auto (NewFile) file = { 0 };
  if (!new_file_open (&file, path))
    return refuse (error, path, g_strerror (errno));
  return motley_export_image (image, &file, NULL, NULL, error)
         && (new_file_finish (&file) || refuse (error, path, g_strerror (errno)));
}

gboolean
motley_check_not_an_input (const char *path, const GPtrArray *styles, GError **error)
{
  gboolean found = FALSE;
  for (guint i = 0; i < styles->len; i++)
    found |= motley_is_same_file (path, ((Source *) styles->pdata[i])->origin.path);
  g_autoptr (GArray) images = host_images ();
  for (guint i = 0; i < images->len; i++)
    {
      g_autofree char *other = host_image_path (g_array_index (images, HostImage, i));
      found |= motley_is_same_file (path, other);
    }
  return !found || refuse (error, path, _ ("it is one of the inputs."));
}

gboolean
motley_save_heat_map (MotleyPair *pair, const MotleyParams *params, GError **error)
{
  int width, height;
  g_autofree float *pixels = motley_pair_heat_map (pair, params, &width, &height, NULL, error);
  if (pixels == NULL)
    return FALSE;

  g_autoptr (GdkPixbuf) map = motley_pixbuf_from_pixels (pixels, width, height);
  HostImage image = gimp_image_new (width, height, GIMP_RGB);
  HostItem layer = gimp_layer_new_from_pixbuf (image, _ ("Heat map"), map, 100, GIMP_LAYER_MODE_NORMAL, 0, 0);
  gimp_image_insert_layer (image, layer, HOST_NONE, 0);
  gboolean saved = motley_save_image (image, params->heat_map, error);
  gimp_image_delete (image);
  return saved;
}
