/* Commands on shared virtual memory. */
#include "memory_rows.h"

enum { BYTES = 16 };

static Object *memory_without_svm(Test *t)
{
    require_no_svm(t);
    return host_bytes(t);
}

/* Defines valid_`command`() and unsupported_`command`(), from `command`_in(). */
#define WITH_AND_WITHOUT_SVM(command) \
    static Call valid_##command(Test *t) \
    { \
        return command##_in(t, svm_bytes(t)); \
    } \
    static Call unsupported_##command(Test *t) \
    { \
        return command##_in(t, memory_without_svm(t)); \
    }

/* clang-format off */

/* The pointer is then to ordinary memory, which some of the calls may refuse too. */
#define NO_SVM_ROW(command) \
    {"The device has no shared virtual memory", .codes = {CL_INVALID_OPERATION}, \
     .tolerated = {CL_INVALID_VALUE}, .since = 300, .instead = unsupported_##command}
/* clang-format on */

static Call copy_in(Test *t, Object *memory)
{
    return kept_call(t, OPENCL("clEnqueueSVMMemcpy", with_flag("blocking", true),
                               with_object("target", memory), with_number("target_offset", BYTES),
                               with_object("data", memory), with_number("data_offset", 64),
                               with_number("size", BYTES)));
}
WITH_AND_WITHOUT_SVM(copy)

static const ErrorRow copy_rows[] = {
    {"The target is NULL", {NONE("target"), NUMBER("target_offset", 0)}, {CL_INVALID_VALUE}},
    {"The source is NULL", {NONE("data"), NUMBER("data_offset", 0)}, {CL_INVALID_VALUE}},
    {"The ranges are the same", {NUMBER("data_offset", BYTES)}, {CL_MEM_COPY_OVERLAP}},
    {"The target begins in the source's last byte",
     {NUMBER("data_offset", 1)},
     {CL_MEM_COPY_OVERLAP}},
    {"The source begins in the target's last byte",
     {NUMBER("data_offset", 2 * BYTES - 1)},
     {CL_MEM_COPY_OVERLAP}},
    {"The ranges overlap in the host's memory",
     {OBJECT("data", host_bytes), SAME_AS("target", "data"), NUMBER("data_offset", 8)},
     {CL_MEM_COPY_OVERLAP}},
    WAIT_LIST_ROWS,
    NO_SVM_ROW(copy),
    FAILED_EVENT_ROW,
};

static Call fill_in(Test *t, Object *memory)
{
    return kept_call(t, OPENCL("clEnqueueSVMMemFill", with_object("pointer", memory),
                               with_object("pattern", host_bytes(t)),
                               with_number("pattern_bytes", 4), with_number("size", BYTES)));
}
WITH_AND_WITHOUT_SVM(fill)

/* So that the pattern's size is all that is wrong. */
static void align_to_the_pattern(Test *t, Call *request)
{
    uint64_t size = find_argument(request, "pattern_bytes")->value.number;
    Number address = address_of(find_argument(request, "pointer")->objects[0]);
    Number offset = combined(t, constant(size, ""), "-", with_operand(t, address, "%", size));
    change_argument(t, request, with_worked_out(t, "pointer_offset", offset));
}

static const ErrorRow fill_rows[] = {
    {"The pointer is NULL", {NONE("pointer")}, {CL_INVALID_VALUE}},
    {"The pointer is not aligned to the pattern",
     {NUMBER("pointer_offset", 2)},
     {CL_INVALID_VALUE}},
    PATTERN_ROWS,
    {"The pattern's size is 256",
     {NUMBER("pattern_bytes", 256), NUMBER("size", 256)},
     {CL_INVALID_VALUE},
     .prepare = align_to_the_pattern},
    WAIT_LIST_ROWS,
    NO_SVM_ROW(fill),
};

static Call map_in(Test *t, Object *memory)
{
    return kept_call(t, OPENCL("clEnqueueSVMMap", with_flag("blocking", true),
                               with_constant("map_flags", CL_MAP_READ),
                               with_object("pointer", memory), with_number("size", BYTES)));
}
WITH_AND_WITHOUT_SVM(map)

static void unmap_svm(Test *t, const Call *request, Object *event)
{
    (void)event;
    call(t, OPENCL("clEnqueueSVMUnmap", *find_argument(request, "pointer")));
}

static const ErrorRow map_rows[] = {
    {"The pointer is NULL", {NONE("pointer")}, {CL_INVALID_VALUE}},
    {"The size is 0", {NUMBER("size", 0)}, {CL_INVALID_VALUE}},
    MAP_FLAG_ROWS,
    WAIT_LIST_ROWS,
    NO_SVM_ROW(map),
    FAILED_EVENT_ROW,
};

/* The memory is never freed, since a refusal leaves it mapped. */
static Call valid_unmap(Test *t)
{
    Object *memory = unowned_svm(t);
    call(t, map_in(t, memory));
    return kept_call(t, OPENCL("clEnqueueSVMUnmap", with_object("pointer", memory)));
}

static Call unsupported_unmap(Test *t)
{
    return kept_call(t, OPENCL("clEnqueueSVMUnmap", with_object("pointer", memory_without_svm(t))));
}

static const ErrorRow unmap_rows[] = {
    {"The pointer is NULL", {NONE("pointer")}, {CL_INVALID_VALUE}},
    WAIT_LIST_ROWS,
    NO_SVM_ROW(unmap),
};

static Call migration_in(Test *t, Object *memory)
{
    return kept_call(t, OPENCL("clEnqueueSVMMigrateMem", with_list("pointers", memory)));
}
WITH_AND_WITHOUT_SVM(migration)

static Object *one_byte_too_many(Test *t)
{
    return HOST_LIST(t, constant(HOST_BYTES + 1, ""));
}

static void migrate_host_memory(Test *t, Call *request)
{
    change_argument(t, request, with_list("pointers", host_bytes(t)));
    change_argument(t, request, with_object("sizes", HOST_LIST(t, constant(BYTES, ""))));
}

static const ErrorRow migration_rows[] = {
    {"The list is NULL", {NONE("pointers"), NUMBER("pointers_length", 1)}, {CL_INVALID_VALUE}},
    {"The list's length is 0", {NUMBER("pointers_length", 0)}, {CL_INVALID_VALUE}},
    {"The range ends past the allocation",
     {OBJECT("sizes", one_byte_too_many)},
     {CL_INVALID_VALUE}},
    {"The range is in no allocation", .codes = {CL_INVALID_VALUE}, .prepare = migrate_host_memory},
    {"A flag is unknown",
     {NUMBER("migration_flags", UNKNOWN_FLAG)},
     {CL_INVALID_VALUE},
     .since = 310},
    WAIT_LIST_ROWS,
    NO_SVM_ROW(migration),
};

static Call valid_free(Test *t)
{
    return kept_call(t, OPENCL("clEnqueueSVMFree", with_list("pointers", unowned_svm(t))));
}

static Call unsupported_free(Test *t)
{
    require_no_svm(t);
    return kept_call(t, OPENCL("clEnqueueSVMFree", without("pointers")));
}

/* Its list alone has no code for an event of another context. */
static const ErrorRow free_rows[] = {
    {"The list is NULL", {NONE("pointers"), NUMBER("pointers_length", 1)}, {CL_INVALID_VALUE}},
    {"The list's length is 0", {NUMBER("pointers_length", 0)}, {CL_INVALID_VALUE}},
    {"The wait list is NULL, and its length is not 0",
     {NONE("after"), NUMBER("after_length", 1)},
     {CL_INVALID_EVENT_WAIT_LIST}},
    {"There is a wait list, and its length is 0",
     {OBJECT("after", complete_event), NUMBER("after_length", 0)},
     {CL_INVALID_EVENT_WAIT_LIST}},
    {"An event in the wait list is NULL",
     {LIST_OF_NULL("after")},
     {CL_INVALID_EVENT_WAIT_LIST},
     .tolerated = {CL_INVALID_EVENT}},
    NO_SVM_ROW(free),
};

static const Case cases[] = {
    ERROR_CASE(clEnqueueSVMMemcpy, copy_rows, valid_copy, NOTHING_LEFT_OUT),
    ERROR_CASE(clEnqueueSVMMemFill, fill_rows, valid_fill, NOTHING_LEFT_OUT),
    ERROR_CASE(clEnqueueSVMMap, map_rows, SUBJECT(valid_map, .after_success = unmap_svm),
               NOTHING_LEFT_OUT),
    ERROR_CASE(clEnqueueSVMUnmap, unmap_rows, valid_unmap, NOTHING_LEFT_OUT),
    ERROR_CASE(clEnqueueSVMMigrateMem, migration_rows, valid_migration, NOTHING_LEFT_OUT),
    ERROR_CASE(clEnqueueSVMFree, free_rows, valid_free, NOTHING_LEFT_OUT),
};
