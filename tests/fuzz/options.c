/* A script's options. What is accepted must come back the same from its own text. */
#include "request/request.h"
#include "target.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  make_warnings_fatal ();
  g_autofree char *text = g_strndup ((const char *) data, size);
  static const RequestHost host;
  g_auto (Request) request = request_new (&host);
  g_autoptr (GError) error = NULL;
  MotleyParams params = motley_params_default (), again = params;
  gboolean accepted =
      request_set_options (&request, text, &error) && request_params (&request, NULL, NULL, &params, &error);
  assert_explained (accepted, error);
  if (!accepted)
    return 0;
  g_autofree char *options = motley_params_to_options (&params);
  g_assert_true (motley_params_parse (&again, options, NULL, NULL));
  g_autofree char *options_again = motley_params_to_options (&again);
  g_assert_cmpstr (options, ==, options_again);
  return 0;
}
