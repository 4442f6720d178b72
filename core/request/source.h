/* A picture that a host has opened: a file or a layer. */
#pragma once

#include "motley.h"

/* Where a picture comes from. Plain data; all zero means nowhere. */
typedef struct
{
  int layer;        /* the host's id for it, or 0 */
  const char *path; /* interned, or NULL */
} Origin;

/* A picture with what is needed to show it. Reference counted, and constant once handed over. */
typedef struct Source
{
  Origin origin;
  char *name;
  char *place; /* a second line to tell it from others, such as its image or folder */
  int width, height;
  gpointer thumbnail;     /* a GObject of the host's, or NULL */
  MotleyPicture *picture; /* NULL until opened */

  /* For recipes, which may be written after a layer has been closed. NULL until opened. The pictures of a
   * folder each have the folder's. source_identify() adds the digest, under a lock, when it is first needed.
   */
  MotleyIdentity *identity;
  MotleyPicture *stored; /* the numbers before any colour conversion, for the digest; or NULL */

  const char *folder;     /* interned: the folder that was chosen, if this is one of its pictures */
  gboolean shares_weight; /* with the style before it: they come from one folder */

  /* A style with a crop or a guide has its own size and picture, and its name; whole has the rest. Otherwise
   * whole is NULL. */
  struct Source *whole;
  MotleyRect crop; /* of no width if there is none */

  /* A content tells how the host will alter a result, so that the preview can do the same. */
  gboolean grey;
  MotleyStencil *selection; /* the host's, when it was opened; or NULL */

  gpointer file; /* what the host keeps of a content's file, or NULL */
  GDestroyNotify free_file;
} Source;

Source *source_new (void);
Source *source_ref (Source *source);
void source_unref (Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Source, source_unref)

/* Takes a picture of the same size in place of all that holds the pixels, before the source is handed over.
 */
void source_replace_pixels (Source *source, MotleyPicture *picture);

/* A part of an opened source that is not itself a crop. */
Source *source_new_crop (Source *whole, const MotleyRect *crop, GError **error);
/* An opened style with another guide, or for NULL with none. */
Source *source_new_guided (Source *style, MotleyStencil *guide);
MotleyStencil *source_guide (const Source *style); /* NULL if it has none */
/* Whether a content is all that is visible in its image. */
gboolean source_is_visible (const Source *content);
/* The source without its crop and its guide. */
Source *source_whole (Source *source);

/* The identity, with its digest, crop and guides, of one source or of all those of a folder. The first call
 * reads every pixel. */
MotleyIdentity *source_identify (Source *const *sources, guint count, GError **error);
/* The same for a content, with its fingerprint. */
MotleyIdentity *source_identify_content (const Source *content, int threads, GError **error);

/* An empty array that owns its Sources. */
GPtrArray *sources_new (void);
/* The index after the last of the styles that share a weight with the one at `first`. */
guint styles_group_end (const GPtrArray *styles, guint first);

/* The styles are opened Sources. A group is the GPtrArray of MotleyPictures that share one weight. */
GPtrArray *styles_group_pictures (const GPtrArray *styles);
