#include "earlier.h"

#include <glib/gi18n-lib.h>

#include "snapshot.h"

#define STRIP_ROWS 64

Earlier *
earlier_open_layer (HostItem layer, const MotleyRecipe *recipe, const Source *content, GError **error)
{
  g_autoptr (Source) result = source_new ();
  result->name = gimp_item_get_name (layer);
  result->origin.layer = host_item_id (layer);
  if (!gimp_item_is_layer (layer) || gimp_item_is_group (layer))
    {
      g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
                   _ ("Cannot update “%s”: choose a single result layer."), result->name);
      return NULL;
    }
  return snapshot_take_bare (result, layer, error) ? earlier_new (result, recipe, content, error) : NULL;
}

gboolean
earlier_check_layer (const Source *result, GError **error)
{
  HostItem layer = host_item_by_id (result->origin.layer);
  if (gimp_item_is_valid (layer) && gimp_drawable_get_width (layer) == result->width
      && gimp_drawable_get_height (layer) == result->height)
    return TRUE;
  g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
               _ ("The result “%s” has been deleted or has changed size. Run Motley again."), result->name);
  return FALSE;
}

GeglBuffer *
repainted_new (const Source *result)
{
  return gegl_buffer_new (GEGL_RECTANGLE (0, 0, result->width, result->height), babl_format ("Y u8"));
}

gboolean
repainted_note (GeglBuffer *repainted, const Source *result, const MotleyRect *rect, const float *pixels,
                GError **error)
{
  gsize count = (gsize) rect->width * rect->height;
  g_autofree float *before = g_new (float, 4 * count);
  g_autofree guint8 *differs = g_malloc0 (count);
  if (!motley_picture_read (result->picture, rect, before, error))
    return FALSE;
  for (gsize i = 0; i < 4 * count; i++)
    differs[i / 4] |= islessgreater (pixels[i], before[i]);
  gegl_buffer_set (repainted, GEGL_RECTANGLE (rect->x, rect->y, rect->width, rect->height), 0, NULL, differs,
                   GEGL_AUTO_ROWSTRIDE);
  return TRUE;
}

static void
merge_strip (GeglBuffer *layer, GeglBuffer *pixels, GeglBuffer *repainted, const GeglRectangle *strip)
{
  gsize count = (gsize) strip->width * strip->height;
  g_autofree guint8 *differs = g_malloc (count);
  gegl_buffer_get (repainted, strip, 1, NULL, differs, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
  if (memchr (differs, TRUE, count) == NULL)
    return;
  const Babl *format = gegl_buffer_get_format (layer);
  gsize size = babl_format_get_bytes_per_pixel (format);
  g_autofree guint8 *own = g_malloc (count * size), *painted = g_malloc (count * size);
  gegl_buffer_get (layer, strip, 1, format, own, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
  gegl_buffer_get (pixels, strip, 1, format, painted, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
  for (gsize i = 0; i < count; i++)
    if (differs[i])
      memcpy (own + i * size, painted + i * size, size);
  gegl_buffer_set (layer, strip, 0, format, own, GEGL_AUTO_ROWSTRIDE);
}

HostItem
earlier_copy_layer (HostItem layer, GeglBuffer *pixels, GeglBuffer *repainted)
{
  HostItem copy = gimp_layer_copy (layer);
  /* GIMP ends a plug-in that writes to locked pixels. */
  gimp_item_set_lock_content (copy, FALSE);
  gimp_layer_add_alpha (copy);
  GeglBuffer *buffer = gimp_drawable_get_buffer (copy);
  int width = gegl_buffer_get_width (buffer), height = gegl_buffer_get_height (buffer);
  for (int y = 0; y < height; y += STRIP_ROWS)
    merge_strip (buffer, pixels, repainted, GEGL_RECTANGLE (0, y, width, MIN (STRIP_ROWS, height - y)));
  g_object_unref (buffer); /* sends the pixels to GIMP */
  gimp_item_set_lock_content (copy, gimp_item_get_lock_content (layer));
  gimp_item_set_visible (copy, TRUE);
  return copy;
}
