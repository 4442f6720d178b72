/* The encoder and the decoder. Level 0 is pixels; levels 1-5 stand for VGG's relu1_1 ... relu5_1. */
#pragma once

#include "byte-conv.h"

#define TOP_LEVEL 5
/* Pictures that go up to the top level have sides in multiples of this. */
#define MODEL_CELL 16

typedef struct Model Model;

/* A NULL path is Motley's own weights. */
Model *model_load (Job *job, const char *path);
void model_free (Model *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Model, model_free)

/* Encodes or decodes. With an extent, which it passes on as byte_conv_apply() does, it works in bytes
 * where that is quicker, and reads the map through the extent's meaning in any case. */
Tensor *model_run (Job *job, Model *model, const Tensor *features, int from_level, int to_level,
                   Extent *extent);

static inline Tensor *
model_encode (Job *job, Model *model, const Tensor *features, int from_level, int to_level)
{
  return model_run (job, model, features, from_level, to_level, NULL);
}

static inline Tensor *
model_decode (Job *job, Model *model, const Tensor *features, int from_level, int to_level)
{
  return model_run (job, model, features, from_level, to_level, NULL);
}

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
