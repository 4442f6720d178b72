/* What is painted: a picture, the changed part of one, or a film. */
#pragma once

#include "flipbook.h"

/* A result whose content has changed since. Reference counted from any thread, and constant. */
typedef struct
{
  Source *result; /* its own pixels, with no mask */
  MotleyRecipe *recipe;
} Earlier;

/* Fails, naming the cause, if the result cannot be updated to that content. */
Earlier *earlier_new (Source *result, const MotleyRecipe *recipe, const Source *content, GError **error);
Earlier *earlier_ref (Earlier *earlier);
void earlier_unref (Earlier *earlier);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Earlier, earlier_unref)

/* It owns its references. At most one of the last two is set. */
typedef struct
{
  Source *content; /* a film's first frame */
  Earlier *earlier;
  Flipbook *flipbook;
} Subject;

Subject subject_copy (const Subject *subject);
void subject_set (Subject *subject, const Subject *other);
void subject_clear (Subject *subject);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Subject, subject_clear)

gboolean subject_equal (const Subject *subject, const Subject *other);

/* An update keeps to its result's selection, whatever has been selected since. It may be NULL. */
MotleyStencil *subject_selection (const Subject *subject, const Variation *variation);
/* Gives a pair the content, and the earlier result if there is one. */
void subject_apply (const Subject *subject, MotleyPair *pair);

/* A variation of the dialog has no setting that says what is painted, since the subject does. */
MotleyParams params_without_subject (MotleyParams params);
/* The variation as a result's recipe has it. */
Variation *subject_variation (const Subject *subject, const Variation *variation);
