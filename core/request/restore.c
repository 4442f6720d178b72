#include "restore.h"

#include <glib/gi18n-lib.h>

#include "image/lock.h"
#include "image/reduced.h"
#include "image/stencil.h"
#include "recipe/folders.h"
#include "recipe/recipe.h"
#include "render/style-set.h"

/* A reduced picture holds floats, so it saves memory only on one of so many times the area. */
#define LEAST_REDUCTION 16

/* Takes the notice, which may be NULL. */
static void
tell (const RequestHost *host, char *notice)
{
  if (notice != NULL)
    host->tell (host, notice);
  g_free (notice);
}

/* Leaves out the XCF files of a folder, where only they could not be read. */
static void
drop_unreadable (const RequestHost *host, GPtrArray *files)
{
  for (guint i = files->len; host->open_layer == NULL && i-- > 0;)
    if (files->len > 1 && has_extension (files->pdata[i], "xcf"))
      {
        g_autofree char *name = g_filename_display_name (files->pdata[i]);
        tell (host, g_strdup_printf (_ ("The style “%s” is not used, since only GIMP reads XCF."), name));
        g_ptr_array_remove_index (files, i);
      }
}

/* A folder's pictures share the room for styles and cannot be cropped, so most of a large one is never read.
 */
static gboolean
let_go_of_pixels (const RequestHost *host, Source *style, guint count, GError **error)
{
  double area = MOST_STYLE_AREA / count;
  if (count == 1 || (double) style->width * style->height <= LEAST_REDUCTION * area)
    return TRUE;
  MotleyPicture *reduced =
      picture_new_reduced (style->picture, style->stored ?: style->picture, area, host->threads, error);
  if (reduced != NULL)
    source_replace_pixels (style, reduced);
  return reduced != NULL;
}

static gboolean
add_files (const RequestHost *host, GPtrArray *styles, const char *path, GPtrArray *files, GError **error)
{
  gboolean is_folder = g_file_test (path, G_FILE_TEST_IS_DIR);
  if (is_folder)
    tell (host, folder_passed_over (path));
  drop_unreadable (host, files);
  for (guint i = 0; i < files->len; i++)
    {
      Source *style = host->open_file (host, files->pdata[i], error);
      if (style == NULL)
        return FALSE;
      style->origin.path = g_intern_string (files->pdata[i]);
      style->identity = motley_identity_new_for_path (path);
      style->folder = is_folder ? g_intern_string (path) : NULL;
      style->shares_weight = i > 0;
      g_ptr_array_add (styles, style);
      if (!let_go_of_pixels (host, style, files->len, error))
        return FALSE;
    }
  return TRUE;
}

GPtrArray *
styles_open (const RequestHost *host, const Origin *origins, guint count, GError **error)
{
  /* All are counted first, so that too many are refused at once. */
  g_autoptr (GPtrArray) lists = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  guint total = 0;
  for (guint i = 0; i < count; i++)
    {
      GPtrArray *files =
          origins[i].path != NULL ? motley_style_files (origins[i].path, error) : g_ptr_array_new ();
      if (files == NULL)
        return NULL;
      total += MAX (files->len, 1);
      g_ptr_array_add (lists, files);
    }
  if (!motley_check_style_count (total, error))
    return NULL;

  g_autoptr (GPtrArray) styles = sources_new ();
  for (guint i = 0; i < count; i++)
    {
      Source *layer = origins[i].path == NULL ? host->open_layer (host, origins[i].layer, error) : NULL;
      if (layer != NULL)
        g_ptr_array_add (styles, layer);
      else if (origins[i].path == NULL || !add_files (host, styles, origins[i].path, lists->pdata[i], error))
        return NULL;
    }
  return g_steal_pointer (&styles);
}

