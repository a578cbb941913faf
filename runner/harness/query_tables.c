#include "harness/query_tables.h"

enum { GUARD_BYTES = 16, MOST_ELEMENTS = 256 };

static const struct {
    Type type;
    size_t count; /* 0 for a list */
    const char *what;
} forms[] = {
    [ONE_BOOL] = {TYPE_UINT, 1, "one cl_bool"},
    [ONE_UINT] = {TYPE_UINT, 1, "32 bits"},
    [ONE_ULONG] = {TYPE_ULONG, 1, "64 bits"},
    [ONE_SIZE] = {TYPE_SIZE, 1, "one size_t"},
    [ONE_HANDLE] = {TYPE_SIZE, 1, "one pointer"},
    [TWO_UINTS] = {TYPE_UINT, 2, "two cl_uint"},
    [THREE_SIZES] = {TYPE_SIZE, 3, "three size_t"},
    [SOME_TEXT] = {TYPE_CHAR},
    [SOME_BYTES] = {TYPE_UCHAR},
    [SOME_ULONGS] = {TYPE_ULONG},
    [SOME_SIZES] = {TYPE_SIZE},
    [SOME_NAMES] = {TYPE_UINT},
    [SOME_POINTERS] = {TYPE_SIZE},
};

typedef struct {
    const Table *table;
    const QueryRow *row;
} QueryPart;

static void require_listed(Test *t, const QueryPart *part)
{
    unsigned since = part->row->since;
    if (!equal(part->table->function, "clGetPlatformInfo")) {
        require_version(t, since);
    } else if (since) {
        Number version = answer_version(ask_platform(t, CL_PLATFORM_VERSION, TYPE_CHAR, 1024));
        require_that(t, with_operand(t, version, ">=", since), "It needs an OpenCL %u.%u platform.",
                     since / 100, since / 10 % 10);
    }
}

static Call call_of_row(Test *t, const QueryPart *part)
{
    const QueryRow *row = part->row;
    const ErrorSubject *subject = part->table->subject;
    require_listed(t, part);
    Call request = (row->subject ? row->subject : subject->valid)(t);
    change_argument(t, &request, with_text("query", row->query.name));
    change_argument(t, &request, with_number("query_value", row->query.value));
    change_argument(t, &request, with_text("type", type_name(forms[row->form].type)));
    return request;
}

static Call changed(Test *t, Call request, Argument argument)
{
    change_argument(t, &request, argument);
    return request;
}

/* With zeroed room that is more than enough for a list, and exactly enough for anything else. */
static Answer plain_answer(Test *t, Call request, AnswerForm form)
{
    size_t count = forms[form].count    ? forms[form].count
                   : form == SOME_TEXT  ? LONGEST_ANSWER
                   : form == SOME_NAMES ? LONGEST_ANSWER / sizeof(cl_uint)
                                        : MOST_ELEMENTS;
    return answer_to(t, changed(t, request, with_number("count", count)));
}

static Call without_value(Test *t, Call request, size_t stated_bytes)
{
    request = changed(t, request, with_number("count", 0));
    request = changed(t, request, without("room"));
    return changed(t, request, with_number("room_bytes", stated_bytes));
}

/* The answer is to end at byte LONGEST_ANSWER of `room`, so what follows is at a fixed place. */
static Call into_end_of(Test *t, Call request, const Buffer *room, Number size)
{
    Number offset = combined(t, constant(LONGEST_ANSWER, ""), "-", size);
    request = changed(t, request, with_number("count", 0));
    request = changed(t, request, with_object("room", room));
    request = changed(t, request, with_worked_out(t, "room_offset", offset));
    return changed(t, request, with_worked_out(t, "room_bytes", size));
}

static void expect_size(Test *t, Number size, AnswerForm form)
{
    size_t element = form == SOME_NAMES ? sizeof(cl_name_version) : type_size(forms[form].type);
    if (forms[form].count)
        expect_number(t, size, IS_EQUAL_TO,
                      constant(forms[form].count * element, forms[form].what));
    else if (form == SOME_TEXT)
        expect_number(t, size, IS_AT_LEAST, constant(1, "for the zero that ends a string"));
    else
        expect_number(t, with_operand(t, size, "%", element), IS_EQUAL_TO, constant(0, ""));
}

/* `room` holds an answer over bytes that are not zero, and `plain` the same over zeros. */
static void expect_written_to_the_end(Test *t, const Buffer *room, Answer plain, AnswerForm form)
{
    Number last = answer_value(host_answer(room, ""), LONGEST_ANSWER - 1);
    if (form == SOME_TEXT) {
        expect_number(t, called(last, "the last byte of the string"), IS_EQUAL_TO, constant(0, ""));
    } else if (forms[form].count) {
        Number element = answer_value(plain, forms[form].count - 1);
        expect_that(t, called(combined(t, with_operand(t, last, "!=", UNREAD_BYTE), "||", element),
                              "every byte of %s is written", plain.query));
    }
}

