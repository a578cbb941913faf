#include "subjects.h"

static Call about_a_buffer_with_properties(Test *t)
{
    Object *made =
        call(t, OPENCL("clCreateBufferWithProperties", with_properties("properties", 0),
                       with_number("flags", CL_MEM_READ_WRITE), with_number("size", 64)));
    return QUESTION(t, made, CL_MEM_PROPERTIES, TYPE_ULONG, 8);
}

static void counts_mappings(Test *t, Asked asked)
{
    judge_by(t, RULE_QY_COUNTS, LOOSELY);
    expect_number(t, asked.value, IS_EQUAL_TO, constant(0, "before any mapping"));
    Object *mapping =
        call(t, OPENCL("clEnqueueMapBuffer", with_object("object", asked.object),
                       with_flag("blocking", true), with_number("map_flags", CL_MAP_READ),
                       with_number("size", 8)));
    Number while_mapped = number_of(t, asked.object, CL_MEM_MAP_COUNT, TYPE_UINT);
    await(t, call(t, OPENCL("clEnqueueUnmapMemObject", with_object("object", asked.object),
                            with_object("mapping", mapping))));
    expect_number(t, while_mapped, IS_EQUAL_TO, constant(1, "while it is mapped"));
    expect_answer(t, asked.object, CL_MEM_MAP_COUNT, TYPE_UINT, constant(0, "once it is unmapped"));
}

static const QueryRow memory_rows[] = {
    {NAMED(CL_MEM_TYPE), ONE_UINT},
    {NAMED(CL_MEM_FLAGS), ONE_ULONG},
    {NAMED(CL_MEM_SIZE), ONE_SIZE},
    {NAMED(CL_MEM_HOST_PTR), ONE_HANDLE},
    {NAMED(CL_MEM_MAP_COUNT), ONE_UINT, .check = counts_mappings},
    {NAMED(CL_MEM_REFERENCE_COUNT), ONE_UINT, .check = counts_a_reference},
    {NAMED(CL_MEM_CONTEXT), ONE_HANDLE, .check = answers_the_context},
    {NAMED(CL_MEM_ASSOCIATED_MEMOBJECT), ONE_HANDLE, 110, .check = answers_null},
    {NAMED(CL_MEM_OFFSET), ONE_SIZE, 110, .check = answers_zero},
    {NAMED(CL_MEM_USES_SVM_POINTER), ONE_BOOL, 200, .check = answers_zero},
    {NAMED(CL_MEM_PROPERTIES), SOME_ULONGS, 300, .subject = about_a_buffer_with_properties},
};

enum {
    KERNEL_ACCESS = CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY,
    HOST_ACCESS = CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS,
    ODD_BYTES = 101,
    SUB_BUFFER_BYTES = 37,
};

typedef struct {
    const char *name;
    cl_mem_flags flags;
    enum { PLAINLY, OVER_SVM, WITH_NULL_LIST, WITH_EMPTY_LIST } way;
    bool is_sub_buffer; /* of a buffer that is made as above */
    cl_mem_flags own_flags;
} Recipe;

static const Recipe buffer_recipes[] = {
    {"No flags"},
    {"Read-only", CL_MEM_READ_ONLY},
    {"Write-only, allocated on the host", CL_MEM_WRITE_ONLY | CL_MEM_ALLOC_HOST_PTR},
    {"Copied", CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR},
    {"Copied, allocated on the host", CL_MEM_COPY_HOST_PTR | CL_MEM_ALLOC_HOST_PTR},
    {"Over host memory", CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR},
    {"Closed to the host", CL_MEM_READ_WRITE | CL_MEM_HOST_NO_ACCESS},
    {"Over SVM", CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, OVER_SVM},
    {"Copied from SVM", CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, OVER_SVM},
    {"With a NULL list of properties", CL_MEM_READ_ONLY, WITH_NULL_LIST},
    {"With an empty list of properties", CL_MEM_READ_ONLY, WITH_EMPTY_LIST},
};

