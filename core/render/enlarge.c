#include "enlarge.h"

#include <math.h>

#include "image/resample.h"
#include "match/quilt.h"

#define MOST_PLAIN_ENLARGEMENT 1.2
#define JOINT_WIDTH 4 /* pixels of the last octave */

static int
halved (int side, int halvings)
{
  return divide_up (side, 1 << halvings);
}

static int
tiles_along (int side, int halvings)
{
  return divide_up (halved (side, halvings), TILE);
}

int
enlargement_count_octaves (const Tensor *painting, int width, int height)
{
  double ratio = MAX ((double) width / painting->width, (double) height / painting->height);
  return CLAMP ((int) ceil (log2 (ratio / MOST_PLAIN_ENLARGEMENT)), 0, MOST_OCTAVES);
}

Enlargement
enlargement_new (Octaves *octaves, const StyleLayout *layout, const Painted *painted, int width, int height,
                 int plain_count)
{
  const Tensor *painting = painted->strokes != NULL ? painted->strokes : painted->pixels;
  double growth = sqrt ((double) width * height / tensor_positions (painting));
  int count = painted->quilt != NULL ? 0 : enlargement_count_octaves (painting, width, height);
  Enlargement plan = { octaves,
                       painting,
                       painted,
                       width,
                       height,
                       count,
                       MIN (plain_count, count),
                       .layouts = g_new (StyleLayout, count) };
  if (layout->subjects != NULL || method_of (&layout->params)->sees_subjects)
    plan.working = &layout->plan;
  for (int halvings = 0; halvings < count; halvings++)
    {
      plan.layouts[halvings] = style_layout_grown (layout, MAX (1, ldexp (growth, -halvings)));
      if (halvings > 0)
        plan.tiles[halvings] =
            g_new0 (PackedTile *, (gsize) tiles_along (width, halvings) * tiles_along (height, halvings));
    }
  return plan;
}

static void
drop_rows (Enlargement *plan, int halvings, int row_count)
{
  for (int i = 0; i < row_count * tiles_along (plan->width, halvings); i++)
    {
      plan->tile_count -= plan->tiles[halvings][i] != NULL;
      block_clear (&plan->tiles[halvings][i]);
    }
}

int
enlargement_limit_tiles (Enlargement *plan, int most)
{
  if (plan->tile_count > most)
    for (int halvings = 1; halvings < plan->octave_count; halvings++)
      drop_rows (plan, halvings, tiles_along (plan->height, halvings));
  return plan->tile_count;
}

void
enlargement_clear (Enlargement *plan)
{
  enlargement_limit_tiles (plan, 0);
  for (int i = 0; i < plan->octave_count; i++)
    {
      style_layout_clear (&plan->layouts[i]);
      g_free (plan->tiles[i]);
    }
  g_free (plan->layouts);
}

/* The tile round a point of the picture halved so many times. */
static MotleyRect
tile_at (const Enlargement *plan, int halvings, int x, int y)
{
  x -= x % TILE;
  y -= y % TILE;
  return (MotleyRect){ x, y, MIN (TILE, halved (plan->width, halvings) - x),
                       MIN (TILE, halved (plan->height, halvings) - y) };
}

static Tensor *
sample_painting (Job *job, const Enlargement *plan, int halvings, MotleyRect rect)
{
  return resample_part (job, plan->painting, rect, ldexp (plan->width, -halvings),
                        ldexp (plan->height, -halvings));
}

/* A tile's colours, from -1/2 to 3/2. */
struct PackedTile
{
  int width;
  guint16 samples[][3];
};

static PackedTile *
pack (Job *job, const Tensor *pixels)
{
  PackedTile *tile =
      job_stopped (job)
          ? NULL
          : job_alloc (job, 1, sizeof *tile + sizeof *tile->samples * tensor_positions (pixels));
  if (tile == NULL)
    return NULL;
  tile->width = pixels->width;
  PARALLEL_FOR
  for (int y = 0; y < pixels->height; y++)
    for (int i = y * tile->width, end = i + tile->width; i < end; i++)
      {
        PixelMask whole = __builtin_convertvector(
            pixel_clamp (pixel_row (pixels, 0)[i] / 2 + 0.25f) * G_MAXUINT16 + 0.5f, PixelMask);
        for (int c = 0; c < 3; c++)
          tile->samples[i][c] = whole[c];
      }
  return tile;
}

