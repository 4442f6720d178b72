/* The Motley engine: repaints a picture with patches of others.
 *
 * Arguments are borrowed and returned objects belong to the caller. Pixels are four floats: sRGB-encoded
 * red, green and blue, then straight alpha. Rows are packed. Values outside 0-1 come back with the
 * content's own colours; all that is painted lies inside. Messages are translated plain text. */
#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

#define MOTLEY_ERROR (motley_error_quark ())
GQuark motley_error_quark (void);

/* A cancelled call fails with G_IO_ERROR_CANCELLED instead. */
typedef enum
{
  MOTLEY_ERROR_BAD_PARAM,
  MOTLEY_ERROR_BAD_PICTURE,
  MOTLEY_ERROR_BAD_WEIGHTS,
  MOTLEY_ERROR_NO_MEMORY,
} MotleyError;

/* Points gettext at Motley's catalogues. Call it once, after setlocale(). */
void motley_bind_translations (void);

/* The path of one of Motley's own files or folders: beside the running program if it is there, else as
 * installed. */
char *motley_data_path (const char *name);

/* For a program that does little but paint: puts OpenBLAS on one thread for good, stops its threads and
 * OpenMP's from spinning while they wait, and has large allocations given back when they are freed. It
 * changes no pixel. Call it early, or not at all. */
void motley_init (void);

/* Starts reading Motley's own weights on other threads, for a program that will soon paint. */
void motley_preload (void);

/* From now on, what is learnt of a style is kept in a folder for later runs: up to 64 MB, and none of its
 * pixels. NULL is the user's usual one. It changes no pixel, and the folder may be deleted at any time. */
void motley_use_cache (const char *folder);

/* ---- Settings ---- */

typedef enum
{
  MOTLEY_METHOD_BRUSH,
  MOTLEY_METHOD_STYLE_SWAP,
  MOTLEY_METHOD_WCT,
  MOTLEY_METHOD_AVATAR,
  MOTLEY_METHOD_CNNMRF,
  MOTLEY_METHOD_MEDIUM,
} MotleyMethod;

typedef enum
{
  MOTLEY_DIVERSIFIER_SSN,
  MOTLEY_DIVERSIFIER_SSN_NORMAL,
  MOTLEY_DIVERSIFIER_CONTENT_NOISE,
  MOTLEY_DIVERSIFIER_TOP_K,
  MOTLEY_DIVERSIFIER_RESHUFFLE,
  MOTLEY_DIVERSIFIER_RANDOM,
  MOTLEY_DIVERSIFIER_SSN_CONTENT_NOISE,
  MOTLEY_DIVERSIFIER_SSN_TOP_K,
  MOTLEY_DIVERSIFIER_SSN_RESHUFFLE,
} MotleyDiversifier;

typedef enum
{
  MOTLEY_SEAMLESS_OFF,
  MOTLEY_SEAMLESS_BOTH,
  MOTLEY_SEAMLESS_ACROSS,
  MOTLEY_SEAMLESS_DOWN,
} MotleySeamless;

typedef enum
{
  MOTLEY_GRAIN_AUTO,
  MOTLEY_GRAIN_OIL,
  MOTLEY_GRAIN_PAPER,
  MOTLEY_GRAIN_NONE,
} MotleyGrain;

/* For diversity and strength: whatever suits the method. */
#define MOTLEY_METHOD_DEFAULT (-1.0)

/* Plain data: copy it by assignment. params.def describes each field. */
typedef struct
{
#define MOTLEY_FIELD_REAL double
#define MOTLEY_FIELD_INTEGER int
#define MOTLEY_FIELD_SWITCH int
#define MOTLEY_FIELD_CHOICE int
#define MOTLEY_FIELD_TEXT const char * /* interned; NULL when unset */
#define MOTLEY_PARAM(field, kind, ...) MOTLEY_FIELD_##kind field;
#include "params.def"
#undef MOTLEY_PARAM
} MotleyParams;

