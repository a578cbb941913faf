/* Checks of numbers and data. Each is recorded with all that a reproducer needs to repeat it. */
#include <ctype.h>
#include <stdlib.h>

#include "harness/numbers.h"
#include "model/comparison.h"

static const char all_is_right[] = "Every value is as expected.";

/* Records a comparison. Returns NULL where it holds, or else how it does not. */
static char *compare(Test *t, StepKind kind, Number actual, Relation relation, Number expected)
{
    static const char *const words[] = {"", "at least ", "at most "};
    bool is_met = actual.value == expected.value ||
                  relation == (actual.value > expected.value ? IS_AT_LEAST : IS_AT_MOST);
    NumberCheck check = {quantity_of(t, actual), quantity_of(t, expected), relation};
    record_step(t, (Step){kind, .is_met = is_met, .number = check});
    if (is_met)
        return NULL;
    char *message = format("%s is %" PRIu64 "; expected %s%" PRIu64 "%s%s.", actual.what.text,
                           actual.value, words[relation], expected.value,
                           *expected.what.text ? ", " : "", expected.what.text);
    *message = (char)toupper((unsigned char)*message);
    return message;
}

/* Takes over the message, which is NULL where the check was met. */
static void conclude_of_number(Test *t, Number actual, char *message)
{
    if (!message) {
        conclude_right(t, all_is_right);
        return;
    }
    Outcome outcome = outcome_of(t, SYMPTOM_WRONG_ANSWER, message);
    outcome.may_be_chance = actual.depends_on_time;
    conclude(t, outcome);
    if (is_finding(status_here(t, &outcome)))
        leave(t);
}

void expect_number(Test *t, Number actual, Relation relation, Number expected)
{
    conclude_of_number(t, actual, compare(t, STEP_NUMBER, actual, relation, expected));
}

void expect_that(Test *t, Number truth)
{
    Number described = called(truth, "the truth of \"%s\"", truth.what.text);
    free(compare(t, STEP_NUMBER, described, IS_AT_LEAST, constant(1, "")));
    conclude_of_number(t, truth,
                       truth.value ? NULL : format("It is not so that %s.", truth.what.text));
}

void assume_number(Test *t, Number actual, Relation relation, Number expected)
{
    char *message = compare(t, STEP_PREMISE, actual, relation, expected);
    require(t, !message, "%s", (char *)keep(t, message));
}

static char *describe_difference(const char *what, const Data *expected, size_t wrong, size_t index,
                                 uint64_t actual)
{
    Text text = {0};
    text_add(&text, "%s", what);
    if (expected->count > 1)
        text_add(&text, ": %s of %s values %s wrong. Index %zu", count_label(wrong).text,
                 count_label(expected->count).text, wrong == 1 ? "is" : "are", index);
    if (actual == sentinel(expected->type, 1).fill && type_size(expected->type) > 1)
        text_add(&text, " still holds the sentinel %s", element_label(expected->type, actual).text);
    else
        text_add(&text, " is %s", element_label(expected->type, actual).text);
    text_add(&text, "; expected %s.",
             element_label(expected->type, data_element(expected, index)).text);
    return text_finish(&text);
}

/* Only a check that failed needs its long lists kept, for a reproducer. */
static void record_expectation(Test *t, Data expected, DataCheck *check)
{
    bool is_needed = check->wrong > 0;
    check->expected = record_data(t, expected, is_needed);
    if (expected.residuals) {
        Data residuals = values(TYPE_DOUBLE, expected.value_count, expected.residuals);
        residuals.count = expected.count;
        check->residuals = record_data(t, residuals, is_needed);
    }
    if (expected.is_struct_padding) {
        Data padding = values(TYPE_UCHAR, expected.struct_size, expected.is_struct_padding);
        padding.count = expected.count;
        check->struct_padding = record_data(t, padding, is_needed);
    }
}

void expect_data_at(Test *t, const char *what, Buffer *source, size_t first, Data expected)
{
    Type type = expected.type;
    if (!expected.count || (first + expected.count) * type_size(type) > source->bytes)
        give_up(t, "The check of %s covers nothing, or more than %s holds.", what, source->name);
    const void *contents = t->last_compared = read_contents(t, source, type);

    Difference differences[MOST_DIFFERENCES];
    DataCheck check = {what, source->read_into->name, first, .differences = differences};
    for (size_t i = 0; i < expected.count; i++) {
        uint64_t got = load_element(type, contents, first + i);
        if (data_accepts(&expected, i, got))
            continue;
        if (check.wrong++ < MOST_DIFFERENCES)
            differences[check.difference_count++] =
                (Difference){type, i, data_element(&expected, i), got};
    }
    record_expectation(t, expected, &check);
    record_step(t, (Step){STEP_DATA, .is_met = !check.wrong, .data = check});
    if (!check.wrong) {
        conclude_right(t, all_is_right);
        return;
    }
    conclude(t, outcome_of(t, SYMPTOM_WRONG_DATA,
                           describe_difference(what, &expected, check.wrong, differences[0].index,
                                               differences[0].actual)));
    leave(t);
}

void expect_data(Test *t, const char *what, Buffer *source, Data expected)
{
    expect_data_at(t, what, source, 0, expected);
}
