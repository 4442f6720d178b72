#include "dabs.h"

#include <math.h>

#include "image/resample.h"

#define ROWS_A_BAND 32
#define EDGE_STEP 0.1f /* the difference in colour at which a dab stops */
#define OPACITY 0.75f
#define DABS_A_FACE 26 /* half-widths across it */

Tensor *
dab_directions (Job *job, const Tensor *colours)
{
  SCOPED Tensor *products = tensor_new_like (job, colours);
  for (int y = 0; products != NULL && y < colours->height; y++)
    for (int x = 0; x < colours->width; x++)
      {
        float dx = pixel_luma (*(Pixel *) tensor_near (colours, x + 1, y)
                               - *(Pixel *) tensor_near (colours, x - 1, y)),
              dy = pixel_luma (*(Pixel *) tensor_near (colours, x, y + 1)
                               - *(Pixel *) tensor_near (colours, x, y - 1));
        /* The doubled angle, so that the two sides of a line agree. Strong edges count for less than their
         * square. */
        pixel_row (products, y)[x] =
            (Pixel){ dy * dy - dx * dx, -2 * dx * dy } / (sqrtf (dx * dx + dy * dy) + 0.01f);
      }
  Tensor *directions = resample_blur (job, products, 4);
  for (int i = 0; directions != NULL && i < tensor_positions (directions); i++)
    {
      /* Where there is no contour, dabs slant as a right hand makes them. */
      Pixel *own = &pixel_row (directions, 0)[i], doubled = *own + (Pixel){ 0, -0.002f };
      float cosine = doubled[0] / (sqrtf (doubled[0] * doubled[0] + doubled[1] * doubled[1]) + 1e-12f);
      *own =
          (Pixel){ sqrtf (MAX (0, 1 + cosine) / 2), copysignf (sqrtf (MAX (0, 1 - cosine) / 2), doubled[1]) };
    }
  return directions;
}

typedef struct
{
  Pixel under, colour; /* the sketch's at its centre, and its own */
  float x, y, along[2], length, width;
  guint32 turn; /* dabs are laid in the order of this */
} SkinDab;

static int
compare_turns (gconstpointer a, gconstpointer b)
{
  return (((const SkinDab *) a)->turn > ((const SkinDab *) b)->turn)
         - (((const SkinDab *) a)->turn < ((const SkinDab *) b)->turn);
}

/* One dab for each square of a grid. Broad ones go on the skin, and fine ones on its features. */
static void
list_dabs (const Pairing *pairing, float width, gboolean is_fine, GArray *dabs)
{
  const ContentSubjects *content = pairing->content;
  const Tensor *sketch = content->sketch;
  float spacing = 2 * width;
  int across = (int) ceilf (sketch->width / spacing), down = (int) ceilf (sketch->height / spacing);
  for (int i = 0; i < across * down; i++)
    {
      int column = i % across, row = i / across;
      guint64 bits =
          pairing_draw (pairing, is_fine ? RANDOM_FINE_DAB : RANDOM_DAB, (guint64) row << 16 | column);
      float chances[6];
      for (int k = 0; k < 6; k++)
        chances[k] = (float) (bits >> 8 * k & 255) / 255 - 0.5f;
      int x = MIN (sketch->width - 1, (int) ((column + 0.5f + chances[0]) * spacing)),
          y = MIN (sketch->height - 1, (int) ((row + 0.5f + chances[1]) * spacing));
      Pixel care = pixel_row (content->care, y / SUBJECT_CELL)[x / SUBJECT_CELL];
      if (care[CARE_SKIN] < 0.3f || is_fine != (care[CARE_FEATURES] > 0.5f))
        continue;
      Pixel way = pixel_row (content->directions, y / SUBJECT_CELL)[x / SUBJECT_CELL],
            under = pixel_row (sketch, y)[x];
      float tilt = 0.5f * chances[2], scale = 1 / sqrtf (1 + tilt * tilt);
      Pixel jitter = 0.09f * chances[3] + (Pixel){ 1, -0.45f, -0.3f } * (0.06f * chances[4]);
      SkinDab dab = { under,
                      under + jitter * (0.4f + pixel_luma (under)),
                      x,
                      y,
                      { (way[0] - tilt * way[1]) * scale, (way[1] + tilt * way[0]) * scale },
                      .length = width * 2.8f * (1 + 0.7f * chances[5]),
                      .width = width * (1 - 0.5f * chances[5]),
                      .turn = is_fine << 16 | (guint32) (bits >> 48) };
      g_array_append_val (dabs, dab);
    }
}

