/* Paint that has been carried wears out: it is stretched, or it shows what is no longer there, or there is
 * none. Such places get new pieces, from wherever in the plates the scene looked most like theirs. */
#pragma once

#include "field.h"

/* Changes the field in place, so that every pixel holds. Unless it must, it changes only a small share, the
 * worst first. Returns how unlike the scene is to what its paint shows even then, roughly as a share of it.
 * `freshest` is NULL, or the field of the latest plate alone, which knows best where the outlines are. The
 * salt varies the search. */
float field_mend (Job *job, Tensor *field, const Plate *plates, const Scene *scene, const Tensor *freshest,
                  guint64 salt);

/* The colour of the paint on each cell. Channel 3 is 0-1: whether it still shows what is there. */
Tensor *field_colours (Job *job, const Tensor *field, const Plate *plates, const Scene *scene);

/* The part of the style that painted each cell, or G_MAXUINT8 if it is not known. The colours are from
 * field_colours(). */
Parts *field_parts (Job *job, const Tensor *field, const Plate *plates, const Tensor *colours);
