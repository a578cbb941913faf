/* clSVMAlloc and clSVMFree, which return no code. */
#include "memory_objects.h"

typedef struct {
    const char *condition;
    cl_bitfield flags;
    size_t size;
    cl_uint alignment;
    /* Runs in place of the check that the device has shared virtual memory. May be NULL. */
    void (*prepare)(Test *t, Call *request);
} Allocation;

static void require_lacking(Test *t, cl_bitfield capability)
{
    Number has = with_operand(t, svm_capabilities(t), "&", capability);
    require_that(t, with_operand(t, has, "==", 0), "The device has that kind of memory.");
}

static void without_fine_grain(Test *t, Call *request)
{
    (void)request;
    require_svm(t);
    require_lacking(t, CL_DEVICE_SVM_FINE_GRAIN_BUFFER | CL_DEVICE_SVM_FINE_GRAIN_SYSTEM);
}

static void without_atomics(Test *t, Call *request)
{
    (void)request;
    require_svm(t);
    require_lacking(t, CL_DEVICE_SVM_ATOMICS);
}

static void without_svm(Test *t, Call *request)
{
    (void)request;
    require_version(t, 300);
    require_no_svm(t);
}

static void exceed_the_limit(Test *t, Call *request)
{
    require_svm(t);
    change_argument(t, request, with_worked_out(t, "size", above_allocation_limit(t)));
}

static const Allocation allocations[] = {
    {"A flag is unknown", CL_MEM_READ_WRITE | UNKNOWN_FLAG, 64},
    {"A flag is only for memory objects", CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, 64},
    {"The flags say read-write and read-only", CL_MEM_READ_WRITE | CL_MEM_READ_ONLY, 64},
    {"The flags say read-write and write-only", CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY, 64},
    {"The flags say read-only and write-only", CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, 64},
    {"The flags ask for atomics without fine grain", CL_MEM_READ_WRITE | CL_MEM_SVM_ATOMICS, 64},
    {"The flags ask for fine grain, which the device lacks",
     CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, 64, .prepare = without_fine_grain},
    {"The flags ask for atomics, which the device lacks",
     CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS, 64,
     .prepare = without_atomics},
    {"The size is 0", CL_MEM_READ_WRITE, 0},
    {"The size is above the device's limit", CL_MEM_READ_WRITE, .prepare = exceed_the_limit},
    {"The size is the largest size_t", CL_MEM_READ_WRITE, SIZE_MAX},
    {"The alignment is 3", CL_MEM_READ_WRITE, 48, .alignment = 3},
    {"The alignment is 24", CL_MEM_READ_WRITE, 48, .alignment = 24},
    {"The device has no shared virtual memory", CL_MEM_READ_WRITE, 64, .prepare = without_svm},
};

static void allocate_wrongly(Test *t, const void *argument)
{
    const Allocation *row = argument;
    Call request = kept_call(t, OPENCL("clSVMAlloc", with_number("flags", row->flags),
                                       with_number("size", row->size),
                                       with_number("alignment", row->alignment)));
    if (row->prepare)
        row->prepare(t, &request);
    else
        require_svm(t);
    Number is_null = with_operand(t, address_of(call(t, request)), "==", 0);
    expect_that(t, called(is_null, "clSVMAlloc returns NULL"));
}

static void allocate_and_free(Test *t, const void *argument)
{
    (void)argument;
    judge_by(t, RULE_GEN_VALID, STRICTLY);
    call(t, OPENCL("clSVMFree", with_object("object", unowned_svm(t))));
    conclude_right(t, "The memory was allocated and freed.");
}

static void run_allocations(Test *t, const Table *table)
{
    (void)table;
    run_part(t, "A valid call", allocate_and_free, NULL);
    for (size_t i = 0; i < COUNT_OF(allocations); i++)
        run_part(t, allocations[i].condition, allocate_wrongly, &allocations[i]);
}

static void free_null(Test *t, const void *argument)
{
    (void)argument;
    require_svm(t);
    call(t, OPENCL("clSVMFree", without("object")));
    conclude_right(t, "The call returned.");
}

static void free_without_svm(Test *t, const void *argument)
{
    (void)argument;
    without_svm(t, NULL);
    Buffer *memory = host_copy(t, UINTS(1, 2, 3, 4));
    call(t, OPENCL("clSVMFree", with_object("object", memory)));
    expect_data(t, "The host's memory", memory, UINTS(1, 2, 3, 4));
}

static const struct {
    const char *condition;
    Part *part;
} frees[] = {
    {"The pointer is NULL", free_null},
    {"The device has no shared virtual memory", free_without_svm},
};

static void run_frees(Test *t, const Table *table)
{
    (void)table;
    for (size_t i = 0; i < COUNT_OF(frees); i++)
        run_part(t, frees[i].condition, frees[i].part, NULL);
}

static const LeftOut left_out[] = {
    {"The driver cannot give the alignment", "No query says which powers of two those are."},
};

static const Case cases[] = {
    {"errors/clSVMAlloc", .asks = "Does clSVMAlloc return NULL for each mistake that is listed?",
     .story = "NULL is all that tells a program of its mistake, or that it must fall back.",
     .source = "The specification's list of errors", .rule = RULE_API_ERROR,
     .table = &(const Table){"clSVMAlloc", OF_ERRORS, run_allocations, NULL, allocations,
                             COUNT_OF(allocations), sizeof *allocations, LEAVING_OUT(left_out)}},
    {"errors/clSVMFree", .asks = "Does clSVMFree do nothing where there is nothing to free?",
     .story = "Code that cleans up frees whatever it has, also after an allocation failed.",
     .source = "The specification's description of the call", .rule = RULE_GEN_VALID,
     .table = &(const Table){"clSVMFree", OF_ERRORS, run_frees, NULL, frees, COUNT_OF(frees),
                             sizeof *frees}},
};
