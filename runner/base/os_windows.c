#include "base/os.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <uv.h>

/* This needs windows.h, which uv.h includes in the order that Winsock asks for. */
#include <shellapi.h>

#include "base/files.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/system_names.h"

enum { LONGEST_PATH = 32768 };

static UINT earlier_code_page;

char *os_to_utf8(const wchar_t *wide)
{
    size_t size = 3 * wcslen(wide) + 1;
    char *text = allocate(size);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, (int)size, NULL, NULL);
    return text;
}

static void restore_code_page(void)
{
    SetConsoleOutputCP(earlier_code_page);
}

static void prepare_console(DWORD which, FILE *stream)
{
    DWORD mode;
    if (!GetConsoleMode(GetStdHandle(which), &mode))
        return;
    SetConsoleMode(GetStdHandle(which), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    SetConsoleOutputCP(CP_UTF8);
    setvbuf(stream, NULL, _IOFBF, BUFSIZ); /* a character must not arrive byte by byte */
}

char **os_start(int *argc, char **argv)
{
    earlier_code_page = GetConsoleOutputCP();
    atexit(restore_code_page);
    prepare_console(STD_OUTPUT_HANDLE, stdout);
    prepare_console(STD_ERROR_HANDLE, stderr);

    wchar_t **words = CommandLineToArgvW(GetCommandLineW(), argc);
    argv = allocate(((size_t)*argc + 1) * sizeof *argv);
    for (int i = 0; i < *argc; i++)
        argv[i] = os_to_utf8(words[i]);
    LocalFree(words);
    return argv;
}

bool os_means_reader_left(int error)
{
    return error == EPIPE || error == EINVAL; /* the C runtime's word for ERROR_NO_DATA */
}

void os_begin_relay(void)
{
    /* Not needed: libuv's job ends the child with us, and the console sends Ctrl-C to both. */
}

void os_relay_to(int child_pid)
{
    (void)child_pid;
}

bool os_end_relay(void)
{
    return false;
}

void os_become_worker(void)
{
    SetHandleInformation(uv_get_osfhandle(REQUEST_FILE), HANDLE_FLAG_INHERIT, 0);
    SetHandleInformation(uv_get_osfhandle(EVENT_FILE), HANDLE_FLAG_INHERIT, 0);
    /* A crash must not wait for a click, and Ctrl-C is the supervisor's to answer. */
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
    SetConsoleCtrlHandler(NULL, TRUE);

    /* libuv's job ends a worker with its supervisor, but lets the worker's children go. */
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    HANDLE job = CreateJobObjectW(NULL, NULL);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, GetCurrentProcess());
}

unsigned os_worker_spawn_flags(void)
{
    return 0; /* a detached process would be left out of libuv's job */
}

void os_kill_descendants(int worker_pid)
{
    (void)worker_pid; /* they end with the worker, which holds the only handle of their job */
}

Label os_death_name(int64_t exit_status, int signal_number)
{
    (void)signal_number;
    return windows_exception_name((uint32_t)exit_status);
}

bool os_lock_file(int file)
{
    /* A lock here also bars readers, so it is on a byte that no file reaches. */
    OVERLAPPED place = {.OffsetHigh = 0x7fffffff};
    return LockFileEx(uv_get_osfhandle(file), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY,
                      0, 1, 0, &place) ||
           GetLastError() != ERROR_LOCK_VIOLATION;
}

char *os_library_of(void *symbol)
{
    HMODULE module;
    wchar_t path[LONGEST_PATH];
    DWORD how =
        GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
    return GetModuleHandleExW(how, symbol, &module) &&
                   GetModuleFileNameW(module, path, LONGEST_PATH)
               ? os_to_utf8(path)
               : NULL;
}

void os_describe_host(json_t *host)
{
    DWORD revision = 0, size = sizeof revision;
    RegGetValueW(HKEY_LOCAL_MACHINE, L"SOFTWARE\\Microsoft\\Windows NT\\CurrentVersion", L"UBR",
                 RRF_RT_REG_DWORD, NULL, &revision, &size);
    describe_windows(host, revision);

    /* Under Wine the driver is the Unix host's, which a ticket must not hide. */
    union {
        FARPROC address;
        const char *(*call)(void);
    } wine_version = {GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version")};
    if (wine_version.address)
        put_format(host, "os", "Windows (Wine %s)", wine_version.call());
}

_Noreturn void os_die_of(int signal_number)
{
    exit(128 + signal_number);
}

void os_join_output_to_errors(void)
{
    fflush(stdout);
    _dup2(2, 1);
}

void os_allow_debugger(void)
{
}
