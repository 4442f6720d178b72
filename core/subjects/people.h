/* Corrections to the network's marks of skin and hair. Each changes the marks in place. */
#pragma once

#include "subjects.h"

/* Fair hair has the colour of skin, and the network marks some of it as that. But it means the same as the
 * rest of the hair. The marks are as Sight.marks. */
void tell_hair_from_skin (Job *job, const float *walk, Tensor *marks);

/* The network takes some hair and clothes for skin. Outside a face, skin must also have a face's hue. The
 * three maps are as those of a Cut. */
void confirm_people (Job *job, Tensor *marks, const Tensor *colours, const Tensor *links);
