/* Where passages may go, and where they may come from. None of it depends on the seed. */
#include <cblas.h>

#include "flow.h"
#include "image/resample.h"
#include "passages.h"

Tensor *
passages_find_shapeless (Job *job, const ContentSubjects *content, const Tensor *contrast)
{
  SCOPED Tensor *shapes = resample_blur (job, contrast, 2);
  flow (job, shapes, content->links, 1);
  Tensor *shapeless = tensor_new_like (job, content->figure);
  for (int i = 0; shapeless != NULL && i < tensor_positions (shapeless); i++)
    {
      Pixel own = pixel_row (shapes, 0)[i];
      shapeless->values[i] = greater (pixel_row (content->care, 0)[i][CARE_PLAIN],
                                      1 - ramp (own[1] + 0.25f * own[0], 0.017f, 0.042f));
    }
  return shapeless;
}

Tensor *
passages_find_room (Job *job, const ContentSubjects *content)
{
  Tensor *openness = tensor_new_like (job, content->figure);
  if (openness == NULL)
    return NULL;
  float open[MOST_CONTENT_PARTS];
  for (int k = 0; k < content->count; k++)
    {
      const Subject *part = &content->parts[k];
      open[k] = (part->role != ROLE_SKIN) * (1 - 0.8f * part->figure) * (1 - part->hair) * (1 - part->blank);
    }
  for (int i = 0; i < tensor_positions (openness); i++)
    {
      Pixel care = pixel_row (content->care, 0)[i];
      openness->values[i] =
          ramp (cblas_sdot (content->count, open, 1, tensor_at (content->map, i, 0), 1), 0.2f, 0.9f)
          * content->shapeless->values[i] * (1 - care[CARE_LETTERING]);
    }
  return openness;
}

Tensor *
passages_find_sources (Job *job, const StyleSubjects *style, const Tensor *atlas)
{
  SCOPED Tensor *shapes =
      job_stopped (job) ? NULL : resample_to (job, atlas, style->cells->width, style->cells->height);
  if (shapes == NULL)
    return NULL;
  for (int i = 0; i < tensor_positions (shapes); i++)
    pixel_row (shapes, 0)[i] =
        (Pixel){ pixel_energy (pixel_row (shapes, 0)[i] - pixel_row (style->broad, 0)[i]) };
  SCOPED Tensor *energies = resample_blur (job, shapes, 4);
  Tensor *evenness = tensor_new (job, shapes->width, shapes->height, 1, FALSE);
  if (evenness == NULL)
    return NULL;
  /* The logarithm of each cell's contrast, and then how far that is above its part's mean. */
  float usual[MOST_PARTS] = { 0 }, sizes[MOST_PARTS] = { 0 };
  for (int i = 0; i < tensor_positions (evenness); i++)
    {
      float weight = pixel_row (style->cells, 0)[i][3];
      evenness->values[i] = logf (MAX (0, pixel_row (energies, 0)[i][0]) + 1e-4f);
      usual[style->labels->labels[i]] += weight * evenness->values[i];
      sizes[style->labels->labels[i]] += weight;
    }
  for (int i = 0; i < tensor_positions (evenness); i++)
    {
      int label = style->labels->labels[i];
      evenness->values[i] =
          1 - ramp (evenness->values[i] - usual[label] / (sizes[label] + 1e-9f), 0.3f, 0.8f);
    }
  return evenness;
}
