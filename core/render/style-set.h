/* The styles that a variation is painted with, and their layout at any size. */
#pragma once

#include "image/atlas.h"

#define WORKING_AREA (512.0 * 512)
/* The pixels of all styles together, in an octave or at true scale. */
#define MOST_STYLE_AREA 6e6
/* Strokes finer than this shrink the styles, since growing the content would cost too much. */
#define FINEST_BY_GROWING 0.5

/* Pictures in groups, each of which takes one of the style-weights. An atomic GRcBox, whose pictures never
 * change. */
typedef struct StyleSet StyleSet;

/* Each group is a GPtrArray of MotleyPicture. What `known` has measured of the same pictures is kept; it may
 * be NULL. */
StyleSet *style_set_new (const GPtrArray *groups, const StyleSet *known);
void style_set_unref (StyleSet *styles);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (StyleSet, style_set_unref)
guint style_set_count (const StyleSet *styles); /* of pictures */
gboolean style_set_equal (const StyleSet *a, const StyleSet *b);
/* Whether any of the styles has a partner for a colour of the content's guide, which may be NULL. */
gboolean style_set_pairs_with (const StyleSet *styles, const MotleyStencil *guide);

/* The subjects of the styles at the working size. An atomic GRcBox, which never changes. */
typedef struct
{
  AtlasPlan plan;
  Parts *labels;
} StyleLabels;

/* All that an atlas is made from, and so the key to whatever is worked out from one. */
typedef struct
{
  StyleSet *styles; /* a reference */
  MotleyParams params;
  AtlasPlan plan;
  gboolean by_subjects;  /* whether its parts are the styles' subjects, and not the plan's */
  StyleLabels *subjects; /* a reference; NULL without those, and until they are found */
  double content_scale;  /* the working size over the full one, which true-scale gives the styles too */
} StyleLayout;

/* At the working size. It reads the pictures the first time. Clear it even if the job stops. */
StyleLayout style_layout_new (Job *job, StyleSet *styles, const MotleyParams *params, double content_scale);
/* The same styles for a content that is `growth` times its working size. */
StyleLayout style_layout_grown (const StyleLayout *layout, double growth);
/* Gives a layout at the working size a copy of its subjects' labels. Returns whether they differ from those
 * of `before`, which is cleared or has the same atlas. */
gboolean style_layout_label (Job *job, StyleLayout *layout, const Parts *labels, const StyleLayout *before);
StyleLayout style_layout_copy (const StyleLayout *layout);
void style_layout_clear (StyleLayout *layout);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (StyleLayout, style_layout_clear)

/* Whether both give the same atlas and the same features. Either may be cleared. */
gboolean style_layout_equal (const StyleLayout *a, const StyleLayout *b);
