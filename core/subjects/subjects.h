/* What the content and the styles show, part by part. None of it depends on the seed. */
#pragma once

#include <math.h>

#include "image/atlas.h"
#include "image/palette.h"
#include "network/vision.h"

/* The maps here have one cell for this many pixels a side. */
#define SUBJECT_CELL 4
#define MOST_PARTS MOST_CHANNELS

typedef enum
{
  ROLE_THING,
  ROLE_SKIN,
  ROLE_FEATURES, /* this and the next are only in a style: its eyes and lips ... */
  ROLE_FOREIGN,  /* ... and what is never painted with, such as a signature */
} Role;

typedef struct
{
  Role role;
  int group;  /* the AtlasStyle.part that it lies in */
  float area; /* its share of the whole */
  Moments colours;
  float white[3];  /* its mean colour, in deviations of the whole picture's */
  float busy;      /* its fine contrast, in deviations of the other parts' */
  float objects;   /* how far it is made of separate things, and not of one stuff: 0 for most parts */
  float plain;     /* the share of it that has no detail at all */
  float hair, sky; /* 0-1: whether it is that */
  float meaning[MEANING_LENGTH]; /* a unit vector */
} Subject;

/* The channels of ContentSubjects.care, each in 0-1. */
typedef enum
{
  CARE_SKIN,
  CARE_FEATURES,
  CARE_LETTERING,
  CARE_PLAIN,
} Care;

#define CONTENT_PARTS 17

typedef struct
{
  int count;
  Subject parts[CONTENT_PARTS]; /* the last is the skin, which may have next to no area */
  Palette palette;
  /* Parts of one surface choose together. Each row adds up to 1. */
  float kin[CONTENT_PARTS][CONTENT_PARTS];
  Tensor *map;                        /* one channel a part: how much of each cell belongs to it */
  Tensor *care, *hair;                /* of the same size; the second has one channel */
  Tensor *links;                      /* see flow.h */
  Tensor *tones;                      /* one channel: each cell's luma */
  Tensor *directions;                 /* see dabs.h */
  Tensor *fine_care;                  /* the care for each pixel */
  Tensor *sketch;                     /* the picture with no fine detail in its hues, nor pores in its skin */
  MotleyRect skin_box, lettering_box; /* in pixels, but on whole cells; of no width if there is none */
  Moments hair_colours;
  float bareness;   /* 0-1: whether it is mostly plain ground, which cannot hold a whole style */
  float face_width; /* of the usual face, in pixels */
} ContentSubjects;

ContentSubjects *content_subjects_new (Job *job, const Vision *vision, const Tensor *picture);
void content_subjects_free (ContentSubjects *subjects);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ContentSubjects, content_subjects_free)

typedef struct
{
  int count;
  Subject parts[MOST_PARTS];
  Palette palette;
  Moments skin;                     /* its weight is its share of the styles */
  float has_skin;                   /* 0-1 */
  Moments warm;                     /* the colours that come nearest to skin's, for styles that have none */
  int group_count;                  /* as AtlasPlan.part_count ... */
  float shares[MOTLEY_MOST_STYLES]; /* ... and AtlasPlan.shares */
  Parts *labels;                    /* of the atlas's cells */
  Tensor *cells;                    /* one pixel of each, with its weight, or 0 if it is foreign */
  Tensor *grain;                    /* the atlas less its broad colours */
  Tensor *squares;                  /* see underpainting.h */
} StyleSubjects;

StyleSubjects *style_subjects_new (Job *job, const Vision *vision, const AtlasPlan *plan,
                                   const Tensor *atlas);
void style_subjects_free (StyleSubjects *subjects);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (StyleSubjects, style_subjects_free)

/* 0 up to `from`, 1 from `to` on, and smooth between. */
static inline float
ramp (float value, float from, float to)
{
  float way = (value - from) / (to - from);
  way = CLAMP (way, 0, 1);
  return way * way * (3 - 2 * way);
}

static inline float
lerp (float from, float to, float way)
{
  return from + (to - from) * way;
}

/* Logarithms become shares that add up to 1. */
void softmax (float *values, int count);

/* The squared distance between two of Subject.white. */
static inline float
colour_gap (const float a[3], const float b[3], float luma_weight, float hue_weight)
{
  return luma_weight * (a[0] - b[0]) * (a[0] - b[0])
         + hue_weight * ((a[1] - b[1]) * (a[1] - b[1]) + (a[2] - b[2]) * (a[2] - b[2]));
}

/* Rounds off a mark's contrast towards `most`, and keeps a share of its hue. */
static inline Pixel
tamed (Pixel mark, float most, float hue_share)
{
  float luma = pixel_luma (mark);
  mark = luma + (mark - luma) * hue_share;
  return mark * (most / sqrtf (most * most + pixel_energy (mark)));
}
