#include "rough-edge.h"

#include "base/random.h"
#include "image/resample.h"
#include "image/stroke.h"

/* In working pixels, at the full amount. */
#define SPACING 12
#define HALF_LENGTH 27.0f
#define HALF_WIDTH 6.0f
#define FULL_THICKNESS 50 /* of a part that gets strokes of that size */
#define BRISTLES 5        /* across a stroke */

typedef struct
{
  Stroke stroke;
  Pixel colour; /* channel 3 is its alpha, which is 0 for a gap */
} Break;

struct RoughEdge
{
  int width, height; /* of the working size */
  int count;
  Break breaks[];
};

static inline float
alpha_at (const Tensor *content, float x, float y)
{
  return tensor_near (content, (int) floorf (x), (int) floorf (y))[3];
}

/* How far the cut-out goes on inwards from a point, where it is thinnest: a ray alone could run along a stem.
 */
static float
thickness_at (const Tensor *content, float x, float y, float inward)
{
  int thinnest = FULL_THICKNESS;
  for (int ray = -1; ray <= 1; ray++)
    {
      float right = cosf (inward + 0.5f * ray), below = sinf (inward + 0.5f * ray);
      for (int depth = 2; depth < thinnest; depth++)
        thinnest = alpha_at (content, x + depth * right, y + depth * below) > 0.2f ? thinnest : depth;
    }
  return (float) thinnest;
}

/* The steepest pixel of the outline in a cell, or -1. */
static int
find_outline (const Tensor *content, int left, int top, int side)
{
  float steepest = 0.12f;
  int found = -1;
  for (int y = top; y < MIN (top + side, content->height); y++)
    for (int x = left; x < MIN (left + side, content->width); x++)
      {
        float slope = fabsf (alpha_at (content, x + 1, y) - alpha_at (content, x - 1, y))
                      + fabsf (alpha_at (content, x, y + 1) - alpha_at (content, x, y - 1));
        found = slope > steepest ? y * content->width + x : found;
        steepest = MAX (steepest, slope);
      }
  return found;
}

/* It crosses the outline at a slant, as a hand does that fills a shape in. A thin part gets thin strokes, so
 * that no gap cuts it in two. */
static Break
break_new (float amount, const Tensor *painting, const Tensor *content, const Tensor *soft, int position,
           const float draws[8])
{
  float x = position % content->width + 0.5f, y = (int) (position / content->width) + 0.5f,
        inward = atan2f (alpha_at (soft, x, y + 1) - alpha_at (soft, x, y - 1),
                         alpha_at (soft, x + 1, y) - alpha_at (soft, x - 1, y)),
        right = cosf (inward), below = sinf (inward), thickness = thickness_at (content, x, y, inward),
        size = lerp (0.3f, 1, amount) * MIN (1, thickness / FULL_THICKNESS) * (0.95f + 0.45f * draws[0]),
        slant = 0.33f + 0.25f * draws[1];
  gboolean is_gap = draws[2] < -0.3f;
  /* Slants go one way along a stretch, and a stroke ends on the side that it breaks into. */
  float hand = sinf (2 * inward + 0.8f) + 0.5f * draws[3] > 0 ? 1 : -1,
        angle = inward + hand * ((float) G_PI_2 + (is_gap ? -0.7f * slant : slant)),
        depth = HALF_WIDTH * size * (is_gap ? -0.5f + 0.3f * draws[4] : 0.2f * draws[4]),
        source = MIN (thickness / 2, 4 + 2 * draws[5]);
  Break own = { { x + depth * right, y + depth * below, cosf (angle), sinf (angle), HALF_LENGTH * size,
                  HALF_WIDTH * size, 0.7f * draws[6], 2 * HALF_WIDTH * size / BRISTLES,
                  (int) (BRISTLE_TABLE * fabsf (draws[7])) },
                pixel_clamp (*(const Pixel *) tensor_near (painting, (int) floorf (x + source * right),
                                                           (int) floorf (y + source * below))) };
  /* Nearer the outline, resampling has made alpha ring. */
  float inner = MIN (thickness / 2, 10);
  own.colour[3] = is_gap ? 0 : alpha_at (content, x + inner * right, y + inner * below);
  return own;
}

