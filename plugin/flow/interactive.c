#include "interactive.h"

#include <glib/gi18n-lib.h>

#include "dialog.h"
#include "sources.h"

static MotleySource *
open_style (MotleyOrigin origin, int thumbnail_size, gpointer data, GError **error)
{
  return motley_open_style (origin, *(HostImage *) data, thumbnail_size, error);
}

static void
adopt_window (GdkWindow *window, G_GNUC_UNUSED gpointer data)
{
  host_adopt_window (window);
}

MotleySource *
motley_ask_user (HostImage image, MotleySource *content, MotleyOrigin first_style, MotleyParams *params,
                 GError **error)
{
  if (!host_start_gtk ())
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                           _ ("The dialog needs a display. In a script, use RUN-NONINTERACTIVE."));
      return NULL;
    }

  MotleyHost host = { motley_list_layers, open_style, adopt_window, &image };
  MotleySource *style = motley_dialog_run (&host, content, first_style, params);
  if (style == NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "");
  return style;
}
