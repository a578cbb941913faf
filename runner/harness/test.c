/* The life of a case and of its parts. */
#include "harness/test.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/event_pipe.h"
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

void require_entry(Test *t, unsigned version, const char *call, bool is_loaded)
{
    require(t, device(t)->limits.version >= version, "%s needs OpenCL %u.%u.", call, version / 100,
            version / 10 % 10);
    require(t, is_loaded, "The loader has no %s.", call);
}

bool is_thorough(Test *t)
{
    return get_flag(t->request, "thorough");
}

uint64_t run_seed(Test *t)
{
    return get_count(t->request, "seed");
}

double deadline_seconds(Test *t)
{
    return json_number_value(get(t->request, "timeout"));
}

uint64_t searchable_size(Test *t, uint64_t size, const char *unit, uint64_t items_per_unit)
{
    send_event("size", json_pack("{so ss so}", "size", json_count(size), "unit", unit,
                                 "items_per_unit", json_count(items_per_unit)));
    return get(t->request, "size") ? get_count(t->request, "size") : size;
}

void *keep(Test *t, void *block)
{
    return arena_keep(&t->arena, block);
}

void *scratch(Test *t, size_t bytes)
{
    return keep(t, allocate(bytes));
}

void next_part(Test *t)
{
    t->part++;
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

static void release_part(Test *t, const void *kept)
{
    /* A launch that should have been refused may still be running. */
    if (t->verdict.status == STATUS_FAIL && t->verdict.call && t->verdict.code == CL_SUCCESS) {
        Command command = announce_command(t, "clFinish", NULL, NULL, json_object());
        amend(json_pack("{si}", "code", cl.clFinish(command.queue)));
    }
    release_objects_since(t, kept);
}

static Verdict run_apart(Test *t, Part *part, const void *argument)
{
    Verdict outer = t->verdict;
    Stance stance = t->stance;
    Object *kept = t->newest, *queue = t->queue;
    size_t kept_blocks = t->arena.count;

    t->verdict = (Verdict){0};
    next_part(t);
    send_event("renew", NULL);
    run_guarded(t, part, argument);
    if (!t->is_halted) {
        run_guarded(t, release_part, kept);
        t->newest = kept;
        arena_rewind(&t->arena, kept_blocks);
    }
    t->queue = queue;
    t->writes++; /* forgets reads whose memory has just been freed */
    t->has_next_expectation = false;
    judge_by(t, stance.rule, stance.leniency);

    Verdict verdict = t->verdict;
    t->verdict = outer;
    return verdict;
}

void run_part(Test *t, const char *name, Part *part, const void *argument)
{
    send_event("begin", json_text(name));
    Verdict verdict = run_apart(t, part, argument);
    json_t *summary = verdict_json(&verdict);
    put_text(summary, "name", name);
    send_event("part", summary);

    if (verdict.status > STATUS_PASS)
        verdict.message = format("%s: %s", name, (char *)keep(t, verdict.message));
    conclude(t, verdict);
    if (t->is_halted)
        leave(t);
}

static Trial run_trial(Test *t, Part *part, const void *argument)
{
    size_t kept_steps = t->step_count;
    send_event("trial", NULL);
    Verdict verdict = run_apart(t, part, argument);
    if (t->is_halted) {
        conclude(t, verdict);
        leave(t);
    }
    t->step_count = kept_steps;
    send_event("rewind", json_count(kept_steps));
    free(verdict.message);
    return (Trial){verdict.status, verdict.rule, verdict.code};
}

Trial try_part(Test *t, Part *part, const void *argument)
{
    const json_t *known = json_array_get(get(t->request, "trials"), t->trial_count++);
    Trial trial = {.status = STATUS_SKIP};
    if (known)
        trial = (Trial){status_of(known), rule_from_id(get_text(known, "rule")),
                        (int)json_integer_value(get(known, "code"))};
    else if (!get_flag(t->request, "skip_new_trials"))
        trial = run_trial(t, part, argument);
    send_event("tried", json_pack("{ss ss? si}", "status", status_name(trial.status), "rule",
                                  rule_id(trial.rule), "code", trial.code));
    return trial;
}

static void CL_CALLBACK on_context_message(const char *text, const void *data, size_t size,
                                           void *unused)
{
    (void)data, (void)size, (void)unused;
    char *start = format("%.4096s", text ? text : "");
    send_event("callback", json_text(start));
    free(start);
}

static void open_context(Test *t, const void *unused)
{
    (void)unused;
    Session *session = t->session;
    if (!session->device_id) {
        conclude(t, (Verdict){STATUS_FAIL, .is_setup_problem = true,
                              .message = copy_text("The driver no longer lists this device.")});
        leave(t);
    }
    require(t, device_limit(t, "available"), "The device says that it is not available.");
    judge_by(t, RULE_GEN_VALID, STRICTLY);
    cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                          (cl_context_properties)session->platform, 0};
    cl_int code;
    announce(t, "clCreateContext", NULL, json_object());
    session->context =
        cl.clCreateContext(properties, 1, &session->device_id, on_context_message, NULL, &code);
    if (code == CL_SUCCESS) {
        amend(json_pack("{si}", "code", code));
        announce(t, "clCreateCommandQueue", NULL, json_object());
        session->queue = cl.clCreateCommandQueue(session->context, session->device_id, 0, &code);
    }
    amend(json_pack("{si}", "code", code));
    if (code == CL_SUCCESS)
        return;
    session->queue = NULL;
    /* A device that another program holds, or that is being reset, breaks no rule. */
    conclude(t, (Verdict){STATUS_FAIL, RULE_GEN_RESOURCES, .is_setup_problem = true,
                          .call = t->call, .code = code,
                          .message = format("The device cannot be opened: %s returned %s. Check "
                                            "that no other program holds it.",
                                            t->call, code_label(code).text)});
}

bool run_test(Session *session, const json_t *request, Rule rule, Part *body, const void *argument)
{
    Test *t = allocate(sizeof *t);
    *t = (Test){.session = session, .request = request};
    if (!session->queue)
        run_guarded(t, open_context, NULL);
    send_event("renew", NULL);
    judge_by(t, rule, STRICTLY);
    if (session->queue)
        run_guarded(t, body, argument);
    if (!t->verdict.status)
        conclude(t, (Verdict){STATUS_ERROR, .message = copy_text("The case checked nothing.")});
    /* After trouble the worker is retired, and a crash in clean-up would only hide the verdict. */
    if (t->verdict.status < STATUS_FAIL && !t->is_halted)
        run_guarded(t, release_part, NULL);

    bool is_reusable = t->verdict.status < STATUS_FAIL && !t->is_tainted && session->queue;
    json_t *verdict = verdict_json(&t->verdict);
    put(verdict, "is_reusable", json_boolean(is_reusable));
    fflush(stdout);
    send_event("verdict", verdict);
    if (is_reusable) { /* otherwise a running command may still use this memory */
        free(t->verdict.message);
        arena_free(&t->arena);
        free(t);
    }
    return is_reusable;
}
