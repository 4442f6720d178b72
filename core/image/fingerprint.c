#include "fingerprint.h"

#include <string.h>
#include <zlib.h>

#include "base/random.h"
#include "bytes.h"

#define CELLS_A_SIDE 42  /* of a square picture */
#define BLOCKS 4         /* a side of a cell */
#define SMALLEST_BLOCK 2 /* pixels a side */
#define SUMS 3
#define MOST_FOR_ONE_THREAD 2e6 /* pixels */
#define STEP 6                  /* levels of 255, for weights whose squares add up to 1 */

static const char digits[] = "0123456789abcdef";

/* The number of cells across and down. */
static MotleyRect
grid_of (int width, int height)
{
  double side = MAX (BLOCKS * SMALLEST_BLOCK, sqrt ((double) width * height) / CELLS_A_SIDE);
  return (MotleyRect){ 0, 0, (int) CLAMP (width / side, 1, CELLS_A_SIDE * CELLS_A_SIDE),
                       (int) CLAMP (height / side, 1, CELLS_A_SIDE * CELLS_A_SIDE) };
}

/* Whole numbers, so that every processor gets the same. */
typedef struct
{
  gint64 totals[4], count;
} Block;

/* Where a block starts in a line of so many. */
static int
block_start (int block, int blocks, int pixels)
{
  return (int) (((gint64) block * pixels + blocks - 1) / blocks);
}

static void
add_row (Block *blocks, int count, const guint8 *bytes, int width)
{
  for (int block = 0, x = 0, end; block < count; block++, x = end)
    {
      end = block_start (block + 1, count, width);
      guint32 totals[4] = { 0 }; /* enough for a block of 65,536 pixels across */
      for (gsize i = x; i < (gsize) end; i++)
        {
          guint32 pixel;
          memcpy (&pixel, bytes + 4 * i, sizeof pixel);
          pixel = GUINT32_FROM_LE (pixel);
          guint16 alpha = pixel >> 24;
          for (int c = 0; c < 4; c++)
            totals[c] += (guint16) ((c < 3 ? pixel >> 8 * c & 255 : 255) * alpha);
        }
      for (int c = 0; c < 4; c++)
        blocks[block].totals[c] += totals[c];
      blocks[block].count += end - x;
    }
}

/* Each block has its own weights for luma and alpha, from -2 to 5. They lean to one side, so that an even
 * change of tone counts too. JPEG blurs hues, so all the blocks of a cell share their weights for those. */
static char
digit_of (const Block *corner, int stride, guint64 index)
{
  gint64 sum = 0;
  guint64 hues = random_scramble (~index);
  for (int i = 0; i < BLOCKS * BLOCKS; i++)
    {
      const Block *block = corner + (gsize) (i / BLOCKS * stride + i % BLOCKS);
      const gint64 *totals = block->totals;
      guint64 bits = random_scramble (index * BLOCKS * BLOCKS + i);
      gint64 luma = (77 * totals[0] + 150 * totals[1] + 29 * totals[2]) / 256;
      if (block->count > 0)
        sum += (((gint64) (bits & 7) - 2) * luma + ((gint64) (bits >> 3 & 7) - 2) * totals[3]
                + (((gint64) (hues & 7) - 4) * (totals[0] - luma)
                   + ((gint64) (hues >> 3 & 7) - 3) * (totals[2] - luma))
                      / 4)
               / block->count;
    }
  const gint64 norm = 11, period = norm * 255 * STEP * 16;
  return digits[(sum % period + period) % period / (period / 16)];
}

static char *
fingerprint_of (const Block *blocks, int width, int height)
{
  MotleyRect grid = grid_of (width, height);
  GString *text = g_string_new (NULL);
  g_string_printf (text, "%dx%d:", width, height);
  for (int y = 0, stride = BLOCKS * grid.width; y < grid.height; y++)
    for (int i = 0; i < SUMS * grid.width; i++)
      g_string_append_c (text, digit_of (blocks + (gsize) BLOCKS * (y * stride + i / SUMS), stride,
                                         (guint64) y * SUMS * grid.width + i));
  return g_string_free (text, FALSE);
}

static void
clear_hidden (guint8 *bytes, gsize count)
{
  for (gsize i = 0; i < count; i++)
    {
      guint32 pixel;
      memcpy (&pixel, bytes + 4 * i, sizeof pixel);
      pixel = GUINT32_FROM_LE (pixel) >> 24 > 0 ? pixel : 0;
      memcpy (bytes + 4 * i, &pixel, sizeof pixel);
    }
}

