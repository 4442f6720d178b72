#include "bundled.h"

#include <glib/gi18n-lib.h>

static const struct
{
  const char *file, *title;
} paintings[] = {
  { "road-to-tarascon.jpg", N_ ("The Road to Tarascon") },
  { "cafe-terrace.jpg", N_ ("Café Terrace at Night") },
  { "church-at-auvers.jpg", N_ ("The Church at Auvers") },
  { "harvest.jpg", N_ ("The Harvest") },
  { "langlois-bridge.jpg", N_ ("The Langlois Bridge") },
  { "night-cafe.jpg", N_ ("The Night Café") },
  { "pere-tanguy.jpg", N_ ("Père Tanguy") },
  { "asylum-vestibule.jpg", N_ ("Vestibule of the Asylum") },
};

GPtrArray *
bundled_list (void)
{
  g_autofree char *folder = motley_data_path ("styles");
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < G_N_ELEMENTS (paintings); i++)
    g_ptr_array_add (paths, g_build_filename (folder, paintings[i].file, NULL));
  return paths;
}

static gboolean
find_painting (const char *path, guint *index)
{
  g_autoptr (GPtrArray) paths = bundled_list ();
  return g_ptr_array_find_with_equal_func (paths, path, g_str_equal, index);
}

gboolean
bundled_has (const char *path)
{
  return find_painting (path, NULL);
}

char *
title_of_file (const char *path)
{
  guint index;
  return find_painting (path, &index) ? g_strdup (_ (paintings[index].title))
                                      : g_filename_display_basename (path);
}
