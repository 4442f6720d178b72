#include <glib/gi18n-lib.h>

#include "panels.h"

static const struct
{
  const char *label, *help;
  guint key;
} tool_words[] = {
  [TOOL_PAIR] = { N_ ("Pair"),
                  N_ ("Click a thing in the picture, then one in a style: that goes there. Drag to brush, "
                      "and hold Shift to add to a pair"),
                  GDK_KEY_p },
  [TOOL_LOCK] = { N_ ("Lock"),
                  N_ ("Click or brush what you like. Reroll and the settings then change only the rest"),
                  GDK_KEY_l },
  [TOOL_REROLL] = { N_ ("Reroll one"), N_ ("Click or brush a thing to paint it anew, and nothing else"),
                    GDK_KEY_r },
  [TOOL_PROTECT] = { N_ ("Protect"), N_ ("Click or brush faces and lettering that must keep their shapes"),
                     GDK_KEY_t },
  [TOOL_EXCLUDE] = { N_ ("Exclude"), N_ ("Click or brush what must not be taken from a style"), GDK_KEY_e },
};

typedef struct
{
  DialogState *state;
  GtkWidget *tools[G_N_ELEMENTS (tool_words)], *erase, *invert, *clear, *selection, *pairing;
} Toolbox;

static gboolean
is_usable (const DialogState *state, Tool tool)
{
  return state_current (state)->params.method == MOTLEY_METHOD_BRUSH
         || (tool != TOOL_PAIR && tool != TOOL_PROTECT);
}

static void
take_tool (DialogState *state, Tool tool)
{
  Tools tools = state_tools (state);
  tools.tool = tool;
  state_set_tools (state, tools);
}

void
toolbox_toggle (DialogState *state)
{
  take_tool (state, state_tools (state).tool != TOOL_NONE ? TOOL_NONE
                    : is_usable (state, TOOL_PAIR)        ? TOOL_PAIR
                                                          : TOOL_LOCK);
}

const char *
toolbox_hint (const DialogState *state)
{
  Tool tool = state_tools (state).tool;
  if (tool == TOOL_PAIR && state_waiting_colour (state) != NO_COLOUR)
    return _ ("Now click what it should be painted with, in a style");
  if (tool == TOOL_NONE || state_has_marks (state))
    return NULL;
  return tool == TOOL_PAIR      ? _ ("Click a thing in the picture, then a thing in a style")
         : tool == TOOL_LOCK    ? _ ("Click or brush what you want to keep, then reroll")
         : tool == TOOL_REROLL  ? _ ("Click a thing to reroll it alone")
         : tool == TOOL_PROTECT ? _ ("Click or brush faces and lettering")
                                : _ ("Click or brush a style, where nothing should be taken from");
}

static void
refresh (GtkWidget *box)
{
  const Toolbox *toolbox = attached_data (box);
  Tools tools = state_tools (toolbox->state);
  gtk_widget_set_visible (box, tools.tool != TOOL_NONE);
  for (Tool tool = TOOL_PAIR; tool < G_N_ELEMENTS (tool_words); tool++)
    {
      show_toggle (toolbox->tools[tool], tool == tools.tool);
      gtk_widget_set_sensitive (toolbox->tools[tool], is_usable (toolbox->state, tool) || tool == tools.tool);
    }
  show_toggle (toolbox->erase, tools.erases);
  show_toggle (toolbox->pairing, tools.shows_pairing);
  gtk_widget_set_sensitive (toolbox->erase, tools.tool != TOOL_REROLL);
  gtk_widget_set_sensitive (toolbox->invert, tools.tool != TOOL_PAIR && tools.tool != TOOL_EXCLUDE);
  gtk_widget_set_sensitive (toolbox->clear, state_has_marks (toolbox->state));
  gtk_widget_set_sensitive (toolbox->selection, tool_marks (tools.tool, ON_CONTENT));
}

