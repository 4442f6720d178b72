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

guint32 *
bristles_new (Job *job)
{
  guint32 *table = job_alloc0 (job, BRISTLE_TABLE, sizeof *table);
  for (int i = 0; table != NULL && i < BRISTLE_TABLE; i++)
    {
      const float parts[] = {
        0.5f * (noise_at (i + BRISTLE_STEPS / 2, BRISTLE_STEPS / 2, 0) - noise_at (i, BRISTLE_STEPS / 2, 0))
            * (0.6f + 0.4f * noise_at (i, 4 * BRISTLE_STEPS, 1)),
        0.6f * noise_at (i, 2 * BRISTLE_STEPS, 2) + 0.4f * noise_at (i, BRISTLE_STEPS, 3),
        0.5f * noise_at (i, 2 * BRISTLE_STEPS, 4) + 0.5f * noise_at (i, BRISTLE_STEPS / 2, 0),
      };
      for (guint part = 0; part < G_N_ELEMENTS (parts); part++)
        table[i] |= ((guint32) lroundf (parts[part] * BRISTLE_UNIT) & ((1 << BRISTLE_BITS) - 1))
                    << BRISTLE_BITS * part;
    }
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
