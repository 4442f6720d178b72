#include <glib/gi18n-lib.h>

#include "model/differences.h"
#include "panels.h"

#define WIDTH 330
#define PAGES 2

static const MotleyParamGroup page_groups[PAGES] = { MOTLEY_GROUP_MORE, MOTLEY_GROUP_OUTPUT };
static const char *const page_names[PAGES] = { N_ ("Painting"), N_ ("Output") };

typedef struct
{
  DialogState *state;
  HostTasks *tasks;
  GtkWidget *style, *more, *sliders, *selection, *visible, *film, *reroll, *unfold, *reset;
  GtkWidget *tabs[PAGES], *pages[PAGES];
} Sidebar;

static Differences
settings_of (MotleyParamGroup group)
{
  Differences settings = 0;
  for (const MotleyParamInfo *info = motley_param_table (); info->name != NULL; info++)
    settings |= info->group == group ? setting_bit (info) : 0;
  return settings;
}

static void
show_changes (GtkWidget *button, const char *label, const Variation *variation, Differences changes)
{
  g_autofree char *text = describe_differences (variation, changes, ", ");
  show_dot (button, label, text[0] != '\0' ? text : NULL);
}

static void
refresh (GtkWidget *box)
{
  const Sidebar *sidebar = attached_data (box);
  const DialogState *state = sidebar->state;
  const Variation *variation = state_current (state);
  gboolean shows_more = state_tools (state).shows_more;
  gtk_widget_set_visible (sidebar->style, !shows_more);
  gtk_widget_set_visible (sidebar->more, shows_more);
  /* Styles that are being marked need the room. */
  gtk_widget_set_visible (sidebar->sliders, shows_more || !tool_marks (state_tools (state).tool, 0));
  show_toggle (sidebar->unfold, shows_more);
  gtk_widget_set_visible (sidebar->selection, state_knows_selection (state));
  show_toggle (sidebar->selection, variation->guides.selection != NULL);
  const Subject *subject = state_subject (state);
  gtk_widget_set_visible (sidebar->film, host_tasks_offers_film (sidebar->tasks) && subject->earlier == NULL);
  show_toggle (sidebar->film, subject->flipbook != NULL);
  gtk_widget_set_visible (sidebar->visible, host_tasks_offers_visible (sidebar->tasks)
                                                && subject->earlier == NULL && subject->flipbook == NULL);
  show_toggle (sidebar->visible, source_is_visible (state_content (state)));
  gtk_widget_set_sensitive (sidebar->reroll, state_has_style (state));

  Differences changed = changed_settings (variation);
  gtk_widget_set_visible (sidebar->reset, changed != 0);
  Differences folded = 0;
  for (int page = 0; page < PAGES; page++)
    {
      Differences own = changed & settings_of (page_groups[page]);
      show_changes (sidebar->tabs[page], _ (page_names[page]), variation, own);
      show_toggle (sidebar->tabs[page], page == state_tools (state).shows_output);
      gtk_widget_set_visible (sidebar->pages[page], page == state_tools (state).shows_output);
      folded |= own;
    }
  show_changes (sidebar->unfold, _ ("More settin_gs"), variation, folded);
}

static void
on_tab_clicked (const Sidebar *sidebar, const GtkWidget *tab)
{
  Tools tools = state_tools (sidebar->state);
  tools.shows_output = tab == sidebar->tabs[1];
  state_set_tools (sidebar->state, tools);
}

/* One page would need more mnemonics than there are letters. */
static GtkWidget *
build_pages (Sidebar *sidebar)
{
  const char *helps[PAGES] = { _ ("Show the method and the finer settings of the painting"),
                               _ ("Show the settings for prints, cut-outs and textures") };
  const guint keys[PAGES] = { GDK_KEY_i, GDK_KEY_o };
  for (int page = 0; page < PAGES; page++)
    {
      GtkWidget *tab = sidebar->tabs[page] =
          new_button (GTK_TYPE_TOGGLE_BUTTON, _ (page_names[page]), helps[page]);
      with_shortcut (on_click (tab, G_CALLBACK (on_tab_clicked), sidebar), keys[page], GDK_CONTROL_MASK);
      sidebar->pages[page] = shown_on_demand (controls_new (sidebar->state, page_groups[page]));
    }
  GtkWidget *tabs = add_class (new_linked_row (sidebar->tabs[0], sidebar->tabs[1]), "motley-compact"),
            *scroller = new_scroller (new_column (sidebar->pages[0], sidebar->pages[1]), -1);
  gtk_box_set_homogeneous (GTK_BOX (tabs), TRUE);
  g_object_set (scroller, "vexpand", TRUE, "propagate-natural-height", FALSE, "min-content-height",
                3 * THUMBNAIL_HEIGHT / 2, NULL);
  return new_column (tabs, scroller);
}