typedef enum
{
  MOTLEY_PARAM_REAL,
  MOTLEY_PARAM_INTEGER,
  MOTLEY_PARAM_SWITCH, /* 0 or 1; or if it has choices, an index into those, which start with "0" and "1" */
  MOTLEY_PARAM_CHOICE, /* an index into choices */
  MOTLEY_PARAM_TEXT,
} MotleyParamKind;

/* Where a dialog shows a setting. */
typedef enum
{
  MOTLEY_GROUP_MAIN,
  MOTLEY_GROUP_MORE,
  MOTLEY_GROUP_SCRIPT, /* nowhere */
  MOTLEY_GROUP_OUTPUT,
} MotleyParamGroup;

/* What a setting acts on. A recipe holds only those of the picture. */
typedef enum
{
  MOTLEY_ROLE_PICTURE,
  MOTLEY_ROLE_LOCK,  /* it asks the host for a new lock */
  MOTLEY_ROLE_RUN,   /* it changes no pixel */
  MOTLEY_ROLE_GUIDE, /* it asks the host for a stencil */
} MotleyParamRole;

/* What a pair must make again when a setting of the picture changes. Each also spoils those before it. The
 * styles are also made again when they are needed at another size, and so is the content. */
typedef enum
{
  MOTLEY_STALE_COLOURS = 1 << 0,  /* the last step, which mixes in the content's colours */
  MOTLEY_STALE_PAINTING = 1 << 1, /* what the method paints for one seed */
  MOTLEY_STALE_SCORES = 1 << 2,   /* the scores of the content's patches against the styles' */
  MOTLEY_STALE_CONTENT = 1 << 3,  /* the content's features */
  MOTLEY_STALE_STYLES = 1 << 4,   /* the styles' features, but not the content's */
  MOTLEY_STALE_MODEL = 1 << 5,
} MotleyStale;

typedef struct
{
  const char *name;
  const char *label; /* untranslated */
} MotleyChoice;

typedef struct
{
  const char *name; /* the command line's long option, and the key in an options string */
  MotleyParamKind kind;
  MotleyParamGroup group;
  double initial, lowest, highest;
  gboolean logarithmic;        /* a slider should give equal travel to equal ratios */
  const MotleyChoice *choices; /* ends with a NULL name */
  const char *label;           /* untranslated, with a mnemonic underscore */
  const char *help;            /* untranslated */
  gsize offset;
  MotleyParamRole role;
  MotleyStale stales; /* 0 stands for MOTLEY_STALE_PAINTING */
} MotleyParamInfo;

/* Every setting, in the order to show them. Ends with a NULL name. */
const MotleyParamInfo *motley_param_table (void);
const MotleyParamInfo *motley_param_find (const char *name); /* NULL if unknown */

MotleyParams motley_params_default (void);

/* The value in force of any setting but a text: MOTLEY_METHOD_DEFAULT is resolved. */
double motley_params_get (const MotleyParams *params, const MotleyParamInfo *info);
/* The same, unresolved. */
double motley_params_get_stored (const MotleyParams *params, const MotleyParamInfo *info);
/* The top of the useful range, at most info->highest. It may depend on the method. */
double motley_params_slider_top (const MotleyParams *params, const MotleyParamInfo *info);
/* Whether the setting has any effect with the chosen method. */
gboolean motley_params_uses (const MotleyParams *params, const MotleyParamInfo *info);
/* Whether a seed takes seconds with the chosen method, so that none should be painted on the off chance. */
gboolean motley_params_is_slow (const MotleyParams *params);

/* These fail with MOTLEY_ERROR_BAD_PARAM, naming the setting, and then leave params as it was. */
gboolean motley_params_set (MotleyParams *params, const MotleyParamInfo *info, double value, GError **error);
gboolean motley_params_set_text (MotleyParams *params, const char *name, const char *text, GError **error);
/* Applies "key=value key=value". The values of `style` keys are added, as owned strings, to styles. */
gboolean motley_params_parse (MotleyParams *params, const char *options, GPtrArray *styles, GError **error);
/* The words of such a text, each with its "=", for a host that has keys of its own. */
GStrv motley_options_split (const char *options, GError **error);
/* Checks each setting, and that all `count` seeds exist. */
gboolean motley_params_check (const MotleyParams *params, GError **error);

