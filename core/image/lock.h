/* The inside of a lock. */
#pragma once

#include "motley.h"

/* The styles of a held variation, where they are not those of the variation on top of it. All NULL means the
 * same styles. A recipe's lock has only identities, and a lock that can be painted has the other two. */
typedef struct
{
  GPtrArray *groups;     /* for each of the style-weights, a GPtrArray of MotleyPicture */
  GPtrArray *sources;    /* of Source, for core/request */
  GPtrArray *identities; /* of MotleyIdentity, for core/recipe */
} HeldStyles;

struct MotleyLock
{
  guint8 *mask; /* [height][width] */
  int width, height;
  MotleyParams held_params;
  MotleyLock *held_lock;
  int depth;
  HeldStyles held_styles;
  MotleyGuides held_guides; /* with no selection */
};

/* A new lock with the same mask and guides, over a chain as long as the old one. It takes references to the
 * arrays. */
MotleyLock *lock_new_like (const MotleyLock *lock, const MotleyParams *held_params, MotleyLock *held_lock,
                           HeldStyles held_styles);
