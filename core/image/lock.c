#include "lock.h"

#include <glib/gi18n-lib.h>

#include "read.h"
#include "stencil.h"

MotleyLock *
motley_lock_new (const guint8 *mask, int width, int height, const MotleyParams *held_params,
                 MotleyLock *held_lock, GError **error)
{
  int depth = held_lock != NULL ? held_lock->depth + 1 : 1;
  if (MIN (width, height) < 1 || MAX (width, height) > MOTLEY_LONGEST_MASK_SIDE)
    {
      g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PARAM,
                   _ ("A lock's mask has 1 to %d cells a side, not %d × %d."), MOTLEY_LONGEST_MASK_SIDE,
                   width, height);
      return NULL;
    }
  if (depth > MOTLEY_MOST_LOCKS)
    {
      g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PARAM,
                   _ ("Motley takes up to %d locks, one on another. Make a layer of this variation."),
                   MOTLEY_MOST_LOCKS);
      return NULL;
    }
  if (!motley_params_check (held_params, error))
    return NULL;
  MotleyLock *lock = g_atomic_rc_box_new (MotleyLock);
  *lock = (MotleyLock){ g_malloc ((gsize) width * height),
                        width,
                        height,
                        *held_params,
                        held_lock != NULL ? motley_lock_ref (held_lock) : NULL,
                        .depth = depth };
  for (int i = 0; i < width * height; i++)
    lock->mask[i] = mask[i] != 0 ? 255 : 0;
  return lock;
}

MotleyLock *
motley_lock_new_from_picture (MotleyPicture *mask, const MotleyParams *held_params, MotleyLock *held_lock,
                              GError **error)
{
  double scale = MIN (1, (double) MOTLEY_LONGEST_MASK_SIDE / MAX (mask->width, mask->height));
  int width = MAX (1, (int) (mask->width * scale)), height = MAX (1, (int) (mask->height * scale));
  g_autofree guint8 *cells = g_malloc0 ((gsize) width * height);
  Job job = job_start (1, NULL);
  for (gint64 y = 0; y < mask->height;)
    {
      SCOPED Tensor *strip =
          picture_read_strip (&job, mask, (MotleyRect){ 0, 0, mask->width, mask->height }, (int) y);
      if (strip == NULL)
        break;
      for (int row = 0; row < strip->height; row++, y++)
        for (gint64 x = 0; x < mask->width; x++)
          {
            Pixel pixel = pixel_clamp (pixel_row (strip, row)[x]);
            if (pixel_luma (pixel) >= 0.5f && pixel[3] >= 0.5f)
              cells[y * height / mask->height * width + x * width / mask->width] = 255;
          }
    }
  return job_finish (&job, error) ? motley_lock_new (cells, width, height, held_params, held_lock, error)
                                  : NULL;
}

static GPtrArray *
ref_any (GPtrArray *array)
{
  return array != NULL ? g_ptr_array_ref (array) : NULL;
}

MotleyLock *
lock_new_like (const MotleyLock *lock, const MotleyParams *held_params, MotleyLock *held_lock,
               HeldStyles held_styles)
{
  MotleyLock *copy = g_atomic_rc_box_new (MotleyLock);
  *copy = *lock;
  copy->mask = g_memdup2 (lock->mask, (gsize) lock->width * lock->height);
  copy->held_params = *held_params;
  copy->held_lock = held_lock != NULL ? motley_lock_ref (held_lock) : NULL;
  copy->held_styles = (HeldStyles){ ref_any (held_styles.groups), ref_any (held_styles.sources),
                                    ref_any (held_styles.identities) };
  copy->held_guides = guides_copy (&lock->held_guides);
  return copy;
}

MotleyLock *
motley_lock_new_guided (const MotleyLock *lock, const MotleyGuides *held_guides)
{
  MotleyLock *copy = lock_new_like (lock, &lock->held_params, lock->held_lock, lock->held_styles);
  guides_set (&copy->held_guides, &(MotleyGuides){ held_guides->guide, .protect = held_guides->protect });
  return copy;
}

MotleyLock *
motley_lock_ref (MotleyLock *lock)
{
  return g_atomic_rc_box_acquire (lock);
}

static void
clear_lock (gpointer data)
{
  MotleyLock *lock = data;
  g_free (lock->mask);
  guides_clear (&lock->held_guides);
  g_clear_pointer (&lock->held_styles.groups, g_ptr_array_unref);
  g_clear_pointer (&lock->held_styles.sources, g_ptr_array_unref);
  g_clear_pointer (&lock->held_styles.identities, g_ptr_array_unref);
  g_clear_pointer (&lock->held_lock, motley_lock_unref);
}

void
motley_lock_unref (MotleyLock *lock)
{
  g_atomic_rc_box_release_full (lock, clear_lock);
}

const guint8 *
motley_lock_get_mask (const MotleyLock *lock, int *width, int *height)
{
  *width = lock->width;
  *height = lock->height;
  return lock->mask;
}

const MotleyParams *
motley_lock_get_held_params (const MotleyLock *lock)
{
  return &lock->held_params;
}

MotleyLock *
motley_lock_get_held_lock (const MotleyLock *lock)
{
  return lock->held_lock;
}
