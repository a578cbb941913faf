#include "harness/answers.h"

#include <string.h>

/* Each function's queries have a range of numbers of their own. */
static const char *function_for(cl_uint query)
{
    static const struct {
        cl_uint first;
        const char *function;
    } ranges[] = {
        {CL_PROFILING_COMMAND_QUEUED, "clGetEventProfilingInfo"},
        {CL_EVENT_COMMAND_QUEUE, "clGetEventInfo"},
        {CL_KERNEL_WORK_GROUP_SIZE, "clGetKernelWorkGroupInfo"},
        {CL_KERNEL_ARG_ADDRESS_QUALIFIER, "clGetKernelArgInfo"},
        {CL_KERNEL_FUNCTION_NAME, "clGetKernelInfo"},
        {CL_PROGRAM_BUILD_STATUS, "clGetProgramBuildInfo"},
        {CL_PROGRAM_REFERENCE_COUNT, "clGetProgramInfo"},
        {CL_SAMPLER_REFERENCE_COUNT, "clGetSamplerInfo"},
        {CL_PIPE_PACKET_SIZE, "clGetPipeInfo"},
        {CL_IMAGE_FORMAT, "clGetImageInfo"},
        {CL_MEM_TYPE, "clGetMemObjectInfo"},
        {CL_QUEUE_CONTEXT, "clGetCommandQueueInfo"},
        {CL_CONTEXT_REFERENCE_COUNT, "clGetContextInfo"},
        {CL_DEVICE_TYPE, "clGetDeviceInfo"},
    };
    for (size_t i = 0; i < COUNT_OF(ranges); i++)
        if (query >= ranges[i].first)
            return ranges[i].function;
    return "clGetPlatformInfo";
}

Call question(Test *t, const Object *object, Query query, Type type, size_t count)
{
    const char *function = function_for(query.value);
    const char *key = equal(function, "clGetEventInfo") ? "event" : "object";
    return kept_call(t, OPENCL(function, only_if(object != NULL, with_object(key, object)),
                               with_text("query", query.name),
                               with_number("query_value", query.value), with_room(type, count)));
}

void expect_first_handle(Test *t, Answer answer, const Object *handle)
{
    expect_that(t, called(answer_is(t, answer, 0, handle), "%s is %s", answer.query,
                          handle ? "the handle that was given" : "NULL"));
}

void expect_text(Test *t, Answer answer, const char *text, const char *what)
{
    expect_that(t, called(text_is(answer, text), "%s is %s", answer.query, what));
    expect_number(t, answer_size(answer), IS_EQUAL_TO,
                  constant(strlen(text) + 1, "its length and a zero"));
}

void expect_list(Test *t, Answer answer, const Number *list, size_t count)
{
    expect_number(t, answer_size(answer), IS_EQUAL_TO,
                  constant(count * type_size(answer.type),
                           count ? "that of the list given" : "as no list was given"));
    /* As truths, since a list may hold handles, which no message is to show. */
    for (size_t i = 0; i < count; i++)
        expect_that(t, combined(t, answer_value(answer, i), "==", list[i]));
}

void expect_properties(Test *t, Answer answer, const uint64_t *list, size_t count)
{
    Number *numbers = scratch(t, (count + 1) * sizeof *numbers);
    for (size_t i = 0; i < count; i++)
        numbers[i] = constant(list[i], "");
    expect_list(t, answer, numbers, count);
}

void expect_all_of(Test *t, Number actual, Number bits)
{
    expect_that(t,
                called(combined(t, combined(t, actual, "&", bits), "==", bits),
                       "%s (%#" PRIx64 ") has %s", actual.what.text, actual.value, bits.what.text));
}

Number has_bit(Test *t, Number value, Number bits)
{
    return called(with_operand(t, combined(t, value, "&", bits), "!=", 0), "%s has %s",
                  value.what.text, bits.what.text);
}

void expect_implied(Test *t, Number premise, Number conclusion)
{
    Number holds = combined(t, with_operand(t, premise, "==", 0), "||", conclusion);
    expect_that(t, called(holds, "%s, although %s", conclusion.what.text, premise.what.text));
}

