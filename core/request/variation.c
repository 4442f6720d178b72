#include "variation.h"

#include "image/lock.h"

Variation *
variation_new (const MotleyParams *params, const GPtrArray *styles, MotleyLock *lock)
{
  Variation *variation = g_atomic_rc_box_new0 (Variation);
  variation->params = *params;
  variation->options = motley_params_to_options (params);
  variation->lock = lock != NULL ? motley_lock_ref (lock) : NULL;
  variation->styles = sources_new ();
  for (guint i = 0; styles != NULL && i < styles->len; i++)
    g_ptr_array_add (variation->styles, source_ref (styles->pdata[i]));
  return variation;
}

Variation *
variation_with_styles (const Variation *variation, const MotleyParams *params, const GPtrArray *styles)
{
  MotleyLock *lock = variation->lock;
  if (lock == NULL || lock->held_styles.sources != NULL || variation->styles->len == 0
      || styles_equal (styles, variation->styles))
    return variation_new (params, styles, lock);
  g_autoptr (GPtrArray) groups = styles_group_pictures (variation->styles);
  g_autoptr (MotleyLock) pinned = lock_new_like (lock, &lock->held_params, lock->held_lock,
                                                 (HeldStyles){ groups, .sources = variation->styles });
  return variation_new (params, styles, pinned);
}

Variation *
variation_ref (Variation *variation)
{
  return g_atomic_rc_box_acquire (variation);
}

static void
clear_variation (gpointer data)
{
  Variation *variation = data;
  g_ptr_array_unref (variation->styles);
  g_clear_pointer (&variation->lock, motley_lock_unref);
  g_free (variation->options);
}

void
variation_unref (Variation *variation)
{
  g_atomic_rc_box_release_full (variation, clear_variation);
}

gboolean
styles_equal (const GPtrArray *styles, const GPtrArray *others)
{
  gboolean equal = styles->len == others->len;
  for (guint i = 0; equal && i < styles->len; i++)
    equal = styles->pdata[i] == others->pdata[i];
  return equal;
}

gboolean
variation_equal (const Variation *variation, const Variation *other)
{
  return variation->lock == other->lock && g_str_equal (variation->options, other->options)
         && styles_equal (variation->styles, other->styles);
}

MotleyParams
params_with_open_defaults (MotleyParams params)
{
  for (const MotleyParamInfo *info = motley_param_table (); info->name != NULL; info++)
    {
      MotleyParams open = params;
      if (info->initial == MOTLEY_METHOD_DEFAULT
          && motley_params_set (&open, info, MOTLEY_METHOD_DEFAULT, NULL)
          && motley_params_get (&open, info) == motley_params_get (&params, info))
        params = open;
    }
  return params;
}

MotleyParams
params_for_new_styles (MotleyParams params)
{
  params.weigh_search = params.keep_horizons = TRUE;
  return params;
}