static void
on_toggled (const Toolbox *toolbox, GtkWidget *toggle)
{
  Tools tools = state_tools (toolbox->state);
  tools.erases ^= toggle == toolbox->erase;
  tools.shows_pairing ^= toggle == toolbox->pairing;
  for (Tool tool = TOOL_PAIR; tool < G_N_ELEMENTS (tool_words); tool++)
    tools.tool = toggle == toolbox->tools[tool] ? tool : tools.tool;
  state_set_tools (toolbox->state, tools);
}

static void
on_brush_sized (GtkRange *slider, DialogState *state)
{
  Tools tools = state_tools (state);
  tools.brush_width = gtk_range_get_value (slider);
  state_set_tools (state, tools);
}

static GtkWidget *
new_toggle (Toolbox *toolbox, const char *label, const char *help)
{
  return on_click (new_button (GTK_TYPE_TOGGLE_BUTTON, label, help), G_CALLBACK (on_toggled), toolbox);
}

static GtkWidget *
build_tools (Toolbox *toolbox)
{
  GtkWidget *column = add_class (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0), GTK_STYLE_CLASS_LINKED);
  for (Tool tool = TOOL_PAIR; tool < G_N_ELEMENTS (tool_words); tool++)
    {
      GtkWidget *toggle = toolbox->tools[tool] =
          new_toggle (toolbox, _ (tool_words[tool].label), _ (tool_words[tool].help));
      /* Its key also opens the toolbox. */
      g_signal_connect (toggle, "can-activate-accel", G_CALLBACK (gtk_widget_is_sensitive), NULL);
      gtk_container_add (GTK_CONTAINER (column),
                         with_shortcut (toggle, tool_words[tool].key, GDK_CONTROL_MASK));
    }
  return column;
}

GtkWidget *
toolbox_new (DialogState *state, HostTasks *tasks)
{
  Toolbox *toolbox = g_memdup2 (&(Toolbox){ .state = state }, sizeof (Toolbox));
  GtkWidget *size = gtk_scale_new_with_range (GTK_ORIENTATION_HORIZONTAL, 10, 200, 10);
  gtk_scale_set_draw_value (GTK_SCALE (size), FALSE);
  gtk_range_set_value (GTK_RANGE (size), state_tools (state).brush_width);
  describe_control (size, _ ("Brush size"), _ ("Width of the brush"));
  g_signal_connect (size, "value-changed", G_CALLBACK (on_brush_sized), state);

  toolbox->erase = new_toggle (toolbox, _ ("Erase"), _ ("Take marks off, as the right mouse button does"));
  toolbox->invert =
      on_click (new_button (GTK_TYPE_BUTTON, _ ("Invert"), _ ("Mark all but what is marked now")),
                G_CALLBACK (state_invert_marks), state);
  toolbox->clear =
      on_click (new_button (GTK_TYPE_BUTTON, _ ("Clear"), _ ("Take all of this tool's marks off")),
                G_CALLBACK (state_clear_marks), state);
  toolbox->selection =
      on_click (new_button (GTK_TYPE_BUTTON, _ ("From selection"), _ ("Mark what is selected in GIMP now")),
                G_CALLBACK (host_tasks_mark_selection), tasks);
  toolbox->pairing = new_toggle (
      toolbox, _ ("Show pairing"),
      _ ("Give each thing the colour of what it is painted with, whether you or Motley chose that"));

  GtkWidget *column = new_column (
      build_tools (toolbox), add_class (with_key (size, GDK_KEY_3), "motley-compact"),
      with_key (toolbox->erase, GDK_KEY_4), with_key (toolbox->invert, GDK_KEY_5),
      with_key (toolbox->clear, GDK_KEY_6), with_shortcut (toolbox->selection, GDK_KEY_f, GDK_CONTROL_MASK),
      with_shortcut (toolbox->pairing, GDK_KEY_p, GDK_CONTROL_MASK | GDK_SHIFT_MASK));
  /* It scrolls only in a window that is too low for it. */
  GtkWidget *box = new_scroller (column, -1);
  g_object_set (shown_on_demand (box), "propagate-natural-height", FALSE, "hexpand", FALSE, NULL);
  attach_data (box, toolbox, g_free);
  state_watch (state, G_CALLBACK (refresh), box);
  return box;
}