static void
unpack (const PackedTile *tile, int x, int y, int count, Pixel *out)
{
  const guint16 (*samples)[3] = tile->samples + (gsize) y * tile->width + x;
  for (int i = 0; i < count; i++)
    out[i] = __builtin_convertvector(
                 ((PixelMask){ samples[i][0], samples[i][1], samples[i][2], G_MAXUINT16 / 4 }), Pixel)
                 * (2.0f / G_MAXUINT16)
             - 0.5f;
}

static Tensor *double_tile (Job *job, Enlargement *plan, int halvings, MotleyRect rect);

/* Any rectangle, even beyond the edges, of the picture halved at least once. */
static Tensor *
gather (Job *job, Enlargement *plan, int halvings, MotleyRect rect)
{
  if (halvings == plan->octave_count)
    return sample_painting (job, plan, halvings, rect);
  Wraps wraps = plan->painting->wraps;
  /* A picture that wraps comes back to its first rows. */
  drop_rows (plan, halvings, wraps & WRAPS_DOWN ? 0 : rect.y / TILE);
  SCOPED Tensor *out = picture_new (job, rect.width, rect.height, FALSE);
  for (int y = 0; out != NULL && y < rect.height; y++)
    for (int x = 0, run; x < rect.width; x += run)
      {
        int u = inside (rect.x + x, halved (plan->width, halvings), wraps & WRAPS_ACROSS),
            v = inside (rect.y + y, halved (plan->height, halvings), wraps & WRAPS_DOWN);
        MotleyRect tile = tile_at (plan, halvings, u, v);
        PackedTile **pixels =
            &plan->tiles[halvings][v / TILE * tiles_along (plan->width, halvings) + u / TILE];
        SCOPED Tensor *fresh = *pixels == NULL ? double_tile (job, plan, halvings, tile) : NULL;
        if (fresh != NULL && (*pixels = pack (job, fresh)) != NULL)
          plan->tile_count++;
        if (*pixels == NULL)
          return NULL;
        run = u == rect.x + x ? MIN (rect.width - x, tile.x + tile.width - u) : 1;
        unpack (*pixels, u - tile.x, v - tile.y, run, pixel_row (out, y) + x);
      }
  return g_steal_pointer (&out);
}

/* Gives a piece of an octave, whose corner is at (x, y), all that the painting holds at its own size. */
static void
take_painting (Job *job, const Enlargement *plan, int halvings, int x, int y, Tensor *piece)
{
  if (job_stopped (job))
    return;
  const Tensor *painting = plan->painting;
  double across = ldexp (plan->width, -halvings) / painting->width,
         down = ldexp (plan->height, -halvings) / painting->height;
  MotleyRect rect = { (int) floor (x / across), (int) floor (y / down), (int) (piece->width / across) + 2,
                      (int) (piece->height / down) + 2 };
  SCOPED Tensor *gap = resample_part (job, painting, rect, painting->width, painting->height);
  SCOPED Tensor *own = resample (job, piece, (Sampling){ rect.x * across - x, across, rect.width },
                                 (Sampling){ rect.y * down - y, down, rect.height });
  tensor_combine (job, gap, 1, own, -1);
  SCOPED Tensor *change = resample (job, gap, (Sampling){ x / across - rect.x, 1 / across, piece->width },
                                    (Sampling){ y / down - rect.y, 1 / down, piece->height });
  tensor_combine (job, piece, 1, change, 1);
}

/* The whole tile is made, and the rectangle cut from it. One that lies just before the picture is cut from
 * the margin of a narrow tile. */
