#include <stdlib.h>

#include "base/terminal.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "kernel_file/declarations.h"
#include "kernel_file/first_test.h"
#include "kernel_file/writer.h"

static const char *chosen_kernel(KernelFile *file, const json_t *options)
{
    json_t *names = kernel_names_in(file->source);
    const char *name = get_text(options, "kernel");
    if (!json_array_size(names))
        die("%s: it defines no kernel.", file->name);
    if (!*name && json_array_size(names) > 1)
        die("%s has several kernels, so choose with --kernel.%s", file->name,
            suggest_kernel(file->source, ""));
    if (*name && !array_has_text(names, name))
        die("%s has no kernel '%s'.%s", file->name, name, suggest_kernel(file->source, name));
    name =
        arena_keep(&file->arena, copy_text(*name ? name : text_of_json(json_array_get(names, 0))));
    json_decref(names);
    return name;
}

static int write_header(json_t *options)
{
    refuse_extra_words(options, "new", 1);
    const char *path = text_of_json(json_array_get(get(options, "words"), 0)),
               *out = get_text(options, "out");
    if (!*path || !*out)
        die("'new' needs KERNEL.cl and --out FILE.cl. See 'clcanary new --help'.");
    if (is_file(out))
        die("%s exists, and nothing is overwritten. Choose another --out.", out);
    KernelFile *file = read_kernel_file(path, READ_ALL);
    if (!file->problem && file->test_count)
        die("%s has a header with tests already.", path);
    if (!file->problem)
        add_first_test(file, chosen_kernel(file, options));
    if (file->problem)
        die("%s", file->problem);
    char *problem = write_kernel_file(file, out);
    if (problem)
        die("%s", problem);
    say("Wrote %s. Its sizes and inputs are guesses, so correct them. Its outputs are open.", out);
    say_command("Take them from a driver that you trust:",
                json_pack("[s o s s]", "run", json_text(out), "--reference", "DRIVER"));
    free_kernel_file(file);
    return EXIT_NOTHING_NEW;
}

static const Option options[] = {
    {"--kernel", "kernel", OPTION_TEXT, false, "NAME", "which kernel, where there are several"},
    {"--out", "out", OPTION_PATH, false, "FILE.cl", "the new file"},
    {0},
};

const Command new_command = {
    "new",
    "Make a kernel file of a plain kernel",
    "KERNEL.cl [OPTION]... --out FILE.cl",
    options,
    "It writes a header from the kernel's signature, with small inputs and no expected outputs.\n\n"
    "Example:\n"
    "  clcanary new blur.cl --kernel blur_rows --out my-bug.cl\n"
    "  clcanary run my-bug.cl --driver new.icd --reference old.icd\n",
    write_header,
};
