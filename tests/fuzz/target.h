/* A fuzz target. It aborts on a crash, a GLib warning or a broken promise. */
#pragma once

#include "motley.h"

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

static inline void
make_warnings_fatal (void)
{
  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
}

/* A call either succeeds, or says why not in text that a dialog can show. */
static inline void
assert_explained (gboolean succeeded, const GError *error)
{
  g_assert_true (succeeded ? error == NULL : error != NULL && g_utf8_validate (error->message, -1, NULL));
}
