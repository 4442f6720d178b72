#include "helpers.h"

#include <math.h>

#define CHECK_SIDE 8

char *
without_mnemonic (const char *label)
{
  /* Some languages put it after the words, as in 取消(_C). */
  static GRegex *mnemonic;
  if (mnemonic == NULL)
    mnemonic = g_regex_new (" ?\\(_.\\)|_", 0, 0, NULL);
  return g_regex_replace_literal (mnemonic, label, -1, 0, "", 0, NULL);
}

void
describe_control (GtkWidget *control, const char *label, const char *help)
{
  g_autofree char *name = without_mnemonic (label);
  atk_object_set_name (gtk_widget_get_accessible (control), name);
  gtk_widget_set_tooltip_text (control, help);
}

void
enter_typing (GtkWidget *any_widget)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (gtk_widget_get_toplevel (any_widget)));
  if (GTK_IS_SPIN_BUTTON (focus))
    gtk_spin_button_update (GTK_SPIN_BUTTON (focus));
}

/* Left to itself, a button waits for the key's release and drops presses that come meanwhile. */
static gboolean
click_at_once (GtkWidget *button)
{
  enter_typing (button);
  gtk_button_clicked (GTK_BUTTON (button));
  return GDK_EVENT_STOP;
}

GtkWidget *
new_button (GType type, const char *label, const char *help)
{
  GtkWidget *button = g_object_new (type, "label", label, "use-underline", TRUE, NULL);
  if (type == GTK_TYPE_TOGGLE_BUTTON)
    add_class (button, "motley-toggle");
  describe_control (button, label, help);
  g_signal_connect (button, "mnemonic-activate", G_CALLBACK (click_at_once), NULL);
  return button;
}

GtkWidget *
new_icon_button (const char *icon, const char *label, const char *help)
{
  GtkWidget *button = gtk_button_new_from_icon_name (icon, GTK_ICON_SIZE_BUTTON);
  describe_control (button, label, help);
  g_signal_connect (button, "mnemonic-activate", G_CALLBACK (click_at_once), NULL);
  return button;
}

GtkWidget *
on_click (GtkWidget *button, GCallback action, gpointer data)
{
  g_signal_connect_swapped (button, "clicked", action, data);
  return button;
}

static void
register_key (GtkWidget *control, GtkWidget *old_window, gpointer key)
{
  GtkWidget *window = gtk_widget_get_toplevel (control);
  if (GTK_IS_WINDOW (old_window))
    gtk_window_remove_mnemonic (GTK_WINDOW (old_window), GPOINTER_TO_UINT (key), control);
  if (GTK_IS_WINDOW (window))
    gtk_window_add_mnemonic (GTK_WINDOW (window), GPOINTER_TO_UINT (key), control);
}

static void
name_keys (GtkWidget *control, guint key, GdkModifierType modifiers)
{
  g_autofree char *help = gtk_widget_get_tooltip_text (control);
  g_autofree char *keys = gtk_accelerator_get_label (key, modifiers);
  g_autofree char *tooltip = g_strdup_printf ("%s (%s)", help, keys);
  gtk_widget_set_tooltip_text (control, tooltip);
}

GtkWidget *
with_key (GtkWidget *control, guint key)
{
  name_keys (control, key, GDK_MOD1_MASK);
  g_signal_connect (control, "hierarchy-changed", G_CALLBACK (register_key), GUINT_TO_POINTER (key));
  return control;
}

static void
register_shortcut (GtkWidget *control, GtkWidget *old_window, GtkAccelGroup *group)
{
  GtkWidget *window = gtk_widget_get_toplevel (control);
  if (old_window == NULL && GTK_IS_WINDOW (window))
    gtk_window_add_accel_group (GTK_WINDOW (window), group);
}

GtkWidget *
with_shortcut (GtkWidget *control, guint key, GdkModifierType modifiers)
{
  GtkAccelGroup *group = gtk_accel_group_new ();
  g_object_set_data_full (G_OBJECT (control), "motley-shortcut", group, g_object_unref);
  gtk_widget_add_accelerator (control, GTK_IS_BUTTON (control) ? "clicked" : "grab-focus", group, key,
                              modifiers, 0);
  name_keys (control, key, modifiers);
  g_signal_connect (control, "hierarchy-changed", G_CALLBACK (register_shortcut), group);
  register_shortcut (control, NULL, group);
  return control;
}

GdkPoint
arrow_of (const GdkEventKey *event)
{
  return (GdkPoint){ (event->keyval == GDK_KEY_Right) - (event->keyval == GDK_KEY_Left),
                     (event->keyval == GDK_KEY_Down) - (event->keyval == GDK_KEY_Up) };
}

void
show_dot (GtkWidget *button, const char *label, const char *reason)
{
  g_autofree char *text = g_strconcat (label, reason != NULL ? " •" : "", NULL);
  AtkObject *accessible = gtk_widget_get_accessible (button);
  if (!g_str_equal (gtk_button_get_label (GTK_BUTTON (button)), text))
    gtk_button_set_label (GTK_BUTTON (button), text);
  g_autofree char *help = gtk_widget_get_tooltip_text (button);
  if (g_strcmp0 (atk_object_get_description (accessible), reason ?: help) != 0)
    atk_object_set_description (accessible, reason ?: help);
}

void
show_toggle (GtkWidget *toggle, gboolean active)
{
  gulong handler = g_signal_handler_find (toggle, G_SIGNAL_MATCH_ID,
                                          g_signal_lookup ("clicked", GTK_TYPE_BUTTON), 0, NULL, NULL, NULL);
  g_signal_handler_block (toggle, handler);
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (toggle), active);
  g_signal_handler_unblock (toggle, handler);
}

