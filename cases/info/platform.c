#include "subjects.h"

static void matches_the_extensions(Test *t, Asked asked)
{
    Answer names = names_in(t, asked.answer, false);
    expect_same_words(t, names, text_of(t, NULL, CL_PLATFORM_EXTENSIONS));
    expect_no_word_twice(t, names);
}

/* OpenCL 3.0 makes the host's timer optional. */
static void has_a_timer_before_3(Test *t, Asked asked)
{
    Number version = answer_version(text_of(t, NULL, CL_PLATFORM_VERSION));
    expect_implied(t, called(with_operand(t, version, "<", 300), "the platform is of OpenCL 2"),
                   with_operand(t, asked.value, ">", 0));
}

static const QueryRow platform_rows[] = {
    {NAMED(CL_PLATFORM_PROFILE), SOME_TEXT, .check = names_a_profile},
    {NAMED(CL_PLATFORM_VERSION), SOME_TEXT},
    {NAMED(CL_PLATFORM_NUMERIC_VERSION), ONE_UINT, 300},
    {NAMED(CL_PLATFORM_NAME), SOME_TEXT},
    {NAMED(CL_PLATFORM_VENDOR), SOME_TEXT},
    {NAMED(CL_PLATFORM_EXTENSIONS), SOME_TEXT},
    {NAMED(CL_PLATFORM_EXTENSIONS_WITH_VERSION), SOME_NAMES, 300, .check = matches_the_extensions},
    {NAMED(CL_PLATFORM_HOST_TIMER_RESOLUTION), ONE_ULONG, 210, .check = has_a_timer_before_3},
};

static const Case cases[] = {
    QUERY_CASE(clGetPlatformInfo, platform_rows, about_the_platform, NOTHING_LEFT_OUT),
};
