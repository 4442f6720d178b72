/* An options string. What is accepted must come back the same from its own text. */
#include "target.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  make_warnings_fatal ();
  g_autofree char *text = g_strndup ((const char *) data, size);
  g_autoptr (GPtrArray) styles = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;
  MotleyParams params = motley_params_default (), again = params;
  gboolean accepted =
      motley_params_parse (&params, text, styles, &error) && motley_params_check (&params, &error);
  assert_explained (accepted, error);
  if (!accepted)
    return 0;
  g_autofree char *options = motley_params_to_options (&params);
  g_assert_true (motley_params_parse (&again, options, NULL, NULL));
  g_autofree char *options_again = motley_params_to_options (&again);
  g_assert_cmpstr (options, ==, options_again);
  return 0;
}
