#include "style-shelf.h"

#include "base/hash.h"
#include "base/shelf.h"

enum
{
  BLOCK_SUBJECTS,
  BLOCK_LABELS,
  BLOCK_EVENNESS,
  BLOCK_SQUARES,
  BLOCK_COUNT,
};

static void
add (GChecksum *key, const void *bytes, gsize size)
{
  g_checksum_update (key, bytes, (gssize) size);
}

GChecksum *
style_shelf_key (const Job *job, const Vision *vision, const AtlasPlan *plan, const Tensor *atlas)
{
  GChecksum *key = shelf_key_new (job);
  if (key == NULL)
    return NULL;
  Hash pixels = hash_of (atlas->values, tensor_bytes (atlas));
  add (key, &pixels, sizeof pixels);
  add (key, vision_hash (vision), strlen (vision_hash (vision)));
  add (key, &plan->part_count, sizeof plan->part_count);
  add (key, plan->shares, sizeof plan->shares);
  g_autoptr (GArray) places = atlas_places (plan);
  for (guint i = 0; i < places->len; i++)
    {
      const AtlasPlace *place = &g_array_index (places, AtlasPlace, i);
      add (key, place, sizeof *place);
      add (key, &plan->styles[place->style].part, sizeof (int));
    }
  return key;
}

StyleSubjects *
style_shelf_take (Job *job, GChecksum *key)
{
  void *blocks[BLOCK_COUNT];
  if (!shelf_take (job, key, blocks, BLOCK_COUNT))
    return NULL;
  StyleSubjects *subjects = g_memdup2 (blocks[BLOCK_SUBJECTS], sizeof *subjects);
  block_free (blocks[BLOCK_SUBJECTS]);
  subjects->labels = blocks[BLOCK_LABELS];
  subjects->evenness = blocks[BLOCK_EVENNESS];
  subjects->squares = blocks[BLOCK_SQUARES];
  return subjects;
}

void
style_shelf_put (Job *job, GChecksum *key, const StyleSubjects *subjects)
{
  if (key == NULL)
    return;
  g_autofree StyleSubjects *bare = g_memdup2 (subjects, sizeof *subjects);
  bare->labels = NULL;
  bare->cells = bare->broad = bare->grain = bare->evenness = bare->squares = NULL;
  const Parts *labels = subjects->labels;
  shelf_put (job, key, (const void *[]){ bare, labels, subjects->evenness, subjects->squares },
             (gsize[]){ sizeof *bare, sizeof *labels + (gsize) labels->width * labels->height,
                        sizeof (Tensor) + tensor_bytes (subjects->evenness),
                        sizeof (Tensor) + tensor_bytes (subjects->squares) },
             BLOCK_COUNT);
}
