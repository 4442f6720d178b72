/* All that is known of one picture: the styles, or the content. Each part is made at its first use, and kept.
 */
#pragma once

#include "image/palette.h"
#include "match/cohere.h"
#include "match/exact.h"
#include "match/index.h"
#include "network/model.h"

typedef struct Study Study;

/* Takes the picture, whose channel 3 weighs its pixels. The model must outlive the study. */
Study *study_new (Job *job, Model *model, Tensor *pixels);
void study_free (Study *study);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Study, study_free)

/* The study keeps ownership of all these. */
const Tensor *study_pixels (const Study *study);
const Palette *study_palette (const Study *study);
const Tensor *study_voting_pixels (Job *job, Study *study);
const Tensor *study_smooth_hues (Job *job, Study *study);
const Tensor *study_saliency (Job *job, Study *study);
const Tensor *study_features (Job *job, Study *study, int level);
const Stats *study_stats (Job *job, Study *study, int level);
const Tensor *study_white (Job *job, Study *study, int level,
                           double damping); /* until another damping is asked for */
Study *study_half (Job *job, Study *study); /* at half the size, and padded */
#define UNWHITENED 0
Patches study_patches (Job *job, Study *study, int level, double damping, int size);
const Codebook *study_codebook (Job *job, Study *study, int level, int size); /* for patches of that size */
const Index *study_index (Job *job, Study *study, int level, gboolean by_angle);

const ByteConv *study_readout (Job *job, Study *study); /* from level 2 to the picture at half size */

/* Of the map at a level. */
int study_width (const Study *study, int level);
/* Frees the picture and the maps, which are most of the memory. Only the codebooks and indexes that were
 * made, and the width, may be asked for after this. */
void study_drop_floats (Study *study);