/* A stroke that crosses a joint comes again on its other side. */
static void
add_break (RoughEdge *edge, Break own, Wraps wraps)
{
  float reach = stroke_reach (&own.stroke);
  for (int down = wraps & WRAPS_DOWN ? -1 : 0, last_down = -down; down <= last_down; down++)
    for (int across = wraps & WRAPS_ACROSS ? -1 : 0, last = -across; across <= last; across++)
      {
        Break copy = own;
        copy.stroke.x += across * edge->width;
        copy.stroke.y += down * edge->height;
        if (fabsf (copy.stroke.x - edge->width / 2.0f) < edge->width / 2.0f + reach
            && fabsf (copy.stroke.y - edge->height / 2.0f) < edge->height / 2.0f + reach)
          edge->breaks[edge->count++] = copy;
      }
}

RoughEdge *
rough_edge_new (Job *job, float amount, int seed, const Tensor *painting, const Tensor *content)
{
  if (job_stopped (job) || amount <= 0)
    return NULL;
  int side = (int) lerp (5, SPACING, amount), columns = divide_up (content->width, side),
      cells = columns * divide_up (content->height, side);
  SCOPED Tensor *soft = resample_blur (job, content, 3);
  SCOPED RoughEdge *edge =
      job_alloc (job, 1, sizeof (RoughEdge) + sizeof (Break) * cells * (content->wraps ? 9 : 1));
  if (edge == NULL)
    return NULL;
  *edge = (RoughEdge){ content->width, content->height, 0 };
  for (int cell = 0; cell < cells; cell++)
    {
      int position = find_outline (content, cell % columns * side, cell / columns * side, side);
      if (position < 0)
        continue;
      float draws[8];
      for (int i = 0; i < 8; i++)
        draws[i] = (float) (2 * random_uniform (seed, RANDOM_OUTLINE, (guint64) cell << 3 | i) - 1);
      add_break (edge, break_new (amount, painting, content, soft, position, draws), content->wraps);
    }
  return edge->count > 0 ? g_steal_pointer (&edge) : NULL;
}

static void
break_rows (const Break *own, const guint32 *bristles, float opacity, MotleyRect rect, int first, int end,
            Tensor *pixels, Tensor *content)
{
  const Stroke *stroke = &own->stroke;
  float reach = stroke_reach (stroke), level = own->colour[3] * opacity;
  level = level > 0.95f ? 1 : level;
  for (int y = MAX (first, (int) floorf (stroke->y - reach) - rect.y), span[2];
       y < MIN (end, (int) ceilf (stroke->y + reach) - rect.y); y++)
    {
      stroke_span (stroke, rect.x, rect.width, rect.y + y, span);
      for (int x = span[0]; x < span[1]; x++)
        {
          Touch touch = stroke_touch (stroke, bristles, rect.x + x, rect.y + y);
          Pixel *paint = &pixel_row (pixels, y)[x], *under = &pixel_row (content, y)[x];
          float cover = CLAMP (touch.depth + 0.5f, 0, 1), before = pixel_clamp (*under)[3],
                after = level > 0 ? MAX (before, lerp (before, level, cover)) : before * (1 - cover);
          if (cover > 0 && level > 0)
            {
              Pixel colour = own->colour
                             * (1 + 0.2f * bristle_part (touch.bristle, BRISTLE_LOAD)
                                + 0.2f * bristle_part (touch.bristle, BRISTLE_SLOPE));
              *paint += (colour - *paint) * (0.2f * cover);
              /* Colour that was hidden by transparency must not come to show. */
              if (after > before)
                *under = *paint + (pixel_clamp (*under) - *paint) * (before / after);
            }
          (*under)[3] = after;
        }
    }
}

Tensor *
rough_edge_apply (Job *job, const RoughEdge *edge, Tensor *pixels, const Tensor *content, float opacity,
                  MotleyRect rect, int width, int height)
{
  SCOPED guint32 *bristles = bristles_new (job);
  Tensor *rough = tensor_copy (job, content);
  if (rough == NULL)
    return NULL;
  PARALLEL_FOR
  for (int first = 0; first < rect.height; first += 4 * ROWS_A_PIECE)
    /* The gaps come first, so that strokes lie over them. */
    for (int i = 0; i < 2 * edge->count; i++)
      {
        Break own = edge->breaks[i % edge->count];
        if ((own.colour[3] > 0) != (i >= edge->count))
          continue;
        own.stroke =
            stroke_enlarged (own.stroke, (double) width / edge->width, (double) height / edge->height);
        break_rows (&own, bristles, opacity, rect, first, MIN (first + 4 * ROWS_A_PIECE, rect.height), pixels,
                    rough);
      }
  return rough;
}
