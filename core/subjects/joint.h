/* Where two zones meet on a smooth place, a straight cut would make a collage. So there their colours run
 * together, and the strokes carry each across the joint. On an edge of the content they stay apart. */
#pragma once

#include "pairing.h"

/* One channel a zone, and spare ones up to a multiple of 4: how much of each cell lies in it. The zones have
 * one label for each of the content's cells. */
Tensor *joint_shares (Job *job, const ContentSubjects *content, const Parts *zones);

/* Where two zones mix, light strokes take the lighter one's colour, and dark strokes the darker one's. The
 * parts are those that the painting's matches are from. In place. */
void joint_interlock (Job *job, const Pairing *pairing, const Parts *parts, Tensor *painting);
