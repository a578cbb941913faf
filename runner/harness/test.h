/* The harness's insides, for the worker and the runner's own cases. */
#pragma once

#include <setjmp.h>

#include "harness/harness.h"
#include "model/judge.h"
#include "model/protocol.h"
#include "opencl/calls.h"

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
    OBJECT_CONTEXT,
    OBJECT_DEVICE,
    OBJECT_CALLBACK,
    OBJECT_ANSWER,
    OBJECT_VALUES,
    OBJECT_KIND_COUNT
} ObjectKind;

/* Something that a step makes, and that later steps refer to by name. */
typedef struct Object {
    ObjectKind kind;
    char name[24];
    void *handle;        /* NULL until made, and after its release */
    bool is_let_go;      /* a callback releases it, so the harness must not */
    const char *release; /* the call for that, where its kind does not say */
    struct Object *older;

    size_t bytes;
    Range region; /* all of an image */
    /* The last read of a buffer or image, good until the next command that may write. */
    struct Object *read_into;
    void *contents;
    Type read_as;
    unsigned read_at;

    void *host;          /* what a buffer was made from */
    const char *options; /* of a program */
    bool keeps_state;    /* a program whose variables may outlive a launch */
} Object;

/* The last trial, while its steps can still be kept. */
typedef struct {
    bool is_open;
    size_t first_step;
    Outcome outcome;
} OpenTrial;

struct Test {
    Session *session;
    const Request *request;
    jmp_buf *escape;

    Outcome outcome; /* the worst so far in this part, or outside the parts; owns its message */
    Status worst;    /* of the whole case so far */
    Stance stance;
    Stance stance_sent; /* by which the supervisor would judge a death */
    bool has_launched;  /* since the stance was set */

    const char *call; /* announced last */
    cl_int last_code;
    Reply reply; /* to that call, so far */
    size_t step_count;
    size_t forgets_after_steps; /* past these, a part that passes leaves none; 0 for no bound */
    unsigned stretch;
    bool continues_stretch; /* parts and trials start no new one */
    Expectation next_expectation;
    bool has_next_expectation;

    size_t part_count, trial_count;
    unsigned depth;     /* of the parts and trials in progress */
    json_t *part_names; /* how often each was used */
    OpenTrial trial;

    Arena arena;
    Object *newest;
    unsigned made[OBJECT_KIND_COUNT];
    unsigned writes;
    Object *queue; /* NULL for the session's own */
    Event *last_launch;
    Program *shared_program; /* of a table's rows */
    double launch_seconds;
    double share_of_deadline;  /* that the next launch gets; 0 for all that is left */
    const void *last_compared; /* the memory that expect_data() last looked at */
    bool is_quiet;

    bool has_recorded_group_limit;
    bool distrusts_acceptance; /* after a part in which an invalid call succeeded, a new worker goes
                                  on */
    bool is_tainted;           /* the driver's state is in doubt, so the worker must be retired */
    bool is_halted;            /* a command was aborted, and nothing after that can be judged */
};

/* test.c */
Session *open_session(const json_t *description);
/* Runs a case and sends its events. Returns whether the worker can take another. */
bool run_test(Session *session, const Request *request, Rule rule, Part *body,
              const void *argument);
/* Returns false if the part left early. */
bool run_guarded(Test *t, Part *part, const void *argument);
/* Keeps an allocated block until the part or case ends. */
void *keep(Test *t, void *block);

/* parts.c */
/* As run_part(). The last part says so, which spares a new worker after a crash in it. */
Status run_listed_part(Test *t, const char *name, Part *part, const void *argument, bool is_last);
/* Releases what the function made, once it has returned. A failure in it ends the caller too. */
void run_in_scope(Test *t, Part *part, const void *argument);
/* Drops the steps of the last trial, unless keep_trial() was called. */
void close_trial(Test *t);
/* Waits for what may still be running, and releases the objects made after `kept`. A Part. */
void clean_up(Test *t, const void *kept);

/* outcomes.c */
/* What the judge will make of an outcome. */
Status status_here(const Test *t, const Outcome *outcome);
/* An outcome under the present stance. Takes over the message. */
Outcome outcome_of(const Test *t, Symptom symptom, char *message);
/* Takes over the outcome, which stands if it is the worst so far. */
void conclude(Test *t, Outcome outcome);
void conclude_right(Test *t, const char *message);
/* Forgets what was concluded in this part, or outside the parts. */
void withdraw_outcome(Test *t);
_Noreturn void leave(Test *t);
/* For mistakes in the case itself. */
PRINTF_LIKE(2) _Noreturn void give_up(Test *t, const char *message, ...);
/* Tells the supervisor how to judge a death from here on. */
void send_stance(Test *t, Stance stance);

/* steps.c */
/* Sends the step, as part of the present stretch. */
void record_step(Test *t, Step step);
/* Sends no more steps, for a run on which no verdict will rest. A death is placed in `doing`. */
void keep_quiet(Test *t, const char *doing);
/* Sends t->reply for the call that was announced last. */
void record_reply(Test *t);
/* Data as a step holds it. A long list is put beside the results, if `is_needed` by a reproducer.
 */
RecordedData record_data(Test *t, Data data, bool is_needed);

/* codes.c */
/* What the next call may return, given the case's stance. */
Expectation expectation_of_call(const Test *t, const char *call);
/* Records and judges the announced call's code. False only for a refusal that the case allowed
 * through expect_of_next_call(). */
bool returned(Test *t, cl_int code);

typedef struct {
    Rule rule;
    const char *reason; /* why a refusal is due, or "" */
    bool is_explicit;   /* the case copes with a refusal */
    bool is_runnable;   /* if the call is wrongly accepted, its results can still be checked */
} Demand;

bool returned_against(Test *t, cl_int code, Demand demand);
/* Records the announced call's code, and judges nothing. */
void record_code(Test *t, cl_int code);

/* numbers.c */
Quantity quantity_of(Test *t, Number number);

/* objects.c */
Object *new_object(Test *t, ObjectKind kind);
/* What the driver knows it by, or where it lies in the host's memory. */
void *handle_of(const Object *object);
void release_objects_since(Test *t, const Object *kept);

/* programs.c */
/* `recorded` stands for `options` in the step, unless it is NULL. Returns NULL after a refusal
 * that expect_of_next_call() allowed. */
Program *build_source(Test *t, const char *source, const char *options, const char *recorded);
/* A kernel object that the case made itself, from a program built with `options`. */
Kernel *launchable(Test *t, Object *object, const char *options);
const char *kernel_source(Test *t, const char *file);
/* The program's options are `options` and those that the runner adds. */
Program *create_program(Test *t, const char *source, const char *options);
/* Adds the log to the announced step. Returns whether there is one. */
bool attach_build_log(Test *t, const Program *program);
/* Records and judges the code of the announced build or compilation. NULL as for build_source(). */
Program *compiled(Test *t, Program *program, cl_int code);

/* launch.c */
/* For a short launch of a kernel that has run before, so that a hang need not be waited out. That
 * first launch took `first_seconds`, and a driver may compile anew for this one. */
void hurry_next_launch(Test *t, double first_seconds);

/* buffers.c */
const void *read_contents(Test *t, Buffer *source, Type type);

/* images.c: an image of any type, whose pixels are tightly packed */
Buffer *image_of_shape(Test *t, cl_image_format format, cl_image_desc shape, Data pixels,
                       cl_mem_flags access);

/* inspection.c: a Part whose argument is an Inspection. The limits come back as observations. */
void inspect_kernel(Test *t, const void *argument);
