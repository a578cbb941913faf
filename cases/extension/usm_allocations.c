#include "usm.h"

enum { BYTES = 100 };

static void expect_aligned(Test *t, const MemoryKind *kind, unsigned asked, unsigned due)
{
    /* Several, as one may be aligned by chance. */
    for (size_t bytes = 1; bytes < 80; bytes += 24) {
        Call request = allocation_of(t, kind, bytes);
        change_argument(t, &request, with_number("alignment", asked));
        Number address = address_of(allocated(t, request));
        Number is_aligned = with_operand(t, with_operand(t, address, "%", due), "==", 0);
        expect_that(t, called(combined(t, address, "&&", is_aligned),
                              "the allocation is aligned to %u bytes", due));
    }
}

/* The size of long16, or else of int16. */
static unsigned largest_type(Test *t)
{
    return device(t)->has_int64 ? 128 : 64;
}

static void default_alignment(Test *t, const void *kind)
{
    expect_aligned(t, kind, 0, largest_type(t));
}

static void given_alignment(Test *t, const void *kind)
{
    expect_aligned(t, kind, 1, 1);
    expect_aligned(t, kind, largest_type(t), largest_type(t));
}

static void freeing(Test *t, const void *kind)
{
    Object *memory = call(t, allocation_of(t, kind, 4096));
    call(t, OPENCL("clEnqueueMemFillINTEL", with_object("pointer", memory),
                   with_data("pattern", UINTS(1)), with_number("size", 4096)));
    expect_of_next_call(t, (Expectation){.allowed = CODES(CL_SUCCESS)});
    call(t, OPENCL("clMemBlockingFreeINTEL", with_object("object", memory)));
    finish_queue(t);
}

static void freeing_null(Test *t, const void *unused)
{
    (void)unused;
    call(t, OPENCL("clMemFreeINTEL", without("object")));
    expect_of_next_call(t, (Expectation){.allowed = CODES(CL_SUCCESS)});
    call(t, OPENCL("clMemBlockingFreeINTEL", without("object")));
}

static void device_memory_is_there(Test *t, const void *unused)
{
    (void)unused;
    expect_that(t, has_access_to(t, memory_kind(DEVICE_MEMORY)));
}

static void allocations(Test *t)
{
    require_usm(t);
    run_part(t, "The minimum capabilities", device_memory_is_there, NULL);
    run_for_each_kind(t, "the default alignment", default_alignment);
    run_for_each_kind(t, "a given alignment", given_alignment);
    run_for_each_kind(t, "a blocking free behind a fill", freeing);
    run_part(t, "Freeing NULL", freeing_null, NULL);
}

typedef struct {
    const char *name;
    cl_uint value;
    Type type;
} Query;

/* clang-format off */
#define QUERY(name, type) {#name, name, type}
/* clang-format on */

static const Query queries[] = {
    QUERY(CL_MEM_ALLOC_TYPE_INTEL, TYPE_UINT),   QUERY(CL_MEM_ALLOC_BASE_PTR_INTEL, TYPE_SIZE),
    QUERY(CL_MEM_ALLOC_SIZE_INTEL, TYPE_SIZE),   QUERY(CL_MEM_ALLOC_DEVICE_INTEL, TYPE_SIZE),
    QUERY(CL_MEM_ALLOC_FLAGS_INTEL, TYPE_ULONG),
};

typedef struct {
    const Query *query;
    const MemoryKind *kind; /* NULL for the host's ordinary memory */
} Subject;

static Number due_answer(Test *t, Subject subject, const Object *memory, cl_bitfield flags)
{
    const MemoryKind *kind = subject.kind;
    switch (subject.query->value) {
    case CL_MEM_ALLOC_TYPE_INTEL:
        return constant(kind ? kind->type : CL_MEM_TYPE_UNKNOWN_INTEL, "");
    case CL_MEM_ALLOC_BASE_PTR_INTEL:
        return address_of(kind ? memory : NULL);
    case CL_MEM_ALLOC_SIZE_INTEL:
        return constant(kind ? BYTES : 0, "");
    case CL_MEM_ALLOC_DEVICE_INTEL:
        return address_of(kind && kind->type != CL_MEM_TYPE_HOST_INTEL ? the_device(t) : NULL);
    default:
        return constant(flags, "");
    }
}

static void expect_answers(Test *t, Subject subject, const Object *memory, cl_bitfield flags)
{
    const Query *query = subject.query;
    const size_t offsets[] = {0, 37, BYTES - 1};
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        Answer answer = answer_to(
            t, OPENCL("clGetMemAllocInfoINTEL", with_object("pointer", memory),
                      with_number("pointer_offset", offsets[i]), with_text("query", query->name),
                      with_number("query_value", query->value), with_room(query->type, 1)));
        expect_number(t, answer_size(answer), IS_EQUAL_TO, constant(type_size(query->type), ""));
        Number given = called(answer_value(answer, 0), "%s at byte %zu", query->name, offsets[i]);
        Number due = due_answer(t, subject, memory, flags);
        if (query->value == CL_MEM_ALLOC_BASE_PTR_INTEL ||
            query->value == CL_MEM_ALLOC_DEVICE_INTEL)
            expect_that(t, combined(t, given, "==", due)); /* keeps addresses out of the message */
        else
            expect_number(t, given, IS_EQUAL_TO, due);
    }
}

static void run_query(Test *t, const void *argument)
{
    Subject subject = *(const Subject *)argument;
    if (!subject.kind) {
        expect_answers(t, subject, host_copy(t, fill(TYPE_UCHAR, BYTES, 0)), 0);
        return;
    }
    Call request = allocation_of(t, subject.kind, BYTES);
    expect_answers(t, subject, allocated(t, request), 0);
    if (subject.query->value != CL_MEM_ALLOC_FLAGS_INTEL)
        return;
    change_argument(t, &request,
                    with_properties("properties", CL_MEM_ALLOC_FLAGS_INTEL,
                                    CL_MEM_ALLOC_WRITE_COMBINED_INTEL, 0));
    expect_answers(t, subject, allocated(t, request), CL_MEM_ALLOC_WRITE_COMBINED_INTEL);
}

static void run_queries(Test *t, const Table *table)
{
    require_usm(t);
    for (const Query *query = queries; query < queries + table->row_count; query++)
        for (size_t i = 0; i <= MEMORY_KIND_COUNT; i++) {
            const MemoryKind *kind = i < MEMORY_KIND_COUNT ? memory_kind(i) : NULL;
            run_part(t, label("%s: %s", kind ? kind->name : "Other memory", query->name).text,
                     run_query, &(Subject){query, kind});
        }
}

static const Case cases[] = {
    {"extension/usm-allocations",
     .asks = "Is each kind of unified shared memory aligned as asked, and can it be freed?",
     .story = "A kernel that loads wide vectors relies on the default alignment.",
     .source = "The text of cl_intel_unified_shared_memory", .rule = RULE_USM_ALLOCATION,
     .run = allocations},
    {"info/clGetMemAllocInfoINTEL",
     .asks =
         "Does any pointer into unified shared memory lead to its kind, start, size and device?",
     .story = "SYCL runtimes ask this of each pointer that they are given, to choose how to copy.",
     .source = "The text of cl_intel_unified_shared_memory", .rule = RULE_USM_ALLOCATION,
     .table = &(const Table){"clGetMemAllocInfoINTEL", OF_QUERIES, run_queries, NULL, queries,
                             COUNT_OF(queries), sizeof *queries}},
};
