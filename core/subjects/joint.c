#include "joint.h"

#include <string.h>

#include "flow.h"
#include "image/resample.h"
#include "zones.h"

#define LONGEST_REACH 3.0f /* cells over which a zone's share falls to about a third */
#define MOST_LOST 0.1f     /* the reach into a zone, over its area for each cell of its outline */
#define TEXTURE_SPAN 3     /* cells; anything finer is no edge */
#define STROKE_SPAN 6      /* these two are in positions of the matches */
#define SIDE_SPAN 12
#define FAINTEST_STROKE 0.015f /* a deviation of luma */
#define STROKE_PULL 0.3f       /* the share that a stroke of the usual contrast gains */

/* How far the colours may run near each zone. A narrow one would lose too much of itself. */
static void
find_reaches (const Parts *zones, float reaches[MOST_ZONES])
{
  float areas[MOST_ZONES] = { 0 }, outlines[MOST_ZONES] = { 0 };
  for (int y = 0; y < zones->height; y++)
    for (int x = 0, i = y * zones->width; x < zones->width; x++, i++)
      {
        int own = zones->labels[i];
        areas[own]++;
        for (int down = 0; down < 2; down++)
          {
            int other = zones->labels[down ? i - (y > 0) * zones->width : i - (x > 0)];
            outlines[own] += other != own;
            outlines[other] += other != own;
          }
      }
  for (int zone = 0; zone < MOST_ZONES; zone++)
    reaches[zone] = MIN (LONGEST_REACH, MOST_LOST * areas[zone] / (outlines[zone] + 1));
}

/* For flow(). Nothing runs into skin. */
static Tensor *
links_new (Job *job, const ContentSubjects *content, const Parts *zones)
{
  SCOPED Tensor *smooth = resample_blur (job, content->colours, TEXTURE_SPAN);
  Tensor *links = flow_links (job, smooth);
  float reaches[MOST_ZONES];
  find_reaches (zones, reaches);
  for (int i = 0; links != NULL && i < tensor_positions (links); i++)
    {
      float reach = reaches[zones->labels[i]] * (1 - pixel_row (content->care, 0)[i][CARE_SKIN]);
      for (float *link = tensor_at (links, i, 0); link < tensor_at (links, i + 1, 0); link++)
        *link = ramp (*link, 0.3f, 0.85f) * reach / (reach + 1);
    }
  return links;
}

Tensor *
joint_shares (Job *job, const ContentSubjects *content, const Parts *zones)
{
  if (job_stopped (job))
    return NULL;
  SCOPED Tensor *links = links_new (job, content, zones);
  Tensor *shares = tensor_new (job, zones->width, zones->height, round_up (zones->count, 4), zones->wraps);
  if (shares == NULL)
    return NULL;
  memset (shares->values, 0, sizeof (float) * shares->channels * tensor_positions (shares));
  for (int i = 0; i < tensor_positions (shares); i++)
    tensor_at (shares, i, 0)[zones->labels[i]] = 1;
  flow (job, shares, links, 2);
  /* What is left of a zone far from it would only make parts of no size. */
  for (int i = 0; i < tensor_positions (shares); i++)
    {
      float *own = tensor_at (shares, i, 0), total = 0;
      for (int zone = 0; zone < shares->channels; zone++)
        total += own[zone] = MAX (0, own[zone] - 0.03f);
      for (int zone = 0; zone < shares->channels; zone++)
        own[zone] /= total;
    }
  return shares;
}

/* For each cell, the two zones that it has most of. Channel 0 is the share of the later zone, 1 is how far
 * they mix, and 2 and 3 are the earlier and the later zone. NULL if no zones mix anywhere. */
static Tensor *
mixes_new (Job *job, const ContentSubjects *content)
{
  SCOPED Tensor *mixes = tensor_new_like (job, content->care);
  float most = 0;
  for (int i = 0; mixes != NULL && i < tensor_positions (mixes); i++)
    {
      float shares[MOST_ZONES] = { 0 };
      for (int k = 0; k < content->count; k++)
        shares[content->parts[k].zone] += tensor_at (content->map, i, 0)[k];
      int first = 0, second = 1;
      for (int zone = 1; zone < MOST_ZONES; zone++)
        if (shares[zone] > shares[first])
          {
            second = first;
            first = zone;
          }
        else if (shares[zone] > shares[second])
          second = zone;
      float share = shares[MAX (first, second)] / (shares[first] + shares[second]),
            spared = greater (pixel_row (content->care, 0)[i][CARE_SKIN], protection_at (content, i));
      pixel_row (mixes, 0)[i] = (Pixel){ share, ramp (share * (1 - share), 0, 0.1f) * (1 - spared),
                                         MIN (first, second), MAX (first, second) };
      most = MAX (most, pixel_row (mixes, 0)[i][1]);
    }
  return most > 0 ? g_steal_pointer (&mixes) : NULL;
}

/* Channel 0 is 1 where the later of the two zones has painted, as softly as the patches overlap. Channel 1 is
 * that zone's share, and channel 2 how far they mix. */
