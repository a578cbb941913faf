/* Makes any call of opencl/calls.def as a recorded step:
 *
 *     Event *copy = call(t, OPENCL("clEnqueueCopyBuffer", with_object("object", from),
 *                                  with_object("target", to), with_number("size", 16)));
 *
 * Arguments go by the keys of the call's row. A case that needs a call which harness.h has no word
 * for includes this header too. */
#pragma once

#include "harness/test.h"

typedef struct {
    Value value;
    Object *const *objects; /* those that `value` names */
    const void *memory;     /* what the driver gets for data or a text, where `value` is not it */
} Argument;

Argument with_number(const char *key, uint64_t number);
Argument with_status(const char *key, cl_int status);
Argument with_flag(const char *key, bool flag);
Argument with_text(const char *key, const char *text);
Argument with_sizes(const char *key, Range sizes);
/* The driver gets a copy, which lasts until the part or case ends. */
Argument with_data(const char *key, Data data);
/* The driver gets `memory`, which holds the data. */
Argument with_memory(const char *key, Data data, const void *memory);
Argument with_objects(const char *key, Object *const *objects, size_t count);
#define with_object(key, object) with_one_object(key, (Object *const[]){(Object *)(object)})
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
    Word callback;
    void *callback_data;
} Call;

#define OPENCL(name, ...) \
    ((Call){name, (Argument[]){__VA_ARGS__}, sizeof((Argument[]){__VA_ARGS__}) / sizeof(Argument)})

/* Skips where the device or the loader lacks the call; otherwise makes it and judges its code.
 * Returns what it made: its object, or else its room, or else its event. NULL where it makes
 * nothing, and after a refusal that expect_of_next_call() allowed. */
Object *call(Test *t, Call request);

/* The same in pieces, for the harness itself. */

/* A call that has been announced. */
typedef struct {
    const CallRow *row;
    Word words[MOST_PARAMETERS];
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

Argument with_one_object(const char *key, Object *const *object);
/* NULL where the call has none of that key. */
const Argument *find_argument(const Call *request, const char *key);
/* The real argument for one parameter. */
Word word_for(Test *t, const Call *request, Announced *announced, const char *parameter);
