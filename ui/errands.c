#include "errands.h"

#include "mix.h"
#include "recent.h"
#include "request/bundled.h"
#include "settings-files.h"

#define STYLE_THUMBNAIL_SIZE 360

typedef struct
{
  MotleyStudio *studio;
  int choice; /* which of studio->choices it is */
  gboolean mixed;
  GArray *origins;
  char *path;
  MotleyRecipe *recipe;
  Variation *variation;
  GPtrArray *styles, *variations;
  GString *notices;
  GError *error;
} Errand;

static Errand *
errand_new (MotleyStudio *studio, const Origin *origins, guint count)
{
  Errand *errand = g_new (Errand, 1);
  *errand = (Errand){ studio, .origins = g_array_new (FALSE, FALSE, sizeof (Origin)),
                      .notices = g_string_new (NULL) };
  g_array_append_vals (errand->origins, origins, count);
  return errand;
}

static void
errand_free (gpointer job)
{
  Errand *errand = job;
  g_array_unref (errand->origins);
  g_free (errand->path);
  g_clear_pointer (&errand->recipe, motley_recipe_free);
  g_clear_pointer (&errand->variation, variation_unref);
  g_clear_pointer (&errand->styles, g_ptr_array_unref);
  g_clear_pointer (&errand->variations, g_ptr_array_unref);
  g_string_free (errand->notices, TRUE);
  g_clear_error (&errand->error);
  g_free (errand);
}

static void
report (gpointer job)
{
  Errand *errand = job;
  if (errand->error != NULL)
    g_string_append_printf (errand->notices, errand->notices->len > 0 ? "\n%s" : "%s",
                            errand->error->message);
  motley_studio_tell (errand->studio, errand->notices->str, errand->error != NULL);
}

/* ---- Opening ---- */

static void
push_choice (Errand *errand, const MotleyJobSteps *steps)
{
  MotleyStudio *studio = errand->studio;
  /* What is mixed in joins the choices before it, and does not overrule them. */
  errand->choice = errand->mixed ? studio->choices : g_atomic_int_add (&studio->choices, 1) + 1;
  studio->opening++;
  motley_lane_push (studio->errands, steps, errand);
  motley_studio_update (studio, NULL);
}

static gboolean
is_newest_choice (const Errand *errand)
{
  return errand->choice == g_atomic_int_get (&errand->studio->choices);
}

/* Returns whether the choice still stands. */
static gboolean
end_choice (const Errand *errand)
{
  errand->studio->opening--;
  if (!is_newest_choice (errand))
    motley_studio_update (errand->studio, NULL);
  return is_newest_choice (errand);
}

static GPtrArray *
open_styles (const Errand *errand, const Origin *origins, guint count, GError **error)
{
  const MotleyServices *services = errand->studio->services;
  return services->open_styles (origins, count, STYLE_THUMBNAIL_SIZE * errand->studio->screen_scale,
                                services->data, error);
}

static void
open_chosen (gpointer job)
{
  Errand *errand = job;
  if (is_newest_choice (errand))
    errand->styles =
        open_styles (errand, (Origin *) errand->origins->data, errand->origins->len, &errand->error);
}

static void
on_chosen_opened (gpointer job)
{
  Errand *errand = job;
  MotleyStudio *studio = errand->studio;
  if (!end_choice (errand))
    return;

  const Variation *current = motley_studio_current (studio);
  if (errand->styles != NULL
      && (!errand->mixed
          || motley_check_style_count (current->styles->len + errand->styles->len, &errand->error)))
    {
      g_autoptr (Variation) variation =
          (errand->mixed ? motley_mix_add : motley_mix_replace) (current, errand->styles);
      motley_history_append (studio->history, variation);
      for (guint i = 0; i < errand->origins->len; i++)
        motley_note_recent_style (g_array_index (errand->origins, Origin, i).path);
      motley_studio_update (studio, "style");
    }
  report (errand);
}

void
motley_errand_choose_styles (MotleyStudio *studio, const Origin *origins, guint count, gboolean mixed)
{
  static const MotleyJobSteps steps = { open_chosen, on_chosen_opened, errand_free };

  Errand *errand = errand_new (studio, origins, count);
  errand->mixed = mixed;
  push_choice (errand, &steps);
}

static void
open_recipe (Errand *errand, GString *notices, GError **error)
{
  const MotleyServices *services = errand->studio->services;
  if (errand->recipe != NULL)
    errand->variation = services->open_recipe (
        errand->recipe, STYLE_THUMBNAIL_SIZE * errand->studio->screen_scale, notices, services->data, error);
}

