/* What the built-ins' judge lets pass, over the whole table. */
#include <math.h>

#include "builtins/allowances.h"
#include "model/comparison.h"
#include "unit.h"

static const Allowances full = {310};

static Form form_named(const char *name, Type type)
{
    size_t index = 0;
    for (; index < form_count(); index++)
        if (equal(form_at(index).name, name) && form_at(index).type == type)
            break;
    assert_true(index < form_count());
    return form_at(index);
}

/* The first input with that first argument. */
static size_t input_with(const Form *form, double value)
{
    const Operand *first = &form->arguments[0];
    size_t input = 0;
    while (input < form->input_count &&
           operand_bits(first, input, 0) != bits_of_real(first->type, value))
        input++;
    assert_true(input < form->input_count);
    return input;
}

static bool allows(const Allowances *allowances, const char *name, double argument, double result)
{
    Form form = form_named(name, TYPE_FLOAT);
    size_t input = input_with(&form, argument);
    Expected expected = expected_of(allowances, &form, input, 0);
    return standing_of(allowances, &form, input) != DEMANDED ||
           is_as_expected(form.result.type, &expected, bits_of_real(TYPE_FLOAT, result));
}

static bool is_ordinary(Type type, uint64_t bits)
{
    double magnitude = fabs(real_of_bits(type, bits));
    return magnitude > 0x1p-8 && magnitude < 0x1p8;
}

/* Counted in steps of the bits, which shares nothing with the judge's arithmetic. */
static void check_both_sides_of_the_bound(const Form *form, size_t input)
{
    Type type = form->result.type;
    Expected expected = expected_of(&full, form, input, 0);
    uint64_t steps = (uint64_t)expected.tolerance.ulps_from_exact;
    if (expected.tolerance.absolute > 0 || steps > 16)
        return;
    if (type_is_real(type) && !is_ordinary(type, expected.bits))
        return;
    uint64_t mask = UINT64_MAX >> (64 - 8 * type_size(type));
    assert_true(is_as_expected(type, &expected, expected.bits));
    if (steps)
        assert_true(is_as_expected(type, &expected, expected.bits - (steps - 1)));
    assert_false(is_as_expected(type, &expected, (expected.bits + steps + 1 + !!steps) & mask));
}

TEST(every_form_has_a_rule_and_can_fail)
{
    for (size_t index = 0; index < form_count(); index++) {
        Form form = form_at(index);
        assert_true(form.rule && form.edge_rule);
        size_t tried = 0;
        for (size_t input = 0; input < form.usual_input_count; input++) {
            tried += standing_of(&full, &form, input) != LEFT_OUT;
            if (standing_of(&full, &form, input) == DEMANDED)
                check_both_sides_of_the_bound(&form, input);
        }
        assert_true(tried > 0);
    }
}

TEST(an_edge_case_has_no_tolerance)
{
    assert_true(allows(&full, "tanh", INFINITY, 1));
    assert_false(allows(&full, "tanh", INFINITY, 1 - 0x1p-24));
    assert_true(allows(&full, "sinpi", 1, 0.0));
    assert_false(allows(&full, "sinpi", 1, -0.0));
    assert_true(allows(&(Allowances){120, .is_embedded = true}, "sinpi", -1, 0.0));
}

TEST(what_no_text_prescribes_has_its_tolerance)
{
    assert_true(allows(&full, "exp10", 0, 1 - 0x1p-24));
    assert_true(allows(&full, "rsqrt", -0.0, INFINITY));
    assert_true(allows(&full, "rsqrt", -0.0, -INFINITY));
    assert_true(allows(&full, "max", NAN, 7));
    assert_true(allows(&full, "half_sin", 0x1p31, 7));
    /* The exact value lies just above 1, where the ulp is twice that below. */
    assert_true(allows(&full, "cosh", 0x1p-126, 1 + 4 * 0x1p-23));
}

TEST(a_result_near_the_largest_may_overflow_and_one_far_past_it_must)
{
    assert_true(allows(&full, "exp2", 128, largest_real(TYPE_FLOAT)));
    assert_true(allows(&full, "exp2", 128, INFINITY));
    assert_false(allows(&full, "exp2", 1000, largest_real(TYPE_FLOAT)));
    assert_false(allows(&full, "exp2", 126, INFINITY));
}

TEST(subnormals_may_be_flushed_only_where_they_are_not_promised)
{
    Allowances flushing = full;
    flushing.of_type[TYPE_FLOAT].may_flush = true;
    assert_false(allows(&full, "exp", -100, 0));
    assert_true(allows(&flushing, "exp", -100, -0.0));
    assert_true(allows(&full, "half_exp", -100, 0));
    assert_false(allows(&flushing, "exp", -100, 0x1p-120));
    assert_false(allows(&full, "log", 0x1p-149, -INFINITY));
    assert_true(allows(&flushing, "log", 0x1p-149, -INFINITY));
}

TEST(a_device_that_rounds_to_zero_gets_one_step)
{
    Allowances truncating = {120, .is_embedded = true};
    truncating.of_type[TYPE_FLOAT].rounds_to_zero = true;
    Form sum = form_named("operator+", TYPE_FLOAT);
    size_t input = input_with(&sum, 7);
    Expected strict = expected_of(&full, &sum, input, 0);
    Expected loose = expected_of(&truncating, &sum, input, 0);
    assert_false(is_as_expected(TYPE_FLOAT, &strict, strict.bits - 1));
    assert_true(is_as_expected(TYPE_FLOAT, &loose, loose.bits - 1));
    assert_false(is_as_expected(TYPE_FLOAT, &loose, loose.bits - 2));
}

TEST(a_rule_binds_from_the_version_that_states_it)
{
    Form conversion = form_named("convert_int$n_sat", TYPE_FLOAT);
    size_t nan = input_with(&conversion, NAN);
    assert_int_equal(standing_of(&(Allowances){300}, &conversion, nan), ADVISED);
    assert_int_equal(standing_of(&full, &conversion, nan), DEMANDED);
    Form length = form_named("length", TYPE_FLOAT);
    assert_int_equal(standing_of(&(Allowances){120}, &length, 0), ADVISED);
    assert_int_equal(standing_of(&(Allowances){300, .is_embedded = true}, &length, 0), MEASURED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_has_a_rule_and_can_fail),
        cmocka_unit_test(an_edge_case_has_no_tolerance),
        cmocka_unit_test(what_no_text_prescribes_has_its_tolerance),
        cmocka_unit_test(a_result_near_the_largest_may_overflow_and_one_far_past_it_must),
        cmocka_unit_test(subnormals_may_be_flushed_only_where_they_are_not_promised),
        cmocka_unit_test(a_device_that_rounds_to_zero_gets_one_step),
        cmocka_unit_test(a_rule_binds_from_the_version_that_states_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
