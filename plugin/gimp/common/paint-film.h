#pragma once

#include "model/subject.h"
#include "target.h"

/* Paints the film with each seed of each Variation, under GIMP's progress bar, and only then makes a new
 * image of each. By hand it also shows them. Returns their layers' HostItems, in the order of playing. */
GArray *paint_films (const Target *target, const Subject *film, Variation **variations, guint count,
                     GError **error);