/* The numbers of a style-weights setting, as doubles. */
GArray *motley_parse_style_weights (const char *text, GError **error);

/* An options string that turns the defaults into params, in any locale. */
char *motley_params_to_options (const MotleyParams *params);

/* A short text that differs between weights files: of params->model, or of Motley's own. */
char *motley_model_hash (const MotleyParams *params, GError **error);

/* ---- Pictures ---- */

#define MOTLEY_MOST_MEGAPIXELS 400
#define MOTLEY_MOST_STYLES 64

typedef struct
{
  int x, y, width, height;
} MotleyRect;

/* Callbacks run one at a time, on the thread that called the engine. One that fails returns FALSE and
 * should set the error. The call into the engine then fails too. */
typedef gboolean (*MotleyReadFunc) (const MotleyRect *rect, float *pixels, gpointer data, GError **error);
typedef gboolean (*MotleyWriteFunc) (const MotleyRect *rect, const float *pixels, gpointer data,
                                     GError **error);

/* A source of pixels, which must not change. Reference counted, from any thread. */
typedef struct MotleyPicture MotleyPicture;

/* The name is for messages. Fails at once for a picture past the size limit. Takes data, even then. */
MotleyPicture *motley_picture_new (const char *name, int width, int height, MotleyReadFunc read,
                                   gpointer data, GDestroyNotify free_data, GError **error);
MotleyPicture *motley_picture_ref (MotleyPicture *picture);
void motley_picture_unref (MotleyPicture *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MotleyPicture, motley_picture_unref)

/* The rectangle lies inside the picture. */
gboolean motley_picture_read (MotleyPicture *picture, const MotleyRect *rect, float *pixels, GError **error);

/* A part of a picture. Fails unless the rectangle lies inside it. */
MotleyPicture *motley_picture_new_crop (MotleyPicture *picture, const MotleyRect *rect, GError **error);

/* A short text that differs between pictures whose visible pixels differ at 8 bits. It reads them all. */
char *motley_picture_digest (MotleyPicture *picture, GCancellable *cancellable, GError **error);

/* The rectangle that a result of this content fills: its own, times the setting `scale`. Past the size limit
 * it fails, and gives the content's. */
gboolean motley_result_extent (const MotleyPicture *content, const MotleyParams *params, MotleyRect *extent,
                               GError **error);

/* The paths of a folder's picture files, in byte order. */
GPtrArray *motley_list_pictures (const char *path, GError **error);
/* The same within the limit on styles, or for anything but a folder that path alone. */
GPtrArray *motley_style_files (const char *path, GError **error);

/* Whether both paths lead to one existing file, so that a host never overwrites an input. */
gboolean motley_is_same_file (const char *path, const char *other /* may be NULL */);

/* Fails past MOTLEY_MOST_STYLES, so that a host can refuse before it opens any. */
gboolean motley_check_style_count (guint count, GError **error);

/* ---- Guides ---- */

#define MOTLEY_MOST_GUIDE_COLOURS 16
#define MOTLEY_LONGEST_STENCIL_SIDE 4096

/* A grid that is stretched over a picture. It never changes. Reference counted, from any thread. */
typedef struct
{
  int width, height;
  int colour_count;                           /* 0 in a mask */
  guint32 colours[MOTLEY_MOST_GUIDE_COLOURS]; /* 0xRRGGBB */
  /* [height][width]. In a guide, 0 is clear and n is colours[n - 1]. A mask runs from 0 to 255. */
  guint8 cells[];
} MotleyStencil;

