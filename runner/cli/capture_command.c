#include <stdlib.h>
#include <uv.h>

#include "base/environment.h"
#include "base/files.h"
#include "base/os.h"
#include "base/terminal.h"
#include "capture/records.h"
#include "cli/captured.h"
#include "cli/child.h"
#include "cli/commands.h"
#include "supervisor/drivers.h"
#include "supervisor/process.h"

#define LAYER "lib/clcanary/libclcanary-capture.so"

/* A program that loads a binary shows no source. NULL removes a variable. */
static const char *const cache_switches[][2] = {
    {"PYOPENCL_NO_CACHE", "1"},  {"OPENCV_OPENCL_CACHE_ENABLE", "0"}, {"CLFFT_CACHE_PATH", NULL},
    {"CLBLAS_CACHE_PATH", NULL}, {"VIENNACL_CACHE_PATH", NULL},
};

char *find_capture_layer(void)
{
#if defined(OS_IS_MACOS) || !defined(__linux__)
    die("a program can be captured on Linux only, since it takes a loader with layers, and macOS "
        "has "
        "no loader. Files that were captured there run here too.");
#endif
    Arena arena = {0};
    const char *root = find_root_with(&arena, LAYER);
    if (!root)
        die("this copy of clcanary has no " LAYER ", which records a program's launches.");
    char *layer = format("%s/" LAYER, root);
    arena_free(&arena);
    return layer;
}

static char **environment_for(Arena *arena, const json_t *options, const char *layer,
                              const char *records)
{
    const char *others = arena_keep(arena, path_variable("OPENCL_LAYERS"));
    const char *layers = others ? arena_keep(arena, format("%s:%s", others, layer)) : layer;
    json_t *changes =
        json_pack("{so so sO?}", "OPENCL_LAYERS", json_string_nocheck(layers), RECORDS_VARIABLE,
                  json_string_nocheck(records), KERNELS_VARIABLE, get(options, "kernel"));
    for (size_t i = 0; i < COUNT_OF(cache_switches); i++)
        put_text(changes, cache_switches[i][0], cache_switches[i][1]);
    json_t *libraries = get(options, "drivers") ? driver_libraries(get(options, "drivers")) : NULL;
    char **environment =
        libraries ? driver_environment(libraries, changes) : environment_with(arena, changes);
    json_decref(libraries);
    json_decref(changes);
    return environment;
}

void make_empty_folder(const char *folder)
{
    json_t *names = list_folder(folder);
    if (json_array_size(names))
        die("%s is not empty, and nothing is overwritten. Choose another --out.", folder);
    json_decref(names);
    int error = make_folders(folder);
    if (error)
        die("%s: cannot make this folder: %s", folder, uv_strerror(error));
}

static int capture(json_t *options)
{
    Arena arena = {0};
    const char *layer = arena_keep(&arena, find_capture_layer()),
               *folder = get_text(options, "out");
    if (!*folder || !json_array_size(get(options, "words")))
        die("'capture' needs --out DIR, and the program behind '--'. See 'clcanary capture "
            "--help'.");
    make_empty_folder(folder);
    char *records =
        arena_keep(&arena, format("%s/.records", (char *)arena_keep(&arena, real_path(folder))));
    char **words = word_list(&arena, get(options, "words"));
    char **environment = environment_for(&arena, options, layer, records);
    make_empty_folder(records);

    catch_stop_signals();
    Exit ending = run_child(words, environment);
    forget_stop(); /* Ctrl-C is the usual end of many programs */
    if (ending.error) {
        remove_tree(records);
        die("cannot start %s: %s", words[0], uv_strerror(ending.error));
    }
    os_join_output_to_errors(); /* the standard output is the program's alone */
    if (ending.signal_number)
        say_styled(STYLE_BAD, "%s died of %s.", words[0],
                   os_death_name(ending.status, ending.signal_number).text);
    Discovery discovery = discover_for(options, NULL);
    show_driver_trouble(discovery.drivers);
    show_failed_calls(records, &discovery);
    write_captured_files(records, folder, &discovery, get_flag(options, "open_outputs"));
    remove_tree(records);
    free_discovery(&discovery);
    arena_free(&arena);
    if (ending.signal_number) {
        remove_driver_environments();
        os_die_of(ending.signal_number);
    }
    return (int)ending.status;
}

static const Option options[] = {
    DRIVER_OPTION,
    {"--kernel", "kernel", OPTION_TEXT, false, "GLOB", "only kernels with such a name"},
    {"--open-outputs", "open_outputs", OPTION_FLAG, false, "",
     "for a faulty driver: expect no outputs, and keep failed builds"},
    {"--out", "out", OPTION_PATH, false, "DIR", "a new folder for the kernel files"},
    {0},
};

const Command capture_command = {
    "capture",
    "Run a program, and record its launches as kernel files",
    "[OPTION]... --out DIR -- PROGRAM [ARG]...",
    options,
    "The files hold the program's kernels and data, with the outputs that were seen as the\n"
    "expected ones. 'clcanary run DIR --driver D' replays them. Calls that failed are explained.\n"
    "It works on Linux only.\n\n"
    "Exit status: the program's; 2 for bad usage, or a program that does not start.\n\n"
    "Examples:\n"
    "  clcanary capture --out captured -- ./my-program --size 512\n"
    "  clcanary capture --driver old.icd --kernel 'fft_*' --out captured -- clFFT-client -x 64\n",
    capture,
};
