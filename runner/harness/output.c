/* Checks what a kernel prints. */
#include <stdio.h>
#include <string.h>

#include "harness/system.h"
#include "harness/test.h"

enum { LONGEST_OUTPUT = 4096 };

static void run_one_item(Test *t, const void *kernel)
{
    launch(t, (Kernel *)kernel, (Geometry){.global = RANGE(1)});
    finish_queue(t);
}

static const char *printed_by(Test *t, Kernel *kernel)
{
    char *printed = scratch(t, LONGEST_OUTPUT + 1);
    FILE *file = tmpfile();
    require(t, file, "No temporary file can be made for the kernel's output.");
    int original = divert_stdout(file);
    bool has_run = run_guarded(t, run_one_item, kernel);
    restore_stdout(original);

    rewind(file);
    size_t length = 0;
    for (int byte; length < LONGEST_OUTPUT && (byte = getc(file)) != EOF;)
        if (byte && byte != '\r')
            printed[length++] = (char)byte;
    fclose(file);
    if (!has_run)
        leave(t);
    return printed;
}

static char *describe_difference(const char *expected, const char *actual)
{
    size_t line = 0;
    for (size_t i = 0; expected[i] == actual[i]; i++)
        if (expected[i] == '\n')
            line = i + 1;
    return format("The kernel printed \"%.*s\"; expected \"%.*s\".",
                  (int)MIN_OF(strcspn(actual + line, "\n"), 200), actual + line,
                  (int)strcspn(expected + line, "\n"), expected + line);
}

bool expect_output(Test *t, Kernel *kernel, const char *expected)
{
    const char *actual =
        strstr(printed_by(t, kernel), label("%.*s", (int)strcspn(expected, "\n"), expected).text);
    if (!actual)
        return false;
    bool is_met = starts_with(actual, expected);
    record_step(t, (Step){STEP_OUTPUT, .is_met = is_met, .output = {expected, actual}});
    if (!is_met) {
        conclude(t, outcome_of(t, SYMPTOM_WRONG_DATA, describe_difference(expected, actual)));
        leave(t);
    }
    conclude_right(t, "Every value is as expected.");
    return true;
}
