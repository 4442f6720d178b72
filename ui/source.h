/* The pictures that a host program gives the dialog. */
#pragma once

#include <gdk/gdk.h>

#include "motley.h"

/* Where a picture comes from. Plain data; all zero means nowhere. */
typedef struct
{
  int layer;        /* the host's id for it, or 0 */
  const char *path; /* interned, or NULL */
} MotleyOrigin;

/* A picture with what is needed to show it. Reference counted, and constant once handed over. */
typedef struct MotleySource
{
  MotleyOrigin origin;
  char *name;
  char *place; /* a second line to tell it from others, such as its image or folder */
  int width, height;
  GdkPixbuf *thumbnail;   /* may be NULL */
  MotleyPicture *picture; /* NULL until opened */

  /* For recipes, which may be written after a layer has been closed. NULL until opened. The pictures of a
   * folder each have the folder's. Only the host touches it, and adds the digest when it first needs one. */
  MotleyIdentity *identity;
  MotleyPicture *stored; /* the numbers before any colour conversion, for the digest; or NULL */

  const char *folder;     /* interned: the folder that was chosen, if this is one of its pictures */
  gboolean shares_weight; /* with the style before it: they come from one folder */

  /* A cropped style has the size and picture of the crop, and its name; whole has the rest.
   * Otherwise whole is NULL. */
  struct MotleySource *whole;
  MotleyRect crop;

  /* A content tells how the host will alter a result, so that the preview can do the same. */
  gboolean grey;
  GdkPixbuf *unselected; /* the part of the thumbnail that stays as it is, or NULL */
} MotleySource;

MotleySource *motley_source_new (void);
MotleySource *motley_source_ref (MotleySource *source);
void motley_source_unref (MotleySource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MotleySource, motley_source_unref)

/* A part of an opened source that is not itself a crop. */
MotleySource *motley_source_new_crop (MotleySource *whole, const MotleyRect *crop, GError **error);
/* What a crop was cut from, or else the source itself. */
MotleySource *motley_source_whole (MotleySource *source);

/* The styles are opened MotleySources. */
MotleyPair *motley_source_new_pair (const MotleySource *content, const GPtrArray *styles);

/* Turns the engine's pixels into ones to draw. Call babl_init() first. */
GdkPixbuf *motley_pixbuf_from_pixels (const float *pixels, int width, int height, gboolean grey);
cairo_surface_t *motley_surface_from_pixels (const float *pixels, int width, int height, gboolean grey);
