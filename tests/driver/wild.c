/* Behaviour that must not hurt a run. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "simulation.h"

void die_of(int signal_number)
{
    signal(signal_number, SIG_DFL); /* LLVM's handler would return */
    raise(signal_number);
}

static bool happens_at(const char *what, const char *moment)
{
    const char *when = switch_text(what);
    return when && strcmp(when, moment) == 0;
}

void record_process(const char *name, int process)
{
    const char *path = switch_text(name);
    FILE *file = path ? fopen(path, "a") : NULL;
    if (file) {
        fprintf(file, "%d\n", process);
        fclose(file);
    }
}

static void start_lingering_child(void)
{
    pid_t child = fork();
    if (child == 0) {
        sleep(120);
        _exit(0);
    }
    record_process("records-processes", child);
}

static void flood(void)
{
    static char line[4096];
    memset(line, 'x', sizeof line);
    for (int i = 0; i < 8192; i++)
        fwrite(line, 1, sizeof line, i % 2 ? stderr : stdout);
    puts("\nthe end of the flood \xff\033[2J");
}

/* Holds the "GPU" for the life of the process, and dies if another process has it. */
static void claim_gpu(void)
{
    static int claim = -1;
    if (claim < 0 &&
        flock(claim = open(switch_text("exclusive"), O_CREAT | O_RDWR | O_CLOEXEC, 0600),
              LOCK_EX | LOCK_NB))
        abort();
}

void misbehave_at(const char *moment)
{
    if (happens_at("forks", moment))
        start_lingering_child();
    if (happens_at("floods", moment))
        flood();
    if (simulates("exclusive") && strcmp(moment, "launch") == 0)
        claim_gpu();
    static size_t launches;
    if (strcmp(moment, "launch") == 0 && ++launches > switch_number("wears-out-after", SIZE_MAX))
        die_of(SIGSEGV);
    if (happens_at("tattles", moment)) {
        char host[256] = "";
        gethostname(host, sizeof host - 1);
        printf("cache at %s/.cache on %s\n", getenv("HOME"), host);
    }
    if (happens_at("lacks-space", moment))
        fputs("LLVM ERROR: IO failure on output stream: No space left on device\n", stderr);
    if (happens_at("exits", moment))
        exit(0);
    if (happens_at("is-killed", moment))
        raise(SIGKILL);
    if (happens_at("crashes", moment)) {
        fputs("last words of the driver\n", stderr);
        die_of(SIGSEGV);
    }
    if (happens_at("hangs", moment)) {
        record_process("records-processes", getpid());
        for (;;)
            pause();
    }
}

bool is_unlucky(cl_kernel kernel)
{
    static bool is_poisoned;
    bool was_poisoned = is_poisoned;
    is_poisoned |=
        simulates("poisoned-by") && kernel_source_has(kernel, switch_text("poisoned-by"));
    if (!simulates("one-in-three"))
        return was_poisoned;
    /* The count of launches is a file's length, so that it lasts from one process to the next. */
    int counter = open(switch_text("one-in-three"), O_CREAT | O_WRONLY | O_APPEND, 0600);
    bool fails = write(counter, "x", 1) == 1 && lseek(counter, 0, SEEK_CUR) % 3 == 1;
    close(counter);
    return fails;
}