static void check_form(Test *t, const void *argument)
{
    const QueryPart *part = argument;
    AnswerForm form = part->row->form;
    Call request = call_of_row(t, part);
    Number size = answer_size(answer_to(t, without_value(t, request, 0)));
    expect_size(t, size, form);
    require(t, size.value <= LONGEST_ANSWER, "The answer is longer than the case has room for.");
    /* No pointer may be wild, even in a call that is to be refused. */
    Buffer *room = host_copy(
        t, fill(TYPE_UCHAR, LONGEST_ANSWER + GUARD_BYTES, form == SOME_POINTERS ? 0 : UNREAD_BYTE));
    Call exact = into_end_of(t, request, room, size);
    if (form != SOME_POINTERS) {
        Answer plain = plain_answer(t, request, form);
        expect_number(t, answer_size(plain), IS_EQUAL_TO, called(size, "as with a NULL value"));
        call(t, changed(t, exact, without("size_returned")));
        expect_data_at(t, "What follows the answer", room, LONGEST_ANSWER,
                       fill(TYPE_UCHAR, GUARD_BYTES, UNREAD_BYTE));
        expect_written_to_the_end(t, room, plain, form);
    }
    if (!size.value)
        return;
    assume_number(t, size, IS_AT_LEAST, constant(1, ""));
    expect_of_next_call(t, (Expectation){.allowed = CODES(CL_INVALID_VALUE)});
    call(t, changed(t, exact, with_worked_out(t, "room_bytes", with_operand(t, size, "-", 1))));
    summarize(t, "The size is right, and a buffer of one byte less is refused.");
}

static Number minimum_here(Test *t, const QueryRow *row)
{
    unsigned version = device(t)->limits.version;
    Minimum minimum = row->least[row->least[1].since && version >= row->least[1].since];
    if (version < minimum.since)
        return constant(0, "");
    if (minimum.since > row->since)
        require_version(t, minimum.since);
    if (device(t)->is_embedded)
        return constant(minimum.embedded, "the minimum of the embedded profile");
    if (minimum.full != minimum.embedded)
        require_that(t, text_is(text_of(t, NULL, CL_DEVICE_PROFILE), "FULL_PROFILE"),
                     "The device names no profile.");
    return constant(minimum.full, "the minimum");
}

static void expect_minimum(Test *t, const QueryRow *row, Number value)
{
    Number minimum = minimum_here(t, row);
    if (!row->given) {
        expect_number(t, value, IS_AT_LEAST, minimum);
        return;
    }
    Number has_feature = row->given(t);
    expect_number(t, value, IS_AT_LEAST,
                  called(combined(t, has_feature, "*", minimum), "%s", minimum.what.text));
    if (device(t)->limits.version < 300)
        return;
    require_version(t, 300);
    Number is_stated = with_operand(t, value, "!=", 0);
    expect_implied(t, called(is_stated, "%s is %" PRIu64, value.what.text, value.value),
                   has_feature);
}

static bool has_minimum(const QueryRow *row)
{
    return row->least[0].full || row->given;
}

static void check_value(Test *t, const void *argument)
{
    const QueryPart *part = argument;
    const QueryRow *row = part->row;
    require(t, !equal(get_text(device(t)->description, "type"), "custom"),
            "A custom device need not have the required capabilities.");
    judge_by(t, RULE_QY_VALUE, STRICTLY);
    Call request = call_of_row(t, part);
    const Argument *object = find_argument(&request, "object");
    Asked asked = {.object = object ? *object->objects : NULL};
    if (row->form != SOME_POINTERS) {
        asked.answer = plain_answer(t, request, row->form);
        asked.value = answer_value(asked.answer, 0);
    }
    if (row->form == ONE_BOOL)
        expect_number(t, asked.value, IS_AT_MOST, named_constant(CL_TRUE));
    if (has_minimum(row))
        expect_minimum(t, row, asked.value);
    if (row->check)
        row->check(t, asked);
}

static void check_null_value(Test *t, const void *argument)
{
    Call request = call_of_row(t, argument);
    Number size = answer_size(answer_to(t, without_value(t, request, 0)));
    expect_number(t, answer_size(answer_to(t, without_value(t, request, 1))), IS_EQUAL_TO,
                  called(size, "as with a size of 0"));
    call(t, changed(t, without_value(t, request, 0), without("size_returned")));
}

void run_query_table(Test *t, const Table *table)
{
    const ErrorSubject *subject = table->subject;
    const QueryRow *rows = table->rows;
    require_call(t, table->function);
    if (subject->program)
        t->shared_program =
            build_program(t, subject->program, subject->options ? subject->options : "");
    for (size_t i = 0; i < table->row_count; i++) {
        const QueryRow *row = &rows[i];
        run_part(t, row->query.name, check_form, &(QueryPart){table, row});
        if (row->form == ONE_BOOL || has_minimum(row) || row->check)
            run_part(t, label("The value of %s", row->query.name).text, check_value,
                     &(QueryPart){table, row});
    }
    run_listed_part(t, "A NULL value is ignored, with its size", check_null_value,
                    &(QueryPart){table, rows}, true);
}

void answers_null(Test *t, Asked asked)
{
    expect_first_handle(t, asked.answer, NULL);
}

void answers_zero(Test *t, Asked asked)
{
    expect_number(t, asked.value, IS_EQUAL_TO, constant(0, ""));
}

void answers_one(Test *t, Asked asked)
{
    expect_number(t, asked.value, IS_EQUAL_TO, constant(1, ""));
}

void answers_nothing(Test *t, Asked asked)
{
    expect_number(t, answer_size(asked.answer), IS_EQUAL_TO, constant(0, ""));
}

void answers_the_context(Test *t, Asked asked)
{
    expect_first_handle(t, asked.answer, the_context(t));
}

void answers_the_device(Test *t, Asked asked)
{
    expect_list(t, asked.answer, (Number[]){address_of(the_device(t))}, 1);
}

void counts_a_reference(Test *t, Asked asked)
{
    judge_by(t, RULE_QY_COUNTS, LOOSELY);
    expect_number(t, asked.value, IS_AT_LEAST, constant(1, ""));
}

void names_a_profile(Test *t, Asked asked)
{
    Number is_full = text_is(asked.answer, "FULL_PROFILE");
    expect_that(t, combined(t, is_full, "||", text_is(asked.answer, "EMBEDDED_PROFILE")));
}
