#include "sheet.h"

#include <math.h>
#include <string.h>

#include "samples.h"

#define MOST_RENDERED_PIXELS 1e6
#define LONGEST_CELL_SIDE 384
#define GAP 12
#define LABEL_HEIGHT 22
#define LABEL_FONT "sans 15"

typedef struct
{
  int columns, rows;
  int width, height; /* of a picture */
  int pitch;         /* from one column to the next */
} Grid;

/* Black on white, as pixels. The words are the command line's own, so they are not translated. */
static VipsImage *
label_new (const Step *step, int index)
{
  const MotleyParams *params = &step->variation->params;
  g_autoptr (GString) text = g_string_new (NULL);
  if (step->name != NULL && strcmp (step->name, "seed") != 0)
    {
      g_autofree char *value = g_filename_display_basename (step->value);
      g_string_printf (text, "%s %s", step->name, value);
    }
  if (text->len == 0 || params->count > 1)
    g_string_append_printf (text, "%sseed %d", text->len > 0 ? ", " : "", params->seed + index);
  g_autofree char *markup = g_markup_escape_text (text->str, -1);
  g_autoptr (Image) label = NULL;
  static const double slopes[] = { -1 / 255.0, -1 / 255.0, -1 / 255.0, 0 }, white[] = { 1, 1, 1, 1 };
  if (vips_text (&label, markup, "font", LABEL_FONT, "dpi", 72, NULL) != 0)
    return NULL;
  int width = label->Xsize, top = label->Yoffset + 3; /* libvips trims it to the ink */
  return APPLY (vips_embed, label, 0, top, width, LABEL_HEIGHT, NULL)
                 && APPLY (vips_linear, label, slopes, white, 4, NULL)
             ? g_steal_pointer (&label)
             : NULL;
}

typedef struct
{
  float *pixels;
  int width;
} Canvas;

static gboolean
write_canvas (const MotleyRect *rect, const float *pixels, gpointer data, GError **error G_GNUC_UNUSED)
{
  const Canvas *canvas = data;
  for (gsize row = 0; row < (gsize) rect->height; row++)
    memcpy (canvas->pixels + 4 * ((rect->y + row) * canvas->width + rect->x), pixels + 4 * row * rect->width,
            sizeof (float[4]) * rect->width);
  return TRUE;
}

/* A small content is painted in full. For a large one, the preview is the same picture and much quicker. */
static float *
paint_cell (MotleyPair *pair, const MotleyParams *params, int *width, int *height, GError **error)
{
  if ((double) *width * *height > MOST_RENDERED_PIXELS || params->scale > 1)
    return motley_pair_preview (pair, params, width, height, NULL, error);
  g_autofree float *pixels = g_new (float, (gsize) 4 * *width * *height);
  return motley_pair_render (pair, params, NULL, write_canvas, &(Canvas){ pixels, *width }, NULL, error)
             ? g_steal_pointer (&pixels)
             : NULL;
}

static gboolean
paste (Output *sheet, VipsImage *pixels, int x, int y)
{
  g_autofree float *values = vips_image_write_to_memory (pixels, NULL);
  return values != NULL
         && output_write (&(MotleyRect){ x, y, pixels->Xsize, pixels->Ysize }, values, sheet, NULL);
}

static gboolean
paste_picture (Output *sheet, const Grid *grid, float *pixels, int width, int height, int x, int y)
{
  gsize count = (gsize) width * height;
  pixels_lay_on_white (pixels, count);
  g_autoptr (Image) image =
      vips_image_new_from_memory (pixels, sizeof (float[4]) * count, width, height, 4, VIPS_FORMAT_FLOAT);
  return APPLY (vips_resize, image, (double) grid->width / width, "vscale", (double) grid->height / height,
                NULL)
         && APPLY (vips_embed, image, 0, 0, grid->width, grid->height, "extend", VIPS_EXTEND_COPY, NULL)
         && paste (sheet, image, x, y);
}

/* With both a sweep and seeds, each seed has a row. A short list has one row, and a long one is about square.
 */
