#include "variation.h"

#include "image/guide.h"
#include "image/lock.h"
#include "image/stencil.h"

Variation *
variation_new (const MotleyParams *params, const GPtrArray *styles, const MotleyGuides *guides,
               MotleyLock *lock)
{
  Variation *variation = g_atomic_rc_box_new0 (Variation);
  variation->params = *params;
  variation->options = motley_params_to_options (params);
  variation->guides = guides_copy (guides);
  variation->lock = lock != NULL ? motley_lock_ref (lock) : NULL;
  variation->styles = sources_new ();
  for (guint i = 0; styles != NULL && i < styles->len; i++)
    g_ptr_array_add (variation->styles, source_ref (styles->pdata[i]));
  return variation;
}

Variation *
variation_with_params (const Variation *variation, const MotleyParams *params)
{
  return variation_new (params, variation->styles, &variation->guides, variation->lock);
}

Variation *
variation_look (const Variation *variation)
{
  g_autoptr (GPtrArray) styles = sources_new ();
  for (guint i = 0; i < variation->styles->len; i++)
    {
      g_autoptr (MotleyStencil) excluded = guide_exclusions (source_guide (variation->styles->pdata[i]));
      g_ptr_array_add (styles, source_new_guided (variation->styles->pdata[i], excluded));
    }
  return variation_new (&variation->params, styles, NULL, NULL);
}

Variation *
variation_with_styles (const Variation *variation, const MotleyParams *params, const GPtrArray *styles)
{
  MotleyLock *lock = variation->lock;
  if (lock == NULL || lock->held_styles.sources != NULL || variation->styles->len == 0
      || styles_equal (styles, variation->styles))
    return variation_new (params, styles, &variation->guides, lock);
  g_autoptr (GPtrArray) groups = styles_group_pictures (variation->styles);
  g_autoptr (MotleyLock) pinned = lock_new_like (lock, &lock->held_params, lock->held_lock,
                                                 (HeldStyles){ groups, .sources = variation->styles });
  return variation_new (params, styles, &variation->guides, pinned);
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
  guides_clear (&variation->guides);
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
styles_are_same_pictures (const GPtrArray *styles, const GPtrArray *others)
{
  gboolean same = styles->len == others->len;
  for (guint i = 0; same && i < styles->len; i++)
    same = picture_unguided (((Source *) styles->pdata[i])->picture)
           == picture_unguided (((Source *) others->pdata[i])->picture);
  return same;
}

gboolean
variation_equal (const Variation *variation, const Variation *other)
{
  return variation->lock == other->lock && g_str_equal (variation->options, other->options)
         && styles_equal (variation->styles, other->styles)
         && guides_equal (&variation->guides, &other->guides);
}

guint
variation_paired_labels (const Variation *variation)
{
  guint paired = 0;
  for (guint i = 0; i < variation->styles->len; i++)
    paired |=
        guide_paired_labels (((Source *) variation->styles->pdata[i])->picture, variation->guides.guide);
  return paired;
}

void
variation_apply (const Variation *variation, MotleyPair *pair, gboolean with_selection)
{
  g_autoptr (GPtrArray) groups = styles_group_pictures (variation->styles);
  motley_pair_remove_styles (pair);
  for (guint i = 0; i < groups->len; i++)
    {
      const GPtrArray *pictures = groups->pdata[i];
      motley_pair_add_style (pair, (MotleyPicture **) pictures->pdata, pictures->len);
    }
  MotleyGuides guides = variation->guides;
  guides.selection = with_selection ? guides.selection : NULL;
  motley_pair_set_guides (pair, &guides);
  motley_pair_set_lock (pair, variation->lock);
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
  params.weigh_search = params.keep_horizons = params.patch_joints = TRUE;
  return params;
}
