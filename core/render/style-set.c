#include "style-set.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "image/guide.h"
#include "image/reduced.h"
#include "methods/method.h"
#include "settings/params.h"

/* The pixels of all styles together, at the working size. */
#define MOST_WORKING_STYLE_AREA (8 * WORKING_AREA)

typedef struct
{
  MotleyPicture *picture; /* a reference */
  guint group, group_size;
  MotleyRect visible; /* of no width until it is measured */
} Member;

struct StyleSet
{
  guint group_count, count;
  Member members[];
};

static MotleyRect
known_visible (const StyleSet *known, const MotleyPicture *picture)
{
  for (guint i = 0; known != NULL && i < known->count; i++)
    if (picture_unguided (known->members[i].picture) == picture_unguided (picture))
      return known->members[i].visible;
  return (MotleyRect){ 0 };
}

StyleSet *
style_set_new (const GPtrArray *groups, const StyleSet *known)
{
  gsize count = 0;
  for (guint group = 0; group < groups->len; group++)
    count += ((GPtrArray *) groups->pdata[group])->len;
  StyleSet *styles = g_atomic_rc_box_alloc0 (sizeof (StyleSet) + count * sizeof (Member));
  styles->group_count = groups->len;
  for (guint group = 0; group < groups->len; group++)
    {
      const GPtrArray *pictures = groups->pdata[group];
      for (guint i = 0; i < pictures->len; i++)
        styles->members[styles->count++] =
            (Member){ motley_picture_ref (pictures->pdata[i]), group, pictures->len,
                      known_visible (known, pictures->pdata[i]) };
    }
  return styles;
}

static void
clear_style_set (gpointer data)
{
  StyleSet *styles = data;
  for (guint i = 0; i < styles->count; i++)
    motley_picture_unref (styles->members[i].picture);
}

void
style_set_unref (StyleSet *styles)
{
  g_atomic_rc_box_release_full (styles, clear_style_set);
}

guint
style_set_count (const StyleSet *styles)
{
  return styles->count;
}

gboolean
style_set_equal (const StyleSet *a, const StyleSet *b)
{
  gboolean equal = a->count == b->count && a->group_count == b->group_count;
  for (guint i = 0; equal && i < a->count; i++)
    equal = a->members[i].picture == b->members[i].picture && a->members[i].group == b->members[i].group;
  return equal;
}

/* Whether they make the same atlas. */
static gboolean
offer_alike (const StyleSet *a, const StyleSet *b)
{
  gboolean alike = a->count == b->count && a->group_count == b->group_count;
  for (guint i = 0; alike && i < a->count; i++)
    alike = styles_offer_alike (a->members[i].picture, b->members[i].picture)
            && a->members[i].group == b->members[i].group;
  return alike;
}

gboolean
style_set_pairs_with (const StyleSet *styles, const MotleyStencil *guide)
{
  for (guint i = 0; i < styles->count; i++)
    if (guide_paired_labels (styles->members[i].picture, guide) != 0)
      return TRUE;
  return FALSE;
}

/* One for each group; NULL if they are not given, or are wrong. */
static GArray *
read_weights (Job *job, const StyleSet *styles, const char *text)
{
  g_autoptr (GArray) weights = text != NULL ? motley_parse_style_weights (text, &job->error) : NULL;
  if (weights == NULL || weights->len == styles->group_count)
    return g_steal_pointer (&weights);
  g_set_error (&job->error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PARAM,
               _ ("style-weights needs one number for each style or folder: %u, not %u."),
               styles->group_count, weights->len);
  return NULL;
}

/* If the weights in use differ, each group with one becomes a part, which paints that share of the picture. A
 * pairing of subjects could leave a style out altogether, so for one, even weights do that too. */
static void
share_out (AtlasPlan *plan, const StyleSet *styles, gboolean by_subjects)
{
  double total = 0, lightest = G_MAXDOUBLE, heaviest = 0, weights[MOTLEY_MOST_STYLES] = { 0 };
  for (guint i = 0; i < styles->count; i++)
    weights[styles->members[i].group] = plan->styles[i].weight * styles->members[i].group_size;
  for (guint group = 0; group < styles->group_count; group++)
    {
      total += weights[group];
      lightest = weights[group] > 0 ? MIN (lightest, weights[group]) : lightest;
      heaviest = MAX (heaviest, weights[group]);
    }
  gboolean has_shares = by_subjects ? heaviest < total : lightest < heaviest * (1 - 1e-12);
  for (guint i = 0; i < styles->count && has_shares; i++)
    {
      guint group = styles->members[i].group;
      if (weights[group] > 0 && (i == 0 || group != styles->members[i - 1].group))
        plan->shares[plan->part_count++] = weights[group] / total;
      plan->styles[i].part = MAX (0, plan->part_count - 1);
    }
}