MotleyStencil *motley_stencil_new (const guint8 *cells, int width, int height, const guint32 *colours,
                                   int colour_count, GError **error);
/* From a drawing of any size. Soft edges and a JPEG's noise go to the colours that were meant. */
MotleyStencil *motley_stencil_new_guide (MotleyPicture *picture, GError **error);
/* From a picture of any size. White is 255, and black and clear are 0. */
MotleyStencil *motley_stencil_new_mask (MotleyPicture *picture, GError **error);
/* These two take NULL. */
MotleyStencil *motley_stencil_ref (MotleyStencil *stencil);
void motley_stencil_unref (MotleyStencil *stencil);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MotleyStencil, motley_stencil_unref)

/* What lies over a content. Any member may be NULL. Only Brush follows the first two. */
typedef struct
{
  MotleyStencil *guide; /* each colour is painted with the same one of the styles' guides, if they have it */
  MotleyStencil *protect;   /* a mask of what keeps its shapes and detail */
  MotleyStencil *selection; /* a mask of what is painted at all */
} MotleyGuides;

/* A style with a guide, on which black is never used. If the style is a crop, the guide is stretched over the
 * picture that it was cut from. A NULL guide gives the style without one. */
MotleyPicture *motley_picture_new_guided (MotleyPicture *style, MotleyStencil *guide);

/* ---- Locks ---- */

#define MOTLEY_MOST_LOCKS 64 /* one on another */
#define MOTLEY_LONGEST_MASK_SIDE 1024

/* Holds a part of one variation while the rest is painted anew. It never changes. Reference counted, from
 * any thread. */
typedef struct MotleyLock MotleyLock;

/* The mask is stretched over the content; a byte that is not 0 holds. The held variation is the one that
 * held_params paints under held_lock, which may be NULL. */
MotleyLock *motley_lock_new (const guint8 *mask, int width, int height, const MotleyParams *held_params,
                             MotleyLock *held_lock, GError **error);
/* The same from a picture of any size. What is nearer white than black, and mostly opaque, holds. */
MotleyLock *motley_lock_new_from_picture (MotleyPicture *mask, const MotleyParams *held_params,
                                          MotleyLock *held_lock, GError **error);
/* The same lock, for a held variation that has these guides. */
MotleyLock *motley_lock_new_guided (const MotleyLock *lock, const MotleyGuides *held_guides);
MotleyLock *motley_lock_ref (MotleyLock *lock);
void motley_lock_unref (MotleyLock *lock);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MotleyLock, motley_lock_unref)

/* The lock keeps ownership of these. The mask's bytes are 0 or 255. */
const guint8 *motley_lock_get_mask (const MotleyLock *lock, int *width, int *height);
const MotleyParams *motley_lock_get_held_params (const MotleyLock *lock);
MotleyLock *motley_lock_get_held_lock (const MotleyLock *lock);

/* ---- Rendering ---- */

/* How a caller follows and stops a render. Any member may be NULL. */
typedef struct
{
  void (*progress) (double fraction, gpointer data); /* rises to 1 */
  gpointer data;
  GCancellable *cancellable;
  /* A slow method shows its work so far: the whole picture, opaque, at a size of its choosing. */
  void (*draft) (const float *pixels, int width, int height, gpointer data);
} MotleyMonitor;

/* A content and its styles. The pair keeps whatever does not depend on the seed, so only the first render
 * pays for it. Use a pair from one thread at a time; it stays usable after any failure. */
typedef struct MotleyPair MotleyPair;

/* Does no work, and reads nothing yet. Each style takes one of the style-weights. There may be
 * none, if some are added before the first render. */
MotleyPair *motley_pair_new (MotleyPicture *content, MotleyPicture *const *styles, guint style_count);
/* Adds pictures that share one of the style-weights, such as a folder's. Transparent parts are not used. */
void motley_pair_add_style (MotleyPair *pair, MotleyPicture *const *pictures, guint count);
/* Takes all the styles away. If the same are added again, perhaps with other guides, what is known of them is
 * kept. */
