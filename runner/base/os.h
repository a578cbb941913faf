/* What libuv leaves to each operating system. */
#pragma once

#include <jansson.h>

#include "base/text.h"

#ifdef _WIN32
#define OS_FOLDER_SEPARATORS "/\\"
#define OS_LIST_SEPARATOR ";"
#define OS_PROGRAM_SUFFIX ".exe"
#define OS_PYTHON "python" /* python3 only opens the Store */
#else
#define OS_FOLDER_SEPARATORS "/"
#define OS_LIST_SEPARATOR ":"
#define OS_PROGRAM_SUFFIX ""
#define OS_PYTHON "python3"
#endif

/* The tests define both on Linux, to run Apple's branches against a stand-in. */
#ifdef __APPLE__
#define OS_IS_MACOS
#define MACOS_LIBRARY "/System/Library"
#endif

/* A worker's pipes. Its standard input stays silent, and closes when the supervisor is gone. */
enum { REQUEST_FILE = 3, EVENT_FILE = 4 };

/* Prepares the process, and returns the arguments as UTF-8. */
char **os_start(int *argc, char **argv);
/* Whether a write failed with this errno because nobody reads the pipe any more. */
bool os_means_reader_left(int error);
/* From here on, a signal that asks us to stop is held back, and passed to the child that
 * os_relay_to() names. Begin before the child is started, so that no signal slips between. */
void os_begin_relay(void);
void os_relay_to(int child_pid);
/* Ends that. A signal that was held back now takes its usual course; true if we outlive one. */
bool os_end_relay(void);
/* Ties this process, and all that it starts, to the life of its supervisor. */
void os_become_worker(void);
/* Lets a child of this process attach to it. */
void os_allow_debugger(void);
unsigned os_worker_spawn_flags(void);
/* Ends what a worker started. */
void os_kill_descendants(int worker_pid);
/* The signal or exception that ended a process, or "" for a plain exit. */
Label os_death_name(int64_t exit_status, int signal_number);
/* Ends this process as that signal ends one, but with no core file. */
_Noreturn void os_die_of(int signal_number);
/* Sends what is printed from now on to the standard error. */
void os_join_output_to_errors(void);

/* False while another process holds the file. */
bool os_lock_file(int file);
/* The file of the loaded library that holds `symbol`, or NULL. */
char *os_library_of(void *symbol);
/* Corrects `os`, `os_version` and `os_build`, which start as uname's, and adds what it can. */
void os_describe_host(json_t *host);
#ifdef _WIN32
char *os_to_utf8(const wchar_t *wide);
#endif
