/* One call of the procedure, in any of GIMP's three modes. */
#pragma once

#include <glib/gi18n-lib.h>

#include "script.h"

#define MOTLEY_PROCEDURE "plug-in-motley"
#define MOTLEY_MENU "<Image>/Filters/Artistic"
#define MOTLEY_MENU_LABEL N_ ("_Motley Style Transfer...")
#define MOTLEY_BLURB N_ ("Repaint the layer with pieces of another picture")
#define MOTLEY_HELP                                                                                          \
  "Repaints a layer with patches of a style, differently for each seed. Each result is a new layer above "   \
  "the content, which is not changed."
#define MOTLEY_AUTHORS "The Motley authors"
#define MOTLEY_LICENCE "GPL-3.0-or-later"
#define MOTLEY_YEAR "2026"

typedef struct
{
  GimpRunMode mode;
  HostImage image;
  HostItem drawable;
  MotleyScript script; /* for GIMP_RUN_NONINTERACTIVE */
} MotleyCall;

void motley_start_gegl (void);

/* Returns the new layers' HostItems, in seed order. Start GEGL first. */
GArray *motley_run (const MotleyCall *call, GError **error);

GimpPDBStatusType motley_status_of (const GError *error);
