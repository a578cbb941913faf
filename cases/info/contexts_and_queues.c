#include "subjects.h"

static const QueryRow context_rows[] = {
    {NAMED(CL_CONTEXT_DEVICES), SOME_SIZES, .check = answers_the_device},
    {NAMED(CL_CONTEXT_NUM_DEVICES), ONE_UINT, 110, .check = answers_one},
    {NAMED(CL_CONTEXT_PROPERTIES), SOME_SIZES},
    {NAMED(CL_CONTEXT_REFERENCE_COUNT), ONE_UINT, .check = counts_a_reference},
};

static Call about_a_queue_on_the_device(Test *t)
{
    return QUESTION(t, queue_on_the_device(t), CL_QUEUE_SIZE, TYPE_UINT, 1);
}

static Call about_a_queue_with_properties(Test *t)
{
    Object *queue = call(t, OPENCL("clCreateCommandQueueWithProperties",
                                   with_properties("properties", CL_QUEUE_PROPERTIES,
                                                   CL_QUEUE_PROFILING_ENABLE, 0)));
    return QUESTION(t, queue, CL_QUEUE_PROPERTIES_ARRAY, TYPE_ULONG, 8);
}

/* The text does not say that the size is the one asked for, and a driver may well round it up. */
static void holds_what_was_asked_for(Test *t, Asked asked)
{
    expect_number(t, asked.value, IS_AT_LEAST, constant(DEVICE_QUEUE_BYTES, "as it was made"));
}

static const QueryRow queue_rows[] = {
    {NAMED(CL_QUEUE_CONTEXT), ONE_HANDLE, .check = answers_the_context},
    {NAMED(CL_QUEUE_DEVICE), ONE_HANDLE, .check = answers_the_device},
    {NAMED(CL_QUEUE_REFERENCE_COUNT), ONE_UINT, .check = counts_a_reference},
    {NAMED(CL_QUEUE_PROPERTIES), ONE_ULONG},
    {NAMED(CL_QUEUE_PROPERTIES_ARRAY), SOME_ULONGS, 300, .subject = about_a_queue_with_properties},
    {NAMED(CL_QUEUE_SIZE), ONE_UINT, 200, .check = holds_what_was_asked_for,
     .subject = about_a_queue_on_the_device},
    {NAMED(CL_QUEUE_DEVICE_DEFAULT), ONE_HANDLE, 210, .check = answers_null},
};

typedef struct {
    const char *name, *function;
    bool names_the_platform, sets_user_sync;
} ContextRecipe;

static const ContextRecipe context_recipes[] = {
    {"With the platform", "clCreateContext", true},
    {"With no properties", "clCreateContext"},
    {"With two properties", "clCreateContext", true, true},
    {"From a type", "clCreateContextFromType", true},
};

static void context_as_made(Test *t, const void *argument)
{
    const ContextRecipe *recipe = argument;
    Number list[] = {named_constant(CL_CONTEXT_INTEROP_USER_SYNC), named_constant(CL_FALSE),
                     named_constant(CL_CONTEXT_PLATFORM), address_of(the_platform(t)),
                     constant(0, "")};
    size_t first = recipe->sets_user_sync ? 0 : 2, count = COUNT_OF(list) - first;
    require_version(t, recipe->sets_user_sync ? 120 : 100);
    Buffer *properties = recipe->names_the_platform ? host_list(t, list + first, count) : NULL;
    bool is_from_type = equal(recipe->function, "clCreateContextFromType");
    /* With no properties, the choice of a platform is the driver's. */
    if (!properties)
        expect_of_next_call(t, (Expectation){CODES(CL_SUCCESS), CODES(CL_INVALID_PLATFORM)});
    Object *context =
        call(t, OPENCL(recipe->function, with_object("context_properties", properties),
                       only_if(is_from_type, with_constant("device_type", CL_DEVICE_TYPE_ALL))));
    if (!context)
        return;
    Answer devices = answer_of(t, context, CL_CONTEXT_DEVICES, TYPE_SIZE, 256);
    if (!is_from_type)
        expect_list(t, devices, (Number[]){address_of(the_device(t))}, 1);
    if (device(t)->limits.version >= 110)
        expect_answer(t, context, CL_CONTEXT_NUM_DEVICES, TYPE_UINT,
                      with_operand(t, answer_size(devices), "/", sizeof(cl_device_id)));
    Answer kept = answer_of(t, context, CL_CONTEXT_PROPERTIES, TYPE_SIZE, 32);
    if (properties)
        expect_list(t, kept, list + first, count);
    else if (device(t)->limits.version < 300) /* the older texts allow a lone 0 too */
        expect_that(t, with_operand(t, answer_value(kept, 0), "==", 0));
    else
        expect_list(t, kept, NULL, 0);
}

