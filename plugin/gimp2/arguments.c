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

static gboolean
set (MotleyParams *params, const char *name, double value, GError **error)
{
  return motley_params_set (params, motley_param_find (name), value, error);
}

static const char *
text_of (const GimpParam *arg)
{
  return arg->data.d_string != NULL ? arg->data.d_string : "";
}

static GArray *
refuse (GError **error, const char *message)
{
  g_set_error_literal (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PARAM, message);
  return NULL;
}

GArray *
motley_arguments_parse (const GimpParam *args, int count, MotleyParams *params, GError **error)
{
  if (count != MOTLEY_ARG_TOTAL)
    return refuse (error, _ ("A run without the dialog needs all nine arguments."));

  gint32 layer = args[MOTLEY_ARG_STYLE_LAYER].data.d_drawable;
  const char *file = text_of (&args[MOTLEY_ARG_STYLE_FILE]);
  if (layer > 0 && file[0] != '\0')
    return refuse (error, _ ("Give style-layer or style-file, not both. The option style=FILE adds styles."));

  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  if (file[0] != '\0')
    g_ptr_array_add (paths, g_strdup (file));

  if (!set (params, "diversity", args[MOTLEY_ARG_DIVERSITY].data.d_float, error)
      || !set (params, "seed", args[MOTLEY_ARG_SEED].data.d_int32, error)
      || !set (params, "count", args[MOTLEY_ARG_COUNT].data.d_int32, error)
      || !motley_params_parse (params, text_of (&args[MOTLEY_ARG_OPTIONS]), paths, error)
      || !motley_params_check (params, error))
    return NULL;

  g_autoptr (GArray) styles = g_array_new (FALSE, FALSE, sizeof (MotleyOrigin));
  if (layer > 0)
    g_array_append_vals (styles, &(MotleyOrigin){ .layer = layer }, 1);
  for (guint i = 0; i < paths->len; i++)
    g_array_append_vals (styles, &(MotleyOrigin){ .path = g_intern_string (paths->pdata[i]) }, 1);

  if (styles->len == 0)
    return refuse (error, _ ("There is no style. Give style-layer or style-file."));
  return g_steal_pointer (&styles);
}
