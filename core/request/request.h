/* What a user asks for, in the same words from any host: a recipe, then styles and settings that replace its
 * own. With no recipe, the first style's look stands in for one.
 *
 * Fill it in, and then call request_resolve(), request_open() and request_variation(), in that order. A
 * mistake in how it was put fails with a G_OPTION_ERROR. */
#pragma once

#include "outputs.h"
#include "variation.h"

typedef struct
{
  const RequestHost *host;
  char *recipe_name;       /* a layer, a file or a preset; may be NULL */
  GArray *origins;         /* of Origin: the styles that were given */
  GPtrArray *style_guides; /* their names, each of which may be empty */
  GPtrArray *settings;     /* each name, then its value, as given */

  /* From request_resolve() on. */
  MotleyRecipe *recipe;  /* may be NULL */
  MotleyRecipe *earlier; /* with `update`: that result's own recipe, or else the one given; otherwise NULL */
  MotleyParams params;
  Outputs outputs; /* it knows each input that has been opened */

  /* From request_open() on. */
  GPtrArray *styles;         /* of Source */
  gboolean has_other_styles; /* they are not the recipe's */
  Variation *guided;         /* from request_open_guides() */
  Variation *restored;       /* the recipe's variation, once it has been needed */
} Request;

/* The host must outlive it. */
Request request_new (const RequestHost *host);
void request_clear (Request *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Request, request_clear)

/* Takes a setting, or `recipe`, or `style`, which adds what style_path_for() finds. The last value
 * wins, but each `style-guide` is for the next style. */
void request_set (Request *request, const char *name, const char *value);
/* The same for each word of "key=value key=value". */
gboolean request_set_options (Request *request, const char *options, GError **error);

/* Loads the recipe, which with `update` is that result's unless another is given, and checks the settings. No
 * picture is opened yet. */
gboolean request_resolve (Request *request, GError **error);
gboolean request_open (Request *request, GError **error);

/* Whether a film is painted from keys: those of the setting or, unless that is given empty, the recipe's. The
 * request then needs no style. */
gboolean request_has_keys (const Request *request);

/* Notes the inputs of a variation that was made elsewhere, as if the request had opened it. */
void request_adopt (Request *request, const Variation *variation);

/* Whether the setting is in the request, or is the one that is added to it. */
gboolean request_gives (const Request *request, const char *added, const char *name);

/* The settings, or the variation with its lock, after one more setting. Its name may be NULL, for none. */
gboolean request_params (const Request *request, const char *name, const char *value, MotleyParams *params,
                         GError **error);
Variation *request_variation (Request *request, const char *name, const char *value, GError **error);

/* Sets a G_OPTION_ERROR. Returns FALSE. */
gboolean fail_on_usage (GError **error, const char *message);
