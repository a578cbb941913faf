#include <stdio.h>
#include <stdlib.h>

#include "base/embedded.h"
#include "base/json.h"
#include "base/os.h"
#include "base/suggest.h"
#include "base/terminal.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/internal_command.h"
#include "cli/python.h"
#include "supervisor/drivers.h"
#include "worker/worker.h"

static const Command report_command = {
    .name = "report", .purpose = "Render one run, or a matrix of many, as HTML and JUnit"};
static const Command compare_command = {.name = "compare",
                                        .purpose = "Show what changed between two runs"};
static const Command ticket_command = {
    .name = "ticket", .purpose = "Write a vendor ticket with a standalone reproducer"};

static const Command show_command = {
    .name = "show", .purpose = "Print the findings of a run, or all that is known of one"};

static const Command *const commands[] = {
    &run_command,     &show_command,    &diagnose_command, &hunt_command,   &compare_command,
    &report_command,  &ticket_command,  &capture_command,  &reduce_command, &new_command,
    &explain_command, &devices_command, &list_command,     &known_command,
};

static char *help_text(void)
{
    Text help = {0};
    text_add(&help, "clcanary tells what is wrong with an OpenCL driver, and what has changed.\n\n"
                    "Usage: clcanary COMMAND [OPTION]...\n\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        text_add(&help, "  %-8s %s\n", commands[i]->name, commands[i]->purpose);
    text_add(
        &help,
        "\n'clcanary COMMAND --help' describes a command, and --version prints the version.\n\n"
        "Examples:\n"
        "  clcanary run\n"
        "  clcanary diagnose --driver new.icd --reference old.icd --out why -- ./my-program\n"
        "  clcanary compare results/before results/after\n"
        "  clcanary ticket results/after large-range/above-int32 --out ticket\n");
    return text_finish(&help);
}

static const Command *find_command(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (equal(commands[i]->name, name))
            return commands[i];
    json_t *names = json_pack("[ss]", "--help", "--version");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        json_array_append_new(names, json_string(commands[i]->name));
    die("there is no command '%s'.%s See 'clcanary --help'.", name, did_you_mean(name, names));
}

static int hand_to_python(int count, char **words)
{
    json_t *arguments = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(arguments, json_string_nocheck(words[i]));
    int status = run_python(arguments);
    return status == PYTHON_UNAVAILABLE ? EXIT_TROUBLE : status;
}

static int obey(int argc, char **argv)
{
    if (argc == 3 && equal(argv[1], "help") && *argv[2] != '-')
        return obey(3, (char *[]){argv[0], argv[2], "--help"});
    if (argc < 2 || equal(argv[1], "--help") || equal(argv[1], "-h") || equal(argv[1], "help")) {
        char *help = help_text();
        if (argc < 2)
            fputs(help, stderr);
        else
            print_verbatim("%s", help);
        free(help);
        return argc < 2 ? EXIT_TROUBLE : EXIT_NOTHING_NEW;
    }
    if (equal(argv[1], "worker"))
        return serve_requests();
    if (equal(argv[1], "internal"))
        return answer_python(argc - 2, argv + 2);
    if (equal(argv[1], "--version")) {
        say("clcanary %s (%s)", tool_version, tool_commit);
        return EXIT_NOTHING_NEW;
    }

    const Command *command = find_command(argv[1]);
    if (!command->run)
        return hand_to_python(argc - 1, argv + 1);
    json_t *options = parse_options(command, argc - 2, argv + 2);
    int status = command->run(options);
    json_decref(options);
    remove_driver_environments();
    return status;
}

int main(int argc, char **argv)
{
    argv = os_start(&argc, argv);
    json_object_seed(0); /* before any thread, as Jansson's manual asks */
    set_program_name(argv[0]);
    return status_after_output(obey(argc, argv));
}
