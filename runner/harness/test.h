/* The harness's insides, for the worker and the runner's own cases. */
#pragma once

#include <setjmp.h>

#include "harness/harness.h"
#include "opencl/loader.h"

/* What a worker keeps from one case to the next. */
typedef struct {
    Device device;
    cl_platform_id platform;
    cl_device_id device_id;
    cl_context context;
    cl_command_queue queue;
} Session;

typedef enum {
    OBJECT_PROGRAM,
    OBJECT_KERNEL,
    OBJECT_BUFFER,
    OBJECT_IMAGE,
    OBJECT_SAMPLER,
    OBJECT_EVENT,
    OBJECT_QUEUE,
    OBJECT_CALLBACK,
    OBJECT_ANSWER,
    OBJECT_VALUES,
    OBJECT_KIND_COUNT
} ObjectKind;

/* Something that a step makes, and that later steps refer to by name. */
typedef struct Object {
    ObjectKind kind;
    char name[24];
    void *handle; /* NULL until made, and for what needs no release */
    struct Object *older;

    size_t bytes, width, height;
    /* The last read of a buffer or image, good until the next command that may write. */
    struct Object *read_into;
    void *contents;
    Type read_as;
    unsigned read_at;

    void *host;          /* what a buffer was made from */
    const char *options; /* of a program */
    cl_event user_event; /* stays when a callback takes over the handle */
} Object;

typedef struct {
    Status status;
    Rule rule;
    bool violates_spec;
    bool violates_only_if_repeated;
    bool is_setup_problem; /* the installation is at fault, whatever the case */
    char *message;
    const char *call; /* with `code`, the error that decided; or NULL */
    int code;
    size_t step;
} Verdict;

typedef struct {
    Rule rule;
    Leniency leniency;
    bool has_launched;
    bool is_undefined; /* a launch was accepted that no rule covers */
} Stance;

struct Test {
    Session *session;
    const json_t *request;
    jmp_buf *escape;
    Verdict verdict;
    Stance stance;

    const char *call; /* announced last */
    cl_int last_code;
    size_t step_count, trial_count;
    unsigned part;
    Expectation next_expectation;
    bool has_next_expectation;

    Arena arena;
    Object *newest;
    unsigned made[OBJECT_KIND_COUNT];
    unsigned writes;
    Object *queue; /* NULL for the session's own */
    Event *last_launch;
    double launch_seconds;

    bool has_recorded_group_limit;
    bool is_tainted; /* the driver's state is in doubt, so the worker must be retired */
    bool is_halted;  /* a command was aborted, and nothing after that can be judged */
};

/* test.c */
Session *open_session(const json_t *description);
/* Runs a case and sends its events. Returns whether the worker can take another. */
bool run_test(Session *session, const json_t *request, Rule rule, Part *body, const void *argument);
/* Returns false if the part left early. */
bool run_guarded(Test *t, Part *part, const void *argument);
/* Skips unless the device has `version` and the loader has the call. */
#define require_call(t, version, call) require_entry(t, version, #call, cl.call != NULL)
void require_entry(Test *t, unsigned version, const char *call, bool is_loaded);
/* Keeps an allocated block until the part or case ends. */
void *keep(Test *t, void *block);

/* verdict.c */
void send_stance(Test *t, Rule rule, bool is_undefined);
bool may_accuse(const Test *t);
/* Whether a wrong code or number is only a note. */
bool is_judged_loosely(const Test *t);
/* Takes over the message. The verdict stands if it is the worst so far. */
void conclude(Test *t, Verdict verdict);
_Noreturn void leave(Test *t);
/* For mistakes in the case itself. */
PRINTF_LIKE(2) _Noreturn void give_up(Test *t, const char *message, ...);
json_t *verdict_json(const Verdict *verdict);

/* steps.c */
Object *new_object(Test *t, ObjectKind kind);
/* Sends a call before it is made. Takes over `arguments`; `made` may be NULL. */
void announce(Test *t, const char *call, const Object *made, json_t *arguments);
/* Adds fields to the step that was announced last, and takes them over. */
void amend(json_t *fields);
void record_check(Test *t, const char *kind, bool is_met, json_t *fields);
/* Records and judges the announced call's code. False only for a refusal that the case allowed
 * through expect_of_next_call(). */
bool returned(Test *t, cl_int code);

typedef struct {
    Rule rule;
    const char *reason; /* why a refusal is due, or "" */
    bool is_explicit;   /* the case copes with a refusal */
} Demand;

bool returned_against(Test *t, cl_int code, Demand demand);
void release_objects_since(Test *t, const Object *kept);

/* programs.c */
/* NULL after a refusal that expect_of_next_call() allowed. */
Program *build_source(Test *t, const char *source, const char *options);
const char *kernel_source(Test *t, const char *file);
/* The program's options are `options` and those that the runner adds. */
Program *create_program(Test *t, const char *source, const char *options);
/* Adds the log to the announced step. Returns whether there is one. */
bool attach_build_log(Test *t, const Program *program);
/* Records and judges the code of the announced build or compilation. NULL as for build_source(). */
Program *compiled(Test *t, Program *program, cl_int code);

/* buffers.c */
/* Host memory that can be checked like a buffer. The caller sets `contents`. */
Buffer *new_values(Test *t, size_t bytes);
const void *read_contents(Test *t, Buffer *source, Type type);

/* checks.c */
void pass_check(Test *t);
/* Takes over the message. */
_Noreturn void fail_check(Test *t, bool depends_on_time, char *message);

/* queues.c */
typedef struct {
    cl_command_queue queue;
    cl_uint wait_count;
    const cl_event *wait_list;
} Command;

/* As announce(), for a call on the current queue. `after` may be NULL. */
Command announce_command(Test *t, const char *call, const Object *made, const Event *after,
                         json_t *arguments);
/* As returned(), for a command that may write. Returns its event, or NULL. */
Event *enqueued(Test *t, Event *event, cl_event handle, cl_int code);

/* kernel_files.c: a Part whose argument is a KernelFile */
void run_kernel_file(Test *t, const void *argument);

/* inspection.c: a Part whose argument is {source, name, options, local_arguments}. The limits come
 * back as observations. */
void inspect_kernel(Test *t, const void *request);