static void
on_unfolded (DialogState *state)
{
  Tools tools = state_tools (state);
  tools.shows_more = !tools.shows_more;
  state_set_tools (state, tools);
}

static GtkWidget *
build_scope (Sidebar *sidebar)
{
  sidebar->selection = new_button (GTK_TYPE_CHECK_BUTTON, _ ("Only the selection"),
                                   _ ("Paint only what is selected, or was when this result was made"));
  on_click (shown_on_demand (with_shortcut (sidebar->selection, GDK_KEY_8, GDK_CONTROL_MASK)),
            G_CALLBACK (state_toggle_selection), sidebar->state);
  sidebar->visible =
      new_button (GTK_TYPE_CHECK_BUTTON, _ ("All visible layers"),
                  _ ("Paint what the image shows, apart from Motley's results, and not just this layer"));
  on_click (shown_on_demand (with_shortcut (sidebar->visible, GDK_KEY_9, GDK_CONTROL_MASK)),
            G_CALLBACK (host_tasks_toggle_visible), sidebar->tasks);
  sidebar->film = new_button (GTK_TYPE_CHECK_BUTTON, _ ("Layers are a film"),
                              _ ("Paint the layers as the frames of a film, from the bottom up, with strokes "
                                 "that hold still. The result is a new image"));
  on_click (shown_on_demand (with_shortcut (sidebar->film, GDK_KEY_7, GDK_CONTROL_MASK)),
            G_CALLBACK (host_tasks_toggle_film), sidebar->tasks);
  return new_box (GTK_ORIENTATION_VERTICAL, 0, sidebar->selection, sidebar->visible, sidebar->film, NULL);
}

static GtkWidget *
build_buttons (Sidebar *sidebar)
{
  DialogState *state = sidebar->state;
  sidebar->reroll = new_button (GTK_TYPE_BUTTON, _ ("_Reroll"),
                                _ ("Paint another variation, and keep this one in the strip"));
  add_class (add_class (sidebar->reroll, GTK_STYLE_CLASS_SUGGESTED_ACTION), "motley-reroll");
  sidebar->unfold = new_button (GTK_TYPE_TOGGLE_BUTTON, _ ("More settin_gs"),
                                _ ("Show the method and the finer settings, in place of the style. A dot "
                                   "means that some are not at their defaults"));
  gtk_widget_set_hexpand (on_click (sidebar->unfold, G_CALLBACK (on_unfolded), state), TRUE);
  sidebar->reset = new_icon_button ("view-refresh-symbolic", _ ("Reset"),
                                    _ ("Put every setting back to its default. The style and the seed stay"));
  on_click (shown_on_demand (with_shortcut (sidebar->reset, GDK_KEY_0, GDK_CONTROL_MASK)),
            G_CALLBACK (state_reset), state);
  return new_column (on_click (sidebar->reroll, G_CALLBACK (state_reroll), state),
                     new_row (sidebar->unfold, sidebar->reset, preset_menu_new (state, sidebar->tasks)));
}

/* The further settings unfold in place of the style. Together they would be too high for a small screen, and
 * would need more mnemonics than there are letters. */
GtkWidget *
sidebar_new (DialogState *state, Previews *previews, HostTasks *tasks, Samples *samples)
{
  Sidebar *sidebar = g_memdup2 (&(Sidebar){ .state = state, .tasks = tasks }, sizeof (Sidebar));
  sidebar->style = shown_on_demand (style_panel_new (state, previews, tasks, samples));
  gtk_widget_set_margin_bottom (sidebar->style, GAP);
  sidebar->more = shown_on_demand (build_pages (sidebar));
  sidebar->sliders = shown_on_demand (controls_new (state, MOTLEY_GROUP_MAIN));

  /* It scrolls only in a window that is too low for it. Reroll lies outside, so that it never moves. */
  GtkWidget *scroller = new_scroller (new_column (sidebar->style, sidebar->more, sidebar->sliders), -1);
  g_object_set (scroller, "vexpand", TRUE, "propagate-natural-height", FALSE, NULL);
  GtkWidget *box = new_box (GTK_ORIENTATION_VERTICAL, GAP / 2, scroller, build_scope (sidebar),
                            build_buttons (sidebar), NULL);
  g_object_set (box, "width-request", WIDTH, "hexpand", FALSE, NULL);
  attach_data (box, sidebar, g_free);
  state_watch (state, G_CALLBACK (refresh), box);
  return box;
}