GtkWidget *
new_label_for (GtkWidget *control, const char *label)
{
  return g_object_new (GTK_TYPE_LABEL, "label", label, "use-underline", TRUE, "mnemonic-widget", control,
                       "xalign", 0.0, NULL);
}

GtkWidget *
new_caption (const char *text)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                       "max-width-chars", 1, "hexpand", TRUE, "single-line-mode", TRUE, NULL);
}

void
set_label_text (GtkWidget *label, const char *text)
{
  if (!g_str_equal (gtk_label_get_text (GTK_LABEL (label)), text))
    gtk_label_set_text (GTK_LABEL (label), text);
}

GtkWidget *
new_box (GtkOrientation orientation, int spacing, ...)
{
  GtkWidget *box = gtk_box_new (orientation, spacing);
  va_list children;
  va_start (children, spacing);
  for (GtkWidget *child; (child = va_arg (children, GtkWidget *)) != NULL;)
    gtk_container_add (GTK_CONTAINER (box), child);
  va_end (children);
  return box;
}

GtkWidget *
new_scroller (GtkWidget *child, int most_height)
{
  GtkWidget *scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "overlay-scrolling",
                    FALSE, "propagate-natural-height", TRUE, "max-content-height", most_height, NULL);
  gtk_container_add (GTK_CONTAINER (scroller), child);
  gtk_container_set_focus_vadjustment (GTK_CONTAINER (child),
                                       gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (scroller)));
  return scroller;
}

GtkWidget *
shown_on_demand (GtkWidget *widget)
{
  gtk_widget_show_all (widget);
  gtk_widget_hide (widget);
  gtk_widget_set_no_show_all (widget, TRUE);
  return widget;
}

void
remove_children (GtkWidget *container)
{
  g_list_free_full (gtk_container_get_children (GTK_CONTAINER (container)),
                    (GDestroyNotify) gtk_widget_destroy);
}

GtkWidget *
add_class (GtkWidget *widget, const char *css_class)
{
  gtk_style_context_add_class (gtk_widget_get_style_context (widget), css_class);
  return widget;
}

gpointer
attach_data (GtkWidget *widget, gpointer data, GDestroyNotify free_data)
{
  g_object_set_data_full (G_OBJECT (widget), "motley-data", data, free_data);
  return data;
}

gpointer
attached_data (gpointer widget)
{
  return g_object_get_data (widget, "motley-data");
}

void
add_bounds (cairo_t *cr, Bounds bounds)
{
  cairo_rectangle (cr, bounds.x, bounds.y, bounds.width, bounds.height);
}

cairo_surface_t *
kept_at_size (cairo_surface_t *image, cairo_t *cr, Bounds bounds)
{
  static const cairo_user_data_key_t key;
  double across, down;
  cairo_surface_get_device_scale (cairo_get_group_target (cr), &across, &down);
  int width = (int) ceil (bounds.width * across), height = (int) ceil (bounds.height * down);
  cairo_surface_t *kept = cairo_surface_get_user_data (image, &key);
  if (kept != NULL && surface_bounds (kept).width == width && surface_bounds (kept).height == height)
    return kept;
  kept = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  g_autoptr (cairo_t) pen = cairo_create (kept);
  paint_stretched (pen, image, surface_bounds (kept));
  cairo_surface_set_user_data (image, &key, kept, (cairo_destroy_func_t) cairo_surface_destroy);
  return kept;
}

cairo_surface_t *
thumbnail_at_size (GdkPixbuf *thumbnail, const char *use, cairo_t *cr, Bounds bounds)
{
  if (g_object_get_data (G_OBJECT (thumbnail), use) == NULL)
    g_object_set_data_full (G_OBJECT (thumbnail), use, surface_from_pixbuf (thumbnail),
                            (GDestroyNotify) cairo_surface_destroy);
  return kept_at_size (g_object_get_data (G_OBJECT (thumbnail), use), cr, bounds);
}

void
paint_on_checks (cairo_t *cr, cairo_surface_t *image, Bounds bounds)
{
  g_autoptr (cairo_surface_t) tile =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, 2 * CHECK_SIDE, 2 * CHECK_SIDE);
  g_autoptr (cairo_t) pen = cairo_create (tile);
  cairo_set_source_rgb (pen, 0.6, 0.6, 0.6);
  cairo_paint (pen);
  cairo_set_source_rgb (pen, 0.4, 0.4, 0.4);
  cairo_rectangle (pen, 0, 0, CHECK_SIDE, CHECK_SIDE);
  cairo_rectangle (pen, CHECK_SIDE, CHECK_SIDE, CHECK_SIDE, CHECK_SIDE);
  cairo_fill (pen);

  g_autoptr (cairo_pattern_t) checks = cairo_pattern_create_for_surface (tile);
  cairo_pattern_set_extend (checks, CAIRO_EXTEND_REPEAT);
  cairo_pattern_set_filter (checks, CAIRO_FILTER_NEAREST);
  fill_bounds (cr, checks, bounds);
  paint_stretched (cr, image, bounds);
}

void
stroke_visibly (cairo_t *cr)
{
  cairo_set_source_rgba (cr, 0, 0, 0, 0.55);
  cairo_set_line_width (cr, 3.5);
  cairo_stroke_preserve (cr);
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_set_line_width (cr, 1.5);
  cairo_stroke (cr);
}
