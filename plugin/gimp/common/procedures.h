/* Motley's two procedures, for either GIMP. The first paints a layer, in any of GIMP's three modes. The
 * second paints a folder of pictures. */
#pragma once

#include <glib/gi18n-lib.h>

#include "host.h"
#include "request/batch.h"
#include "script.h"

#define MOTLEY_STYLE_LAYER_HELP "The style, as a layer of any open image"
#define MOTLEY_STYLE_FILE_HELP "The style, as a file, a folder or a name such as pencil, or \"\""
#define MOTLEY_OPTIONS_HELP                                                                                  \
  "\"key=value key=value\", with the long names of motley --help; style=FILE adds a style"

#define MOTLEY_PROCEDURE "plug-in-motley"
#define MOTLEY_MENU "<Image>/Filters/Artistic"
#define MOTLEY_MENU_LABEL N_ ("_Motley Style Transfer...")
#define MOTLEY_BLURB N_ ("Repaint the layer with pieces of another picture")
#define MOTLEY_HELP                                                                                          \
  "Repaints a layer with patches of a style, differently for each seed. Each result is a new layer above "   \
  "the content, which is not changed. With steady=1 the image's layers are a film's frames, and the result " \
  "is a new image."
#define MOTLEY_AUTHORS "The Motley authors"
#define MOTLEY_LICENCE "GPL-3.0-or-later"
#define MOTLEY_YEAR "2026"

typedef struct
{
  GimpRunMode mode;
  HostImage image;
  HostItem drawable;
  Script script; /* for GIMP_RUN_NONINTERACTIVE */
} LayerCall;

void start_gegl (void);

/* Returns the new layers' HostItems, in seed order. Start GEGL first. */
GArray *procedure_run (const LayerCall *call, GError **error);

GimpPDBStatusType status_of (const GError *error);

#define MOTLEY_BATCH_PROCEDURE "plug-in-motley-batch"
#define MOTLEY_BATCH_BLURB "Repaint every picture of a folder"
#define MOTLEY_BATCH_HELP                                                                                    \
  "Paints each picture with the same style and seed, and saves it under its own name in another folder. A "  \
  "picture that fails is reported, and the others are still painted."
#define MOTLEY_CONTENT_FOLDER_HELP "The pictures or frames to paint"
#define MOTLEY_OUTPUT_FOLDER_HELP "Where the results go; it is made if it is missing"
#define MOTLEY_EXTENSION_HELP "The results' format: png, jpg, tif or xcf"
#define MOTLEY_RESUME_HELP "Whether to keep the results that are whole, and of this picture and recipe"
#define MOTLEY_PAINTED_HELP "How many pictures were painted"
#define MOTLEY_KEPT_HELP "How many had a result already"
#define MOTLEY_FAILED_HELP "How many failed"
#define MOTLEY_FAILURES_HELP "A line for each failure, with the file's name and the cause"

typedef struct
{
  const char *content_folder;
  const char *output_folder;
  const char *extension;
  gboolean resume;
  Script script;
} BatchCall;

typedef struct
{
  BatchCounts counts;
  GString *failures; /* a line for each; the caller makes and frees it */
} BatchReport;

/* Fails only for a cause that would fail every picture. Start GEGL first. */
gboolean procedure_run_batch (const BatchCall *batch, BatchReport *report, GError **error);
