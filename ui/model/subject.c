#include "subject.h"

#include "request/update.h"

Earlier *
earlier_new (Source *result, const MotleyRecipe *recipe, const Source *content, GError **error)
{
  g_autoptr (MotleyPair) trial = motley_pair_new (content->picture, NULL, 0);
  if (!update_apply (trial, recipe, result->picture, content, error))
    return NULL;
  Earlier *earlier = g_atomic_rc_box_new (Earlier);
  *earlier = (Earlier){ source_ref (result), motley_recipe_copy (recipe) };
  return earlier;
}

Earlier *
earlier_ref (Earlier *earlier)
{
  return g_atomic_rc_box_acquire (earlier);
}

static void
clear_earlier (gpointer data)
{
  Earlier *earlier = data;
  source_unref (earlier->result);
  motley_recipe_free (earlier->recipe);
}

void
earlier_unref (Earlier *earlier)
{
  g_atomic_rc_box_release_full (earlier, clear_earlier);
}

Subject
subject_copy (const Subject *subject)
{
  return (Subject){ source_ref (subject->content),
                    subject->earlier != NULL ? earlier_ref (subject->earlier) : NULL,
                    subject->flipbook != NULL ? flipbook_ref (subject->flipbook) : NULL };
}

void
subject_set (Subject *subject, const Subject *other)
{
  Subject copy = subject_copy (other);
  subject_clear (subject);
  *subject = copy;
}

void
subject_clear (Subject *subject)
{
  g_clear_pointer (&subject->content, source_unref);
  g_clear_pointer (&subject->earlier, earlier_unref);
  g_clear_pointer (&subject->flipbook, flipbook_unref);
}

gboolean
subject_equal (const Subject *subject, const Subject *other)
{
  return subject->content == other->content && subject->earlier == other->earlier
         && subject->flipbook == other->flipbook;
}

MotleyStencil *
subject_selection (const Subject *subject, const Variation *variation)
{
  return subject->earlier != NULL ? subject->earlier->recipe->guides.selection : variation->guides.selection;
}

void
subject_apply (const Subject *subject, MotleyPair *pair)
{
  motley_pair_set_content (pair, subject->content->picture);
  if (subject->earlier != NULL)
    update_apply (pair, subject->earlier->recipe, subject->earlier->result->picture, subject->content, NULL);
}

MotleyParams
params_without_subject (MotleyParams params)
{
  MotleyParams plain = motley_params_default ();
  params.steady = plain.steady;
  params.keys = plain.keys;
  params.update = plain.update;
  return params;
}

Variation *
subject_variation (const Subject *subject, const Variation *variation)
{
  MotleyParams params = params_without_subject (variation->params);
  params.steady = subject->flipbook != NULL;
  MotleyGuides guides = variation->guides;
  guides.selection = subject_selection (subject, variation);
  return variation_new (&params, variation->styles, &guides, variation->lock);
}
