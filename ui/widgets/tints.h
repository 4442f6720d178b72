/* Shows marked areas over a picture, as tints with rims. They are gathered in one small surface, which is
 * NULL until the first is added, so that the picture is covered only once. Colours are 0xRRGGBB. */
#pragma once

#include "helpers.h"
#include "model/state.h"

void tints_add_area (cairo_surface_t **tints, const Mask *area, guint32 colour, double opacity);
/* The lock, pairs, protection and exclusions of a picture, as the tool at hand calls for. The pairing is
 * Motley's own, and may be NULL. */
void tints_add_marks (cairo_surface_t **tints, const Source *source, const DialogState *state, int picture,
                      const MotleyStencil *pairing);
void tints_paint (cairo_t *cr, cairo_surface_t *tints, Bounds bounds);
