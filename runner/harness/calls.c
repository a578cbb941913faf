/* Announces a call as a step, and makes it. */
#include "harness/calls.h"

#include <string.h>

#include "opencl/entries.h"
#include "opencl/spelling.h"

static Function find_extension(Test *t, const CallRow *row)
{
    if (row->signature.home != HOME_EXTENSION || !cl.clGetExtensionFunctionAddressForPlatform)
        return NULL;
    Word found = {.pointer = cl.clGetExtensionFunctionAddressForPlatform(t->session->platform,
                                                                         function_name(row).text)};
    return found.function;
}

bool loader_has(const char *name)
{
    return *entry_in(&cl, find_call_row(name)) != NULL;
}

const CallRow *require_call(Test *t, const char *name)
{
    const CallRow *row = find_call_row(name);
    if (!row)
        give_up(t, "%s has no row in the call table.", name);
    unsigned since = row->signature.since;
    require(t, since == 100 || device(t)->limits.version >= since, "%s needs OpenCL %u.%u.", name,
            since / 100, since / 10 % 10);
    Home home = row->signature.home;
    require(t, home != HOME_CORE || loader_has(name), "The loader has no %s.", name);
    require(t, home != HOME_EXTENSION || find_extension(t, row), "The platform has no %s.",
            function_name(row).text);
    return row;
}

static ObjectKind kind_returned(Test *t, const CallRow *row)
{
    static const char *const types[OBJECT_KIND_COUNT] = {
        [OBJECT_PROGRAM] = "cl_program", [OBJECT_KERNEL] = "cl_kernel",
        [OBJECT_BUFFER] = "cl_mem",      [OBJECT_SAMPLER] = "cl_sampler",
        [OBJECT_EVENT] = "cl_event",     [OBJECT_QUEUE] = "cl_command_queue",
        [OBJECT_CONTEXT] = "cl_context", [OBJECT_VALUES] = "void *",
    };
    if (starts_with(row->name, "clCreateImage"))
        return OBJECT_IMAGE;
    for (ObjectKind kind = 0; kind < OBJECT_KIND_COUNT; kind++)
        if (types[kind] && equal(types[kind], row->signature.returns))
            return kind;
    give_up(t, "The harness keeps no objects of the type %s.", row->signature.returns);
}

static Type type_of_room(Test *t, const Call *request)
{
    const Argument *name = find_argument(request, "type");
    for (Type type = 0; name && type < TYPE_COUNT; type++)
        if (equal(type_name(type), name->value.text))
            return type;
    give_up(t, "%s needs with_room().", request->name);
}

static Object *new_room(Test *t, const Call *request, ObjectKind kind)
{
    Object *room = new_object(t, kind);
    const Argument *count = find_argument(request, "count");
    if (!count && (find_argument(request, "room") || find_argument(request, "list")))
        return room; /* for the size that comes back */
    room->read_as = type_of_room(t, request);
    room->bytes = type_size(room->read_as) * (count ? (size_t)count->value.number : 0);
    room->contents = scratch(t, room->bytes + 1); /* so that any string in it ends */
    if (kind == OBJECT_VALUES)
        memset(room->contents, UNREAD_BYTE, room->bytes);
    return room;
}

static bool makes_something(const CallRow *row)
{
    return row->signature.returns && !equal(row->signature.returns, "void");
}

/* Whether the harness fills in that parameter, and not the caller. */
static bool fills_in(const Call *request, const CallRow *row, const char *parameter)
{
    return has_parameter(row, parameter) && !find_argument(request, parameter);
}

static Object *product_of(Test *t, const Call *request, const CallRow *row)
{
    if (row->signature.returns && (request->is_implied || !makes_something(row)))
        return NULL; /* the session's own context or queue, or nothing */
    if (row->signature.returns) {
        const Argument *size = find_argument(request, "size");
        Object *made =
            new_object(t, request->kind_made ? *request->kind_made : kind_returned(t, row));
        made->bytes = size ? (size_t)size->value.number : 0;
        return made;
    }
    if (has_parameter(row, "size_returned") || has_parameter(row, "count_returned"))
        return new_room(t, request, OBJECT_ANSWER);
    if (fills_in(request, row, "room"))
        return new_room(t, request, OBJECT_VALUES);
    if (fills_in(request, row, "event_callback"))
        return new_object(t, OBJECT_CALLBACK);
    return fills_in(request, row, "event") ? new_object(t, OBJECT_EVENT) : NULL;
}

