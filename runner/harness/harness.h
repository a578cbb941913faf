/* All that a case may use. See docs/adding-a-case.md.
 *
 * Every OpenCL call and every check made through this header is recorded as a step. The harness
 * owns all objects, and the first failure, skip or unexpected refusal ends the case, so a case
 * has no clean-up and no error handling. */
#pragma once

#include "base/json.h"
#include "base/memory.h"
#include "model/case.h"
#include "model/data.h"
#include "model/launch_rules.h"
#include "model/status.h"

/* The device */

typedef struct {
    DeviceLimits limits;
    unsigned platform_version;
    unsigned c_version; /* the newest OpenCL C that -cl-std may name */
    bool has_doubles, has_int64, is_embedded;
    const json_t *description; /* as in results.json */
} Device;

const Device *device(Test *t);
bool has_extension(Test *t, const char *name);
/* An entry of the device's `limits` in results.json; flags read as 0 or 1. */
uint64_t device_limit(Test *t, const char *key);

/* The verdict */

PRINTF_LIKE(2) _Noreturn void skip(Test *t, const char *reason, ...);
#define require(t, condition, ...) ((condition) ? (void)0 : skip(t, __VA_ARGS__))
/* Records an outcome that the specification leaves open, or rewords a note. The case goes on. */
PRINTF_LIKE(2) void note(Test *t, const char *message, ...);
/* Replaces the message of a pass. */
PRINTF_LIKE(2) void summarize(Test *t, const char *message, ...);
/* Observations are compared between runs, so they hold nothing that varies, such as times. */
void observe(Test *t, const char *key, uint64_t value);
void observe_text(Test *t, const char *key, const char *text);

/* Sets the rule for what follows. A case starts with its own rule, STRICTLY. */
void judge_by(Test *t, Rule rule, Leniency leniency);
/* Sets what the next OpenCL call may return. Every other call must succeed. */
void expect_of_next_call(Test *t, Expectation expectation);

/* Structure */

/* Declares that what follows needs none of the launches so far, which a reproducer can omit. */
void next_part(Test *t);
typedef void Part(Test *t, const void *argument);
/* Runs a named part whose failure does not end the case. The worst part decides. After a crash or
 * a hang here, the later parts run in a new worker, unless they share more than a program. */
Status run_part(Test *t, const char *name, Part *part, const void *argument);

/* Runs a part and forgets it, steps and verdict alike. After a crash here the case starts anew, and
 * its trials so far are answered from memory, the last with STATUS_CRASH. So they must come in the
 * same order each time. Once the time for that is up, further trials give STATUS_SKIP. */
Trial try_part(Test *t, Part *part, const void *argument);

typedef struct KeptTrial KeptTrial;
/* Keeps the steps of the trial that has just run. NULL where that was answered from memory. */
const KeptTrial *keep_trial(Test *t);
/* Lists a kept trial as a part, for a failure that did not come again. The result is flaky. */
void report_trial(Test *t, const char *name, const KeptTrial *trial);

/* Returns `size`, or a smaller one when the runner is searching for where a failure begins.
 * One `unit` ("groups") stands for `items_per_unit` work-items. */
uint64_t searchable_size(Test *t, uint64_t size, const char *unit, uint64_t items_per_unit);
bool is_thorough(Test *t);
/* Whether the run has --gentle. */
bool is_gentle(Test *t);
uint64_t run_seed(Test *t);
double deadline_seconds(Test *t);
/* Zeroed memory that lasts until the part or case ends. */
void *scratch(Test *t, size_t bytes);

/* Kernels and their arguments */

typedef struct Object Program;
typedef struct Object Buffer;
typedef struct Object Event;

typedef struct {
    struct Object *object;
    KernelLimits limits;
} Kernel;

/* Builds the kernel `name` of the file cases/kernels/`name`.cl. */
Kernel *build(Test *t, const char *name, const char *options);
/* The same, for a kernel whose reqd_work_group_size is (GROUP_X, GROUP_Y, GROUP_Z). */
Kernel *build_for_group(Test *t, const char *name, Range group, const char *options);
Kernel *built_in_kernel(Test *t, const char *name);
/* Builds all of cases/kernels/`file`.cl. NULL after a refusal that expect_of_next_call() allowed.
 */
