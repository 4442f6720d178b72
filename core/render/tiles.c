/* A painting at full size, tile by tile. */
#include "enlarge.h"
#include "image/enlarged.h"
#include "image/resample.h"
#include "image/seam.h"
#include "image/seamless.h"
#include "painting.h"
#include "settings/params.h"

/* Tiles of the lower octaves that are kept for all held paintings together, at 3.5 MB each. */
#define MOST_HELD_TILES 40
/* Above so many pixels, a render frees what it can as it goes. */
#define PRINT_AREA (32 * WORKING_AREA)

/* One painting alone. `content` is that rectangle of `full`, which is the content at the result's size. */
static Tensor *
paint_tile (Job *job, const Painting *painting, Enlargement *plan, const MotleyPicture *full,
            const Tensor *content, MotleyRect rect)
{
  int width = plan->width, height = plan->height;
  const MotleyParams *params = &painting->params;
  /* The content itself shows where the paint is crisp or faint, so it must tile too. */
  SCOPED Tensor *patched = painting->patchwork.sources != NULL
                               ? patchwork_read (job, &painting->patchwork, full, content, rect)
                               : NULL;
  Tensor *pixels = enlarge (job, plan, rect);
  coat_apply (job, &painting->coat, pixels, patched ?: content, rect, width, height);
  print_grain_apply (job, &painting->grain, painting->painted.pixels, &painting->coat, pixels, rect, width,
                     height);
  SCOPED Tensor *faded = params->seamless && !params->patch_joints && painting->finish.fade > 0
                             ? seamless_read (job, full, rect, params_wraps (params))
                             : NULL;
  const Tensor *joined = patched ?: faded ?: content;
  SCOPED Tensor *rough = painting->edge != NULL ? rough_edge_apply (job, painting->edge, pixels, joined,
                                                                    painting->opacity, rect, width, height)
                                                : NULL;
  finish_apply (job, &painting->finish, pixels, rough ?: joined, rect, width, height);
  return pixels;
}

/* plans[0] is the painting's, plans[1] that of the one it holds, and so on. */
static Tensor *
render_tile (Job *job, const Painting *painting, Enlargement *plans, const MotleyPicture *full,
             const Tensor *content, MotleyRect rect)
{
  gboolean shows_fresh = TRUE, shows_held = FALSE;
  SCOPED Tensor *seam =
      painting->held != NULL ? resample_part (job, painting->seam, rect, plans->width, plans->height) : NULL;
  if (seam != NULL)
    seam_survey (seam, &shows_fresh, &shows_held);
  /* A long chain of locks would otherwise hold a tile of every seam at once. */
  if (shows_held && painting->held->held != NULL)
    block_clear (&seam);
  SCOPED Tensor *held = shows_held ? render_tile (job, painting->held, plans + 1, full, content, rect) : NULL;
  if (!shows_fresh)
    return g_steal_pointer (&held);
  Tensor *pixels = paint_tile (job, painting, plans, full, content, rect);
  if (painting->held != NULL && seam == NULL)
    seam = resample_part (job, painting->seam, rect, plans->width, plans->height);
  if (seam != NULL)
    seam_apply (job, seam, pixels, held);
  return pixels;
}

/* A tile that an update leaves alone is not painted at all. */
static Tensor *
finished_tile (Job *job, const Session *session, const Painting *painting, Enlargement *plans,
               const MotleyPicture *full, MotleyRect rect)
{
  gboolean shows_fresh = TRUE, shows_earlier = FALSE;
  SCOPED Tensor *seam = painting->update != NULL
                            ? resample_part (job, painting->update_seam, rect, plans->width, plans->height)
                            : NULL;
  if (seam != NULL)
    seam_survey (seam, &shows_fresh, &shows_earlier);
  SCOPED Tensor *earlier = shows_earlier ? picture_read (job, painting->update->result, rect) : NULL;
  if (!shows_fresh)
    return g_steal_pointer (&earlier);
  SCOPED Tensor *content = picture_read (job, full, rect);
  Tensor *pixels = render_tile (job, painting, plans, full, content, rect);
  painting_keep_the_rest (job, session, pixels, content, seam, earlier, rect, plans->width, plans->height);
  return pixels;
}

void
painting_render (Job *job, Session *session, const Painting *painting, MotleyRect region,
                 MotleyWriteFunc write, gpointer data)
{
  if (job_stopped (job) || painting == NULL)
    return;
  /* With every octave painted, a print takes the most memory, and so long that a first seed hardly adds to
   * it. */
  if ((double) region.width * region.height > PRINT_AREA)
    session_make_room (session, painting->grain.hidden_octaves == 0);
  session_load_model (job, session, &painting->params);
  g_autoptr (MotleyPicture) full =
      picture_new_enlarged (session->content, painting->extent.width, painting->extent.height, job->threads);
  Enlargement plans[MOTLEY_MOST_LOCKS + 1];
  g_autoptr (GArray) layouts = g_array_new (FALSE, FALSE, sizeof (StyleLayout));
  int count = 0;
  for (const Painting *each = painting; each != NULL; each = each->held, count++)
    {
      plans[count] = enlargement_new (&session->octaves, &each->layout, &each->painted, full->width,
                                      full->height, each->grain.hidden_octaves);
      g_array_append_vals (layouts, plans[count].layouts + plans[count].plain_count,
                           plans[count].octave_count - plans[count].plain_count);
    }
  octaves_keep_only (&session->octaves, layouts);

  int right = region.x + region.width, bottom = region.y + region.height;
  double done = 0, area = (double) region.width * region.height;
  for (int y = region.y; y < bottom; y = round_up (y + 1, TILE))
    for (int x = region.x; x < right && !job_stopped (job); x = round_up (x + 1, TILE))
      {
        MotleyRect rect = { x, y, MIN (round_up (x + 1, TILE), right) - x,
                            MIN (round_up (y + 1, TILE), bottom) - y };
        /* The tiles at the ends of a row have other sizes, and their freed blocks would stay in memory. */
        if ((x == region.x || x + TILE >= right) && area > PRINT_AREA)
          block_trim ();
        SCOPED Tensor *pixels = finished_tile (job, session, painting, plans, full, rect);
        if (!job_stopped (job))
          job_check_callback (job, write (&rect, pixels->values, data, &job->error));
        for (int i = 1, room = MOST_HELD_TILES; i < count; i++)
          room -= enlargement_limit_tiles (&plans[i], i == 1 ? G_MAXINT : room);
        done += (double) rect.width * rect.height;
        job_progress (job, done / area);
      }
  while (count > 0)
    enlargement_clear (&plans[--count]);
}
