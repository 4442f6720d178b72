#include "brush-subjects.h"

#include "subjects/comb.h"
#include "subjects/common-light.h"
#include "subjects/contours.h"
#include "subjects/dabs.h"
#include "subjects/glaze.h"
#include "subjects/grade.h"
#include "subjects/groups.h"
#include "subjects/joint.h"
#include "subjects/lettering.h"
#include "subjects/passages.h"
#include "subjects/protect.h"
#include "subjects/recolour.h"
#include "subjects/skin.h"
#include "subjects/underpainting.h"

#define GROUND_MIX 0.85f /* of the content that the figure gets */
#define INK_BEFORE 0.9f  /* the contours, before the search and after it */
#define INK_AFTER 0.4f
#define PROTECTED_HOLD 0.6f
#define PASSAGE_KEPT 0.25f /* the cover from which a passage is its own match */

Guidance
guidance_new (Job *job, const PaintContext *context, const ContentSubjects *content,
              const StyleSubjects *style, const Directed *directed, const double turn[3], double freedom)
{
  Terms terms = { context->params->match_subjects / motley_params_default ().match_subjects,
                  context->diversity,
                  { turn[0], turn[1], turn[2] },
                  freedom,
                  context->params->keep_tones,
                  context->precedent.habits };
  Pairing *pairing = pairing_new (job, content, directed != NULL ? &directed->unzoned : style, &terms);
  Tensor *areas = groups_areas (job, pairing);
  if (directed != NULL)
    {
      SCOPED Pairing *unzoned = pairing;
      pairing = pairing_new_directed (job, unzoned, directed);
      groups_direct (job, pairing, areas);
    }
  return (Guidance){ pairing, areas, .sketch = dab_skin (job, pairing) };
}

void
guidance_clear (Guidance *guidance)
{
  block_clear (&guidance->pairing);
  block_clear (&guidance->areas);
  block_clear (&guidance->sketch);
  block_clear (&guidance->cover);
  block_clear (&guidance->tints);
  block_clear (&guidance->holds);
}

static Tensor *
holds_new (Job *job, const Pairing *pairing, const Tensor *cover)
{
  Tensor *holds = job_stopped (job) ? NULL : tensor_new_like (job, pairing->content->figure);
  if (holds == NULL)
    return NULL;
  float small = 1 - ramp (pairing->content->face_width, 40, 160);
  Pixel keeps = { 0 };
  keeps[CARE_SKIN] = pairing->people * lerp (0.05f, 0.15f, small);
  keeps[CARE_FEATURES] = pairing->people * 0.15f * small;
  keeps[CARE_LETTERING] = pairing->things * 0.6f;
  keeps[CARE_PLAIN] = pairing->things * 0.7f;
  for (int i = 0; i < tensor_positions (holds); i++)
    {
      Pixel own = pixel_row (pairing->content->care, 0)[i] * keeps;
      float plain = MAX (own[CARE_PLAIN], keeps[CARE_PLAIN] * pixel_row (cover, 0)[i][COVER_ALL]),
            cared = own[CARE_SKIN] + own[CARE_FEATURES] + own[CARE_LETTERING] + plain,
            protected = PROTECTED_HOLD * protection_at (pairing->content, i);
      holds->values[i] = MIN (0.9f, MAX (cared, protected));
    }
  return holds;
}

Tensor *
guidance_underpainting (Job *job, Guidance *guidance)
{
  Recoloured recoloured = recolour_parts (job, guidance->pairing, guidance->areas, guidance->sketch);
  Tensor *picture = recoloured.picture;
  guidance->tints = recoloured.tints;
  guidance->cover = lay_passages (job, guidance->pairing, guidance->areas, picture);
  guidance->holds = holds_new (job, guidance->pairing, guidance->cover);
  underpaint (job, guidance->pairing, guidance->cover, picture);
  contours_draw (job, guidance->pairing, INK_BEFORE, picture);
  return picture;
}

Stats *
guidance_stats (Job *job, const Guidance *guidance, const PartMoments *moments)
{
  if (job_stopped (job))
    return NULL;
  const StyleSubjects *style = guidance->pairing->style;
  float gains[MOST_PARTS];
  for (int r = 0; r < style->count; r++)
    gains[r] = style->parts[r].role != ROLE_FOREIGN ? guidance->pairing->use[r] : 0;
  return part_moments_weigh (job, moments, gains);
}

void
guidance_keep_passages (const Guidance *guidance, Patches patches, Matches *matches)
{
  for (int i = 0; guidance->cover != NULL && matches != NULL && i < tensor_positions (guidance->cover); i++)
    {
      Pixel own = pixel_row (guidance->cover, 0)[i];
      int patch = (int) own[COVER_V] * patches.width + (int) own[COVER_U];
      if (own[COVER_TOP] * guidance->pairing->things > PASSAGE_KEPT
          && quantised_map_can_use (patches.quantised, patch))
        matches->patches[i] = patch;
    }
}

void
guidance_weigh_content (const Guidance *guidance, float on_shapes, Tensor *shares)
{
  const ContentSubjects *content = guidance->pairing->content;
  for (int i = 0; i < tensor_positions (shares); i++)
    {
      float figure = content->figure->values[i], shapes = figure * (1 - content->shapeless->values[i])
                                                          * (1 - pixel_row (content->care, 0)[i][CARE_SKIN]);
      shares->values[i] = lerp (shares->values[i] * lerp (GROUND_MIX, 1, figure), 1, on_shapes * shapes);
    }
}

void
guidance_finish (Job *job, const Guidance *guidance, const PaintContext *context, const Tensor *underpainting,
                 const Tensor *saliency, Painted *painted)
{
  if (job_stopped (job))
    return;
  const Pairing *pairing = guidance->pairing;
  Tensor *pixels = painted->pixels;
  float detail = (float) MIN (1, 2 * context->params->detail);
  painted->strokes = tensor_copy (job, pixels);
  comb_hair (job, pairing, underpainting, painted->strokes, pixels);
  redraw_figure (job, pairing, underpainting, saliency, (float) MIN (1.8, 2 * context->params->detail),
                 pixels);
  glaze (job, pairing, underpainting, guidance->tints, pixels);
  joint_interlock (job, pairing, painted->parts, pixels);
  /* A large face keeps more of its raw strokes, and so does any at the highest strength. */
  float modelling = lerp (0.85f, 0.74f, face_room (pairing->content))
                    * (1 - 0.4f * ramp (context->params->strength, method_brush.defaults.strength, 1));
  model_skin (job, pairing, guidance->sketch, modelling, pixels);
  contours_draw (job, pairing, INK_AFTER * detail, pixels);
  grade (job, pairing, pixels);
  match_contrast (job, pairing, pixels);
  reletter (job, pairing, detail, pixels);
  SCOPED Tensor *protected = protect_shapes (job, pairing, pixels);
  painted->crisp = crisp_places (job, pairing, detail, protected);
  relight (job, pairing, pixels);
  share_light (job, pairing, guidance->areas, pixels);
  /* Near a lock the search has followed the held picture, which is finished already. */
  for (int i = 0;
       context->precedent.seam_guide != NULL && !job_stopped (job) && i < tensor_positions (pixels); i++)
    pixel_row (pixels, 0)[i] += (pixel_row (painted->strokes, 0)[i] - pixel_row (pixels, 0)[i])
                                * pixel_row (context->precedent.seam_guide, 0)[i][3];
}
