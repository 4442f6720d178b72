#include "widgets.h"

void
motley_describe (GtkWidget *control, const char *label, const char *help)
{
  g_autofree char *markup = g_markup_escape_text (label, -1);
  g_autofree char *name = NULL;
  pango_parse_markup (markup, -1, '_', NULL, &name, NULL, NULL);
  atk_object_set_name (gtk_widget_get_accessible (control), name != NULL ? name : label);
  gtk_widget_set_tooltip_text (control, help);
}

GtkWidget *
motley_label_for (GtkWidget *control, const char *label)
{
  GtkWidget *widget = gtk_label_new_with_mnemonic (label);
  gtk_label_set_mnemonic_widget (GTK_LABEL (widget), control);
  gtk_label_set_xalign (GTK_LABEL (widget), 0);
  return widget;
}

GtkWidget *
motley_caption (const char *text)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                       "max-width-chars", 1, "hexpand", TRUE, "single-line-mode", TRUE, NULL);
}

void
motley_add_class (GtkWidget *widget, const char *css_class)
{
  gtk_style_context_add_class (gtk_widget_get_style_context (widget), css_class);
}
