/* CNNMRF's loss while its matches are held fixed. */
#pragma once

#include "network/model.h"

/* weight / 2 times the squared distance of a level's features from a target. */
typedef struct
{
  int level;
  const Tensor *target;
  double weight;
} Pull;

#define MRF_TOP_LEVEL 4

typedef struct
{
  const Model *model;
  Pull pulls[3];     /* one of them at MRF_TOP_LEVEL */
  double smoothness; /* the same kind of weight, on the differences of neighbouring pixels */
} MrfLoss;

/* An Objective (see lbfgs.h). */
double mrf_loss (Job *job, const Tensor *pixels, Tensor **gradient, gpointer mrf_loss);
