#include "stage.h"

#include <glib/gi18n-lib.h>

#include "lock-mask.h"
#include "view.h"
#include "widgets.h"

typedef struct
{
  MotleyStudio *studio;
  MotleyView *view;
  GtkWidget *brush, *brush_tools, *erase, *clear, *hint, *compare, *zoom;
  GtkWidget *notice_bar, *notice, *dismiss, *progress;
} Stage;

static void
show_notice (const Stage *stage)
{
  const MotleyStudio *studio = stage->studio;
  const char *text = studio->failure != NULL ? studio->failure->message : studio->notice;
  gtk_widget_set_visible (stage->notice_bar, text != NULL);
  if (text == NULL)
    return;

  motley_set_text (stage->notice, text);
  gtk_widget_set_visible (stage->dismiss, studio->failure == NULL);
  g_object_set (stage->notice_bar, "message-type",
                studio->failure != NULL || studio->notice_is_error ? GTK_MESSAGE_ERROR : GTK_MESSAGE_WARNING,
                NULL);
}

static void
refresh (GtkWidget *box)
{
  const Stage *stage = motley_state (box);
  const MotleyView *view = stage->view;
  g_autofree char *zoom = g_strdup_printf (_ ("%.0f%%"), 100 * motley_camera_get_zoom (&view->camera));
  motley_set_text (stage->zoom, zoom);

  gboolean is_locked = motley_history_current (stage->studio->history)->next_lock != NULL;
  gtk_widget_set_visible (stage->brush_tools, view->brushes);
  gtk_widget_set_visible (stage->clear, view->brushes || is_locked);
  gtk_widget_set_sensitive (stage->clear, is_locked);
  gtk_widget_set_visible (stage->hint, view->brushes && !is_locked);
  show_notice (stage);

  double progress = motley_studio_progress (stage->studio);
  gtk_widget_set_visible (stage->progress, stage->studio->shows_progress);
  if (stage->studio->shows_progress && progress < 0)
    gtk_progress_bar_pulse (GTK_PROGRESS_BAR (stage->progress));
  else if (stage->studio->shows_progress)
    gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (stage->progress), progress);
}

static gboolean
is_down (GtkWidget *toggle)
{
  return gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (toggle));
}

static void
on_toggled (Stage *stage, GtkWidget *toggle)
{
  if (toggle == stage->brush)
    motley_show_toggle (stage->erase, FALSE);
  stage->view->brushes = is_down (stage->brush);
  stage->view->erases = is_down (stage->erase);
  stage->view->compares = is_down (stage->compare);
  gtk_widget_queue_draw (GTK_WIDGET (stage->view));
  motley_studio_update (stage->studio, NULL);
}

static void
on_brush_sized (GtkRange *slider, MotleyView *view)
{
  view->brush_width = gtk_range_get_value (slider);
  gtk_widget_queue_draw (GTK_WIDGET (view));
}

static void
invert_lock (MotleyView *view)
{
  motley_lock_mask_invert (view->mask);
  motley_view_apply_mask (view);
}

static void
clear_lock (MotleyView *view)
{
  cairo_surface_destroy (view->mask);
  view->mask = motley_lock_mask_new (view->studio->content, NULL);
  motley_view_apply_mask (view);
}

static GtkWidget *
new_toggle (Stage *stage, const char *label, const char *help)
{
  return motley_on_click (motley_button (GTK_TYPE_TOGGLE_BUTTON, label, help), G_CALLBACK (on_toggled),
                          stage);
}

static GtkWidget *
new_view_button (const Stage *stage, GtkWidget *button, guint key, void (*action) (MotleyView *))
{
  return motley_with_key (motley_on_click (button, G_CALLBACK (action), stage->view), key);
}

static GtkWidget *
build_lock_tools (Stage *stage)
{
  stage->brush =
      new_toggle (stage, _ ("Lock _brush"),
                  _ ("Brush over what you like. Reroll and the settings then change only the rest"));
  stage->erase = new_toggle (stage, _ ("Erase"), _ ("Have the brush unlock, as the right mouse button does"));

  GtkWidget *size = gtk_scale_new_with_range (GTK_ORIENTATION_HORIZONTAL, 10, 200, 10);
  g_object_set (size, "draw-value", FALSE, "width-request", 100, NULL);
  gtk_range_set_value (GTK_RANGE (size), stage->view->brush_width);
  motley_describe (size, _ ("Brush size"), _ ("Width of the lock brush"));
  g_signal_connect (size, "value-changed", G_CALLBACK (on_brush_sized), stage->view);

  GtkWidget *invert =
      motley_button (GTK_TYPE_BUTTON, _ ("Invert"), _ ("Lock all but what is brushed, to reroll just that"));
  GtkWidget *clear = motley_button (GTK_TYPE_BUTTON, _ ("Unlock"), _ ("Let the whole picture change again"));
  stage->clear = motley_shown_on_demand (new_view_button (stage, clear, GDK_KEY_6, clear_lock));
  stage->brush_tools = motley_shown_on_demand (
      motley_row (motley_with_key (size, GDK_KEY_3), motley_with_key (stage->erase, GDK_KEY_4),
                  new_view_button (stage, invert, GDK_KEY_5, invert_lock)));
  return motley_row (stage->brush, stage->brush_tools, stage->clear);
}

