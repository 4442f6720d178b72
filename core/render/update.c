#include "update.h"

#include <math.h>

#include "image/resample.h"
#include "image/seam.h"
#include "image/stencil.h"
#include "image/tint.h"
#include "style-set.h"

/* In the update's pixels. With a fingerprint's cell, the margin is under a tenth of the picture's side. */
#define MARGIN 28
#define HALO 6 /* round a change, where the earlier paint still shows what was there */

static void
clear_update (gpointer data)
{
  Update *update = data;
  motley_picture_unref (update->result);
  block_free (update->pixels);
  block_free (update->distances);
}

void
update_unref (Update *update)
{
  g_atomic_rc_box_release_full (update, clear_update);
}

Update *
update_new (Job *job, MotleyPicture *result, const MotleyStencil *changes)
{
  double scale = sqrt (WORKING_AREA / result->width / result->height);
  Update *update = g_atomic_rc_box_new0 (Update);
  update->result = motley_picture_ref (result);
  update->pixels =
      picture_read_scaled (job, result, (MotleyRect){ 0, 0, result->width, result->height },
                           (int) ceil (result->width * scale), (int) ceil (result->height * scale), NULL);
  update->distances = seam_distances (job, changes->cells, changes->width, changes->height, update->pixels);
  if (job_stopped (job))
    g_clear_pointer (&update, update_unref);
  return update;
}

static inline float
is_unchanged (const Update *update, int position)
{
  return ramp (update->distances->values[position], 0, 2 * HALO);
}

Tensor *
update_seam (Job *job, const Update *update, const Tensor *painting, const Tensor *content)
{
  SCOPED Tensor *gaps = tensor_copy (job, update->pixels), *inward = tensor_new_like (job, update->distances);
  tensor_combine (job, gaps, 1, painting, -1);
  for (int i = 0; inward != NULL && i < tensor_positions (gaps); i++)
    {
      pixel_row (gaps, 0)[i][3] = pixel_row (update->pixels, 0)[i][3] * is_unchanged (update, i);
      inward->values[i] = MAX (0, MARGIN - update->distances->values[i]);
    }
  SCOPED Tensor *tint = tint_from_gaps (job, content, gaps), *fresh = tensor_copy (job, painting);
  resample_add (job, fresh, tint);
  /* What was painted on a change must not show through as a ghost. */
  SCOPED Tensor *held = tensor_copy (job, fresh);
  for (int i = 0; held != NULL && i < tensor_positions (held); i++)
    pixel_row (held, 0)[i] +=
        (pixel_row (update->pixels, 0)[i] - pixel_row (held, 0)[i]) * pixel_row (gaps, 0)[i][3];
  Tensor *seam = seam_new (job, fresh, held, inward);
  resample_add (job, seam, tint);
  return seam;
}