static const Recipe sub_buffer_recipes[] = {
    {"Of a plain buffer", CL_MEM_READ_WRITE, PLAINLY, true},
    {"Of a read-only buffer", CL_MEM_READ_ONLY, PLAINLY, true},
    {"Of a write-only buffer", CL_MEM_WRITE_ONLY | CL_MEM_HOST_READ_ONLY, PLAINLY, true},
    {"Narrowed for kernels", CL_MEM_READ_WRITE | CL_MEM_HOST_WRITE_ONLY, PLAINLY, true,
     CL_MEM_READ_ONLY},
    {"Narrowed for the host", CL_MEM_READ_ONLY, PLAINLY, true, CL_MEM_HOST_READ_ONLY},
    {"Closed to the host", CL_MEM_READ_WRITE | CL_MEM_HOST_READ_ONLY, PLAINLY, true,
     CL_MEM_HOST_NO_ACCESS},
    {"Of a copied buffer", CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, PLAINLY, true},
    {"Of a buffer allocated on the host", CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, PLAINLY, true},
    {"Of a buffer over host memory", CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, PLAINLY, true},
    {"Of a buffer over SVM", CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, OVER_SVM, true},
    {"Of a buffer with properties", CL_MEM_READ_WRITE, WITH_EMPTY_LIST, true},
};

typedef struct {
    Object *memory, *parent, *host;
    Number origin, size;
} Made;

static Object *host_memory_for(Test *t, const Recipe *recipe, Number size)
{
    if (!(recipe->flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)))
        return NULL;
    if (recipe->way != OVER_SVM)
        return host_room(t, TYPE_UCHAR, size);
    return shared_memory(t, size);
}

static Made make(Test *t, const Recipe *recipe)
{
    require_version(t, (recipe->flags | recipe->own_flags) & HOST_ACCESS ? 120 : 100);
    Made made = {.origin = constant(0, ""), .size = constant(ODD_BYTES, "as given")};
    if (recipe->is_sub_buffer) {
        Number bits = device_number(t, CL_DEVICE_MEM_BASE_ADDR_ALIGN, TYPE_UINT);
        made.origin = called(with_operand(t, with_operand(t, bits, "/", 8), "*", 3), "the origin");
    }
    Number size = combined(t, made.origin, "+", made.size);
    made.host = host_memory_for(t, recipe, size);
    made.memory = call(
        t, OPENCL(recipe->way >= WITH_NULL_LIST ? "clCreateBufferWithProperties" : "clCreateBuffer",
                  only_if(recipe->way == WITH_EMPTY_LIST, with_properties("properties", 0)),
                  with_number("flags", recipe->flags), with_worked_out(t, "size", size),
                  with_object("data", made.host)));
    if (!recipe->is_sub_buffer)
        return made;
    made.parent = made.memory;
    made.size = constant(SUB_BUFFER_BYTES, "as given");
    made.memory = call(t, OPENCL("clCreateSubBuffer", with_object("object", made.parent),
                                 with_number("flags", recipe->own_flags),
                                 with_constant("create_type", CL_BUFFER_CREATE_TYPE_REGION),
                                 with_worked_out(t, "origin", made.origin),
                                 with_number("size", SUB_BUFFER_BYTES)));
    return made;
}

static void check_place(Test *t, const void *argument)
{
    const Recipe *recipe = argument;
    Made made = make(t, recipe);
    expect_answer(t, made.memory, CL_MEM_TYPE, TYPE_UINT, named_constant(CL_MEM_OBJECT_BUFFER));
    expect_answer(t, made.memory, CL_MEM_SIZE, TYPE_SIZE, made.size);
    expect_handle(t, made.memory, CL_MEM_CONTEXT, the_context(t));
    if (device(t)->limits.version >= 110) {
        expect_handle(t, made.memory, CL_MEM_ASSOCIATED_MEMOBJECT, made.parent);
        expect_answer(t, made.memory, CL_MEM_OFFSET, TYPE_SIZE, made.origin);
    }
    if (device(t)->limits.version < 300)
        return;
    require_version(t, 300);
    expect_properties(t, answer_of(t, made.memory, CL_MEM_PROPERTIES, TYPE_ULONG, 32),
                      (uint64_t[]){0}, recipe->way == WITH_EMPTY_LIST && !recipe->is_sub_buffer);
}

