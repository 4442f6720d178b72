#include "variation.h"

MotleyVariation *
motley_variation_new (const MotleyParams *params, const GPtrArray *styles, MotleyLock *lock)
{
  MotleyVariation *variation = g_atomic_rc_box_new0 (MotleyVariation);
  variation->params = *params;
  variation->options = motley_params_to_options (params);
  variation->lock = lock != NULL ? motley_lock_ref (lock) : NULL;
  variation->styles = g_ptr_array_new_with_free_func ((GDestroyNotify) motley_source_unref);
  for (guint i = 0; styles != NULL && i < styles->len; i++)
    g_ptr_array_add (variation->styles, motley_source_ref (styles->pdata[i]));
  return variation;
}

MotleyVariation *
motley_variation_ref (MotleyVariation *variation)
{
  return g_atomic_rc_box_acquire (variation);
}

static void
clear_variation (gpointer data)
{
  MotleyVariation *variation = data;
  g_ptr_array_unref (variation->styles);
  g_clear_pointer (&variation->lock, motley_lock_unref);
  g_free (variation->options);
}

void
motley_variation_unref (MotleyVariation *variation)
{
  g_atomic_rc_box_release_full (variation, clear_variation);
}

gboolean
motley_styles_equal (const GPtrArray *styles, const GPtrArray *others)
{
  gboolean equal = styles->len == others->len;
  for (guint i = 0; equal && i < styles->len; i++)
    equal = styles->pdata[i] == others->pdata[i];
  return equal;
}

gboolean
motley_variation_equal (const MotleyVariation *variation, const MotleyVariation *other)
{
  return variation->lock == other->lock && g_str_equal (variation->options, other->options)
         && motley_styles_equal (variation->styles, other->styles);
}
