/* motley CONTENT STYLE... -o OUT */
#include <glib/gi18n-lib.h>
#include <locale.h>
#include <stdio.h>
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

#include "batch.h"
#include "conversion.h"
#include "doctor.h"
#include "guard.h"
#include "low-memory.h"
#include "progress.h"
#include "vips-util.h"

#define EXIT_USAGE 2

static gboolean
paint (const Arguments *arguments, GError **error)
{
  motley_init (); /* at once, since OpenBLAS spins until then */
  g_auto (Plan) plan = { 0 };
  if (!plan_make (&plan, arguments, error) || !guard_outputs (&plan, error))
    return FALSE;
  start_vips (plan.params.threads);
  conversion_set_threads (plan.params.threads);
  return batch_run (&plan, error);
}

static int
report (const GError *error)
{
  say (error->message);
  if (error->domain != G_OPTION_ERROR)
    return EXIT_FAILURE;
  fprintf (stderr, "%s\n", _ ("Run “motley --help” for the options."));
  return EXIT_USAGE;
}

int
main (int argc G_GNUC_UNUSED, char **argv)
{
  memory_fit_cap (argv);
  setlocale (LC_ALL, "");
  motley_bind_translations ();
  g_set_prgname ("motley");

  g_autoptr (GError) error = NULL;
  g_auto (Arguments) arguments = { 0 };
  if (!arguments_parse (&arguments, argv, &error))
    return report (error);
  if (arguments.wants_version)
    {
      g_print ("motley %s\n", MOTLEY_VERSION);
      return EXIT_SUCCESS;
    }
  if (arguments.wants_doctor)
    return doctor_run () ? EXIT_SUCCESS : EXIT_FAILURE;
  memory_explain_failures ();
  int status = paint (&arguments, &error) ? EXIT_SUCCESS : report (error);
#ifdef __SANITIZE_ADDRESS__
  __lsan_do_leak_check ();
#endif
  /* Every file is closed by the end, and the libraries' own tidying would only cost time. */
  _Exit (status);
}
