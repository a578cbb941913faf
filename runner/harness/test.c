/* The life of a case. */
#include <stdio.h>
#include <stdlib.h>

#include "base/event_pipe.h"
#include "harness/calls.h"
#include "opencl/inventory.h"

static unsigned newest_c_version(const json_t *description)
{
    unsigned newest = parse_opencl_version(get_text(description, "opencl_c_version"), "OpenCL C ");
    FOR_EACH (listed, get(description, "opencl_c_versions")) {
        unsigned version = parse_opencl_version(text_of_json(listed), "");
        newest = MAX_OF(newest, version);
    }
    return MAX_OF(newest, 100);
}

Session *open_session(const json_t *description)
{
    const json_t *extensions = get(description, "extensions");
    bool is_embedded = equal(get_text(description, "profile"), "EMBEDDED_PROFILE");
    Session *session = allocate(sizeof *session);
    session->device = (Device){
        .limits = device_limits_from_json(description),
        .platform_version =
            parse_opencl_version(get_text(get(description, "platform"), "version"), "OpenCL "),
        .c_version = newest_c_version(description),
        .has_doubles = array_has_text(extensions, "cl_khr_fp64"),
        .has_int64 = !is_embedded || array_has_text(extensions, "cles_khr_int64"),
        .is_embedded = is_embedded,
        .description = description,
    };
    if (!find_device(description, &session->platform, &session->device_id))
        session->device_id = NULL;
    return session;
}

const Device *device(Test *t)
{
    return &t->session->device;
}

bool has_extension(Test *t, const char *name)
{
    return array_has_text(get(device(t)->description, "extensions"), name);
}

uint64_t device_limit(Test *t, const char *key)
{
    const json_t *limits = get(device(t)->description, "limits");
    return get_flag(limits, key) ? 1 : get_count(limits, key);
}

bool is_thorough(Test *t)
{
    return t->request->is_thorough;
}

uint64_t run_seed(Test *t)
{
    return t->request->seed;
}

double deadline_seconds(Test *t)
{
    return t->request->timeout;
}

uint64_t searchable_size(Test *t, uint64_t size, const char *unit, uint64_t items_per_unit)
{
    send_event("size", to_json(map_searchable, &(Searchable){size, items_per_unit, unit}));
    return t->request->size ? t->request->size : size;
}

void *keep(Test *t, void *block)
{
    return arena_keep(&t->arena, block);
}

void *scratch(Test *t, size_t bytes)
{
    return keep(t, allocate(bytes));
}

bool run_guarded(Test *t, Part *part, const void *argument)
{
    jmp_buf escape, *outer = t->escape;
    t->escape = &escape;
    if (setjmp(escape)) {
        t->escape = outer;
        return false;
    }
    part(t, argument);
    t->escape = outer;
    return true;
}

static void CL_CALLBACK on_context_message(const char *text, const void *data, size_t size,
                                           void *unused)
{
    (void)data, (void)size, (void)unused;
    char *start = format("%.4096s", text ? text : "");
    send_event("callback", json_text(start));
    free(start);
}

/* A device that another program holds, or that is being reset, breaks no rule. */
static void *open_for_session(Test *t, Call request)
{
    request.is_implied = true;
    Announced *announced = announce(t, request);
    cl_int code = invoke(t, announced);
    record_code(t, code);
    if (code == CL_SUCCESS)
        return announced->returned;
    char *message = format("The device cannot be opened: %s returned %s. Check that no other "
                           "program holds it.",
                           t->call, code_label(code).text);
    conclude(t, (Outcome){SYMPTOM_REFUSAL,
                          {RULE_GEN_RESOURCES},
                          message,
                          .has_code = true,
                          .call = t->call,
                          .code = code,
                          .is_setup_problem = true});
    leave(t);
}

static void open_context(Test *t, const void *unused)
{
    (void)unused;
    Session *session = t->session;
    if (!session->device_id) {
        conclude(t, (Outcome){SYMPTOM_REFUSAL, .is_setup_problem = true,
                              .message = copy_text("The driver no longer lists this device.")});
        leave(t);
    }
    require(t, device_limit(t, "available"), "The device says that it is not available.");
    judge_by(t, RULE_GEN_VALID, STRICTLY);
    session->context =
        open_for_session(t, (Call){"clCreateContext", .callback = (Function)on_context_message});
    session->queue = open_for_session(t, (Call){"clCreateCommandQueue"});
}

static Status worst_status(const Test *t)
{
    Status outside_parts = status_here(t, &t->outcome);
    return MAX_OF(t->worst, outside_parts);
}

static bool spares_its_worker(const Test *t)
{
    return worst_status(t) < STATUS_FAIL || t->request->is_a_search;
}

bool run_test(Session *session, const Request *request, Rule rule, Part *body, const void *argument)
{
    Test *t = allocate(sizeof *t);
    *t = (Test){.session = session, .request = request, .part_names = json_object()};
    if (!session->queue)
        run_guarded(t, open_context, NULL);
    send_event("renew", NULL);
    judge_by(t, rule, STRICTLY);
    if (session->queue)
        run_guarded(t, body, argument);
    close_trial(t);
    if (!worst_status(t) && !request->first_part)
        conclude(t,
                 (Outcome){SYMPTOM_OWN_MISTAKE, .message = copy_text("The case checked nothing.")});
    /* After trouble the worker is retired, and a crash in clean-up would only hide the verdict. */
    if (spares_its_worker(t) && !t->is_halted)
        run_guarded(t, clean_up, NULL);

    bool is_reusable = spares_its_worker(t) && !t->is_tainted && session->queue;
    fflush(stdout);
    send_event("verdict", to_json(map_closing, &(Closing){t->outcome, is_reusable, t->is_halted}));
    json_decref(t->part_names);
    if (is_reusable) { /* otherwise a running command may still use this memory */
        free((char *)t->outcome.message);
        arena_free(&t->arena);
        free(t);
    }
    return is_reusable;
}

bool is_gentle(Test *t)
{
    return t->request->is_gentle;
}
