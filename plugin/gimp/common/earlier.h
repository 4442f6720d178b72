/* The result layer that an update starts from, and the new layer that takes its place. */
#pragma once

#include "host.h"
#include "model/subject.h"

/* Fails, naming the cause, if the layer cannot be updated to that content. */
Earlier *earlier_open_layer (HostItem layer, const MotleyRecipe *recipe, const Source *content,
                             GError **error);
/* Checks that it is still there, at that size. */
gboolean earlier_check_layer (const Source *result, GError **error);

/* A buffer that is not 0 where the update has painted. Give it each rectangle of the new picture. */
GeglBuffer *repainted_new (const Source *result);
gboolean repainted_note (GeglBuffer *repainted, const Source *result, const MotleyRect *rect,
                         const float *pixels, GError **error);

/* A copy of the layer, with its mask and all its settings, in no stack yet. Only what is repainted is taken
 * from the pixels, so the rest goes through no conversion. */
HostItem earlier_copy_layer (HostItem layer, GeglBuffer *pixels, GeglBuffer *repainted);
