#include "stroke.h"

#include "base/random.h"

/* Smooth noise in -1 ... 1 at an entry of the table, with a bump for every so many entries. */
static float
noise_at (int entry, int period, int kind)
{
  float ends[2];
  for (int i = 0; i < 2; i++)
    ends[i] = random_signed ((guint64) kind << 32 | (entry / period + i) % (BRISTLE_TABLE / period));
  return lerp (ends[0], ends[1], ramp ((float) (entry % period), 0, period));
}

Tensor *
bristles_new (Job *job)
{
  Tensor *table = picture_new (job, BRISTLE_TABLE, 1, FALSE);
  for (int i = 0; table != NULL && i < BRISTLE_TABLE; i++)
    pixel_row (table, 0)[i] = (Pixel){
      0.5f * (noise_at (i + BRISTLE_STEPS / 2, BRISTLE_STEPS / 2, 0) - noise_at (i, BRISTLE_STEPS / 2, 0))
          * (0.6f + 0.4f * noise_at (i, 4 * BRISTLE_STEPS, 1)),
      0.6f * noise_at (i, 2 * BRISTLE_STEPS, 2) + 0.4f * noise_at (i, BRISTLE_STEPS, 3),
      0.5f * noise_at (i, 2 * BRISTLE_STEPS, 4) + 0.5f * noise_at (i, BRISTLE_STEPS / 2, 0),
    };
  return table;
}

Stroke
stroke_enlarged (Stroke stroke, double across, double down)
{
  float growth = (float) sqrt (across * down);
  stroke.x = (float) (stroke.x * across);
  stroke.y = (float) (stroke.y * down);
  stroke.half_length *= growth;
  stroke.half_width *= growth;
  stroke.bristle *= growth;
  return stroke;
}

/* Narrows the limits of x to where |slope * x + offset| is within the bound. */
static inline void
confine (float slope, float offset, float bound, float limits[2])
{
  slope = fabsf (slope) < 1e-4f ? 1e-4f : slope;
  float one = (-bound - offset) / slope, other = (bound - offset) / slope;
  limits[0] = MAX (limits[0], MIN (one, other));
  limits[1] = MIN (limits[1], MAX (one, other));
}

void
stroke_span (const Stroke *stroke, MotleyRect rect, int y, int span[2])
{
  float below = y + 0.5f - stroke->y, reach = stroke_reach (stroke), limits[] = { -reach, reach },
        sag = stroke->bend * stroke->half_width / 2;
  confine (stroke->cosine, below * stroke->sine, stroke->half_length + stroke->bristle, limits);
  confine (-stroke->sine, below * stroke->cosine - sag, stroke->half_width + fabsf (sag) + stroke->bristle,
           limits);
  gboolean touches = limits[0] < limits[1];
  span[0] = touches ? MAX (0, (int) floorf (stroke->x + limits[0]) - rect.x) : 0;
  span[1] = touches ? MIN (rect.width, (int) ceilf (stroke->x + limits[1]) - rect.x) : 0;
}
