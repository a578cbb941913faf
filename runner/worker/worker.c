#include "worker/worker.h"

#include <stdio.h>
#include <stdlib.h>
#include <uv.h>

#include "base/event_pipe.h"
#include "base/files.h"
#include "base/os.h"
#include "base/terminal.h"
#include "catalogue/catalogue.h"
#include "harness/kernel_files.h"
#include "opencl/inventory.h"
#include "worker/debugger.h"

enum { KEPT_STEPS = 150, KEPT_STEPS_OF_A_TABLE = 1 };

static void run_c_case(Test *t, const void *test_case)
{
    const Case *about = test_case;
    t->forgets_after_steps = about->table ? KEPT_STEPS_OF_A_TABLE : KEPT_STEPS;
    if (about->table)
        about->table->run(t, about->table);
    else
        about->run(t);
}

static bool run_request(Session *session, const Request *request)
{
    if (request->working_folder)
        uv_chdir(request->working_folder);
    if (request->debugger)
        attach_debugger(request->debugger, request->fatal_signal);
    if (request->inspection.source)
        return run_test(session, request, RULE_NONE, inspect_kernel, &request->inspection);
    const Case *test_case = request->path ? NULL : find_c_case(request->case_id);
    if (test_case)
        return run_test(session, request, test_case->rule, run_c_case, test_case);
    KernelFile *file = request->path ? read_kernel_file(request->path, READ_ALL)
                                     : embedded_kernel_file(request->case_id, READ_ALL);
    bool is_reusable = run_test(session, request, file->about.rule, run_kernel_file, file);
    free_kernel_file(file);
    return is_reusable;
}

/* Returns whether the worker can take another. */
static bool serve(const json_t *line)
{
    static Session *session;
    bool is_reusable = true;
    if (get(line, "list")) {
        list_devices(get_text(line, "list"));
    } else if (get(line, "device")) {
        session = open_session(json_incref(get(line, "device")));
    } else {
        Arena arena = {0};
        Request request = {0};
        from_json(map_request, line, &arena, &request);
        is_reusable = run_request(session, &request);
        arena_free(&arena);
    }
    return is_reusable;
}

int serve_requests(void)
{
    if (uv_guess_handle(EVENT_FILE) != UV_NAMED_PIPE)
        die("'worker' is for clcanary's own use. Try 'clcanary --help'.");
    os_become_worker();
    events_start();
    /* What a driver printed before it crashed must not stay in a buffer. */
    setvbuf(stdout, NULL, _IONBF, 0);

    send_doing("dlopen");
    char *problem = open_loader();
    if (problem)
        send_event("no_loader", json_text(problem));

    LineReader requests = {.file = REQUEST_FILE};
    bool is_reusable = !problem;
    for (const char *line; (line = read_line(&requests)) != NULL && is_reusable;) {
        json_t *request = parse_json_or_die(line, "the supervisor's request");
        is_reusable = serve(request);
        json_decref(request);
    }
    /* Never exit(): drivers crash and hang in their exit handlers. */
    _Exit(0);
}