Program *build_program(Test *t, const char *file, const char *options);
Kernel *kernel_of(Test *t, Program *program, const char *name);

Program *build_with_header(Test *t, const char *file, Header header);

typedef struct {
    Program *program; /* a failed link may return one too */
    bool is_linked, has_log;
} Link;

Program *compile_object(Test *t, const char *file, const char *options);
/* `second` may be NULL. */
Link link_objects(Test *t, const Program *first, const Program *second);

Buffer *buffer(Test *t, Data contents);
Buffer *buffer_with_flags(Test *t, Data contents, cl_mem_flags flags);
/* With no host memory and no regard for the device's limit. */
Buffer *bare_buffer(Test *t, uint64_t bytes);
/* CL_MEM_USE_HOST_PTR memory that ends where an inaccessible page begins. */
Buffer *buffer_before_guard_page(Test *t, Data contents);
Buffer *sub_buffer(Test *t, Buffer *parent, size_t origin, size_t bytes);
/* Releases an object before the case ends, where that is part of the scenario. */
void release_now(Test *t, struct Object *object);
/* A read-only image. `pixels` has one element a channel. */
Buffer *image_2d(Test *t, cl_image_format format, size_t width, size_t height, Data pixels);

Buffer *image_with_flags(Test *t, cl_image_format format, size_t width, size_t height, Data pixels,
                         cl_mem_flags access);
/* Bound like a buffer. */
Buffer *sampler(Test *t, bool is_normalized, cl_addressing_mode addressing, cl_filter_mode filter);

void set_buffer(Test *t, Kernel *kernel, unsigned index, Buffer *argument);
void set_value(Test *t, Kernel *kernel, unsigned index, Data value);
void set_local(Test *t, Kernel *kernel, unsigned index, uint64_t bytes);
/* Binds a new buffer that holds the sentinel. */
Buffer *set_output(Test *t, Kernel *kernel, unsigned index, Type type, size_t count);

/* Whether a group keeps the kernel's limit and the device's limit for each side. */
bool group_fits(Test *t, const Kernel *kernel, Range group);
/* The largest divisor of `size` that fits as a one-dimensional group. */
uint64_t fitting_side(Test *t, const Kernel *kernel, uint64_t size);

/* Launches, has the rule model judge the code, and waits. Returns false for a lawful refusal. */
bool launch(Test *t, Kernel *kernel, Geometry geometry);
double seconds_of_last_launch(Test *t);
/* How long one launch may take, without nearing the deadline or waking a GPU's watchdog. */
double longest_launch_seconds(Test *t);

/* Other commands. One that is given `after` waits on that event; those named start_ return at
 * once. */

/* Later commands of this part or case go to the new queue. */
void switch_to_new_queue(Test *t, cl_command_queue_properties properties);
void flush_queue(Test *t);
void finish_queue(Test *t);
/* Waits for a command and judges how it ended. */
void await(Test *t, Event *event);

Event *start_write(Test *t, Buffer *target, Data contents, const Event *after);
/* A blocking write straight from the case's own static array, given as values(). */
void write_static_array(Test *t, Buffer *target, Data array, bool is_const);
/* Overwrites the host's pattern as soon as the call returns, as the specification allows. */
Event *start_fill(Test *t, Buffer *target, Data pattern, size_t offset, size_t bytes,
                  const Event *after);
void fill_image(Test *t, Buffer *image, Data colour);

typedef struct {
    size_t from[3], to[3], region[3];
    size_t row_pitch, slice_pitch;
} RectangleCopy;

/* Returns false for a refusal that expect_of_next_call() allowed. */
bool copy_within(Test *t, Buffer *both, const RectangleCopy *copy);

/* Every byte of the host's memory before a read. It is not the sentinel, so that a read which does
 * nothing cannot pass for an untouched buffer. */
enum { UNREAD_BYTE = 0xEE };

typedef struct {
    Buffer *host_memory; /* for expect_data() and peek() */
    bool has_succeeded;
} Read;

