#include "harness/errors.h"

#include <string.h>

typedef struct {
    const ErrorSubject *subject;
    const ErrorRow *row; /* NULL for the valid call */
} ErrorPart;

Program *shared_program(Test *t)
{
    if (!t->shared_program)
        give_up(t, "The table names no program.");
    return t->shared_program;
}

static Argument properties_of(Test *t, const Spoil *spoil)
{
    Type type = spoil->kind == SPOIL_PROPERTIES ? TYPE_ULONG : TYPE_SIZE;
    void *list = scratch(t, sizeof spoil->numbers);
    for (size_t i = 0; i < COUNT_OF(spoil->numbers); i++)
        store_element(type, list, i, spoil->numbers[i]);
    return with_data(spoil->key, values(type, COUNT_OF(spoil->numbers), list));
}

static Argument same_as(Test *t, const Call *request, const Spoil *spoil)
{
    const Argument *other = find_argument(request, spoil->text);
    if (!other)
        give_up(t, "The valid call has no argument '%s'.", spoil->text);
    Argument argument = *other;
    argument.value.key = spoil->key;
    return argument;
}

static void spoil_call(Test *t, Call *request, const Spoil *spoil)
{
    const char *key = spoil->key;
    const uint64_t *numbers = spoil->numbers;
    Quantity spelling = {.what = spoil->text};
    Object *object = spoil->make ? spoil->make(t) : NULL;
    Argument argument = without(key);
    switch (spoil->kind) {
    case SPOIL_NUMBER:
        argument =
            *spoil->text == '-' ? with_status(key, (cl_int)*numbers) : with_number(key, *numbers);
        argument = spelt(argument, strstr(spoil->text, "CL_") ? &spelling : NULL);
        break;
    case SPOIL_TEXT:
        argument = with_text(key, spoil->text);
        break;
    case SPOIL_SIZES:
        argument = with_sizes(key, RANGE(numbers[0], numbers[1], numbers[2]));
        break;
    case SPOIL_PROPERTIES:
    case SPOIL_WIDE_PROPERTIES:
        argument = spelt(properties_of(t, spoil), &spelling);
        break;
    case SPOIL_OBJECT:
        argument = with_one_object(key, &object);
        break;
    case SPOIL_WORKED_OUT:
        argument = with_worked_out(t, key, spoil->work_out(t));
        break;
    case SPOIL_SAME_AS:
        argument = same_as(t, request, spoil);
        break;
    case SPOIL_LIST_OF_NULL:
        argument = with_objects(key, &object, 1);
        break;
    default:
        break;
    }
    change_argument(t, request, argument);
}

static CodeSet set_of(const int *codes, size_t most)
{
    CodeSet set = {0};
    for (size_t i = 0; i < most && codes[i]; i++)
        code_set_add(&set, codes[i]);
    return set;
}

/* What the text of a version does not list is undefined there, so it is not tried. */
static void require_listed(Test *t, const ErrorRow *row)
{
    require_version(t, row->since);
    if (!row->until)
        return;
    Number version = answer_version(ask_device(t, CL_DEVICE_VERSION, TYPE_CHAR, 1024));
    require_that(t, with_operand(t, version, "<=", row->until),
                 "That is no error after OpenCL %u.%u.", row->until / 100, row->until / 10 % 10);
}

static Call spoiled_call(Test *t, const ErrorSubject *subject, const ErrorRow *row)
{
    require_listed(t, row);
    Call request = (row->instead ? row->instead : subject->valid)(t);
    for (size_t i = 0; i < COUNT_OF(row->spoiled) && row->spoiled[i].key; i++)
        spoil_call(t, &request, &row->spoiled[i]);
    if (row->prepare)
        row->prepare(t, &request);
    return request;
}

static Expectation expectation_of(const ErrorRow *row)
{
    Expectation expectation = {set_of(row->codes, COUNT_OF(row->codes)),
                               set_of(row->tolerated, COUNT_OF(row->tolerated))};
    if (row->may_succeed)
        code_set_add(&expectation.tolerated, CL_SUCCESS);
    return expectation;
}

/* Many programs test what a call returns, and not its code. */
static void expect_null(Test *t, const Announced *refused)
{
    bool must_be_null =
        has_parameter(refused->row, "code") && !may_return_after_error(refused->row);
    if (must_be_null && refused->returned)
        expect_that(t, called(with_operand(t, address_of(refused->made), "==", 0),
                              "%s returned NULL with its error", t->call));
}

static void run_row(Test *t, const void *argument)
{
    const ErrorPart *part = argument;
    const ErrorRow *row = part->row;
    judge_by(t, RULE_GEN_VALID, STRICTLY);
    Call request = row ? spoiled_call(t, part->subject, row) : part->subject->valid(t);
    if (row)
        judge_by(t, RULE_API_ERROR, row->is_loose ? LOOSELY : t->stance.leniency);
    expect_of_next_call(t, row ? expectation_of(row) : (Expectation){.allowed = CODES(CL_SUCCESS)});
    request.matters = true;
    Announced *announced = announce(t, request);
    if (returned(t, invoke(t, announced))) {
        if (part->subject->after_success)
            part->subject->after_success(t, &request, announced->made);
        finish_queue(t);
    } else if (row && !row->may_succeed) {
        expect_null(t, announced);
    }
}

void run_error_table(Test *t, const Table *table)
{
    const ErrorSubject *subject = table->subject;
    const ErrorRow *rows = table->rows;
    t->distrusts_acceptance = true;
    if (find_call_row(table->function)) /* one with several revisions has no row of that name */
        require_call(t, table->function);
    if (subject->program)
        t->shared_program =
            build_program(t, subject->program, subject->options ? subject->options : "");
    /* Where even the valid call is refused, a row's code says nothing of the row. */
    if (run_part(t, "A valid call", run_row, &(ErrorPart){subject}) == STATUS_FAIL)
        return;
    for (size_t i = 0; i < table->row_count; i++)
        run_listed_part(t, rows[i].condition, run_row, &(ErrorPart){subject, &rows[i]},
                        i + 1 == table->row_count);
}
