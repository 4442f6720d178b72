/* The encoder and the decoder. Level 0 is pixels; levels 1-5 stand for VGG's relu1_1 ... relu5_1. */
#pragma once

#include "conv.h"

#define TOP_LEVEL 5
/* Pictures that go up to the top level have sides in multiples of this. */
#define MODEL_CELL 16

typedef struct Model Model;

/* A NULL path is Motley's own weights. */
Model *model_load (Job *job, const char *path);
void model_free (Model *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Model, model_free)

Tensor *model_encode (Job *job, Model *model, const Tensor *features, int from_level, int to_level);
Tensor *model_decode (Job *job, Model *model, const Tensor *features, int from_level, int to_level);

typedef struct
{
  const char *name;
  int level; /* the higher of the two levels that its block joins */
  int inputs, outputs;
  ConvFlags flags;
} Layer;

#define LAYER_COUNT 22
#define ENCODER_LAYERS 11
extern const Layer model_layers[LAYER_COUNT];

Tensor *model_apply_layer (Job *job, Model *model, int index, const Tensor *in, ConvFlags flags);
/* The convolution that carries a gradient back through an encoder layer. The model keeps it. */
const Conv *model_transposed_layer (Job *job, Model *model, int index);
