/* Opens the dialog on a target, and gives it GIMP's services. */
#include "interactive.h"

#include <gdk/gdk.h>
#include <glib/gi18n-lib.h>
#ifdef GDK_WINDOWING_X11
#include <gdk/gdkx.h>
#endif

#include "dialog.h"
#include "earlier.h"
#include "files.h"
#include "frames.h"
#include "many.h"
#include "paint.h"
#include "remembered.h"
#include "request-host.h"
#include "results.h"
#include "selection.h"
#include "snapshot.h"
#include "sources.h"
#include "visible.h"

typedef struct
{
  const Target *target;
  GArray *layers;
} Caller;

static GPtrArray *
open_styles (const Origin *origins, guint count, int thumbnail_size, gpointer data, GError **error)
{
  GimpHost host = request_host_new (((Caller *) data)->target->image, HOST_NONE);
  host.thumbnail_size = thumbnail_size;
  GPtrArray *styles = styles_open (&host.base, origins, count, error);
  end_file_progress ();
  return styles;
}

static Variation *
open_recipe (const MotleyRecipe *recipe, int thumbnail_size, GString *notices, gpointer data, GError **error)
{
  GimpHost host = request_host_new (((Caller *) data)->target->image, HOST_NONE);
  host.thumbnail_size = thumbnail_size;
  host.notices = notices;
  Variation *variation = recipe_compare_model (&host.base, recipe, &recipe->params, error)
                             ? variation_restore (&host.base, recipe, NULL, NULL, RESTORE_WHAT_IS_LEFT, error)
                             : NULL;
  end_file_progress ();
  return variation;
}

static MotleyRecipe *
write_recipe (const Variation *variation, GError **error)
{
  GimpHost host = request_host_new (HOST_NONE, HOST_NONE);
  return variation_recipe (&host.base, variation, NULL, error);
}

static gboolean
add_layers (const Subject *subject, const GPtrArray *variations, const MotleyMonitor *monitor, gpointer data,
            GError **error)
{
  const Caller *caller = data;
  g_autoptr (GArray) layers = paint_layers (caller->target, subject, variations, monitor, error);
  if (layers != NULL)
    g_array_append_vals (caller->layers, layers->data, layers->len);
  return layers != NULL;
}

static Source *
open_content (gboolean is_visible, gpointer data, GError **error)
{
  Target target = *((Caller *) data)->target;
  target.is_visible = is_visible;
  return target_open_content (&target, MOTLEY_CONTENT_THUMBNAIL_SIZE, error);
}

static gboolean
open_film (Subject *film, const char *keys, const GPtrArray *styles, gpointer data, GError **error)
{
  return frames_open (film, ((Caller *) data)->target->image, keys, styles, MOTLEY_CONTENT_THUMBNAIL_SIZE,
                      error);
}

static MotleyStencil *
read_selection (const Source *content, gpointer data)
{
  Target target = target_for (((Caller *) data)->target, content);
  gboolean is_there =
      target.is_visible ? gimp_image_is_valid (target.image) : gimp_item_is_valid (target.content);
  return is_there ? selection_read (target.image, target_rect (&target)) : NULL;
}

static gboolean
apply_to_many (const Variation *look, const Many *many, const MotleyMonitor *monitor, ManyReport *report,
               gpointer data, GError **error)
{
  return many_apply (((Caller *) data)->target, look, many, monitor, report, error);
}

/* The time of the click in GIMP lets a window manager give the dialog the focus. */
static void
adopt_window (GdkWindow *window)
{
#ifdef GDK_WINDOWING_X11
  if (GDK_IS_X11_WINDOW (window) && gimp_user_time () != 0)
    gdk_x11_window_set_user_time (window, gimp_user_time ());
#endif
  host_adopt_window (window);
}

static gpointer
make_thumbnail (gpointer content)
{
  snapshot_make_thumbnail (content, MOTLEY_CONTENT_THUMBNAIL_SIZE);
  return NULL;
}

/* A large content's thumbnail takes as long as GTK's start, so they run side by side. */
static gboolean
start_gtk (Source *content)
{
  GThread *thread = content->thumbnail == NULL ? g_thread_new ("thumbnail", make_thumbnail, content) : NULL;
  gboolean has_started = host_start_gtk ();
  if (thread != NULL)
    g_thread_join (thread);
  return has_started;
}