/* Adds one style's sources with the crop and the guides of its identity, which may be NULL. */
static gboolean
add_cropped (GPtrArray *styles, Source *const *sources, guint count, const MotleyIdentity *style,
             GError **error)
{
  g_autoptr (GPtrArray) parts = sources_new ();
  const GPtrArray *guides = style != NULL ? style->guides : NULL;
  for (guint i = 0; i < count; i++)
    {
      g_autoptr (Source) part = style != NULL && style->crop.width > 0
                                    ? source_new_crop (sources[i], &style->crop, error)
                                    : source_ref (sources[i]);
      if (part == NULL)
        return FALSE;
      g_ptr_array_add (parts,
                       source_new_guided (part, guides != NULL && i < guides->len ? guides->pdata[i] : NULL));
    }
  g_ptr_array_extend_and_steal (styles, g_steal_pointer (&parts));
  return TRUE;
}

/* The same file or layer, even if it has been edited, or else the same pixels. */
static gboolean
is_same_style (const MotleyIdentity *before, const MotleyIdentity *now)
{
  if (motley_identity_matches (before, now))
    return TRUE;
  if (before->kind == MOTLEY_IDENTITY_LAYER || now->kind == MOTLEY_IDENTITY_LAYER)
    return before->tattoo != 0 && before->tattoo == now->tattoo && g_str_equal (before->name, now->name);
  g_autofree char *path = motley_identity_locate (before, NULL), *other = motley_identity_locate (now, NULL);
  return path != NULL && motley_is_same_file (path, other);
}

GPtrArray *
styles_crop_like (const RequestHost *host, const GPtrArray *styles, const MotleyRecipe *recipe,
                  gboolean *are_same, GError **error)
{
  g_autoptr (GPtrArray) cropped = sources_new ();
  guint index = 0, same_count = 0;
  for (guint first = 0, end; first < styles->len; first = end, index++)
    {
      end = styles_group_end (styles, first);
      Source **group = (Source **) styles->pdata + first;
      const MotleyIdentity *before = index < recipe->styles->len ? recipe->styles->pdata[index] : NULL;
      g_autoptr (MotleyIdentity) now = before != NULL ? source_identify (group, end - first, error) : NULL;
      if (before != NULL && now == NULL)
        return NULL;
      gboolean is_same = before != NULL && is_same_style (before, now);
      same_count += is_same;
      tell (host, identity_change (before, now, FALSE));
      if (!add_cropped (cropped, group, end - first, is_same ? before : NULL, error))
        return NULL;
    }
  *are_same = same_count == index && index == recipe->styles->len;
  return g_steal_pointer (&cropped);
}

/* Sets `gone` to what there is to say if the style is in none of them. */
static GArray *
list_candidates (const RequestHost *host, const MotleyIdentity *style, GError **gone)
{
  GArray *candidates = host->find_style_layers != NULL ? host->find_style_layers (host, style)
                                                       : g_array_new (FALSE, FALSE, sizeof (Candidate));
  if (style->kind == MOTLEY_IDENTITY_LAYER)
    {
      g_set_error (gone, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
                   host->find_style_layers != NULL
                       ? _ ("The style layer “%s” is gone. Open its image, or choose another style.")
                       : _ ("The recipe's picture “%s” is a layer in GIMP. Export it, and name the file on "
                            "the command line."),
                   style->name);
      return candidates;
    }
  g_autofree char *path = motley_identity_locate (style, gone);
  guint place = 0;
  while (place < candidates->len && g_array_index (candidates, Candidate, place).is_certain)
    place++;
  return g_array_insert_vals (candidates, place, &(Candidate){ { .path = g_intern_string (path) }, TRUE },
                              path != NULL);
}

/* The uncropped sources of one style: the first candidate that is unchanged, or else the first certain one.
 */
