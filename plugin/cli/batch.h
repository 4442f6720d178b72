/* Paints each content of a plan. */
#pragma once

#include "plan.h"

/* In a folder, a content that fails is reported and passed over, and the run fails at its end. */
gboolean batch_run (const Plan *plan, GError **error);