static void
zoom_out (MotleyView *view)
{
  motley_view_step_zoom (view, -1);
}

static void
zoom_in (MotleyView *view)
{
  motley_view_step_zoom (view, 1);
}

static void
zoom_to_fit (MotleyView *view)
{
  motley_view_set_zoom (view, 0);
}

static void
zoom_to_pixels (MotleyView *view)
{
  motley_view_set_zoom (view, 1);
  gtk_widget_grab_focus (GTK_WIDGET (view));
}

static GtkWidget *
build_view_tools (Stage *stage)
{
  stage->compare =
      new_toggle (stage, _ ("Compare"), _ ("Show the original beside the result, with a line to drag"));
  stage->zoom = motley_add_class (g_object_new (GTK_TYPE_LABEL, "width-chars", 5, "xalign", 1.0, NULL),
                                  GTK_STYLE_CLASS_DIM_LABEL);
  GtkWidget *out = motley_icon_button ("list-remove-symbolic", _ ("Zoom out"), _ ("Zoom out"));
  GtkWidget *in =
      motley_icon_button ("list-add-symbolic", _ ("Zoom in"), _ ("Zoom in, as the wheel does. Drag to pan"));
  GtkWidget *fit = motley_button (GTK_TYPE_BUTTON, _ ("Fit"), _ ("Show the whole picture"));
  GtkWidget *pixels = motley_button (GTK_TYPE_BUTTON, "1:1", _ ("Show the final pixels, at 100%"));
  GtkWidget *tools =
      motley_row (stage->zoom,
                  motley_linked_row (new_view_button (stage, out, GDK_KEY_minus, zoom_out),
                                     new_view_button (stage, in, GDK_KEY_plus, zoom_in),
                                     new_view_button (stage, fit, GDK_KEY_0, zoom_to_fit),
                                     new_view_button (stage, pixels, GDK_KEY_1, zoom_to_pixels)),
                  motley_with_key (stage->compare, GDK_KEY_2));
  g_object_set (tools, "hexpand", TRUE, "halign", GTK_ALIGN_END, NULL);
  return tools;
}

static void
dismiss_notice (MotleyStudio *studio)
{
  motley_studio_tell (studio, NULL, FALSE);
}

/* Laid over the view, so that none of them moves the picture. */
static GtkWidget *
build_overlay (Stage *stage)
{
  stage->notice = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "xalign",
                                0.0, "margin", MOTLEY_GAP, NULL);
  stage->notice_bar = g_object_new (GTK_TYPE_INFO_BAR, "valign", GTK_ALIGN_START, NULL);
  GtkBox *message = GTK_BOX (gtk_info_bar_get_content_area (GTK_INFO_BAR (stage->notice_bar)));
  gtk_box_pack_start (message, stage->notice, TRUE, TRUE, 0);
  stage->dismiss =
      motley_icon_button ("window-close-symbolic", _ ("Close this message"), _ ("Close this message"));
  gtk_button_set_relief (GTK_BUTTON (motley_with_key (stage->dismiss, GDK_KEY_BackSpace)), GTK_RELIEF_NONE);
  gtk_box_pack_end (message, motley_on_click (stage->dismiss, G_CALLBACK (dismiss_notice), stage->studio),
                    FALSE, FALSE, 0);

  stage->progress = g_object_new (GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_END, NULL);
  atk_object_set_name (gtk_widget_get_accessible (stage->progress), _ ("Progress"));
  stage->hint =
      g_object_new (GTK_TYPE_LABEL, "label", _ ("Brush over what you want to keep, then reroll"), "halign",
                    GTK_ALIGN_CENTER, "valign", GTK_ALIGN_END, "margin", 2 * MOTLEY_GAP, NULL);

  GtkWidget *overlay = gtk_overlay_new ();
  gtk_container_add (GTK_CONTAINER (overlay), GTK_WIDGET (stage->view));
  GtkWidget *layers[] = { stage->notice_bar, stage->progress, motley_add_class (stage->hint, "motley-hint") };
  for (guint i = 0; i < G_N_ELEMENTS (layers); i++)
    gtk_overlay_add_overlay (GTK_OVERLAY (overlay), motley_shown_on_demand (layers[i]));
  gtk_overlay_set_overlay_pass_through (GTK_OVERLAY (overlay), stage->hint, TRUE);
  return overlay;
}

GtkWidget *
motley_stage_new (MotleyStudio *studio)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, MOTLEY_GAP);
  Stage *stage = motley_attach_state (box, Stage);
  stage->studio = studio;
  stage->view = motley_view_new (studio);
  gtk_container_add (GTK_CONTAINER (box), motley_row (build_lock_tools (stage), build_view_tools (stage)));
  gtk_container_add (GTK_CONTAINER (box), build_overlay (stage));
  motley_studio_watch (studio, G_CALLBACK (refresh), box);
  return box;
}
