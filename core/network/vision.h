/* The vision network, which says what a picture shows: the first layers of DINOv2-small, and our probes. */
#pragma once

#include "image/pixel.h"

#define MEANING_LENGTH 384
#define TOKEN_SIDE 14 /* pixels, at the size that the network sees */
#define MARKS_A_TOKEN 4

/* The channels of Sight.marks. */
typedef enum
{
  MARK_SKIN,
  MARK_FACE,
  MARK_FEATURES, /* eyes, brows, nostrils and lips */
  MARK_HAIR,
} Mark;

/* The channels of Sight.things. */
typedef enum
{
  THING_LETTERING,
  THING_FIGURE, /* what the picture is of, people included */
} Thing;

/* Each member is one block. */
typedef struct
{
  /* A unit vector for each token. Those of like things have a dot product of 0.25 or more, and those of
   * unrelated things mostly one under 0.15. The first channels say the most. */
  Tensor *meanings;
  Tensor *marks;  /* MARKS_A_TOKEN times as wide and high: the chance of each Mark */
  Tensor *things; /* a picture of that size: the chance of each Thing */
} Sight;

typedef struct Vision Vision;

Vision *vision_load (Job *job);
void vision_free (Vision *vision);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Vision, vision_free)

/* A text that differs for other weights. */
const char *vision_hash (const Vision *vision);

/* Looks at a picture of any size, stretched to so many tokens. */
Sight vision_look (Job *job, const Vision *vision, const Tensor *picture, int across, int down);
void sight_clear (Sight *sight);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sight, sight_clear)

/* About 1 for the meaning of a sky, clear or painted, and about 0 for anything else. */
float vision_sky (const Vision *vision, const float *meaning);
