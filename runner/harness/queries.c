/* Queries, and the numbers that come from them. */
#include <string.h>

#include "harness/calls.h"

/* Each family of queries has its own range of numbers. */
static const char *call_for(const Object *object, cl_uint query)
{
    if (!object) /* the queries of extensions lie above all the others */
        return query >= CL_DEVICE_TYPE ? "clGetDeviceInfo" : "clGetPlatformInfo";
    return query >= CL_PROFILING_COMMAND_QUEUED ? "clGetEventProfilingInfo"
           : query >= CL_KERNEL_WORK_GROUP_SIZE ? "clGetKernelWorkGroupInfo"
                                                : "clGetKernelInfo";
}

Answer answer_to(Test *t, Call request)
{
    Announced *announced = announce(t, request);
    cl_int code = invoke(t, announced);
    const Object *room = announced->made;
    const Argument *query = find_argument(&request, "query");
    bool is_list = has_parameter(announced->row, "count_returned");
    Answer answer = {room->name,     query ? query->value.text : t->call,          room->read_as,
                     room->contents, is_list ? announced->count : announced->size, room};
    t->reply.has_answer = code == CL_SUCCESS && room->contents && !is_list;
    t->reply.answer = values(answer.type, MIN_OF(room->bytes, answer.size) / type_size(answer.type),
                             room->contents);
    t->reply.answer_size = answer.size;
    if (!returned(t, code))
        answer.contents = NULL;
    return answer;
}

Answer ask(Test *t, Object *object, cl_uint query, const char *query_name, Type type, size_t count)
{
    return answer_to(t, OPENCL(call_for(object, query),
                               only_if(object != NULL, with_object("object", object)),
                               with_text("query", query_name), with_number("query_value", query),
                               with_room(type, count)));
}

Number constant(uint64_t value, const char *what)
{
    return (Number){.value = value, .what = label("%s", what)};
}

Number answer_value(Answer answer, size_t index)
{
    bool is_list = index || answer.size > type_size(answer.type);
    return (Number){load_element(answer.type, answer.contents, index),
                    is_list ? label("%s[%zu]", answer.query, index) : label("%s", answer.query),
                    answer.name, "value", index};
}

Range required_group(Test *t, Kernel *kernel)
{
    Answer size = ask_kernel(t, kernel, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, TYPE_SIZE, 3);
    Range group = RANGE(answer_value(size, 0).value, answer_value(size, 1).value,
                        answer_value(size, 2).value);
    return group.size[0] ? group : NULL_RANGE;
}

Number answer_size(Answer answer)
{
    bool is_list = starts_with(answer.query, "cl");
    return (Number){answer.size,
                    label(is_list ? "the count from %s" : "the size in bytes of %s", answer.query),
                    answer.name, "size", 0};
}

Number answer_version(Answer answer)
{
    if (answer.type != TYPE_CHAR) {
        cl_version version = *(const cl_version *)answer.contents;
        return (Number){CL_VERSION_MAJOR(version) * 100 + MIN_OF(CL_VERSION_MINOR(version), 9) * 10,
                        label("the version in %s", answer.query), answer.name, "numeric_version",
                        0};
    }
    bool is_of_language = strstr(answer.query, "OPENCL_C") != NULL;
    const char *text = answer.contents;
    return (Number){parse_opencl_version(text, is_of_language ? "OpenCL C " : "OpenCL "),
                    label("the version in %s (\"%.60s\")", answer.query, text), answer.name,
                    is_of_language ? "c_version" : "version", 0};
}
