/* Faults that fit any function, named in the switch:
 *
 *     miscodes=NAME   every error becomes another; where NULL is the only sign of one, a pointer
 *     crashes=NAME    the call ends the process
 *     refuses=NAME    a valid call returns an error, after doing its work
 *     drops=NAME      a command with a wait list becomes a marker; any other call does nothing
 *     garbles=NAME    the first byte of a query's answer is wrong; of one query, with query=NUMBER
 *     spoils-reads    the first byte of each blocking read of a buffer or image is wrong
 *
 * Every parameter of OpenCL is an integer or a pointer, so one function with more parameters than
 * any of them can stand in for all. Of the runner it takes only the table's names and lengths. */
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "../../runner/opencl/parameters.h"
#include "simulation.h"

typedef struct {
    const char *name;
    size_t offset; /* in the dispatch table; 0 for an extension */
    bool returns_code;
    const char *parameters[20];
} Shape;

#define AS_NUMBER(type, text) text
#define AS_POINTER(text) text
#define AS_FUNCTION(type, text) text
#define AS_NOTHING(text) text
#define CALL(name, since, effect, ...) {#name, PLACE(name), true, {__VA_ARGS__}},
#define MAKE(name, since, effect, type, ...) {#name, PLACE(name), false, {__VA_ARGS__}},
#define DO(name, since, effect, ...) {#name, PLACE(name), false, {__VA_ARGS__}},
static const Shape shapes[] = {
#define PLACE(name) offsetof(cl_icd_dispatch, name)
#include "../../runner/opencl/calls.def"
#undef PLACE
#define PLACE(name) 0
#include "../../runner/opencl/extensions.def"
};

typedef uintptr_t Word;
#define PARAMETERS \
    Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h, Word i, Word j, Word k, \
        Word l, Word m, Word n, Word o, Word p, Word q, Word r
#define ARGUMENTS a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r
typedef union {
    void *address;
    Word (*call)(PARAMETERS);
} AnyFunction;

static const Shape *faulty;
static AnyFunction sound;
static cl_icd_dispatch below;

/* 0 where the function has no such parameter. */
static Word argument(const Word *words, const char *parameter)
{
    for (size_t place = 0; faulty->parameters[place]; place++)
        if (strcmp(faulty->parameters[place], parameter) == 0)
            return words[place];
    return 0;
}

static void *pointer(const Word *words, const char *parameter)
{
    Word word = argument(words, parameter);
    void *address;
    memcpy(&address, &word, sizeof address);
    return address;
}

static cl_int instead_of_the_call(const Word *words)
{
    if (!pointer(words, "queue") || !pointer(words, "event"))
        return CL_SUCCESS;
    return below.clEnqueueMarkerWithWaitList(
        pointer(words, "queue"), (cl_uint)argument(words, "length:after"),
        pointer(words, "objects:after"), pointer(words, "event"));
}

static void garble(const Word *words)
{
    unsigned char *room = pointer(words, "room") ? pointer(words, "room") : pointer(words, "list");
    cl_uint query = (cl_uint)argument(words, "number:query_value");
    if (room && switch_number("query", query) == query)
        *room ^= 0x40;
}

static Word stand_in(PARAMETERS)
{
    const Word words[] = {ARGUMENTS};
    static char not_allocated[4096];
    if (simulates("crashes"))
        die_of(SIGSEGV);
    if (simulates("drops"))
        return (Word)instead_of_the_call(words);
    Word result = sound.call(ARGUMENTS);
    cl_int returned = (cl_int)result,
           *code = faulty->returns_code ? &returned : pointer(words, "code");
    if (code && *code != CL_SUCCESS && simulates("miscodes"))
        *code = CL_INVALID_GL_OBJECT;
    if (code && *code == CL_SUCCESS && simulates("refuses"))
        *code = CL_INVALID_GL_OBJECT;
    if (code && *code == CL_SUCCESS && simulates("garbles"))
        garble(words);
    if (!code && !faulty->returns_code && simulates("miscodes") && !result)
        return (Word)not_allocated;
    return faulty->returns_code ? (Word)returned : result;
}

static bool is_named(const Shape *shape, const char *name)
{
    size_t length = strlen(name);
    return strncmp(shape->name, name, length) == 0 && strchr("_", shape->name[length]);
}

static void *find_extension(cl_platform_id platform, const char *name)
{
    void *address = below.clGetExtensionFunctionAddressForPlatform(platform, name);
    if (!address || !is_named(faulty, name))
        return address;
    sound.address = address;
    return (AnyFunction){.call = stand_in}.address;
}

static cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                          size_t size, void *out, cl_uint waits, const cl_event *list,
                          cl_event *event)
{
    cl_int code =
        below.clEnqueueReadBuffer(queue, buffer, blocking, offset, size, out, waits, list, event);
    if (code == CL_SUCCESS && blocking && size)
        *(unsigned char *)out ^= 0x55;
    return code;
}

static cl_int read_image(cl_command_queue queue, cl_mem image, cl_bool blocking,
                         const size_t *origin, const size_t *region, size_t row_pitch,
                         size_t slice_pitch, void *out, cl_uint waits, const cl_event *list,
                         cl_event *event)
{
    cl_int code = below.clEnqueueReadImage(queue, image, blocking, origin, region, row_pitch,
                                           slice_pitch, out, waits, list, event);
    if (code == CL_SUCCESS && blocking)
        *(unsigned char *)out ^= 0x55;
    return code;
}

static const char *faulty_name(void)
{
    static const char *const kinds[] = {"miscodes", "refuses", "drops", "garbles", "crashes"};
    for (size_t kind = 0; kind < sizeof kinds / sizeof *kinds; kind++)
        if (simulates(kinds[kind]))
            return switch_text(kinds[kind]);
    return NULL;
}

void patch_any_call(cl_icd_dispatch *table)
{
    below = *table;
    if (simulates("spoils-reads")) {
        table->clEnqueueReadBuffer = read_buffer;
        table->clEnqueueReadImage = read_image;
    }
    const char *name = faulty_name();
    for (size_t row = 0; name && !faulty && row < sizeof shapes / sizeof *shapes; row++)
        if (is_named(&shapes[row], name))
            faulty = &shapes[row];
    if (faulty && !faulty->offset) {
        table->clGetExtensionFunctionAddressForPlatform = find_extension;
    } else if (faulty) {
        AnyFunction replacement = {.call = stand_in};
        memcpy(&sound, (char *)table + faulty->offset, sizeof sound);
        memcpy((char *)table + faulty->offset, &replacement, sizeof replacement);
    }
}