static Grid
lay_out (int steps, const Source *content, const GPtrArray *labels)
{
  double scale = MIN (1, (double) LONGEST_CELL_SIDE / MAX (content->width, content->height));
  Grid grid = { .width = MAX (1, lround (content->width * scale)),
                .height = MAX (1, lround (content->height * scale)) };
  int count = (int) labels->len;
  grid.columns = steps > 1 && count > steps ? steps : count <= 5 ? count : (int) ceil (sqrt (count));
  grid.rows = (count + grid.columns - 1) / grid.columns;
  grid.pitch = grid.width + GAP;
  for (int i = 0; i < count; i++)
    grid.pitch = MAX (grid.pitch, ((VipsImage *) labels->pdata[i])->Xsize + GAP);
  return grid;
}

static Output *
blank_sheet (const Grid *grid, const char *path, GError **error)
{
  int width = GAP + grid->columns * grid->pitch,
      height = GAP + grid->rows * (grid->height + LABEL_HEIGHT + GAP);
  Output *sheet = output_new (path, width, height, NULL, error);
  g_autofree float *row = g_new (float, (gsize) 4 * width);
  for (int i = 0; i < 4 * width; i++)
    row[i] = 1;
  for (int y = 0; sheet != NULL && y < height; y++)
    output_write (&(MotleyRect){ 0, y, width, 1 }, row, sheet, NULL);
  return sheet;
}

typedef struct
{
  Output *output;
  const char *path;
  Grid grid;
  GPtrArray *labels; /* of VipsImage, one for each cell */
  const Source *content;
  const MotleyMonitor *monitor;
  int steps, seeds, done;
} Sheet;

/* The cells are painted a step at a time, since the pair keeps what the seeds of a step share. */
static gboolean
take_cell (MotleyPair *pair, const MotleyParams *params, gpointer data, GError **error)
{
  Sheet *sheet = data;
  const Grid *grid = &sheet->grid;
  int cell = sheet->done % sheet->seeds * sheet->steps + sheet->done / sheet->seeds;
  int width = sheet->content->width, height = sheet->content->height;
  int x = GAP + cell % grid->columns * grid->pitch,
      y = GAP + cell / grid->columns * (grid->height + LABEL_HEIGHT + GAP);
  g_autofree float *pixels = paint_cell (pair, params, &width, &height, error);
  if (pixels == NULL)
    return FALSE;
  sheet->monitor->progress ((double) ++sheet->done / sheet->labels->len, sheet->monitor->data);
  return (paste_picture (sheet->output, grid, pixels, width, height, x, y)
          && paste (sheet->output, sheet->labels->pdata[cell], x, y + grid->height))
         || output_blame_vips (error, sheet->path, 0);
}

gpointer
sheet_paint (MotleyPair *pair, const Source *content, const char *path, const MotleyMonitor *monitor,
             gpointer data, GError **error)
{
  const Step *steps = (Step *) ((GArray *) data)->data;
  g_autoptr (GPtrArray) labels = g_ptr_array_new_with_free_func (g_object_unref);
  Sheet sheet = { .path = path,
                  .labels = labels,
                  .content = content,
                  .monitor = monitor,
                  .steps = (int) ((GArray *) data)->len,
                  .seeds = steps->variation->params.count };
  for (int i = 0; i < sheet.steps * sheet.seeds; i++)
    {
      VipsImage *label = label_new (&steps[i % sheet.steps], i / sheet.steps);
      if (label == NULL)
        {
          output_blame_vips (error, path, 0);
          return NULL;
        }
      g_ptr_array_add (labels, label);
    }
  sheet.grid = lay_out (sheet.steps, content, labels);
  g_autoptr (Output) output = sheet.output = blank_sheet (&sheet.grid, path, error);
  if (output != NULL)
    output_credit (output, content->file);
  for (int i = 0; output != NULL && i < sheet.steps; i++)
    {
      variation_apply (steps[i].variation, pair, TRUE);
      if (!motley_pair_each_seed (pair, &steps[i].variation->params, take_cell, &sheet, NULL, error))
        return NULL;
    }
  return g_steal_pointer (&output);
}
