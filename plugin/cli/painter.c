#include "painter.h"

static GPtrArray *
add_pictures (GPtrArray *styles)
{
  GPtrArray *pictures = g_ptr_array_new_with_free_func ((GDestroyNotify) motley_picture_unref);
  g_ptr_array_add (styles, pictures);
  return pictures;
}

/* A style is cropped as in the recipe if it is the recipe's: in the same place, or with the same pixels. */
static gboolean
take_crop (const Plan *plan, guint index, const GPtrArray *pictures, GError **error)
{
  MotleyIdentity *style = plan->styles->pdata[index];
  const MotleyIdentity *earlier = plan->earlier != NULL && index < plan->earlier->styles->len
                                      ? plan->earlier->styles->pdata[index]
                                      : NULL;
  if (earlier == NULL || earlier->crop.width == 0)
    return TRUE;
  if (!motley_identity_take_digest (style, (MotleyPicture **) pictures->pdata, pictures->len, NULL, error))
    return FALSE;
  if (g_strcmp0 (style->path, earlier->path) == 0 || motley_identity_matches (style, earlier))
    style->crop = earlier->crop;
  return TRUE;
}

static gboolean
open_style (Painter *painter, guint index, GError **error)
{
  const GPtrArray *files = painter->plan->files->pdata[index];
  GPtrArray *pictures = add_pictures (painter->styles), *crops = add_pictures (painter->crops);
  for (guint i = 0; i < files->len; i++)
    {
      Input *input = input_open (files->pdata[i], error);
      if (input == NULL)
        return FALSE;
      g_ptr_array_add (pictures, input->picture);
    }
  if (!take_crop (painter->plan, index, pictures, error))
    return FALSE;
  const MotleyRect *rect = &((MotleyIdentity *) painter->plan->styles->pdata[index])->crop;
  for (guint i = 0; i < files->len; i++)
    {
      MotleyPicture *crop = rect->width > 0 ? motley_picture_new_crop (pictures->pdata[i], rect, error)
                                            : motley_picture_ref (pictures->pdata[i]);
      if (crop == NULL)
        return FALSE;
      g_ptr_array_add (crops, crop);
    }
  return TRUE;
}

/* The mask holds lock-seed's picture. With a recipe it holds the recipe's, on top of the recipe's own locks.
 */
static gboolean
add_lock (Painter *painter, const Step *step, GError **error)
{
  const Plan *plan = painter->plan;
  MotleyLock *lock = plan->earlier != NULL ? plan->earlier->lock : NULL;
  if (step->params.lock_mask == NULL)
    {
      g_ptr_array_add (painter->locks, lock != NULL ? motley_lock_ref (lock) : NULL);
      return TRUE;
    }
  MotleyParams held = plan->earlier != NULL ? plan->earlier->params : step->params;
  held.count = 1;
  if (plan->earlier == NULL || arguments_have (plan->arguments, "lock-seed")
      || (step->label != NULL && g_str_has_prefix (step->label, "lock-seed")))
    held.seed = step->params.lock_seed;
  g_autoptr (Input) mask = input_open (step->params.lock_mask, error);
  lock = mask != NULL ? motley_lock_new_from_picture (mask->picture, &held, lock, error) : NULL;
  g_ptr_array_add (painter->locks, lock);
  return lock != NULL;
}

static void
unref_any_lock (gpointer lock)
{
  if (lock != NULL)
    motley_lock_unref (lock);
}

gboolean
painter_open (Painter *painter, const Plan *plan, GError **error)
{
  *painter = (Painter){
    .plan = plan,
    .styles = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref),
    .crops = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref),
    .locks = g_ptr_array_new_with_free_func (unref_any_lock),
  };
  for (guint i = 0; i < plan->files->len; i++)
    if (!open_style (painter, i, error))
      return FALSE;
  for (guint i = 0; i < plan->steps->len; i++)
    if (!add_lock (painter, &g_array_index (plan->steps, Step, i), error))
      return FALSE;
  return TRUE;
}

void
painter_clear (Painter *painter)
{
  g_clear_pointer (&painter->pair, motley_pair_free);
  g_clear_pointer (&painter->locks, g_ptr_array_unref);
  g_clear_pointer (&painter->crops, g_ptr_array_unref);
  g_clear_pointer (&painter->styles, g_ptr_array_unref);
}

void
painter_set_content (Painter *painter, MotleyPicture *content)
{
  if (painter->pair != NULL)
    {
      motley_pair_set_content (painter->pair, content);
      return;
    }
  painter->pair = motley_pair_new (content, NULL, 0);
  for (guint i = 0; i < painter->crops->len; i++)
    {
      const GPtrArray *pictures = painter->crops->pdata[i];
      motley_pair_add_style (painter->pair, (MotleyPicture **) pictures->pdata, pictures->len);
    }
}

MotleyParams
painter_turn_to (Painter *painter, guint step, int index)
{
  motley_pair_set_lock (painter->pair, painter->locks->pdata[step]);
  MotleyParams params = g_array_index (painter->plan->steps, Step, step).params;
  params.seed += index;
  params.count -= index;
  return params;
}