static void contexts(Test *t)
{
    for (size_t i = 0; i < COUNT_OF(context_recipes); i++)
        run_part(t, context_recipes[i].name, context_as_made, &context_recipes[i]);
}

enum { PROFILED = CL_QUEUE_PROFILING_ENABLE, UNORDERED = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE };

typedef struct {
    const char *name;
    cl_command_queue_properties bits;
    enum { BY_BITS, BY_NULL, BY_EMPTY_LIST, BY_LIST } way;
} QueueRecipe;

static const QueueRecipe queue_recipes[] = {
    {"Plain"},
    {"With profiling", PROFILED},
    {"Out of order", UNORDERED},
    {"Out of order, with profiling", UNORDERED | PROFILED},
    {"From a NULL list", 0, BY_NULL},
    {"From an empty list", 0, BY_EMPTY_LIST},
    {"From a list with no bits", 0, BY_LIST},
    {"From a list with profiling", PROFILED, BY_LIST},
    {"From a list, out of order", UNORDERED | PROFILED, BY_LIST},
};

static void queue_as_made(Test *t, const void *argument)
{
    const QueueRecipe *recipe = argument;
    Number offered = device_number(t, CL_DEVICE_QUEUE_PROPERTIES, TYPE_ULONG);
    if (recipe->bits & UNORDERED)
        require_that(t, with_operand(t, offered, "&", UNORDERED), "Its queues are all in order.");
    uint64_t list[] = {recipe->way == BY_LIST ? CL_QUEUE_PROPERTIES : 0, recipe->bits, 0};
    size_t count = recipe->way == BY_LIST ? 3 : recipe->way == BY_EMPTY_LIST;
    Object *context = foreign_context(t);
    Object *queue =
        recipe->way == BY_BITS
            ? call(t, OPENCL("clCreateCommandQueue", with_object("context", context),
                             with_number("properties", recipe->bits)))
            : call(t, OPENCL("clCreateCommandQueueWithProperties", with_object("context", context),
                             only_if(count,
                                     with_data("properties", values(TYPE_ULONG, count, list)))));
    expect_handle(t, queue, CL_QUEUE_CONTEXT, context);
    expect_handle(t, queue, CL_QUEUE_DEVICE, the_device(t));
    expect_answer(t, queue, CL_QUEUE_PROPERTIES, TYPE_ULONG, constant(recipe->bits, "as given"));
    if (device(t)->limits.version < 300)
        return;
    require_version(t, 300);
    expect_properties(t, answer_of(t, queue, CL_QUEUE_PROPERTIES_ARRAY, TYPE_ULONG, 32), list,
                      count);
}

static void default_queue_on_the_device(Test *t, const void *unused)
{
    (void)unused;
    Object *queue = queue_on_the_device(t);
    expect_answer(t, queue, CL_QUEUE_PROPERTIES, TYPE_ULONG,
                  named_constant(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_ON_DEVICE |
                                 CL_QUEUE_ON_DEVICE_DEFAULT));
    if (device(t)->limits.version < 210)
        return;
    expect_handle(t, queue, CL_QUEUE_DEVICE_DEFAULT, queue);
    expect_handle(t, the_queue(t), CL_QUEUE_DEVICE_DEFAULT, queue);
}

static void queues(Test *t)
{
    for (size_t i = 0; i < COUNT_OF(queue_recipes); i++)
        run_part(t, queue_recipes[i].name, queue_as_made, &queue_recipes[i]);
    run_part(t, "On the device", default_queue_on_the_device, NULL);
}

static const Case cases[] = {
    QUERY_CASE(clGetContextInfo, context_rows, about_the_context, NOTHING_LEFT_OUT),
    QUERY_CASE(clGetCommandQueueInfo, queue_rows, about_the_queue, NOTHING_LEFT_OUT),
    {"info/contexts", .asks = "Does a context tell the devices and properties it was made with?",
     .story = "A library that is handed a context finds the platform and the devices this way.",
     .source = "The specification's table of queries", .rule = RULE_QY_AS_MADE, .run = contexts},
    {"info/queues", .asks = "Does a queue tell the context and properties it was made with?",
     .story = "A library that is handed a queue must know whether it keeps its order.",
     .source = "The specification's table of queries", .rule = RULE_QY_AS_MADE, .run = queues},
};
