/* The image's side of a run: what is painted, and where the results go. */
#pragma once

#include "host.h"
#include "request/source.h"

typedef struct
{
  HostImage image;
  HostItem content;
  gboolean is_visible; /* all that shows in the image is painted, and the content only lends its name */
  gboolean by_hand;    /* not from a script: results go above earlier ones, and several go in a group */
  gboolean is_film;    /* the image is only read, and its frames are painted into a new one */
  int earlier;         /* the id of the result layer that is updated, or 0 */
} Target;

typedef struct
{
  GeglBuffer *pixels;    /* of the content's size, times the recipe's scale */
  MotleyRect region;     /* the part of them that is painted */
  GeglBuffer *repainted; /* with an earlier layer: see earlier.h */
  MotleyRecipe *recipe;
  char *name;
} Result;

/* Targets the drawable, or its layer if it is a mask. */
gboolean target_find (Target *target, HostImage image, HostItem drawable, GError **error);

/* Aims the target at the content of the result that it is on. FALSE, and no change, if that is gone. */
gboolean target_trace_content (Target *target, const MotleyRecipe *recipe);

/* The same target, for a content that was opened as the layer or as all that is visible. */
Target target_for (const Target *target, const Source *content);

/* Checks that results can be added now. */
gboolean target_check (const Target *target, GError **error);

/* Where the content lies in the image. */
MotleyRect target_rect (const Target *target);

/* With the selection as it is now. It checks the target first. Size 0 makes no thumbnail. */
Source *target_open_content (const Target *target, int thumbnail_size, GError **error);

/* In no stack yet. It has alpha even if the content has none, since only a selected part may be painted. */
HostItem result_layer_new (HostImage image, const char *name, int width, int height);

/* How a new layer of the image would store its pixels. */
const Babl *target_format (const Target *target);

/* The HostItem of a new layer for each Result, in no stack yet; but a larger result is in a new image. The
 * results' pixels are freed on the way. */
GArray *target_new_layers (const Target *target, GArray *results);

/* Adds those that are in no stack, the first on top, in one undo step. An earlier layer is
 * hidden, since they take its place. */
void target_insert (const Target *target, const GArray *all, const GArray *results);
