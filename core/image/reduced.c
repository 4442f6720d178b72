#include "reduced.h"

#include <math.h>
#include <string.h>

#include "fingerprint.h"

/* The copy has this many times the area that is asked of it, so that scaling twice loses little. */
#define SPARE_AREA 2

MotleyRect
rect_middle (MotleyRect rect, double area)
{
  double longest = 4 * sqrt (area), width = MIN (rect.width, longest), height = MIN (rect.height, longest),
         share = MIN (1, sqrt (area / (width * height)));
  int across = MAX (1, (int) (share * width)), down = MAX (1, (int) (share * height));
  return (MotleyRect){ rect.x + (rect.width - across) / 2, rect.y + (rect.height - down) / 2, across, down };
}

static void
reduced_free (gpointer data)
{
  g_autofree Reduced *reduced = data;
  g_free (reduced->digest);
  block_free (reduced->small);
  block_free (reduced->detail);
}

static gboolean
holds (MotleyRect rect, int x, int y)
{
  return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

static Pixel
enlarged_at (const Reduced *reduced, int x, int y)
{
  const Tensor *small = reduced->small;
  float u = (x - reduced->visible.x + 0.5f) * small->width / reduced->visible.width + 0.5f,
        v = (y - reduced->visible.y + 0.5f) * small->height / reduced->visible.height + 0.5f,
        across = u - (int) u, down = v - (int) v;
  Pixel total = { 0 };
  for (int i = 0; i < 4; i++)
    total += *(const Pixel *) tensor_near (small, (int) u - 1 + i % 2, (int) v - 1 + i / 2)
             * ((i % 2 ? across : 1 - across) * (i / 2 ? down : 1 - down));
  return total;
}

static gboolean
read_reduced (const MotleyRect *rect, float *pixels, gpointer data, GError **error G_GNUC_UNUSED)
{
  const Reduced *reduced = data;
  for (int y = rect->y; y < rect->y + rect->height; y++)
    for (int x = rect->x; x < rect->x + rect->width; x++, pixels += 4)
      {
        Pixel pixel = holds (reduced->middle, x, y)
                          ? pixel_row (reduced->detail, y - reduced->middle.y)[x - reduced->middle.x]
                      : holds (reduced->visible, x, y) ? enlarged_at (reduced, x, y)
                                                       : (Pixel){ 0 };
        memcpy (pixels, &pixel, sizeof pixel);
      }
  return TRUE;
}

MotleyPicture *
picture_new_reduced (MotleyPicture *picture, MotleyPicture *stored, double area, int threads, GError **error)
{
  Reduced *reduced = g_new0 (Reduced, 1);
  g_autoptr (MotleyPicture) stand_in = motley_picture_new (picture->name, picture->width, picture->height,
                                                           read_reduced, reduced, reduced_free, NULL);
  stand_in->reduced = reduced;
  stand_in->is_threadsafe = TRUE;
  Job job = job_start (threads, NULL);
  MotleyRect visible = reduced->visible = picture_visible_bounds (&job, picture);
  double scale = MIN (1, sqrt (SPARE_AREA * area / ((double) visible.width * visible.height)));
  float opacity = 1;
  reduced->small = picture_read_scaled (&job, picture, visible, (int) ceil (scale * visible.width),
                                        (int) ceil (scale * visible.height), &opacity);
  for (int i = 0; reduced->small != NULL && i < tensor_positions (reduced->small); i++)
    pixel_row (reduced->small, 0)[i][3] *= opacity;
  reduced->middle = rect_middle (visible, area);
  reduced->detail = picture_read (&job, picture, reduced->middle);
  if (!job_finish (&job, error)
      || (reduced->digest = picture_digest (stored, threads, NULL, NULL, error)) == NULL)
    return NULL;
  return g_steal_pointer (&stand_in);
}
