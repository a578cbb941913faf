/* How each system names itself. Portable, so that all of it can be tested anywhere. */
#pragma once

#include <jansson.h>

#include "base/text.h"

typedef bool SysctlReader(const char *name, void *value, size_t size);

void describe_linux(json_t *host, const char *os_release_path);
void describe_macos(json_t *host, SysctlReader *read_sysctl, const char *core_services_folder);
/* `host` starts with uname's "10.0.22631"; `revision` is the number that each update raises. */
void describe_windows(json_t *host, uint32_t revision);
/* The name of the exception behind a Windows exit status, or "" for a plain exit. */
Label windows_exception_name(uint32_t exit_status);
