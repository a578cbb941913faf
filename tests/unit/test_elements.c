#include "unit.h"

#include <float.h>
#include <math.h>

#include "base/memory.h"
#include "model/comparison.h"

static bool floats_match(double expected, double actual, Tolerance tolerance)
{
    return elements_match(TYPE_FLOAT, bits_of_real(TYPE_FLOAT, expected),
                          bits_of_real(TYPE_FLOAT, actual), tolerance);
}

TEST(every_half_survives_a_trip_through_double)
{
    for (uint64_t bits = 0; bits <= 0xffff; bits++)
        if (!isnan(real_of_bits(TYPE_HALF, bits)))
            assert_int_equal(bits_of_real(TYPE_HALF, real_of_bits(TYPE_HALF, bits)), bits);
    assert_int_equal(bits_of_real(TYPE_HALF, 1), 0x3c00);
    assert_int_equal(bits_of_real(TYPE_HALF, 2049), 0x6800); /* a tie goes to even */
    assert_int_equal(bits_of_real(TYPE_HALF, 65520), 0x7c00);
}

TEST(tolerances_mean_what_they_say)
{
    assert_false(floats_match(1, 12345, (Tolerance){.absolute = 1e-6}));
    assert_true(floats_match(1, 1.25, (Tolerance){.absolute = 0.25}));
    assert_true(floats_match(1, 1 + 0x1p-22, (Tolerance){.ulps = 2}));
    assert_false(floats_match(1, 1 + 0x1p-22, (Tolerance){.ulps = 1}));
    assert_true(floats_match(-0x1p-149, 0x1p-149, (Tolerance){.ulps = 2}));
    assert_true(floats_match(NAN, -NAN, (Tolerance){0}));
    assert_false(floats_match(NAN, 1, (Tolerance){.ulps = UINT64_MAX}));
    assert_false(floats_match(INFINITY, -INFINITY, (Tolerance){.absolute = 1}));
    assert_true(elements_match(TYPE_CHAR, 0xff, 1, (Tolerance){.ulps = 2}));
    assert_false(elements_match(TYPE_UCHAR, 0xff, 1, (Tolerance){.ulps = 2}));
}

TEST(an_expected_infinity_is_met_by_itself_alone)
{
    const Tolerance tolerances[] = {
        {.ulps = 1}, {.absolute = INFINITY}, {.relative = 0.5}, {.ulps_from_exact = 2.5}};
    for (size_t i = 0; i < COUNT_OF(tolerances); i++) {
        assert_false(floats_match(INFINITY, FLT_MAX, tolerances[i]));
        assert_false(floats_match(-INFINITY, INFINITY, tolerances[i]));
        assert_true(floats_match(-INFINITY, -INFINITY, tolerances[i]));
    }
}

TEST(a_result_within_ulps_of_the_largest_value_may_overflow)
{
    assert_true(floats_match(FLT_MAX, INFINITY, (Tolerance){.ulps = 1}));
    assert_true(floats_match(-FLT_MAX, -INFINITY, (Tolerance){.ulps_from_exact = 1}));
    assert_false(floats_match(FLT_MAX, INFINITY, (Tolerance){.ulps_from_exact = 0.5}));
    assert_false(floats_match(FLT_MAX, -INFINITY, (Tolerance){.ulps_from_exact = 4}));
    assert_false(floats_match(FLT_MAX, INFINITY, (Tolerance){0}));
    assert_false(floats_match(1, INFINITY, (Tolerance){.ulps_from_exact = 8192}));
}

TEST(zeros_and_nans_can_be_told_apart)
{
    assert_true(floats_match(0.0, -0.0, (Tolerance){0}));
    assert_false(floats_match(0.0, -0.0, (Tolerance){.is_exact = true}));
    assert_false(floats_match(NAN, -NAN, (Tolerance){.is_exact = true}));
    assert_true(floats_match(-0.0, -0.0, (Tolerance){.is_exact = true}));
    assert_false(floats_match(-0.0, 0.0, (Tolerance){.ulps = 4, .has_signed_zeros = true}));
    assert_true(floats_match(NAN, -NAN, (Tolerance){.has_signed_zeros = true}));
}

TEST(a_relative_tolerance_scales_with_the_expected_value)
{
    assert_true(floats_match(-1000, -1010, (Tolerance){.relative = 0.01}));
    assert_false(floats_match(-1000, -1011, (Tolerance){.relative = 0.01}));
    assert_false(floats_match(0, 1e-9, (Tolerance){.relative = 0.01}));
    assert_true(floats_match(0, 1e-9, (Tolerance){.absolute = 1e-8, .relative = 0.01}));
}

TEST(error_is_measured_from_the_exact_value_in_its_own_ulp)
{
    static const struct {
        double rounded, residual, actual, error;
    } rows[] = {
        {1.5, 0.25, 1.5, 0.25},
        {1.5, 0.25, 1.5 + 0x1p-52, 0.75},
        {1.5, 0.25, 1.5 - 0x1p-52, 1.25},
        {1, 0.25, 1 - 0x1p-52, 1.25},  /* two steps down, each half an ulp */
        {1, -0.25, 1 + 0x1p-52, 2.25}, /* one step up, of two ulps */
        {-1, 0.25, -1 - 0x1p-52, 2.25},
        {0, 0.25, 0x1p-1074, 0.75},
        {DBL_MAX, 0.75, INFINITY, 0.25},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Data expected = values(TYPE_DOUBLE, 1, &rows[i].rounded);
        expected.residuals = &rows[i].residual;
        uint64_t actual = bits_of_real(TYPE_DOUBLE, rows[i].actual);
        expected.tolerance.ulps_from_exact = rows[i].error;
        assert_true(data_accepts(&expected, 0, actual));
        expected.tolerance.ulps_from_exact -= 0.01;
        assert_false(data_accepts(&expected, 0, actual));
    }
}

TEST(padding_is_not_compared)
{
    Data vectors = fill(TYPE_INT, 8, 1), structs = fill(TYPE_UCHAR, 6, 1);
    vectors.is_padded = true;
    structs.is_struct_padding = (bool[]){false, true, false};
    structs.struct_size = 3;
    for (size_t i = 0; i < 6; i++) {
        assert_int_equal(data_accepts(&vectors, i, 2), i == 3);
        assert_int_equal(data_accepts(&structs, i, 2), i == 1 || i == 4);
    }
}

TEST(patterns_give_their_elements)
{
    Data rows = cycle(TYPE_UINT, 100, 10, 4, 3), down = sequence(TYPE_INT, 5, 1, (uint64_t)-1);
    assert_int_equal(data_element(&rows, 11), 12);
    assert_int_equal(data_element(&rows, 12), 10);
    assert_string_equal(element_label(TYPE_INT, data_element(&down, 3)).text, "-2");
    assert_int_equal(sentinel(TYPE_USHORT, 1).fill, 0xcdcd);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_half_survives_a_trip_through_double),
        cmocka_unit_test(tolerances_mean_what_they_say),
        cmocka_unit_test(an_expected_infinity_is_met_by_itself_alone),
        cmocka_unit_test(a_result_within_ulps_of_the_largest_value_may_overflow),
        cmocka_unit_test(zeros_and_nans_can_be_told_apart),
        cmocka_unit_test(a_relative_tolerance_scales_with_the_expected_value),
        cmocka_unit_test(error_is_measured_from_the_exact_value_in_its_own_ulp),
        cmocka_unit_test(padding_is_not_compared),
        cmocka_unit_test(patterns_give_their_elements),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
