#include "guides.h"

#include <glib/gi18n-lib.h>

#include "image/guide.h"
#include "image/stencil.h"

MotleyPicture *
request_open_overlay (Request *request, const char *setting, const char *name, const Source *style,
                      GError **error)
{
  const RequestHost *host = request->host;
  g_autoptr (GError) failure = NULL;
  MotleyPicture *item = host->find_overlay != NULL ? host->find_overlay (host, name, style, &failure) : NULL;
  if (failure != NULL)
    g_propagate_error (error, g_error_copy (failure));
  if (item != NULL || failure != NULL)
    return item;
  outputs_protect (&request->outputs, name);
  g_autoptr (Source) file = host->open_file (host, name, error);
  if (file == NULL && host->find_overlay != NULL)
    g_prefix_error (error, _ ("%s names no channel, layer or picture file. "), setting);
  return file != NULL ? motley_picture_ref (file->picture) : NULL;
}

/* Replaces the stencil. With no name, or a picture that marks nothing, it becomes NULL. */
static gboolean
open_stencil (Request *request, const char *setting, const char *name, const Source *style,
              MotleyStencil **stencil, GError **error)
{
  g_clear_pointer (stencil, motley_stencil_unref);
  if (name == NULL || *name == '\0')
    return TRUE;
  g_autoptr (MotleyPicture) picture = request_open_overlay (request, setting, name, style, error);
  g_autoptr (MotleyStencil) opened = picture == NULL ? NULL
                                     : g_str_equal (setting, "protect")
                                         ? motley_stencil_new_mask (picture, error)
                                         : motley_stencil_new_guide (picture, error);
  *stencil = stencil_is_blank (opened) ? NULL : motley_stencil_ref (opened);
  return opened != NULL;
}

/* The pictures of a folder all take its guide. */
static GPtrArray *
guide_styles (Request *request, const char *const *names, guint count, GError **error)
{
  const GPtrArray *styles = request->styles;
  g_autoptr (GPtrArray) groups = styles_group_pictures (styles), guided = sources_new ();
  if (count != groups->len)
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                   _ ("Give style-guide once for each style: %u times, not %u. For a style that has none, "
                      "leave it empty."),
                   groups->len, count);
      return NULL;
    }
  g_autoptr (MotleyStencil) guide = NULL;
  for (guint i = 0; i < styles->len; i++)
    {
      Source *style = styles->pdata[i];
      if (!style->shares_weight && !open_stencil (request, "style-guide", *names++, style, &guide, error))
        return NULL;
      g_ptr_array_add (guided, source_new_guided (style, guide));
    }
  return g_steal_pointer (&guided);
}

/* Adds the guide's colours whose bits are not set. */
static void
list_unpaired (GString *list, const MotleyStencil *guide, guint paired)
{
  for (int i = 0; guide != NULL && i < guide->colour_count; i++)
    if (!(paired >> (i + 1) & 1) && !guide_colour_is_paper (guide->colours[i]))
      g_string_append_printf (list, "%s#%06x", list->len > 0 ? ", " : "", guide->colours[i]);
}

/* Returns a sentence, or NULL if every colour of the content's guide has a partner. */
static char *
describe_unpaired (const Variation *variation)
{
  g_autoptr (GString) list = g_string_new (NULL);
  list_unpaired (list, variation->guides.guide, variation_paired_labels (variation));
  return list->len > 0 ? g_strdup_printf (
             _ ("No style's guide has a partner for these colours of the guide: %s."), list->str)
                       : NULL;
}

/* A style's guide may serve many pictures, each of which needs only some of its colours. */
static void
tell_of_spare_colours (const RequestHost *host, const Variation *variation)
{
  for (guint i = 0; i < variation->styles->len; i++)
    {
      const Source *style = variation->styles->pdata[i];
      Partners partners = guide_find_partners (style->picture, variation->guides.guide);
      guint paired = 0;
      for (gsize label = 0; label < G_N_ELEMENTS (partners.labels); label++)
        paired |= (guint) (partners.labels[label] != 0) << label;
      g_autoptr (GString) list = g_string_new (NULL);
      list_unpaired (list, source_guide (style), paired);
      g_autofree char *notice =
          g_strdup_printf (_ ("These colours of the guide of “%s” have no partner, and guide nothing: %s."),
                           style->name, list->str);
      if (list->len > 0 && !style->shares_weight)
        host->tell (host, notice);
    }
}

Variation *
request_open_guides (Request *request, const char *name, const char *value, GError **error)
{
  MotleyParams params;
  if (!request_params (request, name, value, &params, error))
    return NULL;
  gboolean has_guide = request_gives (request, name, "guide"),
           is_added = g_strcmp0 (name, "style-guide") == 0;
  guint count = is_added ? 1 : request->style_guides->len;
  g_autoptr (GPtrArray) styles =
      count > 0 ? guide_styles (request, is_added ? &value : (const char **) request->style_guides->pdata,
                                count, error)
                : g_ptr_array_ref (request->styles);
  g_auto (MotleyGuides) guides = guides_copy (request->recipe != NULL ? &request->recipe->guides : NULL);
  if (styles == NULL
      || (has_guide && !open_stencil (request, "guide", params.guide, NULL, &guides.guide, error))
      || (request_gives (request, name, "protect")
          && !open_stencil (request, "protect", params.protect, NULL, &guides.protect, error)))
    return NULL;

  g_autoptr (Variation) variation = variation_new (&params, styles, &guides, NULL);
  g_autofree char *unpaired = describe_unpaired (variation);
  /* A recipe may hold an area that was marked in the dialog and never given a partner. */
  if (unpaired != NULL && has_guide)
    {
      g_set_error_literal (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE, unpaired);
      return NULL;
    }
  if (unpaired != NULL)
    request->host->tell (request->host, unpaired);
  if (count > 0)
    tell_of_spare_colours (request->host, variation);
  return g_steal_pointer (&variation);
}
