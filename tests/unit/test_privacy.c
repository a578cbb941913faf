#include "unit.h"

#include <string.h>

#include "base/files.h"
#include "base/json.h"
#include "base/memory.h"
#include "record/privacy.h"

static const Identity kim = {"/home/kim", "kim", "debian"}, root = {"/root", "root", "gpu"},
                      on_windows = {"C:\\Users\\Kim Lee", "Kim Lee", "DESK"},
                      renamed = {"/home/k.lee", "kim", "debian"};

/* Frees `actual`. */
static void assert_text(char *actual, const char *expected)
{
    assert_string_equal(actual, expected);
    free(actual);
}

TEST(real_paths_lose_the_person_and_nothing_else_changes)
{
    static const struct {
        const Identity *identity;
        char *(*redactor)(const Identity *, const char *);
        const char *given, *expected; /* NULL for no change */
    } rows[] = {
        {&kim, redact_log, "/home/kim/a /home/kimono /tmp/of-kim/x kim@debian: skim",
         "~/a /home/kimono /tmp/of-$USER/x $USER@$HOSTNAME: skim"},
        {&kim, redact_log, "no /mnt/data/kim. Nor /home/kim.", "no /mnt/data/$USER. Nor ~."},
        {&kim, redact_log, "-I/mnt/kim -L/home/kim/lib", "-I/mnt/$USER -L~/lib"},
        {&kim, redact_log, "\033[1m/mnt/kim/a.cl:3: a/kim", "\033[1m/mnt/$USER/a.cl:3: a/kim"},
        {&kim, redact_log, "/opt:/mnt/kim:../kim", "/opt:/mnt/$USER:../$USER"},
        {&kim, redact_log, "file:///mnt/kim/a", "file:///mnt/$USER/a"},
        {&kim, redact_log, "in /mnt/my data/kim and", "in /mnt/my data/$USER and"},
        {&kim, redact_log, "no '/a b c/kim'", "no '/a b c/$USER'"},
        {&kim, redact_log, "at D:\\work\\Kim on debian", "at D:\\work\\$USER on $HOSTNAME"},
        {&kim, redact_message, "PoCL 3.1+debian", NULL},
        {&kim, redact_path, "/home/kim-old/a", "/home/$USER-old/a"},
        {&kim, redact_path, "/net/debian/home/kim", "/net/$HOSTNAME/home/$USER"},
        {&renamed, redact_path, "/backup/home/k.lee/a", "/backup$HOME/a"},
        {&root, redact_log, "/root/k.cl:3: x = sum/root;", "~/k.cl:3: x = sum/root;"},
        {&root, redact_log, "(a + b)/root/2 + c[0]/root + d /root + e / root/2 //root/2", NULL},
        {&root, redact_log, "    int gpu = 1;\n", NULL},
        {&root, redact_log, "HOME=/root", "HOME=~"},
        {&root, redact_message, "/tmp/k.cl sum/root", NULL},
        {&root, redact_path, "area/root", NULL},
        {&root, redact_path, "/tmp/cube-root.cl", NULL},
        {&root, redact_command, "clcanary run /opt/a area/root a/root/b --driver /root/a.so",
         "clcanary run /opt/a area/root a/root/b --driver ~/a.so"},
        {&root, redact_command, "A=/root/a clcanary run /mnt/root '/root/it'\\''s'",
         "A=~/a clcanary run '/mnt/$USER' '~/it'\\''s'"},
        {&on_windows, redact_path, "c:/users/kim lee/a.dll", "~/a.dll"},
        {&on_windows, redact_path, "\\\\server\\share\\Kim Lee", "\\\\server\\share\\$USER"},
        {&on_windows, redact_log, "C:\\Users\\Kim Lee\\a.cl, D:\\Kim Lee", "~\\a.cl, D:\\$USER"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *expected = rows[i].expected ? rows[i].expected : rows[i].given;
        assert_text(rows[i].redactor(rows[i].identity, rows[i].given), expected);
        assert_text(rows[i].redactor(rows[i].identity, expected), expected);
    }
}

/* A document with `machine` wherever the machine speaks, and a home path everywhere else. */
static json_t *document_with(const char *machine)
{
    static const char pattern[] =
        "{'label': M, 'environment': {'A': M}, 'loader': {'library': M}, 'file': M, 'id': K,"
        " 'settings': {'selection': [M], 'drivers': [M], 'known_issues': [M], 'baseline': M,"
        "              'label': M},"
        " 'drivers': [{'library': M, 'path': M, 'output': M, 'message': M}],"
        " 'devices': [{'library': M, 'driver_version': M}],"
        " 'case': K, 'source': K, 'depends_on': [K], 'observed': {'path': K, 'message': K},"
        " 'command': M, 'message': M, 'output': M, 'callbacks': [M],"
        " 'parts': [{'name': K, 'message': M}], 'evidence': {'oclgrind': {'output': M}},"
        " 'attempts': [{'message': M, 'steps': [{'log': M, 'args': {'file': K}}]}],"
        " 'steps': [{'log': M, 'args': {'source': K, 'options': K, 'name': K}, 'actual': K,"
        "            'expected': {'file': K}, 'exact': {'path': K}, 'differences': [{'log': K}]}]}";
    Text text = {0};
    for (const char *c = pattern; *c; c++)
        if (*c == 'M' || *c == 'K')
            text_add(&text, "\"%s\"", *c == 'M' ? machine : "/home/kim/a");
        else
            text_add(&text, "%c", *c == '\'' ? '"' : *c);
    json_t *document = parse_json_or_die(text.data, "the pattern");
    free(text.data);
    return document;
}

TEST(its_place_decides_whether_a_string_is_redacted)
{
    json_t *given = document_with("/home/kim/a"), *expected = document_with("~/a");
    json_t *clean = redact(&kim, given);
    char *expected_line = json_line(expected);
    assert_text(json_line(clean), expected_line);
    free(expected_line);
    json_decref(given);
    json_decref(expected);
    json_decref(clean);
}

TEST(expanding_undoes_redacting)
{
    static const char *const starts[] = {"/home/kim", "/home/k.lee", "/mnt", "/home"};
    static const char *const pieces[] = {"/",         "/kim",        "-kim",    "_kim",
                                         "/home/kim", "/home/k.lee", "/kimono", " a",
                                         "/~",        "/$",          "/debian", "'"};
    for (uint64_t seed = 1, round = 0; round < 2000; round++) {
        const Identity *identity = below(&seed, 2) ? &kim : &renamed;
        Text path = {0};
        text_add(&path, "%s", starts[below(&seed, COUNT_OF(starts))]);
        for (uint64_t left = below(&seed, 6); left; left--)
            text_add(&path, "%s", pieces[below(&seed, COUNT_OF(pieces))]);
        char *clean = redact_path(identity, path.data);
        for (const char *at = clean; (at = strstr(at, "kim")) != NULL; at++)
            assert_true(starts_with(at, "kimono"));
        assert_text(expand_path(identity, clean), path.data);
        free(clean);
        free(path.data);
    }
}

TEST(a_folder_may_really_be_called_like_a_stand_in)
{
    char *home = make_temporary_folder(), *folder = format("%s/$USER/kim/~", home);
    assert_int_equal(make_folders(folder), 0);
    Identity identity = {home, "kim", "debian"};
    assert_text(redact_path(&identity, folder), "~/$USER/$USER/~");
    assert_text(expand_path(&identity, "~/$USER/$USER/~"), folder);
    assert_text(expand_path(&identity, folder), folder);
    remove_tree(home);
    free(home);
    free(folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_paths_lose_the_person_and_nothing_else_changes),
        cmocka_unit_test(its_place_decides_whether_a_string_is_redacted),
        cmocka_unit_test(expanding_undoes_redacting),
        cmocka_unit_test(a_folder_may_really_be_called_like_a_stand_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
