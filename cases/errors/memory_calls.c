/* Calls that take any memory object. */
#include "image_objects.h"
#include "memory_rows.h"

static Call map_of(Test *t, const Object *object)
{
    return kept_call(t, OPENCL("clEnqueueMapBuffer", with_object("object", object),
                               with_flag("blocking", true), with_constant("map_flags", CL_MAP_READ),
                               with_number("size", 16)));
}

static Call unmap_after(Test *t, Call map)
{
    Object *mapping = leave_mapped(t, map);
    return kept_call(t, OPENCL("clEnqueueUnmapMemObject", *find_argument(&map, "object"),
                               with_object("mapping", mapping)));
}

static Call valid_unmap(Test *t)
{
    return unmap_after(t, map_of(t, small_buffer(t)));
}

static Call unmap_in_another_context(Test *t)
{
    Object *context = foreign_context(t);
    Object *queue = call(t, OPENCL("clCreateCommandQueue", with_object("context", context)));
    Call map = map_of(t, call(t, OPENCL("clCreateBuffer", with_object("context", context),
                                        with_constant("flags", CL_MEM_READ_WRITE),
                                        with_number("size", SMALL_BUFFER_BYTES))));
    change_argument(t, &map, with_object("queue", queue));
    return unmap_after(t, map);
}

static Object *mapping_of_another_buffer(Test *t)
{
    return leave_mapped(t, map_of(t, small_buffer(t)));
}

static Object *small_pipe(Test *t)
{
    require_pipes(t);
    return call(t,
                OPENCL("clCreatePipe", with_number("packet_size", 4), with_number("packets", 4)));
}

static void unmap_once_before(Test *t, Call *request)
{
    call(t, *request);
    finish_queue(t);
}

/* A pointer is not valid for an object that is not. */
static const ErrorRow unmap_rows[] = {
    {"The object is NULL", {NONE("object")}, {CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE}},
    {"The object is a pipe",
     {OBJECT("object", small_pipe)},
     {CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE}},
    {"The object is of another context", .codes = {CL_INVALID_CONTEXT},
     .instead = unmap_in_another_context},
    {"The buffer was never mapped", {OBJECT("object", small_buffer)}, {CL_INVALID_VALUE}},
    {"The image was never mapped", {OBJECT("object", small_2d_image)}, {CL_INVALID_VALUE}},
    {"The pointer is NULL", {NONE("mapping")}, {CL_INVALID_VALUE}},
    {"The pointer is of no mapping", {OBJECT("mapping", host_bytes)}, {CL_INVALID_VALUE}},
    {"The pointer is into the middle of the mapping",
     {NUMBER("mapping_offset", 4)},
     {CL_INVALID_VALUE}},
    {"The pointer is of another buffer's mapping",
     {OBJECT("mapping", mapping_of_another_buffer)},
     {CL_INVALID_VALUE}},
    {"The pointer is already unmapped", .codes = {CL_INVALID_VALUE}, .prepare = unmap_once_before},
    WAIT_LIST_ROWS,
};

static Call valid_migration(Test *t)
{
    return kept_call(t,
                     OPENCL("clEnqueueMigrateMemObjects", with_list("objects", small_buffer(t))));
}

static void put_a_valid_one_first(Test *t, Call *request)
{
    Object *second = find_argument(request, "objects")->objects[0];
    change_argument(t, request, with_list("objects", small_buffer(t), second));
}

static const ErrorRow migration_rows[] = {
    {"The list is NULL, and its length is 0", {NONE("objects")}, {CL_INVALID_VALUE}},
    {"The list is NULL", {NONE("objects"), NUMBER("objects_length", 1)}, {CL_INVALID_VALUE}},
    {"The list's length is 0", {NUMBER("objects_length", 0)}, {CL_INVALID_VALUE}},
    {"The first object is NULL", {LIST_OF_NULL("objects")}, {CL_INVALID_MEM_OBJECT}},
    {"The second object is NULL",
     {LIST_OF_NULL("objects")},
     {CL_INVALID_MEM_OBJECT},
     .prepare = put_a_valid_one_first},
    {"The first object is of another context",
     {OBJECT("objects", foreign_buffer)},
     {CL_INVALID_CONTEXT}},
    {"The second object is of another context",
     {OBJECT("objects", foreign_buffer)},
     {CL_INVALID_CONTEXT},
     .prepare = put_a_valid_one_first},
    {"A flag is unknown", {NUMBER("migration_flags", UNKNOWN_FLAG)}, {CL_INVALID_VALUE}},
    WAIT_LIST_ROWS,
};

static Call valid_callback(Test *t)
{
    Object *object = small_buffer(t), *record = host_copy(t, UINTS(0, 0));
    return kept_call(t, OPENCL("clSetMemObjectDestructorCallback", with_object("object", object),
                               with_function("callback", "count_memory_notice"),
                               with_object("user_data", record)));
}

static const ErrorRow callback_rows[] = {
    {"The callback is NULL", {NONE("callback")}, {CL_INVALID_VALUE}},
    {"The callback and its data are NULL",
     {NONE("callback"), NONE("user_data")},
     {CL_INVALID_VALUE}},
};

static const LeftOut migration_left_out[] = {NO_STORE};

static const Case cases[] = {
    ERROR_CASE(clEnqueueUnmapMemObject, unmap_rows, valid_unmap, NOTHING_LEFT_OUT),
    ERROR_CASE(clEnqueueMigrateMemObjects, migration_rows, valid_migration,
               LEAVING_OUT(migration_left_out)),
    ERROR_CASE(clSetMemObjectDestructorCallback, callback_rows, valid_callback, NOTHING_LEFT_OUT),
};
