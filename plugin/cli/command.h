/* The command line as a host of core/request. */
#pragma once

#include "arguments.h"

gboolean command_run (const Arguments *arguments, GError **error);
