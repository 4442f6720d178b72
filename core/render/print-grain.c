#include "print-grain.h"

#include "base/random.h"
#include "brushwork.h"
#include "image/resample.h"
#include "subjects/study.h"

/* The grain starts where the picture has grown this much more than its styles, and is whole at the second. */
#define FIRST_SHORTFALL 1.6f
#define WHOLE_SHORTFALL 3.2f
#define TOOTH 2.2  /* pixels from one bump of paper to the next */
#define THREAD 4.6 /* and from one thread of canvas to the next */

static double
area_of (const StyleLayout *layout)
{
  MotleyRect extent = atlas_extent (&layout->plan, FALSE);
  return (double) extent.width * extent.height;
}

PrintGrain
print_grain_new (Job *job, const StyleLayout *layout, const FeatureCache *styles, const Tensor *painting,
                 int width, int height)
{
  if (job_stopped (job) || layout->params.print_grain == MOTLEY_GRAIN_NONE || layout->params.true_scale)
    return (PrintGrain){ 0 };
  double growth = sqrt ((double) width * height / tensor_positions (painting));
  g_auto (StyleLayout) grown = style_layout_grown (layout, MAX (1, growth));
  float fineness = (float) sqrt (area_of (&grown) / area_of (layout)), shortfall = (float) growth / fineness,
        amount = ramp (shortfall, FIRST_SHORTFALL, WHOLE_SHORTFALL);
  if (amount == 0)
    return (PrintGrain){ 0 };
  Range range = range_of (cache_pixels (styles), cache_palette (styles));
  int kind = layout->params.print_grain;
  gboolean has_colour = range.colourfulness > 0.2f,
           is_oil = kind == MOTLEY_GRAIN_AUTO ? has_colour && range.thinness < range.colourfulness / 2
                                              : kind == MOTLEY_GRAIN_OIL;
  float own_detail = ramp (fineness, 1.3f, 3.5f);
  /* A drawing, and a fine scan of washes, get good marks from the octaves. */
  if (!is_oil && (!has_colour || own_detail > 0.5f))
    return (PrintGrain){ .amount = amount };
  return (PrintGrain){ amount, own_detail, is_oil, brushwork_ways (job, painting),
                       amount > 0.9f ? (int) log2f (1.2f * shortfall) : 0 };
}

void
print_grain_clear (PrintGrain *grain)
{
  block_clear (&grain->ways);
}

/* Noise on a lattice of about that pitch, at each pixel of the rectangle. It comes round with the picture.
 * Channel 0 is a height in -1 ... 1, and channel 1 its slope towards the light. */
static Tensor *
bumps_new (Job *job, double pitch, MotleyRect rect, int width, int height)
{
  int columns = MAX (1, (int) (width / pitch)), rows = MAX (1, (int) (height / pitch));
  double across = (double) columns / width, down = (double) rows / height;
  int left = (int) (rect.x * across) - 3, top = (int) (rect.y * down) - 3;
  SCOPED Tensor *lattice =
      picture_new (job, (int) (rect.width * across) + 8, (int) (rect.height * down) + 8, FALSE);
  for (int y = 0; lattice != NULL && y < lattice->height; y++)
    for (int x = 0; x < lattice->width; x++)
      {
        float own = random_signed ((guint64) columns << 40 | (guint64) inside (top + y, rows, TRUE) << 20
                                   | inside (left + x, columns, TRUE));
        pixel_row (lattice, y)[x] =
            (Pixel){ own, y > 0 && x > 0 ? own - 0.6f * pixel_row (lattice, y - 1)[x][0]
                                               - 0.4f * pixel_row (lattice, y)[x - 1][0]
                                         : 0 };
      }
  return resample (job, lattice, (Sampling){ rect.x * across - left, across, rect.width },
                   (Sampling){ rect.y * down - top, down, rect.height });
}

/* Pigment settles in the hollows, and the bumps catch the light. */
static void
add_paper (Job *job, float amount, Tensor *pixels, MotleyRect rect, int width, int height)
{
  SCOPED Tensor *fine = bumps_new (job, TOOTH, rect, width, height),
                *coarse = bumps_new (job, 2.7 * TOOTH, rect, width, height);
  if (coarse == NULL)
    return;
  PARALLEL_FOR
  for (int y = 0; y < rect.height; y++)
    for (int x = 0; x < rect.width; x++)
      {
        Pixel bump = (pixel_row (fine, y)[x] + 0.8f * pixel_row (coarse, y)[x]) * amount,
              *pixel = &pixel_row (pixels, y)[x], own = pixel_clamp (*pixel);
        *pixel += own * ((1 - own) * (0.09f * bump[0]) + 0.011f * bump[1]);
      }
}

/* One wave for each two threads, which comes round with the picture. Channels 0 and 1 are its sine and
 * cosine. */
static Pixel
wave_at (int place, int length)
{
  double phase = 2 * G_PI * (place + 0.5) * MAX (1, round (length / (2 * THREAD))) / length;
  return (Pixel){ (float) sin (phase), (float) cos (phase) };
}

/* The weave shows where the paint, in channel 3, is thin. */
static void
add_canvas (Job *job, float amount, Tensor *pixels, MotleyRect rect, int width, int height)
{
  SCOPED Tensor *slubs = bumps_new (job, THREAD, rect, width, height),
                *waves = picture_new (job, rect.width, 1, FALSE);
  for (int x = 0; waves != NULL && x < rect.width; x++)
    pixel_row (waves, 0)[x] = wave_at (rect.x + x, width);
  if (waves == NULL)
    return;
  PARALLEL_FOR
  for (int y = 0; y < rect.height; y++)
    {
      Pixel weft = wave_at (rect.y + y, height);
      for (int x = 0; x < rect.width; x++)
        {
          Pixel warp = pixel_row (waves, 0)[x], slub = pixel_row (slubs, y)[x],
                *pixel = &pixel_row (pixels, y)[x];
          float weave =
              (warp[0] * warp[1] * (1 + weft[0]) + weft[0] * weft[1] * (1 + warp[0])) * (1 + 0.6f * slub[0])
              + 0.3f * slub[1];
          *pixel += (0.6f * *pixel + 0.22f) * (amount * lerp (0.03f, 0.012f, (*pixel)[3]) * weave);
        }
    }
}

void
print_grain_apply (Job *job, const PrintGrain *grain, const Tensor *painting, const Coat *coat,
                   Tensor *pixels, MotleyRect rect, int width, int height)
{
  if (grain->ways != NULL)
    brushwork_apply (
        job,
        &(Brushwork){ painting, grain->ways, coat->added, grain->amount, grain->own_detail, grain->is_oil },
        pixels, rect, width, height);
  if (grain->amount > 0)
    (grain->is_oil ? add_canvas : add_paper) (job, grain->amount, pixels, rect, width, height);
}
