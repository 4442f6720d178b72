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

/* The variation with the session's styles, guides and lock. What session->latest has already is not painted
 * again. */
Painting *painting_get (Job *job, Session *session, const MotleyParams *params);
void painting_unref (Painting *painting);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Painting, painting_unref)

/* All that the seeds of that variation share. It resolves the settings, and is good until the session
 * changes. */
typedef struct Setup Setup;
Setup *painting_setup_new (Job *job, Session *session, MotleyParams *params);
void painting_setup_free (Setup *setup);
/* The settings are those, with any seed. It only reads the setup and the session, so it can run on any
 * thread. */
Painting *painting_new (Job *job, const Setup *setup, const MotleyParams *params);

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
