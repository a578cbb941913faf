/* Makes any call of the call table as a recorded step:
 *
 *     Event *copy = call(t, OPENCL("clEnqueueCopyBuffer", with_object("object", from),
 *                                  with_object("target", to), with_number("size", 16)));
 *
 * Arguments go by the keys of the call's row, in calls.def, extensions.def or routines.def of
 * opencl/. A case that needs a call which harness.h has no word for includes this header too. */
#pragma once

#include "harness/numbers.h"

typedef struct {
    Value value;
    Object *const *objects; /* those that `value` names */
    const void *memory;     /* what the driver gets for data or a text, where `value` is not it */
} Argument;

Argument with_number(const char *key, uint64_t number);
/* A reproducer works it out again, from the answers of the driver that it runs on. */
Argument with_worked_out(Test *t, const char *key, Number number);
/* Named constants, whose names a reproducer shows in a comment. */
#define with_constant(key, constant) \
    spelt(with_number(key, constant), &(Quantity){.what = #constant})
/* A list of properties that are cl_ulong; and one of intptr_t, for contexts and sub-devices. */
#define with_properties(key, ...) \
    spelt(with_data(key, VALUES(TYPE_ULONG, uint64_t, __VA_ARGS__)), \
          &(Quantity){.what = #__VA_ARGS__})
#define with_wide_properties(key, ...) \
    spelt(with_data(key, VALUES(TYPE_SIZE, size_t, __VA_ARGS__)), &(Quantity){.what = #__VA_ARGS__})
/* NULL, also in place of what the row would fill in by itself. */
Argument without(const char *key);
/* A callback of opencl/routines.h. */
#define with_function with_text
Argument with_status(const char *key, cl_int status);
Argument with_flag(const char *key, bool flag);
Argument with_text(const char *key, const char *text);
Argument with_sizes(const char *key, Range sizes);
/* The driver gets a copy, which lasts until the part or case ends. */
Argument with_data(const char *key, Data data);
/* The driver gets `memory`, which holds the data. */
Argument with_memory(const char *key, Data data, const void *memory);
/* Any of them may be NULL. */
Argument with_objects(const char *key, Object *const *objects, size_t count);
#define with_object(key, object) with_one_object(key, (Object *const[]){(Object *)(object)})
#define with_list(key, ...) \
    with_objects(key, (Object *const[]){__VA_ARGS__}, \
                 sizeof((Object *const[]){__VA_ARGS__}) / sizeof(Object *))
/* The two arguments that size a call's room, or say how its result is to be read. */
#define with_room(type, count) with_text("type", type_name(type)), with_number("count", count)
#define with_query(query) with_text("query", #query), with_number("query_value", query)
/* The command waits on the event, unless that is NULL. */
#define with_wait_for(event) only_if((event) != NULL, with_object("after", event))
/* Leaves the argument out of the step, unless `is_given`. */
Argument only_if(bool is_given, Argument argument);

typedef struct {
    const char *name;
    const Argument *arguments;
    size_t argument_count;

    bool is_implied, matters; /* as in CallStep */
    const CallStep *launch;   /* the fields of a launch, or NULL */
    Stance stance;            /* of a launch: by which a death in it is judged */
    Function callback;
    void *callback_data;
    const ObjectKind *kind_made; /* where the row does not say */
} Call;

#define OPENCL(name, ...) \
    ((Call){name, (Argument[]){__VA_ARGS__}, sizeof((Argument[]){__VA_ARGS__}) / sizeof(Argument)})

/* Skips where the device or the loader lacks the call; otherwise makes it and judges its code.
 * Returns what it made: its object, or else its room, or else its event. NULL where it makes
 * nothing, and after a refusal that expect_of_next_call() allowed. */
Object *call(Test *t, Call request);

/* Of a function of calls.def. An old loader lacks the later ones. */
bool loader_has(const char *name);
/* For what a call needs first: expect_of_next_call() stays meant for that call. */
Object *call_aside(Test *t, Call request);
/* Makes a query, or a call that fills a list, whose `size` is then its length. `contents` is NULL
 * after a refusal that expect_of_next_call() allowed. */
Answer answer_to(Test *t, Call request);
/* A copy that outlives the function that made the request, until the part or case ends. */
Call kept_call(Test *t, Call request);
/* Adds an argument to a kept call, or replaces the one of that key. */
void change_argument(Test *t, Call *request, Argument argument);

/* Objects */

Object *the_platform(Test *t);
Object *the_device(Test *t);
Object *the_context(Test *t);
Object *the_queue(Test *t);
/* A handle that the driver wrote into an answer or into host memory. The harness releases one that
 * is adopted, and not one that is borrowed. */
Object *adopt(Test *t, const Object *list, size_t index, ObjectKind kind);
Object *borrow(Test *t, const Object *list, size_t index, ObjectKind kind);
/* Has the harness finish the queue and make that call in the end, as for SVM. */
void release_with(Object *object, const char *name);

/* Memory on the host, for any pointer argument and for expect_data(). It is never freed. */

Buffer *host_copy(Test *t, Data contents);
/* Every byte is UNREAD_BYTE. */
Buffer *host_room(Test *t, Type type, Number count);
/* A list of size_t, which may hold addresses and what the driver has answered. */
Buffer *host_list(Test *t, const Number *numbers, size_t count);
#define HOST_LIST(t, ...) \
    host_list(t, (Number[]){__VA_ARGS__}, sizeof((Number[]){__VA_ARGS__}) / sizeof(Number))
/* What host_copy(), host_room() or host_list() holds now, to take numbers from. */
Answer host_answer(const Buffer *memory, const char *what);

/* The same in pieces, for the harness itself. */

/* A call that has been announced. */
typedef struct {
    const CallRow *row;
    Word words[MOST_PARAMETERS];
    Function extension;
    Object *made;

    /* The driver writes these. */
    void *returned;
    cl_int code;
    cl_event event;
    size_t size;
    cl_uint count;
} Announced;

/* Skips unless the device's version and the loader have the call. */
const CallRow *require_call(Test *t, const char *name);
Announced *announce(Test *t, Call request);
/* Makes the call, and returns its code. The caller records and judges that. */
cl_int invoke(Test *t, Announced *announced);

/* Any other call returns NULL with its error. */
bool may_return_after_error(const CallRow *row);

Argument spelt(Argument argument, const Quantity *spelling);
Argument with_one_object(const char *key, Object *const *object);
/* NULL where the call has none of that key. */
const Argument *find_argument(const Call *request, const char *key);
/* The real argument for one parameter. */
Word word_for(Test *t, const Call *request, Announced *announced, const char *parameter);
