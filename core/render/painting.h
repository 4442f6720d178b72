/* One variation at the working size: what a method painted, and under a lock the painting that it holds. */
#pragma once

#include "coat.h"
#include "finish.h"
#include "methods/method.h"
#include "print-grain.h"
#include "rough-edge.h"
#include "session.h"

/* An atomic GRcBox, which never changes. */
struct Painting
{
  MotleyPicture *content; /* a reference */
  MotleyParams params;    /* with no MOTLEY_METHOD_DEFAULT left */
  MotleyRect extent;      /* of the result */
  StyleLayout layout;
  MotleyGuides guides; /* with no selection */
  Painted painted;
  Coat coat;
  PrintGrain grain;
  RoughEdge *edge; /* may be NULL */
  Finish finish;
  Patchwork patchwork; /* this and the next are the session's */
  float opacity;

  MotleyLock *lock; /* this and the next two are NULL without one */
  Painting *held;
  Tensor *seam;

  Update *update; /* this and the next are NULL unless an earlier result lies over all that */
  Tensor *update_seam;
};

#define MOST_SEEDS_AT_ONCE 8

/* The variation with the session's styles, guides and lock. What session->latest has already is not painted
 * again. */
Painting *painting_get (Job *job, Session *session, const MotleyParams *params);
/* Paints the first few of params->count seeds, one on each thread, and returns how many. That is 0 where the
 * threads do better to share one seed. A seed that fails is NULL, and does not stop the job. */
int painting_get_several (Job *job, Session *session, const MotleyParams *params,
                          Painting *paintings[MOST_SEEDS_AT_ONCE]);
void painting_unref (Painting *painting);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Painting, painting_unref)

/* The finished picture, with its selection and its update, at the size of the content given. */
Tensor *painting_preview (Job *job, const Session *session, const Painting *painting, const Tensor *content);

/* Gives back the content outside the selection, and the earlier result outside an update's seam. That and the
 * earlier pixels may be NULL. All hold one rectangle of a picture of width x height. */
void painting_keep_the_rest (Job *job, const Session *session, Tensor *pixels, const Tensor *content,
                             const Tensor *seam, const Tensor *earlier, MotleyRect rect, int width,
                             int height);

/* Hands a region of the finished picture, at full size, to write(), tile by tile. */
void painting_render (Job *job, Session *session, const Painting *painting, MotleyRect region,
                      MotleyWriteFunc write, gpointer data);
