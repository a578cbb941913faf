#include "unit.h"

#include <string.h>

#include "base/json.h"
#include "kernel_file/pattern.h"
#include "known/versions.h"

TEST(any_bytes_become_a_string_that_jansson_accepts)
{
    for (uint64_t seed = 1, round = 0; round < 20000; round++) {
        char bytes[8];
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = (char)PICK(&seed, 0, 'a', 0x80, 0x9f, 0xa0, 0xbf, 0xc0, 0xc3, 0xe0, 0xed,
                                  0xf0, 0xf4, 0xff);
        char *valid = valid_utf8(bytes, sizeof bytes);
        json_t *checked = json_string(valid), *original = json_stringn(bytes, sizeof bytes);
        assert_non_null(checked);
        if (original && !memchr(bytes, 0, sizeof bytes))
            assert_memory_equal(valid, bytes, sizeof bytes);
        json_decref(checked);
        json_decref(original);
        free(valid);
    }
}

TEST(counts_above_the_range_of_json_integers_survive)
{
    json_t *value = json_count(UINT64_MAX);
    assert_string_equal(json_string_value(value), "18446744073709551615");
    assert_true(count_of_json(value) == UINT64_MAX);
    json_decref(value);
    assert_string_equal(count_label(5965232).text, "5,965,232");
}

TEST(shell_words_are_quoted)
{
    Text text = {0};
    text_add_shell_word(&text, "a/b-1");
    text_add_shell_word(&text, "it's $(x)");
    text_add_shell_word(&text, "");
    assert_string_equal(text.data, "a/b-1 'it'\\''s $(x)' ''");
    free(text.data);
}

TEST(globs_and_patterns_match)
{
    assert_true(glob_matches("*/a*b?", "x/y/aabbc"));
    assert_false(glob_matches("a*b", "abc"));
    assert_true(pattern_matches("^Intel|gfx[0-9]+$", "AMD gfx906"));
    assert_false(pattern_matches("^Intel|gfx[0-9]+$", "An Intel gfx"));
    assert_true(pattern_matches("a\\.b?c", "a.c"));
    assert_false(pattern_is_supported("(a|b)"));
}

TEST(real_version_strings_fall_in_their_ranges)
{
    assert_true(version_in_range("3.1+debian", "3.1", "3.1"));
    assert_true(version_in_range("580.178.04", "580.99", "580.178.4"));
    assert_true(version_in_range("2026.22.10.0.01_160000", "2022", "2026.22"));
    assert_false(version_in_range("2026.22.10.0.01_160000", "", "2026.22.10.0.1_159999"));
    assert_true(version_in_range("Oclgrind 21.10", "21.9", ""));
    assert_true(version_in_range("1.2 (Oct 29 2020 23:01:05)", "1.2", "1.2.0"));
    assert_true(version_in_range("10.7.5", "10.7", "10.7"));
    assert_false(version_in_range("10.15", "", "10.7"));
    assert_false(version_in_range("r32p1", "", ""));
    assert_false(version_in_range("", "", "9"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_bytes_become_a_string_that_jansson_accepts),
        cmocka_unit_test(counts_above_the_range_of_json_integers_survive),
        cmocka_unit_test(shell_words_are_quoted),
        cmocka_unit_test(globs_and_patterns_match),
        cmocka_unit_test(real_version_strings_fall_in_their_ranges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