static Answer made_text(Test *t, Call request, const char *what)
{
    Buffer *text = call(t, request);
    text->read_as = TYPE_CHAR;
    return host_answer(text, what);
}

Answer names_in(Test *t, Answer list, bool with_versions)
{
    require(t, list.size <= LONGEST_ANSWER, "The list is longer than the case has room for.");
    return made_text(t,
                     OPENCL("names_as_text", with_object("list", list.object),
                            with_worked_out(t, "bytes", answer_size(list)),
                            with_flag("with_versions", with_versions)),
                     list.query);
}

static void expect_no_odd_word(Test *t, Answer words, const Object *list, Label claim)
{
    Answer odd = made_text(
        t, OPENCL("odd_word", with_object("words", words.object), with_object("list", list)), "");
    expect_that(t, called(text_is(odd, ""), "%s%s%.60s", claim.text,
                          text_length(odd).value ? ": see " : "", (const char *)odd.contents));
}

static void expect_words_among(Test *t, Answer words, Answer list)
{
    expect_no_odd_word(t, words, list.object, label("%s has all of %s", list.query, words.query));
}

void expect_same_words(Test *t, Answer some, Answer others)
{
    expect_words_among(t, some, others);
    expect_words_among(t, others, some);
}

void expect_no_word_twice(Test *t, Answer words)
{
    expect_no_odd_word(t, words, NULL, label("%s has each name once", words.query));
}

void expect_refusal_and_go_on(Test *t, Call request, cl_int code)
{
    expect_of_next_call(t, (Expectation){.allowed = CODES(code)});
    returned_against(t, invoke(t, announce(t, request)),
                     (Demand){t->stance.rule, "", .is_explicit = true, .is_runnable = true});
}

void judge_strictly_since(Test *t, unsigned version)
{
    bool is_strict = device(t)->limits.version >= version;
    if (is_strict)
        require_version(t, version);
    judge_by(t, t->stance.rule, is_strict ? STRICTLY : LOOSELY);
}

static Number truth_of(Test *t, Number number, const char *feature)
{
    return called(with_operand(t, number, "!=", 0), "the device has %s", feature);
}

Number device_has_images(Test *t)
{
    return truth_of(t, device_number(t, CL_DEVICE_IMAGE_SUPPORT, TYPE_UINT), "images");
}

Number device_has_doubles(Test *t)
{
    if (device(t)->limits.version < 120)
        return device_lists(t, "cl_khr_fp64");
    return truth_of(t, device_number(t, CL_DEVICE_DOUBLE_FP_CONFIG, TYPE_ULONG), "doubles");
}

/* For what every 2.x device has, and only a later one can be asked about. */
static Number optional_again(Test *t, Query query, Type type, const char *feature)
{
    if (device(t)->limits.version < 300) {
        Number version = answer_version(ask_device(t, CL_DEVICE_VERSION, TYPE_CHAR, 1024));
        assume_number(t, version, IS_AT_MOST, constant(220, ""));
        return truth_of(t, with_operand(t, version, ">=", 200), feature);
    }
    require_version(t, 300);
    return truth_of(t, answer_value(answer_to(t, question(t, NULL, query, type, 1)), 0), feature);
}

Number device_has_pipes(Test *t)
{
    return optional_again(t, (Query)NAMED(CL_DEVICE_PIPE_SUPPORT), TYPE_UINT, "pipes");
}

Number device_has_own_queues(Test *t)
{
    return optional_again(t, (Query)NAMED(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES), TYPE_ULONG,
                          "queues of its own");
}

Number device_has_svm(Test *t)
{
    return optional_again(t, (Query)NAMED(CL_DEVICE_SVM_CAPABILITIES), TYPE_ULONG, "SVM");
}

Number device_lists(Test *t, const char *extension)
{
    return text_has_word(text_of(t, NULL, CL_DEVICE_EXTENSIONS), extension);
}
