/* What the engine's tests share. */
#pragma once

#include "image/pixel.h"
#include "network/model.h"
#include "network/safetensors.h"

#define WEIGHTS_PATH SOURCE_ROOT "/weights/motley.safetensors"

/* Uniform in -1 ... 1, from the test's seed. */
Tensor *random_tensor (Job *job, int width, int height, int channels);
Tensor *constant_tensor (Job *job, int width, int height, int channels, float value);
/* Coloured waves with some grain, and opaque. Each `variant` is another picture. */
Tensor *sample_picture (Job *job, int width, int height, int variant);

/* The tensor must outlive the picture. */
MotleyPicture *picture_of (const Tensor *pixels);
/* Applies the options to the defaults, with the repository's weights. */
MotleyParams params_from (const char *options);
/* Both pictures must outlive the pair. */
MotleyPair *pair_of (const Tensor *content, const Tensor *style);
/* NULL on failure. Pixels outside the region are NaN. */
Tensor *try_render (MotleyPair *pair, const Tensor *content, const char *options, const MotleyRect *region,
                    const MotleyMonitor *monitor, GError **error);
Tensor *render (MotleyPair *pair, const Tensor *content, const char *options);

/* A [height][width][channels] tensor of tests/fixtures/reference.safetensors. */
Tensor *fixture (Job *job, const char *key, int width, int height, int channels);

double mean_difference (const Tensor *a, const Tensor *b);
double worst_difference (const Tensor *a, const Tensor *b);
gboolean same_bytes (const Tensor *a, const Tensor *b);
