#include "lettering.h"

#include "image/guided.h"

#define LETTERING_SPAN 16 /* pixels */

void
reletter (Job *job, const Pairing *pairing, float amount, Tensor *painting)
{
  if (job_stopped (job) || pairing->content->lettering_box.width == 0)
    return;
  TIMED ("glazing", 0);
  const ContentSubjects *content = pairing->content;
  MotleyRect box = content->lettering_box;
  SCOPED Tensor *painted = tensor_crop (job, painting, box),
                *sketched = tensor_crop (job, content->sketch, box);
  g_auto (GuidedFit) fit = guided_fit (job, painted, sketched, LETTERING_SPAN, 0.003f);
  if (fit.slopes == NULL)
    return;
  PARALLEL_FOR
  for (int y = 0; y < box.height; y++)
    for (int x = 0; x < box.width; x++)
      {
        Pixel care = pixel_row (content->fine_care, box.y + y)[box.x + x],
              *own = &pixel_row (painting, box.y + y)[box.x + x];
        if (care[CARE_LETTERING] == 0)
          continue;
        /* How the paint changes from the ground to the letters. */
        Pixel mean = pixel_row (fit.means, y)[x], slope = pixel_row (fit.slopes, y)[x];
        float step = pixel_luma (pixel_row (sketched, y)[x]) - mean[3];
        /* The contrast that it lacks is added, and the ground goes part of the way to its own tone, or white
         * letters could end on white. On a plain ground either would be a halo. */
        float added = MAX (0, 1.1f - pixel_luma (slope)) * step + 0.35f * (mean[3] - pixel_luma (mean));
        Pixel wanted = mean + slope * step + added * (1 - care[CARE_PLAIN]);
        *own += (wanted - *own) * (0.9f * amount * pairing->things * care[CARE_LETTERING]);
      }
}

Tensor *
crisp_places (Job *job, const Pairing *pairing, float amount, const Tensor *protected)
{
  SCOPED Tensor *crisp = job_stopped (job) ? NULL : tensor_copy (job, pairing->content->care);
  if (crisp == NULL)
    return NULL;
  float small = pairing->people * (1 - ramp (pairing->content->face_width, 40, 110)), most = 0;
  for (int i = 0; i < tensor_positions (crisp); i++)
    {
      Pixel *own = &pixel_row (crisp, 0)[i];
      float face = small * (0.3f * (*own)[CARE_SKIN] + 0.5f * (*own)[CARE_FEATURES]);
      *own = (Pixel){ greater (amount * MAX (pairing->things * (*own)[CARE_LETTERING], face),
                               protected != NULL ? protected->values[i] : 0) };
      most = MAX (most, (*own)[0]);
    }
  return most > 0.02f ? g_steal_pointer (&crisp) : NULL;
}