/* Add layer appends its HostItems to layers. Returns the Variations that remain to be painted. */
static GPtrArray *
ask_user (const Target *target, Subject *subject, Opening opening, GArray *layers, GError **error)
{
  if (!start_gtk (subject->content))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                           _ ("The dialog needs a display. In a script, use RUN-NONINTERACTIVE."));
      return NULL;
    }

  g_autoptr (GPtrArray) groups = frames_list_groups (target->image);
  g_autofree char *keys = frames_guess_keys (target->image);
  Services services = { .list_layers = list_layers,
                        .open_styles = open_styles,
                        .open_recipe = open_recipe,
                        .write_recipe = write_recipe,
                        .add_layers = add_layers,
                        .open_content = open_content,
                        .open_film = frames_are_several (target->image) ? open_film : NULL,
                        .read_selection = read_selection,
                        .apply_to_many = apply_to_many,
                        .adopt_window = adopt_window,
                        .threads = preferred_threads (),
                        .offers_visible = target->is_visible || visible_has_other_layers (target->content),
                        .key_groups = groups,
                        .likely_keys = keys,
                        .data = &(Caller){ target, layers } };
  opening.suggested_style = suggest_style (target->image);
  GPtrArray *variations = dialog_run (&services, subject, &opening);
  if (variations == NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "");
  return variations;
}

/* Keys that cannot be used must not keep the dialog from opening. */
static gboolean
open_first_film (Subject *film, HostImage image, GString *notices, GError **error)
{
  g_autofree char *keys = frames_guess_keys (image);
  g_autoptr (GPtrArray) none = sources_new ();
  g_autoptr (GError) failure = NULL;
  if (keys != NULL && frames_open (film, image, keys, none, MOTLEY_CONTENT_THUMBNAIL_SIZE, &failure))
    return TRUE;
  if (failure != NULL)
    add_notice (notices, failure->message);
  return frames_open (film, image, NULL, none, MOTLEY_CONTENT_THUMBNAIL_SIZE, error);
}

/* Tells if the content has changed. Returns the result if it can be updated, or else tells why not. */
static Earlier *
offer_update (HostItem result, const MotleyRecipe *recipe, Source *content, GString *notices)
{
  g_autofree char *change = recipe_content_change (recipe, content);
  if (change == NULL)
    return NULL;
  add_notice (notices, change);
  g_autoptr (GError) failure = NULL;
  Earlier *earlier = earlier_open_layer (result, recipe, content, &failure);
  if (earlier == NULL)
    add_notice (notices, failure->message);
  return earlier;
}

GArray *
interactive_run (Target *target, GError **error)
{
  HostItem chosen = target->content;
  g_autoptr (GString) notices = g_string_new (NULL);
  g_autoptr (GError) unreadable = NULL;
  g_autoptr (MotleyRecipe) recipe = result_recipe (chosen, &unreadable);
  if (unreadable != NULL)
    add_notice (notices, unreadable->message);
  if (recipe_is_of_film (recipe))
    add_notice (notices, _ ("This film is painted already, so Motley paints over it. To paint it anew, open "
                            "Motley on the image that it was painted from."));
  else if (recipe_is_larger (recipe))
    {
      add_notice (notices, _ ("This is a larger result, so Motley paints over it. To paint it anew, open "
                              "Motley on the image that it was painted from."));
      recipe->params.scale = 1;
    }
  else if (recipe != NULL && !target_trace_content (target, recipe))
    add_notice (notices, _ ("The layer that this result was painted from is gone, so Motley paints over "
                            "the result itself."));

  g_auto (Subject) subject = { 0 };
  if ((recipe == NULL || recipe_is_of_film (recipe)) && frames_are_animation (target->image))
    open_first_film (&subject, target->image, notices, error);
  else
    subject.content = target_open_content (target, 0, error);
  if (subject.content == NULL || !selection_check (subject.content->selection, error))
    return NULL;
  g_autoptr (Earlier) earlier = recipe != NULL && target->content != chosen
                                    ? offer_update (chosen, recipe, subject.content, notices)
                                    : NULL;

  g_autoptr (GArray) layers = g_array_new (FALSE, FALSE, sizeof (HostItem));
  Opening opening = { recipe, .notice = notices->str, .earlier = earlier };
  g_autoptr (GPtrArray) variations = ask_user (target, &subject, opening, layers, error);
  g_autoptr (GArray) last =
      variations != NULL ? paint_layers (target, &subject, variations, NULL, error) : NULL;
  return last != NULL ? g_array_append_vals (g_steal_pointer (&layers), last->data, last->len) : NULL;
}
