#include "leave.h"

#include <stdio.h>
#include <stdlib.h>
#ifdef G_OS_WIN32
#include <windows.h>
#endif

void
leave_at_once (int status)
{
  fflush (stdout);
#ifdef G_OS_WIN32
  TerminateProcess (GetCurrentProcess (), status);
#endif
  _Exit (status);
}
