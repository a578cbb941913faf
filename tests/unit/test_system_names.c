#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "base/files.h"
#include "base/json.h"
#include "base/system_names.h"

/* What the pretended Mac answers, by sysctl name. */
static json_t *answers;
static char *folder, *file;

static int set_up(void **state)
{
    folder = make_temporary_folder();
    file = format("%s/SystemVersion.plist", folder);
    *state = json_pack("{ss ss ss}", "os", "from uname", "os_version", "10.0.22631", "os_build",
                       "from uname");
    return 0;
}

static int tear_down(void **state)
{
    remove_tree(folder);
    free(folder);
    free(file);
    json_decref(*state);
    return 0;
}

static bool read_answer(const char *name, void *value, size_t size)
{
    const json_t *answer = get(answers, name);
    int number = (int)json_integer_value(answer);
    if (json_is_string(answer))
        snprintf(value, size, "%s", json_string_value(answer));
    else if (answer && size == sizeof number)
        memcpy(value, &number, size);
    return answer != NULL;
}

static void describe_mac_with(json_t *host, json_t *owned_answers)
{
    answers = owned_answers;
    describe_macos(host, read_answer, folder);
    json_decref(answers);
}

static void a_mac_gives_its_version_build_and_model(void **state)
{
    describe_mac_with(*state, json_pack("{ss ss ss si}", "kern.osproductversion", "14.4.1",
                                        "kern.osversion", "23E224", "hw.model", "Mac14,2",
                                        "sysctl.proc_translated", 0));
    assert_string_equal(get_text(*state, "os"), "macOS");
    assert_string_equal(get_text(*state, "os_version"), "14.4.1");
    assert_string_equal(get_text(*state, "os_build"), "23E224");
    assert_string_equal(get_text(*state, "model"), "Mac14,2");
    assert_true(json_is_false(get(*state, "rosetta")));
}

static void rosetta_is_noticed(void **state)
{
    describe_mac_with(*state, json_pack("{si}", "sysctl.proc_translated", 1));
    assert_true(json_is_true(get(*state, "rosetta")));
}

static void an_old_mac_is_read_from_its_property_list(void **state)
{
    write_text(file, "<dict>\n\t<key>ProductName</key>\n\t<string>Mac OS X</string>\n"
                     "\t<key>ProductVersion</key>\n\t<string>10.13.2</string>\n</dict>\n");
    describe_mac_with(*state, json_pack("{ss}", "kern.osversion", "17C88"));
    assert_string_equal(get_text(*state, "os_version"), "10.13.2");
    assert_true(json_is_false(get(*state, "rosetta")));
}

static void darwins_version_is_never_passed_off_as_the_products(void **state)
{
    describe_mac_with(*state, json_object());
    assert_string_equal(get_text(*state, "os_version"), "");
}

static void linux_is_named_by_its_distribution(void **state)
{
    write_text(file, "# a comment\nPRETTY_NAME=\"Fedora Linux 41\"\nNAME=\"Fedora Linux\"\n"
                     "VERSION_ID=41\n");
    describe_linux(*state, file);
    assert_string_equal(get_text(*state, "os"), "Fedora Linux");
    assert_string_equal(get_text(*state, "os_version"), "41");
}

static void linux_without_a_release_file_keeps_unames_words(void **state)
{
    describe_linux(*state, file);
    assert_string_equal(get_text(*state, "os"), "from uname");
}

static void a_windows_build_includes_its_update(void **state)
{
    describe_windows(*state, 4317);
    assert_string_equal(get_text(*state, "os"), "Windows");
    assert_string_equal(get_text(*state, "os_version"), "10.0.22631");
    assert_string_equal(get_text(*state, "os_build"), "22631.4317");
}

static void exceptions_have_names_and_exits_have_none(void **state)
{
    (void)state;
    Label known = windows_exception_name(0xC0000005), other = windows_exception_name(0xC0000135);
    Label failure = windows_exception_name(3), minus_one = windows_exception_name(UINT32_MAX);
    assert_string_equal(known.text, "EXCEPTION_ACCESS_VIOLATION");
    assert_string_equal(other.text, "exception 0xC0000135");
    assert_string_equal(failure.text, "");
    assert_string_equal(minus_one.text, "");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_mac_gives_its_version_build_and_model),
        TEST(rosetta_is_noticed),
        TEST(an_old_mac_is_read_from_its_property_list),
        TEST(darwins_version_is_never_passed_off_as_the_products),
        TEST(linux_is_named_by_its_distribution),
        TEST(linux_without_a_release_file_keeps_unames_words),
        TEST(a_windows_build_includes_its_update),
        TEST(exceptions_have_names_and_exits_have_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
