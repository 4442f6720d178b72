/* What the content and the styles show, part by part. None of it depends on the seed. */
#pragma once

#include <math.h>

#include "image/atlas.h"
#include "image/bands.h"
#include "image/gamut.h"
#include "image/spectrum.h"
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
  float roughness; /* its fine contrast */
  float busy;      /* the same, in deviations of the other parts' */
  float objects;   /* how far it is made of separate things, and not of one stuff: 0 for most parts */
  float plain;     /* the share of it that has no detail at all */
  float hair, sky; /* 0-1: whether it is that */
  float figure;    /* 0-1: whether it is what the picture is of, and not its ground */
  float natural;   /* the same, but less for clothes, which are not known by their hues as a fruit is */
  float blank;     /* 0-1: whether it is bare white paper, with no sitter before it */
  float backdrop;  /* 0-1: whether it is only there to set the figure off, and so may take any paint */
  float meaning[MEANING_LENGTH]; /* a unit vector */
  /* These three are 0 without guides; see directed.h. In a zone of the content, `white` is the colour that
   * the part is to have, in deviations of the style's. */
  int zone;
  int parent;     /* the part that it was cut from */
  float directed; /* 0-1: how far it takes its partner's colours, whatever it is */
} Subject;

/* The channels of ContentSubjects.care, each in 0-1. */
typedef enum
{
  CARE_SKIN,
  CARE_FEATURES,
  CARE_LETTERING,
  CARE_PLAIN,
} Care;

#define MOST_CONTENT_PARTS 64

typedef struct
{
  int count;
  Subject parts[MOST_CONTENT_PARTS];
  Subject skin; /* all of it, which may be next to none */
  Palette palette;
  /* Parts of one surface choose together. Each row adds up to 1. */
  float kin[MOST_CONTENT_PARTS][MOST_CONTENT_PARTS];
  /* How much of each part's outline it shares with another that stands apart, and with one that looks like
   * it. */
  float touches[MOST_CONTENT_PARTS][MOST_CONTENT_PARTS], bonds[MOST_CONTENT_PARTS][MOST_CONTENT_PARTS];
  Tensor *map;                   /* one channel a part: how much of each cell belongs to it */
  Tensor *care;                  /* of the same size */
  Tensor *hair, *figure, *sky;   /* one channel: whether each cell is that */
  Tensor *shapeless, *openness;  /* see passages.h */
  Tensor *links;                 /* see flow.h */
  Tensor *colours;               /* each cell's mean */
  Tensor *edges;                 /* see edges.h */
  Tensor *directions;            /* see dabs.h */
  Tensor *fine_care;             /* the care for each pixel */
  Tensor *sketch;                /* see sketch.h */
  Tensor *contours;              /* see contours.h */
  Tensor *directed, *protection; /* one channel, or NULL without guides: Subject.directed, and the mask */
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
  float colourfulness;              /* 0 for a grey style, and 1 for most others */
  Moments skin;                     /* its weight is its share of the styles */
  float skin_roughness;             /* as Subject.roughness */
  float has_skin;                   /* 0-1 */
  Moments warm;                     /* the colours that come nearest to skin's, for styles that have none */
  int group_count;                  /* as AtlasPlan.part_count ... */
  float shares[MOTLEY_MOST_STYLES]; /* ... and AtlasPlan.shares */
  Parts *labels;                    /* of the atlas's cells */
  Tensor *cells;                    /* one pixel of each, with its weight, or 0 if it is foreign */
  Gamut gamut;
  Bands bands;
  Spectrum spectrum;
  Pixel ink;        /* see contours.h */
  Tensor *broad;    /* the broad colours of each cell */
  Tensor *grain;    /* the atlas less those */
  Tensor *evenness; /* see passages.h */
  Tensor *squares;  /* see underpainting.h */
} StyleSubjects;

StyleSubjects *style_subjects_new (Job *job, const Vision *vision, const AtlasPlan *plan,
                                   const Tensor *atlas);
/* Describes the styles as if those whose group has a share of 0 were not there. */
void style_subjects_keep_to_shares (StyleSubjects *subjects);
void style_subjects_free (StyleSubjects *subjects);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (StyleSubjects, style_subjects_free)

/* The share of the content that is skin. */
static inline float
skin_area (const ContentSubjects *content)
{
  return content->skin.area;
}

static inline float
directed_at (const ContentSubjects *content, int cell)
{
  return content->directed != NULL ? content->directed->values[cell] : 0;
}

static inline float
protection_at (const ContentSubjects *content, int cell)
{
  return content->protection != NULL ? content->protection->values[cell] : 0;
}

/* 0-1. A large face has room for the style's marks, which would scar a small one. */
static inline float
face_room (const ContentSubjects *content)
{
  return ramp (content->face_width, 100, 260);
}

/* 0-1: whether a part is smooth beside the rest of its picture. */
static inline float
calmness (const Subject *part)
{
  return ramp (-part->busy, -0.5f, 0.8f);
}

/* From -1 to 1. */
float subject_likeness (const Subject *part, const Subject *other);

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

/* One channel of the four pixels in a row of a cell. */
static inline Pixel
row_channel (const Pixel row[SUBJECT_CELL], int channel)
{
  return (Pixel){ row[0][channel], row[1][channel], row[2][channel], row[3][channel] };
}

static inline Pixel
row_lumas (const Pixel row[SUBJECT_CELL])
{
  return 0.299f * row_channel (row, 0) + 0.587f * row_channel (row, 1) + 0.114f * row_channel (row, 2);
}

/* tamed() for one row of a cell, which is much quicker than one by one. In place. */
static inline void
tame_row (Pixel marks[SUBJECT_CELL], float most, float hue_share)
{
  Pixel lumas = row_lumas (marks) * (1 - hue_share);
  Pixel squares = { 0 };
  for (int c = 0; c < 3; c++)
    {
      Pixel channel = lumas + row_channel (marks, c) * hue_share;
      squares += channel * channel;
    }
  squares = squares * (1.0f / 3) + most * most;
  Pixel gains =
      most / (Pixel){ sqrtf (squares[0]), sqrtf (squares[1]), sqrtf (squares[2]), sqrtf (squares[3]) };
  for (int i = 0; i < SUBJECT_CELL; i++)
    marks[i] = (lumas[i] + marks[i] * hue_share) * gains[i];
}

/* The nearest whole number, for a step of under 64 pixels. */
static inline int
whole_step (float step)
{
  return (int) (step + 64.5f) - 64;
}
