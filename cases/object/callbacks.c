#include "objects.h"

typedef struct {
    const char *name, *function;
    const char *options;
    int failure; /* the code where the call waits for the end, or 0 */
} Build;

static const Build builds[] = {
    {"A build", "clBuildProgram", ""},
    {"A build that fails", "clBuildProgram", "-D EXTRA=undeclared", CL_BUILD_PROGRAM_FAILURE},
    {"A compilation", "clCompileProgram", ""},
    {"A compilation that fails", "clCompileProgram", "-D EXTRA=undeclared",
     CL_COMPILE_PROGRAM_FAILURE},
};

/* The older texts do not say that a callback may ask its program anything. */
static bool callback_asks(Test *t)
{
    return device(t)->limits.version >= 300;
}

static Argument with_build_callback(Test *t)
{
    return with_function("callback",
                         callback_asks(t) ? "count_build_notice" : "count_program_notice");
}

static void expect_told(Test *t, const Program *program, const Buffer *record, bool has_failed)
{
    call(t, OPENCL("await_build", with_object("program", program)));
    expect_equal(t, await_notices(t, record, 1), 1);
    Number status = callback_asks(t) ? notice_status(record)
                                     : object_number(t, "clGetProgramBuildInfo", program,
                                                     CL_PROGRAM_BUILD_STATUS, TYPE_UINT);
    expect_number(t, called(status, "the build status at the time of the callback"), IS_EQUAL_TO,
                  has_failed ? constant((cl_uint)CL_BUILD_ERROR, "CL_BUILD_ERROR")
                             : named_constant(CL_BUILD_SUCCESS));
}

static void build_with_callback(Test *t, const void *argument)
{
    const Build *row = argument;
    if (equal(row->function, "clCompileProgram"))
        require_linker(t);
    Program *program = create_program(t, kernel_source(t, "object_add"), "");
    Buffer *record = notice_record(t);
    if (row->failure)
        expect_of_next_call(t, (Expectation){.allowed = CODES(CL_SUCCESS, row->failure)});
    Call request =
        OPENCL(row->function, with_object("program", program), with_text("options", row->options),
               with_build_callback(t), with_object("user_data", record));
    cl_int code = invoke(t, announce(t, request));
    if (code != CL_SUCCESS)
        compiled(t, program, code);
    else
        returned(t, code);
    expect_told(t, program, record, row->failure != 0);
}

static void link_with_callback(Test *t, const void *unused)
{
    (void)unused;
    Program *object = compile_object(t, "object_add", "");
    Buffer *record = notice_record(t);
    Program *program = call(t, OPENCL("clLinkProgram", with_list("inputs", object),
                                      with_build_callback(t), with_object("user_data", record)));
    expect_told(t, program, record, false);
}

static void binary_with_callback(Test *t, const void *unused)
{
    (void)unused;
    Program *original = build_program(t, "object_add", ""),
            *program = loaded(t, saved(t, original));
    Buffer *record = notice_record(t);
    call(t, OPENCL("clBuildProgram", with_object("program", program),
                   with_text("options", original->options), with_build_callback(t),
                   with_object("user_data", record)));
    expect_told(t, program, record, false);
    expect_adder_works(t, program, 0);
}

static void build_callbacks(Test *t)
{
    for (size_t i = 0; i < COUNT_OF(builds); i++)
        run_part(t, builds[i].name, build_with_callback, &builds[i]);
    run_part(t, "A link", link_with_callback, NULL);
    run_part(t, "A build of a binary", binary_with_callback, NULL);
}

static Buffer *on_status(Test *t, const Event *event, cl_int status)
{
    require_version(t, status == CL_COMPLETE ? 110 : 120);
    Buffer *record = notice_record(t);
    call(t, OPENCL("clSetEventCallback", with_object("event", event), with_status("status", status),
                   with_function("event_callback", "count_event_notice"),
                   with_object("callback_data", record)));
    return record;
}

static void expect_called(Test *t, const Buffer *record, cl_int status)
{
    expect_equal(t, await_notices(t, record, 1), 1);
    /* In the older texts it is the status that the command has by then. */
    bool is_exact = status == CL_COMPLETE || device(t)->limits.version >= 210;
    expect_number(t, notice_status(record), is_exact ? IS_EQUAL_TO : IS_AT_MOST,
                  constant((cl_uint)status, "which it was registered for"));
}

/* The event's end is the one deadline that the specification sets for a callback. */
static void let_go(Test *t, Event *event)
{
    finish_queue(t);
    release_now(t, event);
}