typedef struct
{
  int width, height, across, down;
  Block *blocks;    /* NULL, or [thread][down][across] */
  uLong *checksums; /* of each row */
} Scan;

static void
scan_rows (Pixel *rows, int top, int count, gpointer data)
{
  const Scan *scan = data;
  gsize width = scan->width;
  for (int y = top; y < top + count; y++, rows += width)
    {
      guint8 *bytes = (guint8 *) rows; /* they overwrite floats that are already read */
      pixels_to_bytes ((const float *) rows, width, 4, bytes);
      clear_hidden (bytes, width);
      scan->checksums[y] = crc32_z (0, bytes, 4 * width);
      if (scan->blocks != NULL)
        add_row (scan->blocks
                     + ((gsize) omp_get_thread_num () * scan->down + (gint64) y * scan->down / scan->height)
                           * scan->across,
                 scan->across, bytes, scan->width);
    }
}

/* Recipes store digests too, so neither may change. */
char *
picture_digest (MotleyPicture *picture, int threads, char **fingerprint, GCancellable *cancellable,
                GError **error)
{
  if (picture->reduced != NULL && fingerprint == NULL)
    return g_strdup (picture->reduced->digest);
  int width = picture->width, height = picture->height;
  Job job = job_start ((double) width * height > MOST_FOR_ONE_THREAD ? threads : 1,
                       &(MotleyMonitor){ .cancellable = cancellable });
  MotleyRect grid = grid_of (width, height);
  gsize count = (gsize) BLOCKS * grid.width * BLOCKS * grid.height;
  SCOPED Block *blocks = fingerprint != NULL ? job_alloc0 (&job, count * job.threads, sizeof (Block)) : NULL;
  SCOPED uLong *checksums = job_alloc (&job, height, sizeof (uLong));
  Scan scan = { width, height, BLOCKS * grid.width, BLOCKS * grid.height, blocks, checksums };
  for (int top = 0; top < height && !job_stopped (&job);)
    top += picture_scan_strip (&job, picture, (MotleyRect){ 0, 0, width, height }, top, scan_rows, &scan);
  if (!job_finish (&job, error) || checksums == NULL)
    return NULL;
  uLong checksum = 0;
  for (int y = 0; y < height; y++)
    checksum = crc32_combine (checksum, checksums[y], (z_off_t) 4 * width);
  for (gsize i = count; blocks != NULL && i < count * job.threads; i++)
    {
      for (int c = 0; c < 4; c++)
        blocks[i % count].totals[c] += blocks[i].totals[c];
      blocks[i % count].count += blocks[i].count;
    }
  if (blocks != NULL)
    *fingerprint = fingerprint_of (blocks, width, height);
  return g_strdup_printf ("%dx%d:%08lx", width, height, checksum);
}

char *
motley_picture_digest (MotleyPicture *picture, GCancellable *cancellable, GError **error)
{
  return picture_digest (picture, 1, NULL, cancellable, error);
}

/* The digits of a fingerprint, or NULL. It fills in the grid. */
static const char *
digits_of (const char *text, MotleyRect *grid)
{
  char *end;
  gint64 width = g_ascii_strtoll (text, &end, 10),
         height = *end == 'x' ? g_ascii_strtoll (end + 1, &end, 10) : 0;
  if (MIN (width, height) < 1 || MAX (width, height) > G_MAXINT || *end++ != ':')
    return NULL;
  *grid = grid_of ((int) width, (int) height);
  gsize count = (gsize) SUMS * grid->width * grid->height;
  return strspn (end, digits) == count && end[count] == '\0' ? end : NULL;
}

MotleyStencil *
fingerprint_changes (const char *before, const char *now)
{
  MotleyRect grid;
  const char *old = digits_of (before, &grid), *new = digits_of (now, &grid);
  if (old == NULL || new == NULL || old - before != new - now || strncmp (before, now, old - before) != 0)
    return NULL;
  g_autofree guint8 *cells = g_malloc0 ((gsize) grid.width * grid.height);
  for (int i = 0; i < SUMS * grid.width * grid.height; i++)
    if (((g_ascii_xdigit_value (old[i]) - g_ascii_xdigit_value (new[i]) + 1) & 15) > 2)
      cells[i / SUMS] = 255;
  return motley_stencil_new (cells, grid.width, grid.height, NULL, 0, NULL);
}