/* A dab stops where the sketch is far from its colour, which keeps the edges and the eyes. */
static void
lay_dab (const ContentSubjects *content, const SkinDab *dab, float amount, int top, int bottom, Tensor *out)
{
  /* The dab is the ellipse a x^2 + 2 b x y + c y^2 < 1. */
  float along = 1 / (dab->length * dab->length), across = 1 / (dab->width * dab->width), dx = dab->along[0],
        dy = dab->along[1];
  float a = dx * dx * along + dy * dy * across, b = dx * dy * (along - across),
        c = dy * dy * along + dx * dx * across;
  float reach = sqrtf (a) * dab->length * dab->width,
        stop = 2 / (EDGE_STEP * EDGE_STEP * (0.4f + pixel_luma (dab->under)));
  float edge = a * dab->width / 2;
  Pixel under = dab->under, colour = dab->colour;
  for (int y = MAX (top, (int) (dab->y - reach) + 1); y < bottom && y < dab->y + reach; y++)
    {
      float v = y - dab->y, half = sqrtf (MAX (0, a - (a * c - b * b) * v * v)) / a,
            middle = dab->x - b * v / a;
      const Pixel *sketch = pixel_row (content->sketch, y), *care = pixel_row (content->fine_care, y);
      Pixel *row = pixel_row (out, y);
      /* A cell's row at a time. */
      for (int x = MAX (0, (int) (middle - half)) / SUBJECT_CELL * SUBJECT_CELL;
           x < out->width && x < middle + half; x += SUBJECT_CELL)
        {
          Pixel off = (Pixel){ 0, 1, 2, 3 } + (x - middle), apart = { 0 };
          for (int k = 0; k < 3; k++)
            {
              Pixel gaps = row_channel (sketch + x, k) - under[k];
              apart += gaps * gaps;
            }
          Pixel covers = pixel_clamp ((half * half - off * off) * edge) * pixel_clamp (2 - apart * (stop / 3))
                         * row_channel (care + x, CARE_SKIN) * amount;
          for (int i = 0; i < SUBJECT_CELL; i++)
            row[x + i] += (colour - row[x + i]) * covers[i];
        }
    }
}

Tensor *
dab_skin (Job *job, const Pairing *pairing)
{
  if (job_stopped (job))
    return NULL;
  const ContentSubjects *content = pairing->content;
  Tensor *out = tensor_copy (job, content->sketch);
  /* A painter who blends skin smooth would leave few dabs on it. */
  float blended = pairing->style->has_skin * (1 - ramp (pairing->style->skin_roughness, 0.025f, 0.05f)),
        amount = OPACITY * (1 - 0.65f * blended) * pairing->people * ramp (content->face_width, 30, 70);
  if (out == NULL || amount == 0)
    return out;
  TIMED_PASS ("underpainting", 2 * tensor_bytes (out));
  g_autoptr (GArray) dabs = g_array_new (FALSE, FALSE, sizeof (SkinDab));
  /* In steps, so that a slightly different face has the same dabs. */
  float width = exp2f (roundf (log2f (CLAMP (content->face_width / DABS_A_FACE, 2, 8)) * 2) / 2);
  list_dabs (pairing, width, FALSE, dabs);
  list_dabs (pairing, MAX (1.5f, width * 0.4f), TRUE, dabs);
  g_array_sort (dabs, compare_turns);
  PARALLEL_FOR
  for (int top = 0; top < out->height; top += ROWS_A_BAND)
    for (guint i = 0; i < dabs->len; i++)
      {
        const SkinDab *dab = &g_array_index (dabs, SkinDab, i);
        if (dab->y + dab->length >= top && dab->y - dab->length < top + ROWS_A_BAND)
          lay_dab (content, dab, amount, top, MIN (top + ROWS_A_BAND, out->height), out);
      }
  return out;
}
