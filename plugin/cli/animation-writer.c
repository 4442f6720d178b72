#include "animation.h"

#include <math.h>
#include <string.h>

#include "output.h"
#include "recipe/folders.h"

#define SHORTEST_DELAY 20  /* ms; viewers slow down what is shorter */
#define PALETTE_FRAMES 32  /* that a GIF's colours are chosen from */
#define PALETTE_PIXELS 1e6 /* of all those together */

typedef VipsTarget Target;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Target, g_object_unref)

/* The files of the frames, as one tall image of which only one frame is in memory. */
typedef struct
{
  GPtrArray *paths;
  int width, height;
  GMutex lock;
  int loaded; /* the frame that is in `samples`, or -1 */
  guint8 *samples;
  GError *error;
} Pages;

static void
pages_clear (Pages *pages)
{
  g_ptr_array_unref (pages->paths);
  g_mutex_clear (&pages->lock);
  g_free (pages->samples);
  g_clear_error (&pages->error);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Pages, pages_clear)

static const guint8 *
row_of (Pages *pages, int y)
{
  if (pages->loaded != y / pages->height && pages->error == NULL)
    {
      pages->loaded = y / pages->height;
      input_read_bytes (pages->paths->pdata[pages->loaded], pages->width, pages->height, 4, pages->samples,
                        &pages->error);
    }
  return pages->error == NULL ? pages->samples + (gsize) 4 * (y % pages->height) * pages->width : NULL;
}

static int
fill_region (VipsRegion *region, void *state G_GNUC_UNUSED, void *data, void *other G_GNUC_UNUSED,
             gboolean *stop G_GNUC_UNUSED)
{
  Pages *pages = data;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&pages->lock);
  const VipsRect *rect = &region->valid;
  for (int y = rect->top; y < VIPS_RECT_BOTTOM (rect); y++)
    {
      const guint8 *row = row_of (pages, y);
      if (row == NULL)
        return -1;
      memcpy (VIPS_REGION_ADDR (region, rect->left, y), row + (gsize) 4 * rect->left,
              (gsize) 4 * rect->width);
    }
  return 0;
}

/* Threads ask for rows out of order, so vips_sequential() keeps a frame from being loaded twice. */
static VipsImage *
new_tall_image (Pages *pages)
{
  g_autoptr (Image) image = vips_image_new ();
  vips_image_init_fields (image, pages->width, pages->height * (int) pages->paths->len, 4, VIPS_FORMAT_UCHAR,
                          VIPS_CODING_NONE, VIPS_INTERPRETATION_sRGB, 1, 1);
  return vips_image_pipelinev (image, VIPS_DEMAND_STYLE_THINSTRIP, NULL) == 0
                 && vips_image_generate (image, NULL, fill_region, NULL, pages, NULL) == 0
                 && APPLY (vips_sequential, image, NULL) && APPLY (vips_copy, image, NULL)
             ? g_steal_pointer (&image)
             : NULL;
}

/* The starts are rounded to the format's step, so that the errors do not add up. A frame that comes too soon
 * after the one before is left out. Returns the delays, in ms. */
static GArray *
choose_frames (const Reel *reel, const Timing *timing, int step, GPtrArray *chosen)
{
  GArray *delays = g_array_new (FALSE, FALSE, sizeof (int));
  gint64 shown = 0;
  for (guint i = 0, from = 0; i < reel->paths->len; i++)
    {
      double seconds = timing_seconds (timing, timing_start (timing, i + 1) - timing_start (timing, 0));
      gint64 end = step * llround (1000 * seconds / step);
      if (end - shown < SHORTEST_DELAY && i + 1 < reel->paths->len)
        continue;
      g_ptr_array_add (chosen, reel->paths->pdata[from]);
      g_array_append_vals (delays, &(int){ (int) CLAMP (end - shown, SHORTEST_DELAY, 655350) }, 1);
      shown = end;
      from = i + 1;
    }
  return delays;
}

/* Pixels from all over the film, as one row after another of RGBA. */
static GByteArray *
sample_pixels (Pages *pages)
{
  GByteArray *sample = g_byte_array_new ();
  int count = MIN ((int) pages->paths->len, PALETTE_FRAMES);
  gsize area = (gsize) pages->width * pages->height,
        stride = (gsize) ((double) area * count / PALETTE_PIXELS) | 1;
  for (int i = 0; i < count; i++)
    {
      const guint8 *frame = row_of (pages, (int) (i * pages->paths->len / count) * pages->height);
      for (gsize at = 0; frame != NULL && at < area; at += stride)
        g_byte_array_append (sample, frame + 4 * at, 4);
    }
  return sample;
}

/* With one palette for the whole film and no dither, paint that holds still keeps its colours. */
static gboolean
set_palette (VipsImage *image, Pages *pages)
{
  const int side = 256;
  g_autoptr (GByteArray) sample = sample_pixels (pages);
  /* The last row is filled up with clear pixels, so that the palette has that too. */
  for (guint missing = side - sample->len / 4 % side; missing > 0; missing--)
    g_byte_array_append (sample, (guint8[4]){ 0 }, 4);
  g_autoptr (Image) pixels = vips_image_new_from_memory (sample->data, sample->len, side,
                                                         (int) sample->len / 4 / side, 4, VIPS_FORMAT_UCHAR);
  pixels->Type = VIPS_INTERPRETATION_sRGB;
  g_autofree void *bytes = NULL;
  size_t size;
  g_autoptr (Image) reduced = NULL;
  int *palette, count;
  if (vips_gifsave_buffer (pixels, &bytes, &size, "dither", 0.0, NULL) != 0
      || vips_gifload_buffer (bytes, size, &reduced, NULL) != 0
      || vips_image_get_array_int (reduced, "gif-palette", &palette, &count) != 0)
    return FALSE;
  vips_image_set_array_int (image, "gif-palette", palette, count);
  return TRUE;
}

gboolean
animation_write (const Reel *reel, const Timing *timing, const Input *first, const char *path, GError **error)
{
  gboolean is_gif = has_extension (path, "gif");
  gsize size = (gsize) 4 * first->image->Xsize * first->image->Ysize;
  g_auto (Pages) pages = { g_ptr_array_new (), first->image->Xsize, first->image->Ysize, .loaded = -1,
                           .samples = g_malloc (size) };
  g_mutex_init (&pages.lock);
  g_autoptr (GArray) delays = choose_frames (reel, timing, is_gif ? 10 : 1, pages.paths);
  g_autoptr (Image) image = new_tall_image (&pages);
  g_autoptr (Target) target = vips_target_new_to_file (reel->scratch);
  if (image == NULL || target == NULL)
    return output_blame_vips (error, path, size);
  vips_image_set_int (image, VIPS_META_PAGE_HEIGHT, pages.height);
  vips_image_set_int (image, "loop", timing->plays);
  vips_image_set_array_int (image, "delay", (int *) delays->data, (int) delays->len);
  if (is_gif ? set_palette (image, &pages)
                   && vips_gifsave_target (image, target, "dither", 0.0, "reuse", TRUE, NULL) == 0
             : vips_webpsave_target (image, target, "Q", 95, NULL) == 0)
    return TRUE;
  if (pages.error == NULL)
    return output_blame_vips (error, path, size);
  g_propagate_error (error, g_steal_pointer (&pages.error));
  return FALSE;
}
