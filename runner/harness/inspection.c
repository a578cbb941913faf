/* Builds a user's kernel to learn its limits or its parameters. It is never launched. */
#include <string.h>

#include "harness/answers.h"
#include "harness/test.h"
#include "kernel_file/parameters.h"
#include "kernel_file/types.h"

/* Half of -1 is 0 in a signed integer, has its low bits set in an unsigned one, and is neither in a
 * float. A struct does not build. */
static const char type_probe[] =
    "\nkernel void clcanary_probe(global uint *out) {\n"
    "    union { TYPE whole; uchar bytes[sizeof(TYPE)]; } probe;\n"
    "    probe.whole = (TYPE)(-1) / (TYPE)(2);\n"
    "    out[0] = sizeof(TYPE) / vec_step(TYPE), out[1] = vec_step(TYPE);\n"
    "    out[2] = probe.bytes[0], out[3] = probe.bytes[out[0] - 1];\n"
    "}\n";

typedef struct {
    const Inspection *inspection;
    Label *type;
} TypeQuestion;

static void resolve_type(Test *t, const void *argument)
{
    const TypeQuestion *asked = argument;
    Text source = {0};
    text_add(&source, "%s", asked->inspection->source);
    const char *rest = type_probe;
    for (const char *at; (at = strstr(rest, "TYPE")) != NULL; rest = at + strlen("TYPE"))
        text_add(&source, "%.*s%s", (int)(at - rest), rest, asked->type->text);
    text_add(&source, "%s", rest);
    expect_of_next_call(t, (Expectation){.allowed = CODES(CL_SUCCESS, CL_BUILD_PROGRAM_FAILURE)});
    Program *program =
        build_source(t, keep(t, text_finish(&source)), asked->inspection->options, NULL);
    if (!program)
        return;
    Kernel *kernel = kernel_of(t, program, "clcanary_probe");
    Buffer *out = set_output(t, kernel, 0, TYPE_UINT, 4);
    if (!launch(t, kernel, (Geometry){RANGE(1)}))
        return;
    uint64_t size = peek(t, out, TYPE_UINT, 0), lanes = peek(t, out, TYPE_UINT, 1);
    bool is_unsigned = peek(t, out, TYPE_UINT, 2),
         is_real = !is_unsigned && peek(t, out, TYPE_UINT, 3);
    for (Type type = 0; type < TYPE_COUNT; type++)
        if (type != TYPE_SIZE && type_size(type) == size && type_is_real(type) == is_real &&
            (is_real || type_is_signed(type) != is_unsigned))
            *asked->type = lanes > 1 ? label("%s%" PRIu64, type_name(type), lanes)
                                     : label("%s", type_name(type));
}

static Answer ask_argument(Test *t, Kernel *kernel, unsigned index, Query query, Type type,
                           size_t count)
{
    Call call = question(t, kernel->object, query, type, count);
    change_argument(t, &call, with_number("index", index));
    return answer_to(t, call);
}

/* Observes, under each index, a ParameterKind, whether it is only read, and the type. */
static void observe_parameter(Test *t, const Inspection *inspection, Kernel *kernel, unsigned index,
                              json_t *resolved)
{
    Answer name = ask_argument(t, kernel, index, (Query)NAMED(CL_KERNEL_ARG_TYPE_NAME), TYPE_CHAR,
                               LONGEST_ANSWER);
    uint64_t space =
        answer_value(ask_argument(t, kernel, index, (Query)NAMED(CL_KERNEL_ARG_ADDRESS_QUALIFIER),
                                  TYPE_UINT, 1),
                     0)
            .value;
    uint64_t access =
        answer_value(ask_argument(t, kernel, index, (Query)NAMED(CL_KERNEL_ARG_ACCESS_QUALIFIER),
                                  TYPE_UINT, 1),
                     0)
            .value;
    uint64_t qualifiers =
        answer_value(ask_argument(t, kernel, index, (Query)NAMED(CL_KERNEL_ARG_TYPE_QUALIFIER),
                                  TYPE_ULONG, 1),
                     0)
            .value;
    Label written = label("%.*s", (int)strcspn(name.contents, "*"), (const char *)name.contents);
    ParameterKind kind = strstr(written.text, "image") && access != CL_KERNEL_ARG_ACCESS_NONE
                             ? PARAMETER_IMAGE
                         : equal(written.text, "sampler_t")       ? PARAMETER_SAMPLER
                         : space == CL_KERNEL_ARG_ADDRESS_LOCAL   ? PARAMETER_LOCAL
                         : space == CL_KERNEL_ARG_ADDRESS_PRIVATE ? PARAMETER_VALUE
                                                                  : PARAMETER_BUFFER;
    Label type =
        get(resolved, written.text) ? label("%s", get_text(resolved, written.text)) : written;
    if (kind <= PARAMETER_BUFFER && !is_number_type(type.text) && !get(resolved, written.text))
        try_part(t, resolve_type, &(TypeQuestion){inspection, &type});
    put_text(resolved, written.text, type.text);
    bool is_only_read = kind == PARAMETER_IMAGE ? access == CL_KERNEL_ARG_ACCESS_READ_ONLY
                                                : space == CL_KERNEL_ARG_ADDRESS_CONSTANT ||
                                                      qualifiers & CL_KERNEL_ARG_TYPE_CONST;
    observe_text(t, label("%u", index).text, label("%d%d%s", kind, is_only_read, type.text).text);
}

static void observe_parameters(Test *t, const Inspection *inspection)
{
    require(t, device(t)->limits.version >= 120, "The device tells nothing of arguments.");
    const char *options = keep(t, format("%s -cl-kernel-arg-info", inspection->options));
    Kernel *kernel =
        kernel_of(t, build_source(t, inspection->source, options, NULL), inspection->kernel);
    uint64_t count = answer_value(ask_kernel(t, kernel, CL_KERNEL_NUM_ARGS, TYPE_UINT, 1), 0).value;
    json_t *resolved = json_object();
    for (unsigned index = 0; index < count; index++)
        observe_parameter(t, inspection, kernel, index, resolved);
    json_decref(resolved);
    conclude_right(t, "The kernel builds.");
}

void inspect_kernel(Test *t, const void *argument)
{
    const Inspection *inspection = argument;
    if (inspection->asks_for_parameters) {
        observe_parameters(t, inspection);
        return;
    }
    Program *program = build_source(t, inspection->source, inspection->options, NULL);
    Kernel *kernel = kernel_of(t, program, inspection->kernel);
    for (size_t i = 0; i < inspection->local_argument_count; i++)
        set_local(t, kernel, inspection->local_arguments[i].index,
                  inspection->local_arguments[i].bytes);
    observe(t, "kernel_group_limit", kernel->limits.max_group);
    observe(t, "local_bytes",
            answer_value(ask_kernel(t, kernel, CL_KERNEL_LOCAL_MEM_SIZE, TYPE_ULONG, 1), 0).value);
    Range required = required_group(t, kernel);
    if (required.dims)
        observe_text(t, "required_size", range_label(required).text);
    conclude_right(t, "The kernel builds.");
}
