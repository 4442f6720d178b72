/* Gradients through the encoder. */
#pragma once

#include "model.h"

/* What a forward pass leaves for the backward one. */
typedef struct
{
  int layer_count;
  Tensor *activations[ENCODER_LAYERS]; /* after each ReLU, before any pooling */
  const Tensor *levels[TOP_LEVEL + 1];
} Tape;

Tape tape_record (Job *job, const Model *model, const Tensor *pixels, int top_level);
void tape_clear (Tape *tape);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Tape, tape_clear)

/* The gradient at the pixels, from those at the levels. Any but the top level's may be NULL. */
Tensor *tape_backward (Job *job, const Model *model, const Tape *tape,
                       Tensor *const gradients[TOP_LEVEL + 1]);
