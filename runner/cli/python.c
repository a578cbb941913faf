#include "cli/python.h"

#include <stdlib.h>
#include <uv.h>

#include "base/environment.h"
#include "base/files.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/os.h"
#include "base/terminal.h"
#include "cli/child.h"

/* The package adds FIRST_ANSWER to its status, since Python exits with 1 when it breaks, and that
 * would read as "a regression". With ANSWER_UNFIT it has said what this Python lacks. */
enum { FIRST_ANSWER = 90, ANSWER_UNFIT = 94 };

#define PYTHON_ADVICE \
    "Reports need Python 3.9 or later with Jinja2; CLCANARY_PYTHON names the interpreter."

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

static int status_from(Exit ending, const char *interpreter)
{
    if (ending.error) {
        complain("cannot start %s: %s. " PYTHON_ADVICE, interpreter, uv_strerror(ending.error));
        return PYTHON_UNAVAILABLE;
    }
    if (ending.was_stopped)
        return EXIT_TROUBLE;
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

int run_python(json_t *arguments)
{
    Arena arena = {0};
    int status = PYTHON_UNAVAILABLE;
    const char *root = find_root_with(&arena, "share/clcanary/__main__.py");
    if (root) {
        char **words =
            arena_keep(&arena, allocate((json_array_size(arguments) + 3) * sizeof *words));
        words[0] = find_interpreter(&arena, root);
        words[1] = arena_keep(&arena, format("%s/share/clcanary", root));
        FOR_EACH (argument, arguments)
            words[2 + argument_index] = (char *)text_of_json(argument);
        json_t *variables = json_pack("{so}", "CLCANARY_EXECUTABLE",
                                      json_string_nocheck(arena_keep(&arena, own_executable())));
        status = status_from(run_child(words, environment_with(&arena, variables)), words[0]);
        json_decref(variables);
    } else {
        complain(
            "this copy of clcanary has no share/clcanary folder, which holds the reports' code.");
    }
    arena_free(&arena);
    json_decref(arguments);
    return status;
}
