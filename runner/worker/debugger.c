/* The debugger attaches, since neither can start a program that keeps the worker's pipes. */
#include "worker/debugger.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "base/files.h"
#include "base/memory.h"
#include "base/os.h"

static void run_until_marked(char **words, const char *mark)
{
    uv_stdio_container_t files[] = {
        {UV_IGNORE}, {UV_INHERIT_FD, {.fd = 1}}, {UV_INHERIT_FD, {.fd = 1}}};
    uv_process_options_t options = {
        .file = words[0], .args = words, .stdio_count = COUNT_OF(files), .stdio = files};
    static uv_process_t process;
    os_allow_debugger();
    if (uv_spawn(uv_default_loop(), &process, &options))
        return;
    while (!is_file(mark) && uv_run(uv_default_loop(), UV_RUN_NOWAIT))
        uv_sleep(10);
}

void attach_debugger(const char *program, const char *signal)
{
    char *folder = make_temporary_folder(), *mark = format("%s/attached", folder);
    Text gdb_mark = {0}, lldb_mark = {0};
    text_add(&gdb_mark, "shell : >");
    text_add_shell_word(&gdb_mark, mark);
    text_add(&lldb_mark, "session save");
    text_add_shell_word(&lldb_mark, mark);
    Label pid = label("%d", (int)uv_os_getpid()), stop = label("handle %s stop print", signal);
    /* Arguments are left out, as they may hold the user's paths and data. */
    char *gdb[] = {(char *)program,
                   "-batch",
                   "-nx",
                   "-iex",
                   "set debuginfod enabled off",
                   "-p",
                   pid.text,
                   "-ex",
                   "set print frame-arguments presence",
                   "-ex",
                   "set print thread-events off",
                   "-ex",
                   "handle all nostop noprint pass",
                   "-ex",
                   stop.text,
                   "-ex",
                   gdb_mark.data,
                   "-ex",
                   "continue",
                   "-ex",
                   "bt 24",
                   "-ex",
                   "kill",
                   NULL};
    char *lldb[] = {(char *)program,
                    "--batch",
                    "--no-lldbinit",
                    "-p",
                    pid.text,
                    "-o",
                    "settings set frame-format \"frame #${frame.index}: ${frame.pc}{ "
                    "${function.name}}{ in ${module.file.basename}}\\n\"",
                    "-o",
                    lldb_mark.data,
                    "-o",
                    "continue",
                    "-o",
                    "bt 24",
                    "-k",
                    "bt 24",
                    "-k",
                    "kill",
                    "-k",
                    "quit",
                    NULL};
    run_until_marked(strstr(base_name(program), "lldb") ? lldb : gdb, mark);
    remove_tree(folder);
    free(gdb_mark.data);
    free(lldb_mark.data);
    free(mark);
    free(folder);
}
