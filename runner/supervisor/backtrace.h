#pragma once

#include "supervisor/investigation.h"

/* gdb or lldb, or NULL. */
char *find_debugger(void);
/* Repeats an attempt that died of this signal, under a debugger where there is one. */
void take_backtrace(Investigation *investigation, const Attempt *crashed, const char *signal);
