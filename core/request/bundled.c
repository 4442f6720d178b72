#include "bundled.h"

#include <glib/gi18n-lib.h>

#include "settings/params.h"

#define VAN_GOGH "Vincent van Gogh"

typedef struct
{
  const char *file, *title;
  const char *painter; /* NULL for a medium */
  const char *look;    /* options, or NULL */
} Bundled;

/* Recipes name these files, so their pixels never change. */
static const Bundled styles[] = {
  { "pencil.jpg", N_ ("Pencil"), .look = "method=medium bare-paper=0.9" },
  { "charcoal.jpg", N_ ("Charcoal"), .look = "method=medium bare-paper=0.85 strength=0.8" },
  { "ink.jpg", N_ ("Pen and ink"),
    .look = "method=medium bare-paper=1 strength=0.8 detail=1 stroke-size=0.65" },
  { "watercolour.jpg", N_ ("Watercolour"),
    .look = "method=medium bare-paper=0.65 strength=0.8 stroke-size=1.15" },
  { "impasto.jpg", N_ ("Impasto"), .look = "method=medium strength=0.8 stroke-size=1.3" },
  { "road-to-tarascon.jpg", N_ ("The Road to Tarascon"), .painter = VAN_GOGH },
  { "cafe-terrace.jpg", N_ ("Café Terrace at Night"), .painter = VAN_GOGH },
  { "church-at-auvers.jpg", N_ ("The Church at Auvers"), .painter = VAN_GOGH },
  { "harvest.jpg", N_ ("The Harvest"), .painter = VAN_GOGH },
  { "langlois-bridge.jpg", N_ ("The Langlois Bridge"), .painter = VAN_GOGH },
  { "night-cafe.jpg", N_ ("The Night Café"), .painter = VAN_GOGH },
  { "pere-tanguy.jpg", N_ ("Père Tanguy"), .painter = VAN_GOGH },
  { "asylum-vestibule.jpg", N_ ("Vestibule of the Asylum"), .painter = VAN_GOGH },
  { "great-wave.jpg", N_ ("The Great Wave"), "Katsushika Hokusai", .look = "print-grain=paper" },
  { "summertime.jpg", N_ ("Summertime"), .painter = "Mary Cassatt" },
  { "girls-at-the-piano.jpg", N_ ("Girls at the Piano"), .painter = "Pierre-Auguste Renoir" },
  { "ramparts.jpg", N_ ("The Ramparts at Aigues-Mortes"), .painter = "Frédéric Bazille" },
  { "composition-8.jpg", N_ ("Composition VIII"), "Wassily Kandinsky", .look = "print-grain=oil" },
};

static BundledKind
kind_of (const Bundled *style)
{
  return style->painter == NULL ? BUNDLED_MEDIA : BUNDLED_PAINTINGS;
}

static char *
path_of (const Bundled *style)
{
  g_autofree char *folder = motley_data_path ("styles");
  return g_build_filename (folder, style->file, NULL);
}

GPtrArray *
bundled_list (BundledKind kind)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  for (const Bundled *style = styles; style < styles + G_N_ELEMENTS (styles); style++)
    if (kind_of (style) == kind)
      g_ptr_array_add (paths, path_of (style));
  return paths;
}

/* All its members are NULL if there is none. */
static Bundled
find (const char *path)
{
  for (const Bundled *style = styles; path != NULL && style < styles + G_N_ELEMENTS (styles); style++)
    {
      g_autofree char *own = g_str_has_suffix (path, style->file) ? path_of (style) : NULL;
      if (own != NULL && (g_str_equal (own, path) || motley_is_same_file (own, path)))
        return *style;
    }
  return (Bundled){ 0 };
}

gboolean
bundled_has (const char *path)
{
  return find (path).file != NULL;
}

gboolean
bundled_is_medium (const char *path)
{
  Bundled style = find (path);
  return style.file != NULL && kind_of (&style) == BUNDLED_MEDIA;
}

const char *
bundled_painter (const char *path)
{
  return find (path).painter;
}

void
look_apply (MotleyParams *params, const char *path)
{
  motley_params_parse (params, find (path).look ?: "", NULL, NULL);
}

void
look_remove (MotleyParams *params, const char *path)
{
  MotleyParams look = motley_params_default ();
  look_apply (&look, path);
  for (const MotleyParamInfo *info = motley_param_table (); info->name != NULL; info++)
    if (info->kind != MOTLEY_PARAM_TEXT && motley_params_get_stored (&look, info) != info->initial
        && motley_params_get_stored (&look, info) == motley_params_get_stored (params, info))
      motley_params_set (params, info, info->initial, NULL);
}

char *
title_of_file (const char *path)
{
  const char *title = find (path).title;
  return title != NULL ? g_strdup (_ (title)) : g_filename_display_basename (path);
}
