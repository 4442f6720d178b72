#include "arguments.h"

/* GIMP 2.10 shows these only in the Procedure Browser, and never translates them. */
const GimpParamDef layer_arguments[ARG_TOTAL] = {
  { GIMP_PDB_INT32, "run-mode",
    "The run mode { RUN-INTERACTIVE (0), RUN-NONINTERACTIVE (1), RUN-WITH-LAST-VALS (2) }" },
  { GIMP_PDB_IMAGE, "image", "The image" },
  { GIMP_PDB_DRAWABLE, "drawable", "The content: a layer, a group, or a mask for its layer" },
  { GIMP_PDB_DRAWABLE, "style-layer", MOTLEY_STYLE_LAYER_HELP ", or -1" },
  { GIMP_PDB_STRING, "style-file", MOTLEY_STYLE_FILE_HELP },
  { GIMP_PDB_FLOAT, "diversity",
    "How far the seeds differ: 0 ignores the seed, -1 is the recipe's or the method's" },
  { GIMP_PDB_INT32, "seed", "The first seed; -1 is the recipe's, or else 1" },
  { GIMP_PDB_INT32, "count", "How many seeds to paint" },
  { GIMP_PDB_STRING, "options", MOTLEY_OPTIONS_HELP },
};

const GimpParamDef batch_arguments[BATCH_ARG_TOTAL] = {
  { GIMP_PDB_INT32, "run-mode", "The run mode { RUN-NONINTERACTIVE (1) }" },
  { GIMP_PDB_STRING, "content-folder", MOTLEY_CONTENT_FOLDER_HELP },
  { GIMP_PDB_STRING, "output-folder", MOTLEY_OUTPUT_FOLDER_HELP },
  { GIMP_PDB_STRING, "extension", MOTLEY_EXTENSION_HELP },
  { GIMP_PDB_INT32, "resume", MOTLEY_RESUME_HELP },
  { GIMP_PDB_STRING, "style-file", MOTLEY_STYLE_FILE_HELP },
  { GIMP_PDB_STRING, "options", MOTLEY_OPTIONS_HELP },
};

static const char *
text_of (const GimpParam *arg)
{
  return arg->data.d_string != NULL ? arg->data.d_string : "";
}

static gboolean
check_count (int count, int total, GError **error)
{
  if (count != total)
    g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PARAM,
                 _ ("A run without the dialog needs all %d arguments."), total);
  return count == total;
}

gboolean
arguments_read (const GimpParam *args, int count, GString *settings, LayerCall *call, GError **error)
{
  /* The menu passes three arguments. A caller in C may pass fewer still. */
  *call = (LayerCall){
    .mode = count > ARG_RUN_MODE ? args[ARG_RUN_MODE].data.d_int32 : GIMP_RUN_NONINTERACTIVE,
    .image = count > ARG_IMAGE ? args[ARG_IMAGE].data.d_image : HOST_NONE,
    .drawable = count > ARG_DRAWABLE ? args[ARG_DRAWABLE].data.d_drawable : HOST_NONE,
  };
  if (call->mode != GIMP_RUN_NONINTERACTIVE)
    return TRUE;
  if (!check_count (count, ARG_TOTAL, error))
    return FALSE;

  script_add_number (settings, "diversity", args[ARG_DIVERSITY].data.d_float);
  script_add_number (settings, "seed", args[ARG_SEED].data.d_int32);
  script_add_number (settings, "count", args[ARG_COUNT].data.d_int32);
  call->script = (Script){ host_item_by_id (args[ARG_STYLE_LAYER].data.d_drawable),
                           text_of (&args[ARG_STYLE_FILE]), settings->str, text_of (&args[ARG_OPTIONS]) };
  return TRUE;
}

gboolean
arguments_read_batch (const GimpParam *args, int count, BatchCall *batch, GError **error)
{
  if (!check_count (count, BATCH_ARG_TOTAL, error))
    return FALSE;
  *batch = (BatchCall){
    .content_folder = text_of (&args[BATCH_ARG_CONTENT_FOLDER]),
    .output_folder = text_of (&args[BATCH_ARG_OUTPUT_FOLDER]),
    .extension = text_of (&args[BATCH_ARG_EXTENSION]),
    .resume = args[BATCH_ARG_RESUME].data.d_int32 != 0,
    .script = { HOST_NONE, text_of (&args[BATCH_ARG_STYLE_FILE]), "", text_of (&args[BATCH_ARG_OPTIONS]) },
  };
  return TRUE;
}
