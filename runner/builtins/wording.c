#include "builtins/wording.h"

#include <math.h>
#include <stdlib.h>

#include "builtins/source.h"

static Label signature_of(const Check *check)
{
    const Form *form = check->form;
    Text text = {0};
    for (size_t i = 0; i < form->argument_count; i++) {
        const Operand *argument = &form->arguments[i];
        text_join(&text, ", ", "%s", vector_name(argument->type, lanes_of(check, argument)).text);
    }
    Label signature = label("%s(%s)%s%s%s%s", expanded(check, form->name).text, text.data,
                            *form->remark ? ", " : "", form->remark,
                            *form->option ? ", under " : "", form->option);
    free(text.data);
    return signature;
}

Label name_of_part(const Check *check, Aspect aspect)
{
    return label("%s%s", signature_of(check).text,
                 check->is_of_constants ? ", constants"
                 : aspect == EDGE_CASES ? ", edge cases"
                                        : "");
}

Label name_of_function(const Check *check)
{
    Check scalar = *check;
    scalar.width = 1; /* a whole vector keeps its lanes */
    return signature_of(&scalar);
}

/* With the fewest digits that tell it from its neighbours. */
static Label number_text(Type type, uint64_t bits)
{
    if (!type_is_real(type))
        return type_is_signed(type) ? element_label(type, bits) : label("%" PRIu64, bits);
    double value = real_of_bits(type, bits);
    for (int digits = 5; digits < 17 && isfinite(value); digits++) {
        Label text = label("%.*g", digits, value);
        if (bits_of_real(type, strtod(text.text, NULL)) == bits)
            return text;
    }
    return element_label(type, bits);
}

char *input_text(const Batch *batch, Spot spot)
{
    const Form *form = batch->check->form;
    size_t input = input_at(batch, spot.item, spot.lane);
    Text text = {0};
    for (size_t i = 0; i < form->argument_count; i++) {
        const Operand *argument = &form->arguments[i];
        for (unsigned lane = 0; lane < argument->lanes; lane++)
            text_join(&text, ", ", "%s%s%s", argument->lanes > 1 && !lane ? "(" : "",
                      number_text(argument->type, operand_bits(argument, input, lane)).text,
                      lane && lane + 1 == argument->lanes ? ")" : "");
    }
    return text_finish(&text);
}

static bool has_other_inputs(const Batch *batch, size_t first_item, size_t item_count, size_t input)
{
    const size_t *inputs = batch->inputs + first_item * batch->inputs_per_item;
    for (size_t i = 0; i < item_count * batch->inputs_per_item; i++)
        if (inputs[i] != input)
            return true;
    return false;
}

static void add_error(Text *text, Type type, const Expected *expected, Spot spot)
{
    const Tolerance *allowed = &expected->tolerance;
    if (!type_is_real(type) || !isfinite(spot.error))
        return;
    double distance = fabs(real_of_bits(type, spot.actual) - real_of_bits(type, expected->bits));
    if (distance == 0)
        text_add(text, " The zero has the wrong sign.");
    else if (allowed->absolute > 0 && allowed->ulps_from_exact == 0)
        text_add(text, " The error is %.3g, and the bound is %.3g.", distance, allowed->absolute);
    else
        text_add(text, " The error is %.5g ulp, and the bound is %g.", spot.error,
                 fmax(allowed->ulps_from_exact, (double)allowed->ulps));
}

char *describe_wrong_result(const Batch *batch, Spot spot)
{
    const Operand *result = &batch->check->form->result;
    size_t input = input_at(batch, spot.item, spot.lane);
    Expected expected = expected_at(batch, spot.item, spot.lane);
    char *arguments = input_text(batch, spot);
    Text text = {0};
    text_add(&text, "For %s", arguments);
    free(arguments);
    if (has_other_inputs(batch, spot.item, 1, input))
        text_add(&text, ", beside other values in its vector,");
    else if (has_other_inputs(batch, 0, batch->item_count, input))
        text_add(&text, ", beside other %s,",
                 batch->check->is_of_constants ? "constants" : "values in its launch");
    text_add(&text, " %s", result->lanes > 1 ? label("lane %u", spot.lane).text : "the result");
    if (spot.actual == sentinel(result->type, 1).fill && type_size(result->type) > 1)
        text_add(&text, " is never stored");
    else
        text_add(&text, " is %s", number_text(result->type, spot.actual).text);
    text_add(&text, "; expected %s.", number_text(result->type, expected.bits).text);
    add_error(&text, result->type, &expected, spot);
    return text_finish(&text);
}
