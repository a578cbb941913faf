#include "cli/internal_command.h"

#include <stdio.h>
#include <stdlib.h>
#include <uv.h>

#include "base/embedded.h"
#include "base/terminal.h"
#include "cli/coverage.h"
#include "kernel_file/definitions.h"
#include "known/versions.h"
#include "record/formats.h"
#include "record/results_file.h"

enum { STANDARD_OUTPUT = 1 };

static void print_and_release(json_t *value)
{
    char *line = json_line(value);
    print_verbatim("%s", line);
    free(line);
    json_decref(value);
}

/* Python has read the file, in whichever encoding it was saved, and has checked its format. */
static void upgrade_standard_input(void)
{
    json_error_t error;
    json_t *results = json_loadf(stdin, JSON_ALLOW_NUL, &error);
    if (!results)
        die("not valid JSON: %s", error.text);
    upgrade_results(results);
    print_and_release(results);
}

static void print_journal_as_results(const char *path)
{
    Journal *journal = journal_open(path, false);
    int error = send_results(journal, STANDARD_OUTPUT);
    journal_close(journal);
    if (error)
        die("standard output: %s", uv_strerror(error));
}

static void print_version_numbers(const char *text)
{
    Version version = parse_version(text);
    json_t *numbers = json_array();
    for (size_t i = 0; i < version.count; i++)
        json_array_append_new(numbers, json_count(version.segments[i]));
    print_and_release(numbers);
}

static void print_routine(const char *name)
{
    const char *source = embedded_text(label("runner/opencl/routines/%s.h", name).text);
    if (!source)
        die("This clcanary has no routine '%s'. Use the release that made the results.", name);
    print_and_release(json_text(source));
}

static void print_source_for_kernels(const char *kernels)
{
    json_t *source = json_loadf(stdin, JSON_DECODE_ANY, NULL);
    char *rest = source_for_kernels(text_of_json(source), kernels);
    print_and_release(json_text(rest));
    free(rest);
    json_decref(source);
}

int answer_python(int count, char **words)
{
    if (count == 1 && equal(words[0], "upgrade"))
        upgrade_standard_input();
    else if (count == 2 && equal(words[0], "journal"))
        print_journal_as_results(words[1]);
    else if (count == 2 && equal(words[0], "version"))
        print_version_numbers(words[1]);
    else if (count == 2 && equal(words[0], "routine"))
        print_routine(words[1]);
    else if (count == 2 && equal(words[0], "kernels"))
        print_source_for_kernels(words[1]);
    else if (count == 1 && equal(words[0], "coverage"))
        print_and_release(coverage_json());
    else
        die("'internal' is for clcanary's own use. Try 'clcanary --help'.");
    return EXIT_NOTHING_NEW;
}
