#pragma once

/* Starts gdb or lldb on this process, and returns once it is attached or has given up. When the
 * signal comes, it prints a backtrace among the driver's output. */
void attach_debugger(const char *program, const char *signal);