/* A blocking read of the whole buffer. */
Read read_after(Test *t, Buffer *source, Type type, const Event *after);

/* Queries */

typedef struct {
    const char *name, *query;
    Type type; /* TYPE_CHAR for a string */
    const void *contents;
    size_t size;
    const struct Object *object;
} Answer;

#define ask_platform(t, query, type, count) ask(t, NULL, query, #query, type, count)
#define ask_device(t, query, type, count) ask(t, NULL, query, #query, type, count)
#define ask_kernel(t, kernel, query, type, count) \
    ask(t, (kernel)->object, query, #query, type, count)

/* The query decides which function is called. `contents` is NULL after a refusal that
 * expect_of_next_call() allowed. */
Answer ask(Test *t, struct Object *object, cl_uint query, const char *query_name, Type type,
           size_t count);
/* The kernel's reqd_work_group_size as the driver reports it, or NULL_RANGE. */
Range required_group(Test *t, Kernel *kernel);

/* A number that knows where it came from, so that a reproducer can get it again. */
typedef struct {
    uint64_t value;
    Label what;
    const char *answer, *reading;
    size_t index;
    bool depends_on_time; /* so one wrong value alone accuses nobody */
    const char *text;
    const struct Quantity *operands;
} Number;

Number constant(uint64_t value, const char *what);
Number answer_value(Answer answer, size_t index);
Number answer_size(Answer answer);
/* Of a version string or a cl_version, as major * 100 + minor * 10; 0 for a malformed string. */
Number answer_version(Answer answer);

/* Mappings */

typedef struct {
    Buffer *source;
    Buffer *view;    /* for expect_data() */
    Number distance; /* in bytes from host_ptr */
} Mapping;

/* Maps elements of a CL_MEM_USE_HOST_PTR buffer. */
Mapping map_for_reading(Test *t, Buffer *source, Type type, size_t first, size_t count);
void unmap(Test *t, Mapping mapping);

/* Events */

Event *user_event(Test *t);
/* `status` is CL_COMPLETE or negative. */
void end_user_event(Test *t, Event *event, cl_int status);
/* Polls the event's status. The number is 1 or 0. */
Number completes_within(Test *t, const Event *event, unsigned milliseconds);

typedef struct Callback Callback;
typedef enum { ONLY_COUNT, RELEASE_THE_EVENT } CallbackAction;

typedef struct {
    Number all, with_error;
} Calls;

/* Registers a CL_COMPLETE callback. */
Callback *on_completion(Test *t, Event *event, CallbackAction action);
/* Waits up to two seconds for the first call. */
Calls await_calls(Callback *callback);

/* Checks */

void expect_number(Test *t, Number actual, Relation relation, Number expected);
/* States a fact about the device that the rest of this part depends on. The case is skipped where
 * it is false, and so is its reproducer on another device. */
void assume_number(Test *t, Number actual, Relation relation, Number expected);
void expect_data(Test *t, const char *what, Buffer *source, Data expected);
void expect_data_at(Test *t, const char *what, Buffer *source, size_t first, Data expected);
/* Reads one element without judging it. */
uint64_t peek(Test *t, Buffer *source, Type type, size_t index);

/* Runs one work-item and compares what it prints. Returns false, with nothing judged, where not
 * even the first line reached standard output: the driver chooses the stream. */
bool expect_output(Test *t, Kernel *kernel, const char *expected);

typedef struct {
    unsigned shortest_milliseconds, launches, least_percent, most_percent;
} ClockMargins;

/* Launches one group of `side` items twice, `shortest_milliseconds` apart. The profiled time across
 * both must be at least `least_percent` of that pause and at most `most_percent` of the host's
 * whole time, in one of `launches` tries. Needs a profiling queue. */
void expect_profiled_time(Test *t, Kernel *kernel, uint64_t side, ClockMargins margins);

/* Launches the kernel record_ids and checks that every item ran once and saw the right values.
 * The launch is judged as by launch(). With no local size, `chosen` gets the driver's choice. */
bool check_ids(Test *t, Kernel *record_ids, Geometry geometry, Range *chosen);
