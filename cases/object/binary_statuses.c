#include "../errors/program_states.h"

enum { UNWRITTEN = 12345, JUNK_BYTES = 256 };

typedef struct {
    const char *name;
    size_t length;
    uint8_t first, step; /* of the bytes */
    bool is_null;
    cl_int status;
} BadBinary;

static Buffer *add_statuses(Test *t, Call *request)
{
    Buffer *statuses = host_copy(t, INTS(UNWRITTEN));
    change_argument(t, request, with_object("statuses", statuses));
    return statuses;
}

static void expect_status(Test *t, const Buffer *statuses, cl_int expected)
{
    judge_by(t, RULE_BINARY_STATUS, STRICTLY);
    Number status = answer_value(host_answer(statuses, "binary_status[0]"), 0);
    expect_that(t,
                called(with_operand(t, status, "!=", UNWRITTEN), "binary_status[0] was written"));
    Number negated = with_operand(t, combined(t, constant(0, ""), "-", status), "&", UINT32_MAX);
    expect_number(t, called(negated, "-binary_status[0]"), IS_EQUAL_TO,
                  constant((uint64_t)-expected, code_name(expected)));
}

static void load_bad_binary(Test *t, const void *argument)
{
    const BadBinary *bad = argument;
    Buffer *bytes =
        bad->is_null ? NULL : host_copy(t, sequence(TYPE_UCHAR, JUNK_BYTES, bad->first, bad->step));
    Buffer *lengths = HOST_LIST(t, constant(bad->length, ""));
    Call request = OPENCL("clCreateProgramWithBinary", with_object("lengths", lengths),
                          with_list("binaries", bytes));
    Buffer *statuses = add_statuses(t, &request);
    judge_by(t, RULE_API_ERROR, STRICTLY);
    expect_of_next_call(t, (Expectation){.allowed = CODES(bad->status, CL_INVALID_BINARY),
                                         .tolerated = CODES(CL_SUCCESS)});
    call(t, request);
    expect_status(t, statuses, bad->status);
}

static void load_good_binary(Test *t, const void *argument)
{
    (void)argument;
    Call request = loading_of(t, built_program(t));
    Buffer *statuses = add_statuses(t, &request);
    call(t, request);
    expect_status(t, statuses, CL_SUCCESS);
}

static void statuses(Test *t)
{
    static const BadBinary binaries[] = {
        {"A length of 0", 0, 201, 37, false, CL_INVALID_VALUE},
        {"A binary that is NULL", JUNK_BYTES, 0, 0, true, CL_INVALID_VALUE},
        {"A binary that is NULL, with a length of 0", 0, 0, 0, true, CL_INVALID_VALUE},
        {"One byte", 1, 201, 37, false, CL_INVALID_BINARY},
        {"Only zeros", JUNK_BYTES, 0, 0, false, CL_INVALID_BINARY},
        {"Bytes of no format", JUNK_BYTES, 201, 37, false, CL_INVALID_BINARY},
    };
    for (size_t i = 0; i < COUNT_OF(binaries); i++)
        run_part(t, binaries[i].name, load_bad_binary, &binaries[i]);
    run_part(t, "The driver's own binary", load_good_binary, NULL);
    summarize(t, "binary_status told what was wrong with each binary.");
}

static const Case cases[] = {
    {"object/binary-statuses", .asks = "Does binary_status say what is wrong with a binary?",
     .story = "A cache of programs reads binary_status to learn which device needs a new build. A "
              "driver that returns early leaves it as it was.",
     .source = "The specification, 2024: https://github.com/KhronosGroup/OpenCL-Docs/issues/1203",
     .rule = RULE_BINARY_STATUS, .run = statuses},
};