static GPtrArray *
find_style (const RequestHost *host, const MotleyIdentity *style, RestoreMode mode, GError **error)
{
  g_autoptr (GError) gone = NULL, unreadable = NULL;
  g_autoptr (GArray) candidates = list_candidates (host, style, &gone);
  g_autoptr (GPtrArray) changed = NULL;
  g_autofree char *change = NULL;
  for (guint i = 0; i < candidates->len; i++)
    {
      const Candidate *candidate = &g_array_index (candidates, Candidate, i);
      g_autoptr (GPtrArray) sources = styles_open (
          host, &candidate->origin, 1, candidate->is_certain && unreadable == NULL ? &unreadable : NULL);
      if (sources == NULL)
        continue;
      if (style->digest == NULL || (candidate->is_certain && mode == RESTORE_AS_IT_IS))
        return g_steal_pointer (&sources);
      g_autoptr (MotleyIdentity) now = source_identify ((Source **) sources->pdata, sources->len, NULL);
      if (now != NULL && g_str_equal (style->digest, now->digest))
        return g_steal_pointer (&sources);
      if (candidate->is_certain && changed == NULL)
        {
          changed = g_steal_pointer (&sources);
          change = identity_change (style, now, FALSE);
        }
    }
  if (changed == NULL)
    g_propagate_error (error, g_error_copy (unreadable != NULL ? unreadable : gone));
  tell (host, g_steal_pointer (&change));
  return g_steal_pointer (&changed);
}

static GPtrArray *
restore_styles (const RequestHost *host, const GPtrArray *identities, RestoreMode mode, GError **error)
{
  g_autoptr (GPtrArray) styles = sources_new ();
  for (guint i = 0; i < identities->len; i++)
    {
      const MotleyIdentity *style = identities->pdata[i];
      g_autoptr (GError) failure = NULL;
      g_autoptr (GPtrArray) sources = find_style (host, style, mode, &failure);
      if (sources != NULL)
        add_cropped (styles, (Source **) sources->pdata, sources->len, style, &failure);
      if (failure == NULL)
        continue;
      if (mode != RESTORE_WHAT_IS_LEFT)
        {
          g_propagate_error (error, g_steal_pointer (&failure));
          return NULL;
        }
      host->tell (host, failure->message);
      if (sources != NULL)
        g_ptr_array_extend_and_steal (styles, g_steal_pointer (&sources));
    }
  return g_steal_pointer (&styles);
}

static GPtrArray *
restore_or_stand_in (const RequestHost *host, const GPtrArray *identities, const GPtrArray *stand_ins,
                     RestoreMode mode, GError **error)
{
  g_autoptr (GError) gone = NULL;
  GPtrArray *styles = restore_styles (host, identities, mode, stand_ins != NULL ? &gone : error);
  if (gone == NULL)
    return styles;
  tell (host,
        g_strdup_printf (_ ("The locked part is painted again, in the styles given. %s"), gone->message));
  return g_ptr_array_ref ((GPtrArray *) stand_ins);
}

/* Weights that were for another number of styles give way to equal ones. */
static MotleyParams
fitted_to (MotleyParams params, const GPtrArray *styles)
{
  g_autoptr (GPtrArray) groups = styles_group_pictures (styles);
  g_autoptr (GArray) weights =
      params.style_weights != NULL ? motley_parse_style_weights (params.style_weights, NULL) : NULL;
  if (weights != NULL && weights->len != groups->len)
    params.style_weights = NULL;
  return params;
}

/* `styles` are those of the variation on top of the lock. */
static MotleyLock *
restore_lock (const RequestHost *host, const MotleyLock *lock, const GPtrArray *styles,
              const GPtrArray *stand_ins, RestoreMode mode, GError **error)
{
  const GPtrArray *identities = lock->held_styles.identities;
  g_autoptr (GPtrArray) own =
      identities != NULL ? restore_or_stand_in (host, identities, stand_ins, mode, error) : sources_new ();
  if (own == NULL)
    return NULL;
  styles = own->len > 0 ? own : styles;
  g_autoptr (MotleyLock) beneath =
      lock->held_lock != NULL ? restore_lock (host, lock->held_lock, styles, stand_ins, mode, error) : NULL;
  if (lock->held_lock != NULL && beneath == NULL)
    return NULL;
  g_autoptr (GPtrArray) groups = styles_group_pictures (own);
  MotleyParams params = fitted_to (lock->held_params, styles);
  return lock_new_like (lock, &params, beneath,
                        own->len > 0 ? (HeldStyles){ groups, .sources = own } : (HeldStyles){ 0 });
}

