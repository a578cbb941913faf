/* What the table of device queries demands of its lists. */
#pragma once

#include "subjects.h"

static inline void expect_same_names(Test *t, Answer names, Answer text)
{
    expect_same_words(t, names, text);
    expect_no_word_twice(t, names);
}

static inline void matches_the_extensions(Test *t, Asked asked)
{
    expect_same_names(t, names_in(t, asked.answer, false), text_of(t, NULL, CL_DEVICE_EXTENSIONS));
}

static inline void matches_the_ils(Test *t, Asked asked)
{
    expect_same_names(t, names_in(t, asked.answer, true), text_of(t, NULL, CL_DEVICE_IL_VERSION));
}

static inline void matches_the_built_in_kernels(Test *t, Asked asked)
{
    expect_same_names(t, names_in(t, asked.answer, false),
                      text_of(t, NULL, CL_DEVICE_BUILT_IN_KERNELS));
}

static inline void is_new_enough_a_language(Test *t, Asked asked)
{
    require_compiler(t);
    Number version = answer_version(text_of(t, NULL, CL_DEVICE_VERSION));
    Number language = answer_version(asked.answer);
    expect_number(t, language, IS_AT_LEAST, constant(110, ""));
    expect_implied(t, with_operand(t, version, ">=", 120), with_operand(t, language, ">=", 120));
    expect_implied(t, with_operand(t, with_operand(t, version, "/", 100), "==", 2),
                   with_operand(t, language, ">=", 200));
}

static inline void has_the_required_languages(Test *t, Asked asked)
{
    static const char *const required[] = {"OpenCL C_3.0 ", "OpenCL C_1.2 ", "OpenCL C_1.1 ",
                                           "OpenCL C_1.0 "};
    require_compiler(t);
    Answer languages = names_in(t, asked.answer, true);
    Number stated = answer_version(text_of(t, NULL, CL_DEVICE_OPENCL_C_VERSION));
    Number version = answer_version(text_of(t, NULL, CL_DEVICE_VERSION));
    expect_implied(t, with_operand(t, stated, "==", 200),
                   text_contains(languages, "OpenCL C_2.0 "));
    expect_implied(t, with_operand(t, version, "==", 310),
                   text_contains(languages, "OpenCL C_3.1 "));
    for (size_t i = 0; i < COUNT_OF(required); i++)
        expect_that(t, text_contains(languages, required[i]));
}

/* An extension may add ways of its own, so other entries are not judged. */
static inline void lists_ways_to_partition(Test *t, Asked asked)
{
    Number most = device_number(t, CL_DEVICE_PARTITION_MAX_SUB_DEVICES, TYPE_UINT);
    expect_implied(t, called(asked.value, "a way to partition is listed"),
                   with_operand(t, most, ">=", 2));
    /* "A value of 0" might be read as an empty list. */
    judge_by(t, RULE_QY_VALUE, LOOSELY);
    expect_number(t, answer_size(asked.answer), IS_AT_LEAST, constant(sizeof(size_t), "one entry"));
}

static inline void counts_one_reference(Test *t, Asked asked)
{
    judge_by(t, RULE_QY_COUNTS, LOOSELY);
    expect_number(t, asked.value, IS_EQUAL_TO, constant(1, "for a root device"));
}