static Tensor *
double_tile (Job *job, Enlargement *plan, int halvings, MotleyRect rect)
{
  MotleyRect tile = tile_at (plan, halvings, rect.x, rect.y);
  tile.width = rect.x < 0 ? 1 : tile.width;
  tile.height = rect.y < 0 ? 1 : tile.height;
  MotleyRect needed = { tile.x / 2 - OCTAVE_REACH, tile.y / 2 - OCTAVE_REACH,
                        round_up (tile.width, 16) / 2 + 2 * OCTAVE_REACH,
                        round_up (tile.height, 16) / 2 + 2 * OCTAVE_REACH };
  /* The largest octave is made first, since making one takes more memory than keeping it. */
  g_autoptr (Octave) octave = octaves_get (job, plan->octaves, &plan->layouts[halvings]);
  SCOPED Tensor *small = gather (job, plan, halvings + 1, needed);
  MotleyRect positions = { needed.x / 2, needed.y / 2, needed.width / 2, needed.height / 2 };
  double across = ldexp (plan->width, -halvings - 2), down = ldexp (plan->height, -halvings - 2);
  SCOPED Tensor *costs = parts_costs (job, plan->painted->parts, positions, across, down);
  SCOPED Matches *earlier =
      octave_carry_matches (job, octave, plan->working, plan->painted->matches, positions, across, down);
  SCOPED Tensor *doubled = octave_double (job, octave, (Search){ small, .costs = costs, .earlier = earlier });
  /* The first octave starts from a reduced painting, so it takes back all that it started from. */
  int factor = halvings == plan->octave_count - 1 ? 2 : 4;
  /* A coat fits just the painting's own strokes, so under one the finest of those are kept too. */
  if (plan->painted->strokes != NULL && ldexp (plan->width, -halvings) < factor * plan->painting->width)
    take_painting (job, plan, halvings, 2 * needed.x, 2 * needed.y, doubled);
  else
    resample_take_low_frequencies (job, doubled, small, factor);
  return tensor_crop (job, doubled,
                      (MotleyRect){ rect.x - 2 * needed.x, rect.y - 2 * needed.y, rect.width, rect.height });
}

static Tensor *
resample_octave (Job *job, Enlargement *plan, MotleyRect rect)
{
  int halvings = plan->plain_count;
  MotleyRect needed = { (rect.x >> halvings) - 3, (rect.y >> halvings) - 3, (rect.width >> halvings) + 8,
                        (rect.height >> halvings) + 8 };
  SCOPED Tensor *small = gather (job, plan, halvings, needed);
  double step = ldexp (1, -halvings);
  return resample (job, small, (Sampling){ rect.x * step - needed.x, step, rect.width },
                   (Sampling){ rect.y * step - needed.y, step, rect.height });
}

/* The octaves' patches lie on a grid, so the finest detail of a picture that wraps comes round exactly only
 * if its sides are whole cells of that. Otherwise its last pixels fade into those that lie before its first.
 */
static Tensor *
double_and_join (Job *job, Enlargement *plan, MotleyRect rect, Wraps wraps)
{
  if (wraps == 0)
    return plan->plain_count > 0 ? resample_octave (job, plan, rect) : double_tile (job, plan, 0, rect);
  gboolean across = wraps == WRAPS_ACROSS;
  Wraps rest = across ? 0 : wraps & WRAPS_ACROSS;
  int joint = JOINT_WIDTH << plan->plain_count, length = across ? plan->width : plan->height,
      *first = across ? &rect.x : &rect.y, *count = across ? &rect.width : &rect.height,
      skipped = MAX (0, length - joint - *first);
  Tensor *pixels = double_and_join (job, plan, rect, rest);
  if (length % (4 << plan->octave_count) == 0 || skipped >= *count)
    return pixels;
  *first += skipped - length;
  *count -= skipped;
  SCOPED Tensor *before = double_and_join (job, plan, rect, rest);
  for (int y = 0; before != NULL && y < rect.height; y++)
    for (int x = 0; x < rect.width; x++)
      {
        Pixel *own = &pixel_row (pixels, across ? y : y + skipped)[across ? x + skipped : x];
        *own += (pixel_row (before, y)[x] - *own) * ((float) (joint + 1 + *first + (across ? x : y)) / joint);
      }
  return pixels;
}

Tensor *
enlarge (Job *job, Enlargement *plan, MotleyRect rect)
{
  const Painted *painted = plan->painted;
  if (painted->quilt != NULL)
    return quilt_read (job, painted->quilt, painted->sample, painted->reduction, rect);
  if (plan->plain_count == plan->octave_count)
    return sample_painting (job, plan, 0, rect);
  return double_and_join (job, plan, rect, plan->painting->wraps);
}
