#include "source.h"

#include "image/read.h"
#include "image/stencil.h"
#include "recipe/recipe.h"

static GMutex digests;

Source *
source_new (void)
{
  return g_atomic_rc_box_new0 (Source);
}

Source *
source_ref (Source *source)
{
  return g_atomic_rc_box_acquire (source);
}

void
source_replace_pixels (Source *source, MotleyPicture *picture)
{
  if (source->file != NULL)
    source->free_file (g_steal_pointer (&source->file));
  g_clear_pointer (&source->stored, motley_picture_unref);
  g_clear_pointer (&source->picture, motley_picture_unref);
  source->picture = picture;
}

static void
clear_source (gpointer data)
{
  Source *source = data;
  source_replace_pixels (source, NULL);
  g_free (source->name);
  g_free (source->place);
  g_clear_pointer (&source->identity, motley_identity_free);
  g_clear_object (&source->thumbnail);
  motley_stencil_unref (source->selection);
  g_clear_pointer (&source->whole, source_unref);
}

void
source_unref (Source *source)
{
  g_atomic_rc_box_release_full (source, clear_source);
}

/* Takes the picture. */
static Source *
derive (Source *whole, MotleyPicture *picture, MotleyRect crop)
{
  Source *source = source_new ();
  *source = (Source){ .origin = whole->origin,
                      .name = g_strdup (whole->name),
                      .width = picture->width,
                      .height = picture->height,
                      .picture = picture,
                      .folder = whole->folder,
                      .shares_weight = whole->shares_weight,
                      .whole = source_ref (whole),
                      .crop = crop };
  return source;
}

Source *
source_new_crop (Source *whole, const MotleyRect *crop, GError **error)
{
  MotleyPicture *picture = motley_picture_new_crop (whole->picture, crop, error);
  return picture != NULL ? derive (whole, picture, *crop) : NULL;
}

Source *
source_new_guided (Source *style, MotleyStencil *guide)
{
  if (stencil_equal (guide, source_guide (style)))
    return source_ref (style);
  if (guide == NULL && style->crop.width == 0)
    return source_ref (source_whole (style));
  return derive (source_whole (style), motley_picture_new_guided (style->picture, guide), style->crop);
}

MotleyStencil *
source_guide (const Source *style)
{
  return style->picture->guide;
}

gboolean
source_is_visible (const Source *content)
{
  return content->identity != NULL && content->identity->is_visible;
}

Source *
source_whole (Source *source)
{
  return source->whole != NULL ? source->whole : source;
}

static MotleyPicture *
stored_picture (const Source *source)
{
  return source->stored != NULL ? source->stored : source->picture;
}

MotleyIdentity *
source_identify_content (const Source *content, int threads, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&digests);
  MotleyIdentity *known = content->identity;
  return known->fingerprint != NULL
                 || identity_take_fingerprint (known, stored_picture (content), threads, error)
             ? motley_identity_copy (known)
             : NULL;
}

MotleyIdentity *
source_identify (Source *const *sources, guint count, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&digests);
  MotleyIdentity *known = source_whole (sources[0])->identity;
  g_autofree MotleyPicture **pictures = g_new (MotleyPicture *, count);
  for (guint i = 0; i < count; i++)
    pictures[i] = stored_picture (source_whole (sources[i]));
  if (known->digest == NULL && !motley_identity_take_digest (known, pictures, count, NULL, error))
    return NULL;
  MotleyIdentity *identity = motley_identity_copy (known);
  g_clear_pointer (&identity->fingerprint, g_free);
  identity->crop = sources[0]->crop;
  g_autoptr (GPtrArray) guides = stencils_new ();
  for (guint i = 0; i < count; i++)
    {
      g_ptr_array_add (guides, motley_stencil_ref (source_guide (sources[i])));
      if (guides->pdata[i] != NULL && identity->guides == NULL)
        identity->guides = g_ptr_array_ref (guides);
    }
  return identity;
}

GPtrArray *
sources_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) source_unref);
}

guint
styles_group_end (const GPtrArray *styles, guint first)
{
  guint end = first + 1;
  while (end < styles->len && ((Source *) styles->pdata[end])->shares_weight)
    end++;
  return end;
}

GPtrArray *
styles_group_pictures (const GPtrArray *styles)
{
  GPtrArray *groups = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  for (guint i = 0; i < styles->len; i++)
    {
      const Source *style = styles->pdata[i];
      if (!style->shares_weight)
        g_ptr_array_add (groups, g_ptr_array_new_with_free_func ((GDestroyNotify) motley_picture_unref));
      g_ptr_array_add (groups->pdata[groups->len - 1], motley_picture_ref (style->picture));
    }
  return groups;
}
