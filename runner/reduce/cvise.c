/* C-Vise proposes sources, and asks a script whether each still shows the finding. The script only
 * leaves the source in a folder and waits for the answer. So the drivers stay loaded here, and a
 * GPU that has hung gets no more work. */
#include <stdlib.h>
#include <uv.h>

#include "base/environment.h"
#include "base/os.h"
#include "reduce/reduction.h"
#include "supervisor/drivers.h"

enum { MILLISECONDS_BETWEEN_LOOKS = 5 };

/* It ends C-Vise's process group, should clcanary be gone. */
static const char script[] = "#!/bin/sh\n"
                             "cp kernel.cl \"$CLCANARY_DESK/copy$$\" && mv "
                             "\"$CLCANARY_DESK/copy$$\" \"$CLCANARY_DESK/ask$$\" || exit 1\n"
                             "while [ -e \"$CLCANARY_DESK/ask$$\" ]; do\n"
                             "    kill -0 \"$CLCANARY_PID\" || kill 0\n"
                             "    sleep 0.01\n"
                             "done\n"
                             "rm \"$CLCANARY_DESK/ask$$.yes\"\n";

static void answer(Reduction *reduction, const char *desk, const char *name)
{
    char *path = format("%s/%s", desk, name), *yes = format("%s.yes", path);
    char *source = read_text(path, LARGEST_KERNEL_FILE, &(Label){""});
    if (source && offer_source(reduction, source, CHANGES_MEANING))
        rename_file(path, yes);
    else
        remove_tree(path);
    free(source);
    free(yes);
    free(path);
}

static void answer_all(Reduction *reduction, const char *desk)
{
    json_t *names = list_folder(desk);
    FOR_EACH (name, names)
        if (starts_with(text_of_json(name), "ask") && !ends_with(text_of_json(name), ".yes"))
            answer(reduction, desk, text_of_json(name));
    json_decref(names);
}

static void on_exit_of_cvise(uv_process_t *process, int64_t status, int signal_number)
{
    *(int64_t *)process->data = status + signal_number;
}

static char **environment_for(Arena *arena, const char *folder, const char *desk)
{
    json_t *changes = json_pack("{so so}", "TMPDIR", json_string_nocheck(folder), "CLCANARY_DESK",
                                json_string_nocheck(desk));
    put_format(changes, "CLCANARY_PID", "%d", (int)uv_os_getpid());
    char **environment = environment_with(arena, changes);
    json_decref(changes);
    return environment;
}

/* Returns C-Vise's status, which is 0 where the time ran out. */
static int64_t serve(Reduction *reduction, uv_process_options_t *options, const char *desk)
{
    int64_t status = 0;
    uv_loop_t loop;
    uv_process_t process = {.data = &status};
    uv_loop_init(&loop);
    int error = uv_spawn(&loop, &process, options);
    while (!error && uv_run(&loop, UV_RUN_NOWAIT) && has_time(&reduction->oracle)) {
        answer_all(reduction, desk);
        uv_sleep(MILLISECONDS_BETWEEN_LOOKS);
    }
    int64_t own_status = error ? error : status;
    if (!error)
        os_kill_descendants(process.pid);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_close((uv_handle_t *)&process, NULL);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    return own_status;
}

char *run_cvise(Reduction *reduction, const char *program)
{
    Arena arena = {0};
    const char *folder = arena_keep(&arena, format("%s/cvise", scratch_folder()));
    const char *desk = arena_keep(&arena, format("%s/desk", folder));
    const char *test = arena_keep(&arena, format("%s/test.sh", folder));
    const char *log = arena_keep(&arena, format("%s/log", folder));
    make_folders(desk);
    write_text(arena_keep(&arena, format("%s/kernel.cl", folder)), reduction->best->source);
    write_text(test, script);
    uv_fs_t request;
    uv_fs_chmod(NULL, &request, test, 0700, NULL);
    uv_fs_req_cleanup(&request);

    int output = open_file(log, UV_FS_O_WRONLY | UV_FS_O_CREAT);
    uv_stdio_container_t files[] = {
        {UV_IGNORE}, {UV_INHERIT_FD, {.fd = output}}, {UV_INHERIT_FD, {.fd = output}}};
    char *words[] = {(char *)program,  "--n",       "1",      "--tidy",       "--shaddap",
                     "--skip-key-off", "--timeout", "100000", "--pass-group", "opencl-120",
                     "./test.sh",      "kernel.cl", NULL};
    uv_process_options_t options = {.exit_cb = on_exit_of_cvise,
                                    .file = program,
                                    .args = words,
                                    .env = environment_for(&arena, folder, desk),
                                    .cwd = folder,
                                    .flags = os_worker_spawn_flags(),
                                    .stdio_count = COUNT_OF(files),
                                    .stdio = files};
    char *problem = NULL;
    if (serve(reduction, &options, desk)) {
        char *said = arena_keep(&arena, read_text(log, 64 * MEBIBYTE, &(Label){""}));
        char *cursor = said ? trim(said) : NULL, *last_line = "";
        for (char *line; (line = next_field(&cursor, "\n")) != NULL;)
            last_line = line;
        problem = format("C-Vise failed. %.300s", last_line);
    }
    close_file(output);
    remove_tree(folder);
    arena_free(&arena);
    return problem;
}
