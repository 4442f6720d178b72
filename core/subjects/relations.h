/* How the content's parts lie to each other. */
#pragma once

#include "subjects.h"

/* Fills in the kin, the touches and the bonds, from the parts and their map. */
void relations_find (ContentSubjects *subjects);