static void check_host_pointer(Test *t, const void *argument)
{
    const Recipe *recipe = argument;
    Made made = make(t, recipe);
    bool uses_host = recipe->flags & CL_MEM_USE_HOST_PTR;
    if (device(t)->limits.version >= 200) {
        require_version(t, 200);
        /* With system SVM, all of the host's memory counts as SVM. */
        Number kinds = device_number(t, CL_DEVICE_SVM_CAPABILITIES, TYPE_ULONG);
        Number is_open = with_operand(
            t, kinds, "&",
            uses_host && recipe->way != OVER_SVM ? CL_DEVICE_SVM_FINE_GRAIN_SYSTEM : 0);
        bool is_svm = uses_host && recipe->way == OVER_SVM;
        Number is_right = with_operand(
            t, number_of(t, made.memory, CL_MEM_USES_SVM_POINTER, TYPE_UINT), "==", is_svm);
        expect_that(t, called(combined(t, is_open, "||", is_right), "CL_MEM_USES_SVM_POINTER is %s",
                              is_svm ? "CL_TRUE" : "CL_FALSE"));
    }
    if (!uses_host) {
        judge_strictly_since(t, 120); /* the first texts name no answer for this */
        expect_handle(t, made.memory, CL_MEM_HOST_PTR, NULL);
        return;
    }
    Number expected = combined(t, address_of(made.host), "+", made.origin);
    Number pointer = number_of(t, made.memory, CL_MEM_HOST_PTR, TYPE_SIZE);
    expect_that(t, called(combined(t, pointer, "==", expected), "CL_MEM_HOST_PTR is host_ptr%s",
                          recipe->is_sub_buffer ? " plus the origin" : ""));
}

static void check_flags(Test *t, const void *argument)
{
    const Recipe *recipe = argument;
    cl_mem_flags own = recipe->own_flags, replaced = (own & KERNEL_ACCESS ? KERNEL_ACCESS : 0) |
                                                     (own & HOST_ACCESS ? HOST_ACCESS : 0);
    cl_mem_flags expected = (recipe->flags & ~replaced) | own;
    Number flags = number_of(t, make(t, recipe).memory, CL_MEM_FLAGS, TYPE_ULONG);
    /* It is the default, so a driver may show it where no access was given. */
    if (!(expected & KERNEL_ACCESS))
        flags = called(with_operand(t, flags, "&", UINT32_MAX & ~(uint32_t)CL_MEM_READ_WRITE),
                       "CL_MEM_FLAGS without CL_MEM_READ_WRITE");
    if (recipe->is_sub_buffer)
        judge_strictly_since(t, 120);
    expect_number(t, flags, IS_EQUAL_TO,
                  constant(expected, recipe->is_sub_buffer ? "as given or inherited" : "as given"));
}

static void check_each(Test *t, const Recipe *recipes, size_t count)
{
    for (const Recipe *recipe = recipes; recipe < recipes + count; recipe++) {
        run_part(t, recipe->name, check_place, recipe);
        run_part(t, label("%s, its host pointer", recipe->name).text, check_host_pointer, recipe);
        run_part(t, label("%s, its flags", recipe->name).text, check_flags, recipe);
    }
}

static void buffers(Test *t)
{
    check_each(t, buffer_recipes, COUNT_OF(buffer_recipes));
}

static void sub_buffers(Test *t)
{
    require_version(t, 110);
    check_each(t, sub_buffer_recipes, COUNT_OF(sub_buffer_recipes));
}

static const Case cases[] = {
    QUERY_CASE(clGetMemObjectInfo, memory_rows, about_a_buffer, NOTHING_LEFT_OUT),
    {"info/buffers", .asks = "Does each kind of buffer tell how it was made?",
     .story = "Bindings ask for a buffer's size and host pointer, and keep no record of their own.",
     .source = "The specification's table of queries", .rule = RULE_QY_AS_MADE, .run = buffers},
    {"info/sub-buffers",
     .asks = "Does a sub-buffer tell its place, and the flags that it inherits?",
     .story =
         "Array libraries make a slice of a slice from the parent and offset that they are told.",
     .source = "The specification's table of queries", .rule = RULE_QY_AS_MADE, .run = sub_buffers},
};
