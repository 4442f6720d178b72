/* What a request needs of the program that it runs in: the command line, or GIMP. Every rule is on this side,
 * and a host only opens and saves. It may embed the struct at the start of its own, to reach its data. */
#pragma once

#include "new-file.h"
#include "source.h"

/* A place where a recipe's style may be now. */
typedef struct
{
  Origin origin;
  gboolean is_certain; /* it is the style even if it has changed; otherwise its pixels must agree */
} Candidate;

/* An animation or a video that a host has opened. The host may embed it at the start of its own struct. */
typedef struct Clip Clip;
struct Clip
{
  /* Several readers may be open at once, each for one thread at a time. */
  gpointer (*open) (const Clip *clip, GError **error);
  /* A frame, like a content. Indices count from 0 and only rise. Past the last it returns NULL and sets no
   * error. */
  Source *(*read) (gpointer reader, int index, GError **error);
  GDestroyNotify close;
  void (*free) (Clip *clip);
};

/* Painted frames that are to become one file. */
typedef struct
{
  const GPtrArray *paths;     /* of the frames' files, in order */
  const Clip *clip;           /* whose timing and sound they get; NULL for a folder */
  const MotleyRecipe *recipe; /* it says which of the clip's frames they are, and a folder's rate */
  const char *scratch;        /* a path that the host may write to */
} Reel;

typedef struct RequestHost RequestHost;
struct RequestHost
{
  /* Both fill in the name, the size and the pictures. A content also keeps what new_canvas() needs of its
   * file. */
  Source *(*open_file) (const RequestHost *host, const char *path, GError **error);
  Source *(*open_content) (const RequestHost *host, const char *path, GError **error);

  /* A canvas is a picture that is being painted for a file. It is like its content in depth and colours, or
   * with no content it is 8-bit sRGB. write() takes it as its data. The recipe may be NULL. */
  gpointer (*new_canvas) (const Source *content, const char *path, int width, int height, GError **error);
  MotleyWriteFunc write;
  gboolean (*save) (gpointer canvas, NewFile *file, const MotleyRecipe *recipe, GError **error);
  GDestroyNotify free_canvas;

  /* Shows a sentence that is no failure. */
  void (*tell) (const RequestHost *host, const char *notice);

  gboolean is_threadsafe; /* whether a batch may open and save while it paints */
  int threads;            /* the default of that setting */

  /* The canvas of an update, in which the pixels that are kept come back exactly. NULL in a host whose
   * batches are only of folders. */
  gpointer (*new_update_canvas) (const Source *content, const Source *earlier, const char *path,
                                 GError **error);

  /* These four are NULL in a host whose films are only folders. The first is given an error to set, and
   * returns NULL without one for a file that is no film. */
  Clip *(*open_clip) (const char *path, GError **error);
  gboolean (*holds_film) (const char *path); /* whether its format does */
  gboolean (*can_join) (const char *path, int width, int height, int count, GError **error);
  gboolean (*join) (const Reel *reel, NewFile *file, GError **error);

  /* The rest is NULL in a host that has no layers, and reads no XCF. */
  Source *(*open_layer) (const RequestHost *host, int layer, GError **error);
  /* Of Candidate: the likeliest first, and the certain ones before the others. */
  GArray *(*find_style_layers) (const RequestHost *host, const MotleyIdentity *style);
  /* Says which layer a style of a new recipe is. */
  void (*note_style_layer) (const MotleyIdentity *style, int layer);
  /* These two are given an error to set. They return NULL without one if nothing in the image has that name.
   * An overlay is a channel or a layer, as it lies over a style or, for NULL, over the content. */
  MotleyRecipe *(*find_recipe) (const RequestHost *host, const char *name, GError **error);
  MotleyPicture *(*find_overlay) (const RequestHost *host, const char *name, const Source *style,
                                  GError **error);
  /* The paths of the images that are open. They count as inputs. One that has no file is NULL. */
  GPtrArray *(*list_open_files) (void);
};
