#include "harness/numbers.h"

#include <stdlib.h>
#include <string.h>

#include "opencl/routines/lists_word.h"

Quantity quantity_of(Test *t, Number number)
{
    return (Quantity){number.value,   keep(t, copy_text(number.what.text)),
                      number.reading, number.answer,
                      number.index,   number.text,
                      number.operands};
}

static uint64_t apply(Test *t, uint64_t a, const char *operator, uint64_t b)
{
    const struct {
        const char *operator;
        uint64_t result;
    } results[] = {
        {"+", a + b},          {"-", a - b},   {"*", a * b},   {"/", b ? a / b : 0},
        {"%", b ? a % b : 0},  {"&", a & b},   {"|", a | b},   {"<<", a << (b % 64)},
        {">>", a >> (b % 64)}, {"==", a == b}, {"!=", a != b}, {"<", a < b},
        {"<=", a <= b},        {">", a > b},   {">=", a >= b}, {"&&", a && b},
        {"||", a || b},
    };
    for (size_t i = 0; i < COUNT_OF(results); i++)
        if (equal(results[i].operator, operator))
            return results[i].result;
    give_up(t, "'%s' is no operator that a case may use.", operator);
}

static Label as_operand(Number number)
{
    if (!*number.what.text)
        return label("%" PRIu64, number.value);
    return number.operands ? label("(%s)", number.what.text) : number.what;
}

Number combined(Test *t, Number left, const char *operator, Number right)
{
    uint64_t value = apply(t, left.value, operator, right.value);
    if (!left.reading && !right.reading)
        return constant(value, "");
    Quantity *operands = scratch(t, 2 * sizeof *operands);
    operands[0] = quantity_of(t, left);
    operands[1] = quantity_of(t, right);
    return (Number){
        value, label("%s %s %s", as_operand(left).text, operator, as_operand(right).text),
        .reading = operator, .depends_on_time = left.depends_on_time || right.depends_on_time,
        .operands = operands};
}

Number with_operand(Test *t, Number left, const char *operator, uint64_t right)
{
    return combined(t, left, operator, constant(right, ""));
}

Number called(Number number, const char *what, ...)
{
    FORMAT_ARGUMENTS(text, what);
    number.what = label("%s", text);
    free(text);
    return number;
}

Number address_of(const Object *object)
{
    if (!object)
        return constant(0, "NULL");
    return (Number){(uintptr_t)handle_of(object), label("%s", object->name), object->name,
                    "address"};
}

Number answer_is(Test *t, Answer answer, size_t index, const Object *object)
{
    return combined(t, answer_value(answer, index), "==", address_of(object));
}

Number text_length(Answer answer)
{
    return (Number){strlen(answer.contents), label("the length of %s", answer.query), answer.name,
                    "length"};
}

Number text_is(Answer answer, const char *text)
{
    return (Number){
        equal(answer.contents, text),
        label("%s (\"%.60s\") is \"%s\"", answer.query, (const char *)answer.contents, text),
        answer.name, "is_text", .text = text};
}

Number text_contains(Answer answer, const char *text)
{
    return (Number){strstr(answer.contents, text) != NULL,
                    label("%s contains \"%s\"", answer.query, text), answer.name, "contains",
                    .text = text};
}

Number text_has_word(Answer answer, const char *word)
{
    return (Number){lists_word(answer.contents, word), label("%s lists %s", answer.query, word),
                    answer.name, "has_word", .text = word};
}