/* Where the recipe has no style left, the errand's own stand in, or else the current ones. */
static void
on_recipe_opened (gpointer job)
{
  Errand *errand = job;
  MotleyStudio *studio = errand->studio;
  if (!end_choice (errand))
    return;

  if (errand->variation != NULL || errand->styles != NULL)
    {
      const Variation *current = motley_studio_current (studio);
      const Variation *opened = errand->variation != NULL ? errand->variation : current;
      MotleyParams params = opened->params;
      params.threads = studio->services->threads;
      g_autoptr (Variation) variation = variation_new (&params, opened->styles, opened->lock);
      g_autoptr (Variation) whole =
          opened->styles->len > 0
              ? variation_ref (variation)
              : motley_mix_replace (variation, errand->styles != NULL ? errand->styles : current->styles);
      motley_history_append (studio->history, whole);
      motley_studio_update (studio, "style");
    }
  report (errand);
}

static void
open_first (gpointer job)
{
  Errand *errand = job;
  if (errand->recipe != NULL)
    open_recipe (errand, errand->notices, &errand->error);
  else
    {
      /* The last settings are only a place to start, so it is no news that their style has gone. */
      g_autoptr (GString) unheard = g_string_new (NULL);
      errand->recipe = last_settings_load ();
      open_recipe (errand, unheard, NULL);
    }

  gboolean has_style = errand->variation != NULL && errand->variation->styles->len > 0;
  for (guint i = 0; !has_style && errand->styles == NULL && i < errand->origins->len; i++)
    errand->styles =
        open_styles (errand, &g_array_index (errand->origins, Origin, i), 1,
                     i + 1 == errand->origins->len && errand->error == NULL ? &errand->error : NULL);
}

void
motley_errand_start (MotleyStudio *studio, const MotleyRecipe *recipe, Origin suggested, const char *notice)
{
  static const MotleyJobSteps steps = { open_first, on_recipe_opened, errand_free };

  g_autoptr (GPtrArray) paintings = bundled_list ();
  Errand *errand = errand_new (studio, &suggested, suggested.layer != 0 || suggested.path != NULL);
  g_array_append_vals (errand->origins, &(Origin){ .path = g_intern_string (paintings->pdata[0]) }, 1);
  errand->recipe = recipe != NULL ? motley_recipe_copy (recipe) : NULL;
  g_string_assign (errand->notices, notice);
  push_choice (errand, &steps);
}

static void
open_preset (gpointer job)
{
  Errand *errand = job;
  errand->recipe = motley_recipe_load (errand->path, &errand->error);
  open_recipe (errand, errand->notices, &errand->error);
}

void
motley_errand_apply_preset (MotleyStudio *studio, const char *path)
{
  static const MotleyJobSteps steps = { open_preset, on_recipe_opened, errand_free };

  Errand *errand = errand_new (studio, NULL, 0);
  errand->path = g_strdup (path);
  push_choice (errand, &steps);
}

/* ---- Saving ---- */

static void
save_preset (gpointer job)
{
  Errand *errand = job;
  motley_save_settings (errand->studio->services, errand->variation, errand->path, &errand->error);
}

void
motley_errand_save_preset (MotleyStudio *studio, const char *path)
{
  static const MotleyJobSteps steps = { save_preset, report, errand_free };

  Errand *errand = errand_new (studio, NULL, 0);
  errand->path = g_strdup (path);
  errand->variation = variation_ref (motley_studio_current (studio));
  motley_lane_push (studio->errands, &steps, errand);
}

static void
note_progress (double fraction, gpointer data)
{
  g_atomic_int_set (&((MotleyStudio *) data)->added_permille, (int) (1000 * fraction));
}

static void
add_layers (gpointer job)
{
  Errand *errand = job;
  const MotleyServices *services = errand->studio->services;
  MotleyMonitor monitor = { .progress = note_progress,
                            .data = errand->studio,
                            .cancellable = errand->studio->adding };
  if (services->add_layers (errand->variations, &monitor, services->data, &errand->error))
    motley_save_last_settings (services, errand->variations->pdata[errand->variations->len - 1]);
}

static void
on_layers_added (gpointer job)
{
  Errand *errand = job;
  g_clear_object (&errand->studio->adding);
  if (errand->error == NULL)
    motley_history_mark_added (errand->studio->history, errand->variations);
  if (g_error_matches (errand->error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_clear_error (&errand->error);
  report (errand);
}

void
motley_errand_add_layers (MotleyStudio *studio)
{
  static const MotleyJobSteps steps = { add_layers, on_layers_added, errand_free };
  g_return_if_fail (studio->adding == NULL);

  Errand *errand = errand_new (studio, NULL, 0);
  errand->variations = motley_history_chosen (studio->history);
  studio->adding = g_cancellable_new ();
  note_progress (0, studio);
  motley_lane_push (studio->errands, &steps, errand);
  motley_studio_update (studio, NULL);
}
