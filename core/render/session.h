/* A session is the inside of a MotleyPair: the pictures, and all that is known of them whatever the seed.
 * Each thing is kept until a setting makes it stale. */
#pragma once

#include "match/patchwork.h"
#include "match/score-table.h"
#include "methods/method.h"
#include "octave.h"
#include "subjects/directed.h"
#include "update.h"

typedef struct Painting Painting;
typedef struct Ahead Ahead;

typedef struct MotleyPair
{
  MotleyPicture *content; /* a reference */
  GPtrArray *groups;      /* for each of the style-weights, a GPtrArray of MotleyPicture */
  StyleSet *styles;       /* the same pictures */
  MotleyLock *lock;       /* a reference, or NULL */
  MotleyGuides guides;
  MotleyPicture *earlier; /* NULL, or references to a result to update ... */
  MotleyStencil *changes; /* ... and to where its content has changed */
  Update *update;         /* of those two, once it is needed */
  const Parts *habits;    /* NULL, but while a film paints a frame; see Terms */
  Painting *latest;       /* with those that it holds; may be NULL */
  Ahead *ahead;           /* NULL, or threads that read the session. Whatever changes it stops them first. */

  MotleyParams params; /* those that the rest was made for */
  Model *model;
  FeatureCache *content_cache; /* at the working size */
  float opacity;               /* the content's highest alpha, which is 1 in that cache */
  Patchwork patchwork;         /* of that cache */
  StyleLayout layout;
  FeatureCache *style_cache; /* of that layout */
  Tensor *true_atlas;        /* NULL, or that layout as a Sample's pixels */
  ScoreTable *scores;
  /* These three are NULL until a method looks at subjects. The last two go with the caches. */
  Vision *vision;
  ContentSubjects *content_subjects;
  StyleSubjects *style_subjects;
  Directed *directed;     /* NULL, or those two under the layout's guides ... */
  MotleyGuides directing; /* ... and these */
  Octaves octaves;
} Session;

/* Each leaves so much ready for these settings, unless the job stops: the model; that and the content's
 * cache; those and the styles' cache, with the guides, which may be NULL, laid over them. */
void session_load_model (Job *job, Session *session, const MotleyParams *params);
void session_load_content (Job *job, Session *session, const MotleyParams *params);
void session_load_styles (Job *job, Session *session, const MotleyParams *params, StyleSet *styles,
                          const MotleyGuides *guides);

/* Frees what is large and soon made again, for a print. At any cost, the next seed takes as long as a first.
 */
void session_make_room (Session *session, gboolean at_any_cost);

/* The rectangle of a result with these settings. It stops the job if that is too large. */
MotleyRect session_extent (Job *job, const Session *session, const MotleyParams *params);

/* After session_load_styles() with true-scale. Its pixels last as long as the styles' cache. */
Sample session_sample (Job *job, Session *session);
/* After session_load_content(): whether all of it is one colour. */
gboolean session_is_blank (const Session *session);

/* Whether the guides, which may be NULL, have anything to say of how those styles paint. */
gboolean guides_direct (const MotleyGuides *guides, const StyleSet *styles);