static void
set_scale (StyleLayout *layout, double growth)
{
  AtlasPlan *plan = &layout->plan;
  if (layout->params.true_scale)
    {
      plan->shrink = MIN (1, layout->content_scale * growth);
      plan->most_area = G_MAXFLOAT;
      return;
    }
  int copies = atlas_copy_count (plan);
  double area = MIN (WORKING_AREA, MOST_WORKING_STYLE_AREA / copies) * growth * growth;
  plan->shrink = MIN (1, MIN (1, layout->params.stroke_size / FINEST_BY_GROWING) * growth);
  /* An octave that comes near the limit shares the styles of those after it, which saves most of a copy. */
  plan->most_area = area * copies > MOST_STYLE_AREA / 2 ? MOST_STYLE_AREA / copies : area;
}

/* At true scale a large style cannot be shrunk to fit, so only its middle is used. */
static void
keep_to_middles (AtlasPlan *plan, double content_scale)
{
  double most = MIN (MOST_STYLE_AREA, MOST_WORKING_STYLE_AREA / content_scale / content_scale)
                / atlas_copy_count (plan);
  for (int i = 0; i < plan->style_count; i++)
    plan->styles[i].visible = rect_middle (plan->styles[i].visible, most);
}

StyleLayout
style_layout_new (Job *job, StyleSet *styles, const MotleyParams *params, double content_scale)
{
  if (job_stopped (job) || !motley_check_style_count (styles->count, &job->error))
    return (StyleLayout){ 0 };
  g_autoptr (GArray) weights = read_weights (job, styles, params->style_weights);
  AtlasPlan plan = { .style_count = (int) styles->count,
                     .turned = params->style_turns,
                     .keeps_horizons = params->keep_horizons };
  for (guint i = 0; i < styles->count; i++)
    {
      Member *member = &styles->members[i];
      MotleyRect visible =
          member->visible.width > 0 ? member->visible : picture_visible_bounds (job, member->picture);
      if (job_stopped (job))
        return (StyleLayout){ 0 };
      member->visible = visible;
      double weight = weights != NULL ? g_array_index (weights, double, member->group) : 1;
      plan.styles[i] = (AtlasStyle){ member->picture, visible, .weight = weight / member->group_size };
    }
  gboolean by_subjects = method_matches_subjects (params);
  if (params->weigh_search)
    share_out (&plan, styles, by_subjects);
  if (params->true_scale)
    keep_to_middles (&plan, content_scale);
  StyleLayout layout = { g_atomic_rc_box_acquire (styles), *params, plan, by_subjects,
                         .content_scale = content_scale };
  set_scale (&layout, 1);
  return layout;
}

gboolean
style_layout_label (Job *job, StyleLayout *layout, const Parts *labels, const StyleLayout *before)
{
  const Parts *known = before->subjects != NULL ? before->subjects->labels : NULL;
  if (known != NULL && known->count == labels->count
      && memcmp (known->labels, labels->labels, (gsize) labels->width * labels->height) == 0)
    {
      layout->subjects = g_atomic_rc_box_acquire (before->subjects);
      return FALSE;
    }
  layout->subjects = g_atomic_rc_box_new (StyleLabels);
  *layout->subjects = (StyleLabels){ layout->plan, parts_copy (job, labels) };
  return TRUE;
}

static void
clear_labels (gpointer data)
{
  block_free (((StyleLabels *) data)->labels);
}

StyleLayout
style_layout_copy (const StyleLayout *layout)
{
  return (StyleLayout){ g_atomic_rc_box_acquire (layout->styles),
                        layout->params,
                        layout->plan,
                        layout->by_subjects,
                        layout->subjects != NULL ? g_atomic_rc_box_acquire (layout->subjects) : NULL,
                        layout->content_scale };
}

StyleLayout
style_layout_grown (const StyleLayout *layout, double growth)
{
  StyleLayout grown = style_layout_copy (layout);
  set_scale (&grown, growth);
  return grown;
}

void
style_layout_clear (StyleLayout *layout)
{
  g_clear_pointer (&layout->styles, style_set_unref);
  if (layout->subjects != NULL)
    g_atomic_rc_box_release_full (g_steal_pointer (&layout->subjects), clear_labels);
}

gboolean
style_layout_equal (const StyleLayout *a, const StyleLayout *b)
{
  return a->styles != NULL && b->styles != NULL && offer_alike (a->styles, b->styles)
         && !(params_stale (&a->params, &b->params) & (MOTLEY_STALE_STYLES | MOTLEY_STALE_MODEL))
         && a->by_subjects == b->by_subjects
         && (a->subjects == b->subjects || a->subjects == NULL || b->subjects == NULL)
         && atlas_same_sizes (&a->plan, &b->plan);
}