Variation *
variation_restore (const RequestHost *host, const MotleyRecipe *recipe, const GPtrArray *styles,
                   const GPtrArray *stand_ins, RestoreMode mode, GError **error)
{
  g_autoptr (GPtrArray) own =
      styles == NULL ? restore_or_stand_in (host, recipe->styles, stand_ins, mode, error) : NULL;
  if (styles == NULL && (styles = own) == NULL)
    return NULL;
  g_autoptr (MotleyLock) lock =
      recipe->lock != NULL ? restore_lock (host, recipe->lock, styles, stand_ins, mode, error) : NULL;
  if (recipe->lock != NULL && lock == NULL)
    return NULL;
  /* A preset may have weights and no styles, for those that are chosen next. */
  MotleyParams params =
      recipe->styles->len > 0 || styles->len > 0 ? fitted_to (recipe->params, styles) : recipe->params;
  params.threads = host->threads;
  return variation_new (&params, styles, &recipe->guides, lock);
}

gboolean
recipe_compare_model (const RequestHost *host, const MotleyRecipe *recipe, const MotleyParams *params,
                      GError **error)
{
  g_autoptr (MotleyRecipe) now = motley_recipe_new (params, NULL);
  now->model_hash = motley_model_hash (params, error);
  tell (host, motley_recipe_changes (recipe, now));
  return now->model_hash != NULL;
}

static gboolean
identify_styles (const RequestHost *host, const GPtrArray *styles, GPtrArray *identities, GError **error)
{
  for (guint first = 0, end; first < styles->len; first = end)
    {
      end = styles_group_end (styles, first);
      Source **group = (Source **) styles->pdata + first;
      MotleyIdentity *identity = source_identify (group, end - first, error);
      if (identity == NULL)
        return FALSE;
      g_ptr_array_add (identities, identity);
      if (group[0]->origin.layer != 0)
        host->note_style_layer (identity, group[0]->origin.layer);
    }
  return TRUE;
}

/* The lock as a recipe has it: with identities in place of opened styles. */
static MotleyLock *
identify_lock (const RequestHost *host, const MotleyLock *lock, GError **error)
{
  g_autoptr (MotleyLock) beneath =
      lock->held_lock != NULL ? identify_lock (host, lock->held_lock, error) : NULL;
  g_autoptr (GPtrArray) identities = lock->held_styles.sources != NULL ? identities_new () : NULL;
  if ((lock->held_lock != NULL && beneath == NULL)
      || (identities != NULL && !identify_styles (host, lock->held_styles.sources, identities, error)))
    return NULL;
  return lock_new_like (lock, &lock->held_params, beneath, (HeldStyles){ .identities = identities });
}

MotleyRecipe *
variation_recipe (const RequestHost *host, const Variation *variation, const Source *content, GError **error)
{
  g_autoptr (MotleyRecipe) recipe = motley_recipe_new (&variation->params, NULL);
  recipe->guides = guides_copy (&variation->guides);
  if ((recipe->model_hash = motley_model_hash (&variation->params, error)) == NULL
      || (content != NULL
          && (recipe->content = source_identify_content (content, variation->params.threads, error)) == NULL)
      || (variation->lock != NULL && (recipe->lock = identify_lock (host, variation->lock, error)) == NULL)
      || !identify_styles (host, variation->styles, recipe->styles, error))
    return NULL;
  return g_steal_pointer (&recipe);
}
