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

/* Readies the layers for model_run() between two levels, with a range or with none. */
void model_prepare (Job *job, Model *model, int from_level, int to_level, gboolean with_range);
/* The same for gradient.h. */
void model_prepare_gradients (Job *job, Model *model, int top_level);

/* Encodes or decodes, with layers that are prepared. Given the input's range, it applies range->affine first,
 * works in bytes where that is quicker, and leaves the range fit to be passed on with the result. */
Tensor *model_run (Job *job, const Model *model, const Tensor *features, int from_level, int to_level,
                   ChannelRange *range);

/* The range for that. It is measured only where bytes are used. */
ChannelRange model_input_range (Job *job, const Tensor *features);

/* Prepares and runs, in floats. */
Tensor *model_encode (Job *job, Model *model, const Tensor *features, int from_level, int to_level);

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

Tensor *model_apply_layer (Job *job, const Model *model, int index, const Tensor *in, ConvFlags flags);
/* The convolution that carries a gradient back through an encoder layer. The model keeps it. */
const Conv *model_transposed_layer (const Model *model, int index);
