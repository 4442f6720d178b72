/* What a command is to do, worked out from its arguments and its recipe before any picture is opened. */
#pragma once

#include "arguments.h"
#include "sweep.h"

typedef struct
{
  char *path;
  char *name; /* for {name} */
} Content;

typedef struct
{
  const Arguments *arguments;
  MotleyRecipe *earlier; /* from --recipe; may be NULL */
  MotleyParams params;
  GArray *steps;     /* of Step */
  GPtrArray *styles; /* of MotleyIdentity */
  GPtrArray *files;  /* for each style, a GPtrArray of paths */
  GArray *contents;  /* of Content */
  char *folder;      /* of the contents; NULL for a single one */
  char *output;      /* a pattern */
} Plan;

gboolean plan_make (Plan *plan, const Arguments *arguments, GError **error);
void plan_clear (Plan *plan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Plan, plan_clear)

/* How many files each content makes. */
int plan_count_outputs (const Plan *plan);
char *plan_output_path (const Plan *plan, const Content *content, int index);
