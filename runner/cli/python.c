#include "cli/python.h"

#include <stdlib.h>
#include <uv.h>

#include "base/environment.h"
#include "base/files.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/os.h"
#include "base/terminal.h"

/* The package adds FIRST_ANSWER to its status, since Python exits with 1 when it breaks, and that
 * would read as "a regression". With ANSWER_UNFIT it has said what this Python lacks. */
enum { FIRST_ANSWER = 90, ANSWER_UNFIT = 94 };

#define PYTHON_ADVICE \
    "Reports need Python 3.9 or later with Jinja2; CLCANARY_PYTHON names the interpreter."

typedef struct {
    int64_t status;
    int signal_number;
} Exit;

/* The root is the executable's folder in a build tree, and its parent under a prefix or in a pip
 * environment: whichever holds share/clcanary. */
static const char *find_root(Arena *arena)
{
    char *root = arena_keep(arena, own_executable());
    for (int level = 0; level < 2; level++) {
        root = arena_keep(arena, parent_folder(root));
        if (is_file(arena_keep(arena, format("%s/share/clcanary/__main__.py", root))))
            return root;
    }
    return NULL;
}

static char *find_interpreter(Arena *arena, const char *root)
{
    static const char *const places[] = {"venv/bin/python3", "venv/Scripts/python.exe",
                                         "bin/python3", "Scripts/python.exe", "python.exe"};
    char *chosen = arena_keep(arena, path_variable("CLCANARY_PYTHON"));
    if (chosen)
        return chosen;
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        char *path = arena_keep(arena, format("%s/%s", root, places[i]));
        if (is_file(path))
            return path;
    }
    return OS_PYTHON;
}

static void on_exit_of_python(uv_process_t *process, int64_t exit_status, int signal_number)
{
    *(Exit *)process->data = (Exit){exit_status, signal_number};
}

static int status_from(Exit ending, const char *interpreter)
{
    if (ending.signal_number) {
        complain("%s died of %s.", interpreter,
                 os_death_name(ending.status, ending.signal_number).text);
        return EXIT_TROUBLE;
    }
    if (ending.status >= FIRST_ANSWER && ending.status < ANSWER_UNFIT)
        return (int)ending.status - FIRST_ANSWER;
    if (ending.status != ANSWER_UNFIT)
        complain("%s exited with status %" PRId64 " and gave no answer. " PYTHON_ADVICE,
                 interpreter, ending.status);
    return PYTHON_UNAVAILABLE;
}

static int spawn_and_wait(char **words, char **environment)
{
    uv_stdio_container_t files[] = {
        {UV_INHERIT_FD, {.fd = 0}}, {UV_INHERIT_FD, {.fd = 1}}, {UV_INHERIT_FD, {.fd = 2}}};
    uv_process_options_t options = {.exit_cb = on_exit_of_python,
                                    .file = words[0],
                                    .args = words,
                                    .env = environment,
                                    .stdio_count = COUNT_OF(files),
                                    .stdio = files};
    Exit ending = {0};
    uv_loop_t loop;
    uv_process_t process = {.data = &ending};
    uv_loop_init(&loop);
    os_begin_relay();
    int error = uv_spawn(&loop, &process, &options);
    if (!error)
        os_relay_to(process.pid);
    uv_run(&loop, UV_RUN_DEFAULT);
    bool was_stopped = os_end_relay();
    uv_close((uv_handle_t *)&process, NULL);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    if (error) {
        complain("cannot start %s: %s. " PYTHON_ADVICE, words[0], uv_strerror(error));
        return PYTHON_UNAVAILABLE;
    }
    return was_stopped ? EXIT_TROUBLE : status_from(ending, words[0]);
}

int run_python(json_t *arguments)
{
    Arena arena = {0};
    int status = PYTHON_UNAVAILABLE;
    const char *root = find_root(&arena);
    if (root) {
        char **words =
            arena_keep(&arena, allocate((json_array_size(arguments) + 3) * sizeof *words));
        words[0] = find_interpreter(&arena, root);
        words[1] = arena_keep(&arena, format("%s/share/clcanary", root));
        FOR_EACH (argument, arguments)
            words[2 + argument_index] = (char *)text_of_json(argument);
        json_t *variables = json_pack("{so}", "CLCANARY_EXECUTABLE",
                                      json_string_nocheck(arena_keep(&arena, own_executable())));
        status = spawn_and_wait(words, environment_with(&arena, variables));
        json_decref(variables);
    } else {
        complain(
            "this copy of clcanary has no share/clcanary folder, which holds the reports' code.");
    }
    arena_free(&arena);
    json_decref(arguments);
    return status;
}
