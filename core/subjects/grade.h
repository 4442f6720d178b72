/* The last touches to the whole painting's colours. Each changes it in place. */
#pragma once

#include "pairing.h"

/* Moves the colours towards the style's whole palette, but hardly those of people and plain grounds. */
void grade (Job *job, const Pairing *pairing, Tensor *painting);

/* Gives each scale the style's contrast, in tone and in hue. */
void match_contrast (Job *job, const Pairing *pairing, Tensor *painting);

/* The seed's light: from one side, brighter or dimmer, and warmer or cooler. Black and white stay. */
void relight (Job *job, const Pairing *pairing, Tensor *painting);