void motley_pair_remove_styles (MotleyPair *pair);
/* Keeps what is known of the styles, so that a batch prepares them once. */
void motley_pair_set_content (MotleyPair *pair, MotleyPicture *content);
/* From now on, held pixels are exactly the held variation's, painted with this pair's model and, unless
 * the lock came with styles of its own, with this pair's styles. The seam lies outside them. NULL takes the
 * lock off. */
void motley_pair_set_lock (MotleyPair *pair, MotleyLock *lock);
/* From now on, and until the content is set again, only what is near the changes is painted. The other pixels
 * are exactly those of an earlier result, which has the new one's size. `changes` is a mask over the content.
 * Two NULLs take them off. */
void motley_pair_set_earlier (MotleyPair *pair, MotleyPicture *result, MotleyStencil *changes);
/* NULL takes them off. */
void motley_pair_set_guides (MotleyPair *pair, const MotleyGuides *guides);
void motley_pair_free (MotleyPair *pair);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MotleyPair, motley_pair_free)

/* Renders params->seed at the size of motley_result_extent(), with the content's alpha, and hands each pixel
 * of the region (NULL for all) to write() once. A pixel does not depend on the region. The monitor may be
 * NULL. */
gboolean motley_pair_render (MotleyPair *pair, const MotleyParams *params, const MotleyRect *region,
                             MotleyWriteFunc write, gpointer data, const MotleyMonitor *monitor,
                             GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* Reads the content ahead, for a host that has no style yet. It changes no picture. A failure is left for the
 * render to report. */
void motley_pair_read_content (MotleyPair *pair, const MotleyParams *params, GCancellable *cancellable);

/* Gets a seed that is painted already, and takes it with motley_pair_render() or motley_pair_preview(). */
typedef gboolean (*MotleySeedFunc) (MotleyPair *pair, const MotleyParams *params, gpointer data,
                                    GError **error);

/* Paints params->count seeds, several at once where that is quicker, and calls take() with each in order. The
 * monitor follows one seed at a time, up to the fraction from which motley_pair_render() goes on. It stops at
 * the first failure. */
gboolean motley_pair_each_seed (MotleyPair *pair, const MotleyParams *params, MotleySeedFunc take,
                                gpointer data, const MotleyMonitor *monitor,
                                GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* The same picture at the working size: quick, however large the content. Its aspect ratio is only near
 * the content's, so draw it into a rectangle of the content's shape. Free the pixels with g_free(). */
float *motley_pair_preview (MotleyPair *pair, const MotleyParams *params, int *width, int *height,
                            const MotleyMonitor *monitor, GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* The styles at their working size, one below the other, under a heat map of their activations. Free the
 * pixels with g_free(). */
float *motley_pair_heat_map (MotleyPair *pair, const MotleyParams *params, int *width, int *height,
                             const MotleyMonitor *monitor, GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* How much the variation takes from each part of one style picture, counted in the order they were added:
 * one float a cell, from 0 for nothing towards 1. The cells cover the whole picture. Free with g_free(). */
float *motley_pair_usage (MotleyPair *pair, const MotleyParams *params, guint picture_index, int *width,
                          int *height, const MotleyMonitor *monitor,
                          GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* The things that Motley sees, such as a sky or a face: a MotleyStencil for the content, and then one for
 * each style picture. Each cell is the number of a thing, or 0 where there is nothing to paint with. */
GPtrArray *motley_pair_things (MotleyPair *pair, const MotleyParams *params, const MotleyMonitor *monitor,
                               GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* Those things with new numbers: each of the content's has that of the styles' thing that paints most of it.
 * The rest are 0. */
GPtrArray *motley_pair_pairing (MotleyPair *pair, const MotleyParams *params, const GPtrArray *things,
                                const MotleyMonitor *monitor, GError **error) G_GNUC_WARN_UNUSED_RESULT;

#include "motley-recipe.h"

G_END_DECLS