static Tensor *
sides_new (Job *job, const Pairing *pairing, const Tensor *mixes, const Parts *parts)
{
  SCOPED Tensor *smooth = resample_to (job, mixes, parts->width, parts->height);
  SCOPED Tensor *hard = tensor_new_like (job, smooth);
  Tensor *sides = tensor_new_like (job, smooth);
  for (int y = 0; sides != NULL && y < parts->height; y++)
    for (int x = 0; x < parts->width; x++)
      {
        Pixel mix = pixel_row (mixes, y * mixes->height / parts->height)[x * mixes->width / parts->width];
        int zone = pairing->style->parts[parts->labels[y * parts->width + x]].zone;
        /* Zone 0 may be painted with any zone's partner. */
        *tensor_at (hard, x, y) = zone == (int) mix[3] && mix[0] > (mix[2] == 0 ? 0.3f : 0);
      }
  for (int y = 0; sides != NULL && y < parts->height; y++)
    for (int x = 0; x < parts->width; x++)
      {
        Pixel mix = pixel_clamp (pixel_row (smooth, y)[x]), *own = &pixel_row (sides, y)[x];
        *own = (Pixel){ 0, mix[0], mix[1] };
        for (int i = 0; mix[1] > 0 && i < 9; i++)
          (*own)[0] += *tensor_near (hard, x + i % 3 - 1, y + i / 3 - 1) * (i == 4 ? 4 : 1 + i % 2) / 16;
      }
  return sides;
}

/* The colour of the later zone's side less that of the other side, near each place. */
static Tensor *
steps_new (Job *job, const Tensor *small, const Tensor *sides)
{
  Tensor *means[2];
  for (int side = 0; side < 2; side++)
    {
      SCOPED Tensor *weighed = tensor_copy (job, small);
      for (int i = 0; weighed != NULL && i < tensor_positions (weighed); i++)
        {
          Pixel *own = &pixel_row (weighed, 0)[i], where = pixel_row (sides, 0)[i];
          (*own)[3] = 1;
          *own *= (side ? where[0] : 1 - where[0]) * where[2];
        }
      means[side] = resample_blur (job, weighed, SIDE_SPAN);
    }
  for (int i = 0; means[1] != NULL && i < tensor_positions (small); i++)
    {
      Pixel earlier = pixel_row (means[0], 0)[i], *later = &pixel_row (means[1], 0)[i];
      *later = (*later / MAX ((*later)[3], 0.01f) - earlier / MAX (earlier[3], 0.01f))
               * ((Pixel){ 1, 1, 1, 0 } * ramp (MIN (earlier[3], (*later)[3]), 0.01f, 0.06f));
    }
  block_free (means[0]);
  return means[1];
}

/* Channel 0 is the luma of the strokes with the joint taken out of them, in deviations of those round them.
 */
static Tensor *
strokes_new (Job *job, const Tensor *small, const Tensor *sides, const Tensor *steps)
{
  Tensor *strokes = tensor_copy (job, small);
  if (strokes == NULL)
    return NULL;
  for (int i = 0; i < tensor_positions (strokes); i++)
    {
      Pixel where = pixel_row (sides, 0)[i];
      pixel_row (strokes, 0)[i] -= pixel_row (steps, 0)[i] * ((where[0] - where[1]) * where[2]);
    }
  SCOPED Tensor *broad = resample_blur (job, strokes, STROKE_SPAN);
  for (int i = 0; broad != NULL && i < tensor_positions (strokes); i++)
    {
      float mark = pixel_luma (pixel_row (strokes, 0)[i] - pixel_row (broad, 0)[i]);
      pixel_row (strokes, 0)[i] = (Pixel){ mark, mark * mark };
    }
  SCOPED Tensor *usual = resample_blur (job, strokes, SIDE_SPAN);
  for (int i = 0; usual != NULL && i < tensor_positions (strokes); i++)
    pixel_row (strokes, 0)[i][0] /=
        sqrtf (MAX (0, pixel_row (usual, 0)[i][1]) + FAINTEST_STROKE * FAINTEST_STROKE);
  return strokes;
}

void
joint_interlock (Job *job, const Pairing *pairing, const Parts *parts, Tensor *painting)
{
  if (job_stopped (job) || pairing->content->directed == NULL)
    return;
  TIMED ("glazing", 0);
  SCOPED Tensor *mixes = mixes_new (job, pairing->content);
  if (mixes == NULL)
    return;
  SCOPED Tensor *small = resample_to (job, painting, parts->width, parts->height),
                *sides = sides_new (job, pairing, mixes, parts);
  SCOPED Tensor *steps = steps_new (job, small, sides);
  SCOPED Tensor *strokes = strokes_new (job, small, sides, steps);
  for (int i = 0, count = job_stopped (job) ? 0 : tensor_positions (steps); i < count; i++)
    {
      Pixel where = pixel_row (sides, 0)[i], *step = &pixel_row (steps, 0)[i];
      float pull = STROKE_PULL * pixel_row (strokes, 0)[i][0] * copysignf (1, pixel_luma (*step));
      *step *= (ramp (where[1] + pull, -0.05f, 1.05f) - where[0]) * where[2];
    }
  resample_add (job, painting, steps);
}
