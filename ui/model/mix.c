#include "mix.h"

#include <math.h>

#include "request/bundled.h"

#define MOST_GROWTH 3  /* of a side, beyond which a style's strokes go soft */
#define LARGE_SCAN 6e6 /* pixels; a print takes no more from its styles */

guint
mix_count (const GPtrArray *styles)
{
  guint count = 0;
  for (guint i = 0; i < styles->len; i++)
    count += !((Source *) styles->pdata[i])->shares_weight;
  return count;
}

/* The index of the ingredient's first picture in the styles, or past the last ingredient their number. */
static guint
first_picture (const Variation *variation, guint ingredient)
{
  for (guint i = 0; i < variation->styles->len; i++)
    if (!((Source *) variation->styles->pdata[i])->shares_weight && ingredient-- == 0)
      return i;
  return variation->styles->len;
}

/* Of doubles that add up to 100. */
static GArray *
read_percents (const Variation *variation)
{
  const char *text = variation->params.style_weights;
  guint count = mix_count (variation->styles);
  g_autoptr (GArray) weights = text != NULL ? motley_parse_style_weights (text, NULL) : NULL;
  gboolean given = weights != NULL && weights->len == count;

  double total = 0;
  for (guint i = 0; i < count; i++)
    total += given ? g_array_index (weights, double, i) : 1;
  GArray *percents = g_array_new (FALSE, FALSE, sizeof (double));
  for (guint i = 0; i < count; i++)
    g_array_append_vals (percents,
                         &(double){ 100 * (given ? g_array_index (weights, double, i) : 1) / total }, 1);
  return percents;
}

static Variation *
restyle (const Variation *variation, const GPtrArray *styles, const char *weights)
{
  MotleyParams params = params_for_new_styles (variation->params);
  params.style_weights = g_intern_string (weights);
  return variation_with_styles (variation, &params, styles);
}

static Variation *
remix (const Variation *variation, const GPtrArray *styles, const GArray *percents)
{
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint i = 0; percents->len > 1 && i < percents->len; i++)
    g_string_append_printf (text, i > 0 ? ",%ld" : "%ld",
                            MAX (1, lround (g_array_index (percents, double, i))));
  return restyle (variation, styles, text->len > 0 ? text->str : NULL);
}

double
mix_percent (const Variation *variation, guint ingredient)
{
  g_autoptr (GArray) percents = read_percents (variation);
  return g_array_index (percents, double, ingredient);
}

char *
mix_title (const Variation *variation, guint ingredient)
{
  const Source *style = variation->styles->pdata[first_picture (variation, ingredient)];
  if (style->folder != NULL)
    return g_filename_display_basename (style->folder);
  return style->origin.path != NULL ? title_of_file (style->origin.path) : g_strdup (style->name);
}

char *
mix_titles (const Variation *variation)
{
  g_auto (GStrv) titles = g_new0 (char *, mix_count (variation->styles) + 1);
  for (guint i = 0; i < mix_count (variation->styles); i++)
    titles[i] = mix_title (variation, i);
  return g_strjoinv (" + ", titles);
}

static GPtrArray *
borrow_styles (const GPtrArray *styles)
{
  GPtrArray *copy = g_ptr_array_new ();
  g_ptr_array_extend (copy, (GPtrArray *) styles, NULL, NULL);
  return copy;
}

Variation *
mix_replace (const Variation *variation, const GPtrArray *styles)
{
  return restyle (variation, styles, NULL);
}

Variation *
mix_add (const Variation *variation, const GPtrArray *styles)
{
  g_autoptr (GPtrArray) all = borrow_styles (variation->styles);
  g_ptr_array_extend (all, (GPtrArray *) styles, NULL, NULL);

  g_autoptr (GArray) percents = read_percents (variation);
  guint before = percents->len, after = mix_count (all);
  g_array_set_size (percents, after);
  for (guint i = 0; i < after; i++)
    {
      double *percent = &g_array_index (percents, double, i);
      *percent = (i < before ? *percent * before : 100) / after;
    }
  return remix (variation, all, percents);
}

Variation *
mix_remove (const Variation *variation, guint ingredient)
{
  g_autoptr (GPtrArray) rest = borrow_styles (variation->styles);
  guint first = first_picture (variation, ingredient);
  g_ptr_array_remove_range (rest, first, first_picture (variation, ingredient + 1) - first);
  g_autoptr (GArray) percents = read_percents (variation);
  return remix (variation, rest, g_array_remove_index (percents, ingredient));
}

Variation *
mix_set_percent (const Variation *variation, guint ingredient, double percent)
{
  g_autoptr (GArray) percents = read_percents (variation);
  double rest = MAX (1, 100 - g_array_index (percents, double, ingredient));
  for (guint i = 0; i < percents->len; i++)
    g_array_index (percents, double, i) *= (100 - percent) / rest;
  g_array_index (percents, double, ingredient) = percent;
  return remix (variation, variation->styles, percents);
}

MotleyRect
mix_fit_crop (MotleyRect rect, const Source *whole)
{
  int width = CLAMP (rect.width, 1, whole->width), height = CLAMP (rect.height, 1, whole->height);
  return (MotleyRect){ CLAMP (rect.x, 0, whole->width - width), CLAMP (rect.y, 0, whole->height - height),
                       width, height };
}

Variation *
mix_crop (const Variation *variation, guint picture, const MotleyRect *rect, GError **error)
{
  Source *whole = source_whole (variation->styles->pdata[picture]);
  g_autoptr (Source) part = rect != NULL ? source_new_crop (whole, rect, error) : source_ref (whole);
  if (part == NULL)
    return NULL;

  g_autoptr (Source) style = source_new_guided (part, source_guide (variation->styles->pdata[picture]));
  g_autoptr (GPtrArray) styles = borrow_styles (variation->styles);
  styles->pdata[picture] = style;
  return restyle (variation, styles, variation->params.style_weights);
}

const char *
mix_leader (const Variation *variation)
{
  const Source *first = variation->styles->len > 0 ? variation->styles->pdata[0] : NULL;
  return first != NULL && first->folder == NULL ? first->origin.path : NULL;
}

Variation *
mix_take_look (const Variation *variation, const Variation *before)
{
  MotleyParams params = variation->params;
  if (mix_leader (variation) != mix_leader (before))
    {
      look_remove (&params, mix_leader (before));
      look_apply (&params, mix_leader (variation));
    }
  return variation_with_params (variation, &params);
}

gboolean
mix_is_too_small (const Variation *variation, const Source *content)
{
  for (guint i = 0; i < variation->styles->len && !variation->params.true_scale; i++)
    {
      const Source *style = variation->styles->pdata[i];
      double area = (double) style->width * style->height;
      if (!bundled_is_medium (style->origin.path) && area < LARGE_SCAN
          && content->width * variation->params.scale * content->height * variation->params.scale
                 > MOST_GROWTH * MOST_GROWTH * MAX (area, 512 * 512))
        return TRUE;
    }
  return FALSE;
}
