#include "base/os.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <unistd.h>
#include <uv.h>

#include "base/files.h"
#include "base/memory.h"
#include "base/system_names.h"
#include "base/terminal.h"

#ifdef OS_IS_MACOS
#include <sys/sysctl.h>
#endif
#ifdef __linux__
#include <sys/prctl.h>
#endif

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};
static struct sigaction actions_before_relay[COUNT_OF(stop_signals)];
static atomic_int relay_target, held_signal;

/* Or the next file that we open would take the number, and our output with it. Standard output is
 * opened for reading, so that a write to it still fails. */
static void fill_closed_standard_files(void)
{
    for (int file = STDIN_FILENO; file <= STDERR_FILENO; file++)
        if (fcntl(file, F_GETFD) < 0 &&
            open("/dev/null", file == STDERR_FILENO ? O_WRONLY : O_RDONLY) != file)
            _Exit(EXIT_TROUBLE);
}

char **os_start(int *argc, char **argv)
{
    (void)argc;
    fill_closed_standard_files();
    /* A dead worker, a closed pipe or a file quota must come back as an error. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    return argv;
}

bool os_means_reader_left(int error)
{
    return error == EPIPE;
}

static void relay(int number)
{
    int earlier_errno = errno;
    held_signal = number;
    int target = relay_target;
    if (target)
        kill(target, number);
    errno = earlier_errno;
}

void os_begin_relay(void)
{
    struct sigaction relaying = {.sa_handler = relay, .sa_flags = SA_RESTART};
    sigemptyset(&relaying.sa_mask);
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++) {
        sigaction(stop_signals[i], NULL, &actions_before_relay[i]);
        if (actions_before_relay[i].sa_handler != SIG_IGN) /* as it is under nohup */
            sigaction(stop_signals[i], &relaying, NULL);
    }
}

void os_relay_to(int child_pid)
{
    relay_target = child_pid;
    if (held_signal) /* it came while the child was being started */
        relay(held_signal);
}

bool os_end_relay(void)
{
    relay_target = 0;
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++)
        sigaction(stop_signals[i], &actions_before_relay[i], NULL);
    int number = atomic_exchange(&held_signal, 0);
    if (number)
        raise(number);
    return number != 0;
}

static void outlive_nobody(void *unused)
{
    (void)unused;
    char byte;
    for (ssize_t length; (length = read(STDIN_FILENO, &byte, 1)) != 0;)
        if (length < 0 && errno != EINTR)
            break;
    kill(-getpid(), SIGKILL);
    _Exit(1);
}

void os_become_worker(void)
{
    fcntl(REQUEST_FILE, F_SETFD, FD_CLOEXEC);
    fcntl(EVENT_FILE, F_SETFD, FD_CLOEXEC);
    /* Crashes are routine here, and a core of a compiler takes seconds to write. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    uv_thread_t watcher;
    uv_thread_create(&watcher, outlive_nobody, NULL);
}

void os_allow_debugger(void)
{
#ifdef __linux__
    prctl(PR_SET_PTRACER, getpid(), 0, 0, 0); /* which counts for its descendants */
#endif
}

unsigned os_worker_spawn_flags(void)
{
    return UV_PROCESS_DETACHED; /* setsid(): a process group of its own */
}

void os_kill_descendants(int worker_pid)
{
    kill(-worker_pid, SIGKILL);
}

Label os_death_name(int64_t exit_status, int signal_number)
{
    static const struct {
        int number;
        const char *name;
    } signals[] = {
        {SIGABRT, "SIGABRT"}, {SIGBUS, "SIGBUS"},   {SIGFPE, "SIGFPE"},   {SIGHUP, "SIGHUP"},
        {SIGILL, "SIGILL"},   {SIGINT, "SIGINT"},   {SIGKILL, "SIGKILL"}, {SIGSEGV, "SIGSEGV"},
        {SIGSYS, "SIGSYS"},   {SIGTERM, "SIGTERM"}, {SIGTRAP, "SIGTRAP"}, {SIGXCPU, "SIGXCPU"},
    };
    (void)exit_status;
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        if (signals[i].number == signal_number)
            return label("%s", signals[i].name);
    return signal_number ? label("signal %d", signal_number) : (Label){""};
}

bool os_lock_file(int file)
{
    return flock(file, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

char *os_library_of(void *symbol)
{
    Dl_info info;
    return dladdr(symbol, &info) && info.dli_fname ? real_path(info.dli_fname) : NULL;
}

#ifdef OS_IS_MACOS
static bool read_sysctl(const char *name, void *value, size_t size)
{
    return sysctlbyname(name, value, &size, NULL, 0) == 0;
}

void os_describe_host(json_t *host)
{
    describe_macos(host, read_sysctl, MACOS_LIBRARY "/CoreServices");
}
#else
void os_describe_host(json_t *host)
{
    describe_linux(host, is_file("/etc/os-release") ? "/etc/os-release" : "/usr/lib/os-release");
}
#endif

_Noreturn void os_die_of(int signal_number)
{
    fflush(stdout);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    signal(signal_number, SIG_DFL);
    raise(signal_number);
    _exit(128 + signal_number);
}

void os_join_output_to_errors(void)
{
    fflush(stdout);
    dup2(STDERR_FILENO, STDOUT_FILENO);
}
