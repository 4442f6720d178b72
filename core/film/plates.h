/* Where a shot's plates come from. Each frame is as the host gave it. */
#pragma once

#include "field.h"

/* Motley's painting of the frame, as it would paint a still. `habits` is NULL, or from field_parts(). */
Plate plate_paint (Job *job, const FilmPlan *plan, const Tensor *frame, const FrameNote *note,
                   const Parts *habits);

/* The artist's. Where that is clear, the frame shows through. */
Plate plate_from_key (Job *job, const Keys *keys, int key, const Tensor *frame, const FrameNote *note);