static void registered_before(Test *t, const void *argument)
{
    cl_int status = *(const cl_int *)argument;
    require_version(t, status == CL_COMPLETE ? 110 : 120);
    Buffer *target = sums_in(t, the_context(t));
    Event *gate = user_event(t), *write = start_write(t, target, UINTS(1), gate);
    Buffer *first = on_status(t, write, status), *second = on_status(t, write, status);
    pause_for(t, 5);
    Number early = notices_now(t, first);
    end_user_event(t, gate, CL_COMPLETE);
    let_go(t, write);
    if (status != CL_SUBMITTED)
        expect_number(t, early, IS_EQUAL_TO,
                      constant(0, "while the command waits on a user event"));
    expect_called(t, first, status);
    expect_called(t, second, status);
}

static void registered_after(Test *t, const void *argument)
{
    cl_int status = *(const cl_int *)argument;
    Event *write = start_write(t, sums_in(t, the_context(t)), UINTS(1), NULL);
    await(t, write);
    Buffer *record = on_status(t, write, status);
    let_go(t, write);
    expect_called(t, record, status);
}

static void on_user_event(Test *t, const void *argument)
{
    cl_int status = *(const cl_int *)argument;
    require_version(t, 120);
    Event *event = user_event(t);
    Buffer *record = on_status(t, event, status);
    end_user_event(t, event, CL_COMPLETE);
    release_now(t, event);
    /* The text speaks of a command's status, and a user event has no command that could run. */
    judge_by(t, RULE_OB_EVENT_CALLBACK, status == CL_COMPLETE ? STRICTLY : LOOSELY);
    expect_called(t, record, status);
}

static void after_release(Test *t, const void *unused)
{
    (void)unused;
    Buffer *target = sums_in(t, the_context(t));
    Event *gate = user_event(t), *write = start_write(t, target, UINTS(1), gate);
    Buffer *record = on_status(t, write, CL_COMPLETE);
    release_now(t, write);
    end_user_event(t, gate, CL_COMPLETE);
    finish_queue(t);
    expect_called(t, record, CL_COMPLETE);
}

static void completes_user_event(Test *t, const void *unused)
{
    (void)unused;
    Buffer *target = sums_in(t, the_context(t));
    Event *signal = user_event(t), *gate = user_event(t);
    Event *write = start_write(t, target, UINTS(1), gate);
    Buffer *record = on_status(t, signal, CL_COMPLETE);
    call(t, OPENCL("clSetEventCallback", with_object("event", write),
                   with_status("status", CL_COMPLETE),
                   with_function("event_callback", "complete_in_callback"),
                   with_object("callback_data", signal)));
    end_user_event(t, gate, CL_COMPLETE);
    let_go(t, write);
    signal->is_let_go = true; /* the first callback may still be using it */
    expect_called(t, record, CL_COMPLETE);
}

static void event_callbacks(Test *t)
{
    static const struct {
        const char *name;
        cl_int status;
    } statuses[] = {
        {"CL_SUBMITTED", CL_SUBMITTED}, {"CL_RUNNING", CL_RUNNING}, {"CL_COMPLETE", CL_COMPLETE}};
    for (size_t i = 0; i < COUNT_OF(statuses); i++) {
        const cl_int *status = &statuses[i].status;
        run_part(t, label("%s, of a command that waits", statuses[i].name).text, registered_before,
                 status);
        run_part(t, label("%s, of a command that has ended", statuses[i].name).text,
                 registered_after, status);
        if (*status != CL_RUNNING)
            run_part(t, label("%s, of a user event", statuses[i].name).text, on_user_event, status);
    }
    run_part(t, "The event is released before its command runs", after_release, NULL);
    run_part(t, "The callback completes a user event", completes_user_event, NULL);
}

static const Case cases[] = {
    {"object/build-callbacks",
     .asks =
         "Is the callback of a build, a compilation or a link called once, whatever the outcome?",
     .story = "A program that builds in the background waits for this callback, and for ever if "
              "only a success brings it.",
     .source = "The specification", .rule = RULE_OB_BUILD_CALLBACK, .run = build_callbacks},
    {"object/event-callbacks",
     .asks = "Is an event's callback called once for each status, also for one that is long past?",
     .story =
         "A program cannot know whether a command ends before or after it registers the callback.",
     .source = "The specification", .rule = RULE_OB_EVENT_CALLBACK, .run = event_callbacks},
};
