#include "sources.h"

#include <math.h>

typedef struct
{
  float pitch, alpha;
} Waves;

static gboolean
read_waves (const MotleyRect *rect, float *pixels, gpointer data, G_GNUC_UNUSED GError **error)
{
  const Waves *waves = data;
  for (int y = rect->y; y < rect->y + rect->height; y++)
    for (int x = rect->x; x < rect->x + rect->width; x++)
      for (int c = 0; c < 4; c++)
        *pixels++ = c == 3 ? waves->alpha : 0.5f + 0.4f * sinf (waves->pitch * (x * (c + 1) + y * (3 - c)));
  return TRUE;
}

Source *
new_source (const char *name, int width, int height, float alpha)
{
  Waves waves = { 0.03f * (1 + g_str_hash (name) % 7), alpha };
  Source *source = source_new ();
  *source = (Source){ .name = g_strdup (name), .width = width, .height = height };
  source->picture =
      motley_picture_new (name, width, height, read_waves, g_memdup2 (&waves, sizeof waves), g_free, NULL);
  g_assert_nonnull (source->picture);
  return source;
}

GPtrArray *
new_styles (const char *letters)
{
  GPtrArray *styles = g_ptr_array_new_with_free_func ((GDestroyNotify) source_unref);
  for (; *letters != '\0'; letters++)
    {
      Source *style = new_source ((char[]){ *letters, '\0' }, 100, 80, 1);
      style->shares_weight = g_ascii_isupper (*letters);
      style->folder = style->shares_weight || g_ascii_isupper (letters[1]) ? "/pictures/folder" : NULL;
      g_ptr_array_add (styles, style);
    }
  return styles;
}
