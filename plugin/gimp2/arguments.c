#include "arguments.h"

#include <glib/gi18n-lib.h>

/* GIMP 2.10 shows these only in the Procedure Browser, and never translates them. */
const GimpParamDef motley_arguments[MOTLEY_ARG_TOTAL] = {
  { GIMP_PDB_INT32, "run-mode",
    "The run mode { RUN-INTERACTIVE (0), RUN-NONINTERACTIVE (1), RUN-WITH-LAST-VALS (2) }" },
  { GIMP_PDB_IMAGE, "image", "The image" },
  { GIMP_PDB_DRAWABLE, "drawable", "The content: a layer, a group, or a mask for its layer" },
  { GIMP_PDB_DRAWABLE, "style-layer", "The style, as a layer of any open image, or -1" },
  { GIMP_PDB_STRING, "style-file", "The style, as a file that GIMP can open, or \"\"" },
  { GIMP_PDB_FLOAT, "diversity", "How far the seeds differ: 0 ignores the seed, -1 is the method's default" },
  { GIMP_PDB_INT32, "seed", "The first seed" },
  { GIMP_PDB_INT32, "count", "How many seeds to paint" },
  { GIMP_PDB_STRING, "options",
    "\"key=value key=value\", with the long names of motley --help; style=FILE adds a style" },
};

static const char *
text_of (const GimpParam *arg)
{
  return arg->data.d_string != NULL ? arg->data.d_string : "";
}

gboolean
motley_arguments_read (const GimpParam *args, int count, MotleyCall *call, GError **error)
{
  /* The menu passes three arguments. A caller in C may pass fewer still. */
  *call = (MotleyCall){
    .mode = count > MOTLEY_ARG_RUN_MODE ? args[MOTLEY_ARG_RUN_MODE].data.d_int32 : GIMP_RUN_NONINTERACTIVE,
    .image = count > MOTLEY_ARG_IMAGE ? args[MOTLEY_ARG_IMAGE].data.d_image : HOST_NONE,
    .drawable = count > MOTLEY_ARG_DRAWABLE ? args[MOTLEY_ARG_DRAWABLE].data.d_drawable : HOST_NONE,
    .style_layer = HOST_NONE,
  };
  if (call->mode != GIMP_RUN_NONINTERACTIVE)
    return TRUE;
  if (count != MOTLEY_ARG_TOTAL)
    {
      g_set_error_literal (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PARAM,
                           _ ("A run without the dialog needs all nine arguments."));
      return FALSE;
    }

  const char *file = text_of (&args[MOTLEY_ARG_STYLE_FILE]);
  call->style_layer = host_item_by_id (args[MOTLEY_ARG_STYLE_LAYER].data.d_drawable);
  call->style_file = file[0] != '\0' ? file : NULL;
  call->options = text_of (&args[MOTLEY_ARG_OPTIONS]);
  call->settings = motley_params_default ();
  MotleyParams *settings = &call->settings;
  return motley_params_set (settings, motley_param_find ("diversity"),
                            args[MOTLEY_ARG_DIVERSITY].data.d_float, error)
         && motley_params_set (settings, motley_param_find ("seed"), args[MOTLEY_ARG_SEED].data.d_int32,
                               error)
         && motley_params_set (settings, motley_param_find ("count"), args[MOTLEY_ARG_COUNT].data.d_int32,
                               error);
}
