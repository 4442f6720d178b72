/* motley CONTENT STYLE... -o OUT */
#include <glib/gi18n-lib.h>
#include <locale.h>
#include <stdlib.h>
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

#include "base/leave.h"
#include "command.h"
#include "doctor.h"
#include "low-memory.h"
#include "progress.h"

#define EXIT_USAGE 2

static int
report (const GError *error)
{
  say (error->message);
  if (error->domain != G_OPTION_ERROR)
    return EXIT_FAILURE;
  g_printerr ("%s\n", _ ("Run “motley --help” for the options."));
  return EXIT_USAGE;
}

int
main (int argc G_GNUC_UNUSED, char **argv)
{
  memory_fit_cap (argv);
  setlocale (LC_ALL, "");
  motley_bind_translations ();
  console_start ();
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
    leave_at_once (doctor_run () ? EXIT_SUCCESS : EXIT_FAILURE);
  memory_explain_failures ();
  motley_init (); /* at once, since OpenBLAS spins until then */
  motley_use_cache (NULL);
  int status = command_run (&arguments, &error) ? EXIT_SUCCESS : report (error);
#ifdef __SANITIZE_ADDRESS__
  __lsan_do_leak_check ();
#endif
  leave_at_once (status);
}