static Values recorded_arguments(Test *t, const Call *request, const CallRow *row)
{
    Values values = {scratch(t, (request->argument_count + 1) * sizeof(Value)), 0};
    for (size_t i = 0; i < request->argument_count; i++) {
        const Argument *argument = &request->arguments[i];
        Value value = argument->value;
        if (value.kind == VALUE_DATA)
            value.recorded = record_data(t, value.recorded.data, true);
        if (value.kind == VALUE_NAMES) {
            value.names.items = scratch(t, value.names.count * sizeof(char *));
            for (size_t n = 0; n < value.names.count; n++)
                value.names.items[n] = argument->objects[n] ? argument->objects[n]->name : "NULL";
        }
        if (value.key)
            values.items[values.count++] = value;
    }
    if (t->queue && fills_in(request, row, "queue"))
        values.items[values.count++] = with_text("queue", t->queue->name).value;
    for (size_t i = 0; i < values.count; i++) {
        Label spelling = spell_argument(values, values.items[i].key);
        values.items[i].spelling = *spelling.text ? keep(t, copy_text(spelling.text)) : NULL;
    }
    return values;
}

/* A compiler that dies on a valid program breaks no rule of the case's own, but the general one. */
static Stance stance_for_death(const Test *t, const CallRow *row)
{
    Stance stance = t->stance;
    bool is_compiler = equal(row->name, "clBuildProgram") || equal(row->name, "clCompileProgram");
    if (is_compiler && stance.rule && stance.leniency < LOOSELY && !t->has_next_expectation)
        stance.rule = RULE_GEN_VALID;
    return stance;
}

static bool must_simply_succeed(const Expectation *expectation)
{
    return !expectation->any_error_tolerated && !expectation->tolerated.count &&
           expectation->allowed.count == 1 && expectation->allowed.codes[0] == CL_SUCCESS;
}

/* An outcome names its call, and outlives the part. */
static const char *lasting_name(const CallRow *row)
{
    static Texts names;
    static Arena arena;
    Label name = function_name(row);
    if (equal(name.text, row->name))
        return row->name;
    for (size_t i = 0; i < names.count; i++)
        if (equal(names.items[i], name.text))
            return names.items[i];
    add_text(&arena, &names, arena_keep(&arena, copy_text(name.text)));
    return names.items[names.count - 1];
}

/* A call that only looks still matters where it writes into memory that an earlier step made. */
static bool is_given_memory(const Call *request)
{
    for (size_t i = 0; i < request->argument_count; i++) {
        Object *const *objects = request->arguments[i].objects;
        if (objects && *objects && (*objects)->kind == OBJECT_VALUES)
            return true;
    }
    return false;
}

Announced *announce(Test *t, Call request)
{
    const CallRow *row = require_call(t, request.name);
    Announced *announced = scratch(t, sizeof *announced);
    announced->row = row;
    announced->extension = find_extension(t, row);
    announced->made = product_of(t, &request, row);
    for (size_t i = 0; i < row->signature.parameters.count; i++)
        announced->words[i] = word_for(t, &request, announced, row->signature.parameters.items[i]);

    CallStep step = request.launch ? *request.launch : (CallStep){0};
    step.name = t->call = lasting_name(row);
    step.signature = row->signature;
    step.arguments = recorded_arguments(t, &request, row);
    step.makes = announced->made ? announced->made->name : NULL;
    /* Known before the call, so that the reproducer of a crash can tell a proper refusal. */
    step.expectation = expectation_of_call(t, row->name);
    step.has_expectation = !must_simply_succeed(&step.expectation);
    step.is_implied = request.is_implied;
    step.matters =
        request.matters || (row->signature.effect == EFFECT_LOOKS && is_given_memory(&request));
    t->reply = (Reply){0};
    send_stance(t, request.launch ? request.stance : stance_for_death(t, row));
    record_step(t, (Step){STEP_CALL, .call = step});
    return announced;
}

bool may_return_after_error(const CallRow *row)
{
    return equal(row->name, "clLinkProgram"); /* for the sake of its log */
}

cl_int invoke(Test *t, Announced *announced)
{
    const CallRow *row = announced->row;
    Word word = row->dispatch(row, announced->words, announced->extension);
    if (row->signature.returns)
        announced->returned = word.pointer;
    else
        announced->code = (cl_int)word.number;
    t->writes += row->signature.effect != EFFECT_LOOKS;

    Object *made = announced->made;
    if (made && made->kind == OBJECT_VALUES) {
        made->read_into = made;
        made->contents = row->signature.returns ? word.pointer : made->contents;
    } else if (made && row->signature.returns) {
        made->handle = word.pointer;
        made->is_let_go = announced->code != CL_SUCCESS && !may_return_after_error(row);
    } else if (made && made->kind == OBJECT_EVENT && announced->code == CL_SUCCESS) {
        made->handle = announced->event;
    }
    return announced->code;
}

Object *call(Test *t, Call request)
{
    request.matters |= require_call(t, request.name)->signature.effect == EFFECT_RELEASES;
    Announced *announced = announce(t, request);
    return returned(t, invoke(t, announced)) ? announced->made : NULL;
}

Object *call_aside(Test *t, Call request)
{
    bool has_expectation = t->has_next_expectation;
    t->has_next_expectation = false;
    Object *made = call(t, request);
    t->has_next_expectation = has_expectation;
    return made;
}
