/* A kernel file in memory. */
#include "kernel_file/kernel_file.h"

#include <stdlib.h>

KernelFile *new_kernel_file(const char *name)
{
    KernelFile *file = allocate(sizeof *file);
    file->name = arena_keep(&file->arena, copy_text(name));
    file->options = file->portable_options = "";
    return file;
}

FileTest *add_file_test(KernelFile *file, FileTest test)
{
    file->tests = grow(file->tests, file->test_count, sizeof test);
    file->tests[file->test_count] = test;
    return &file->tests[file->test_count++];
}

FileArgument *add_file_argument(FileTest *test, FileArgument argument)
{
    test->arguments = grow(test->arguments, test->argument_count, sizeof argument);
    test->arguments[test->argument_count] = argument;
    return &test->arguments[test->argument_count++];
}

void free_kernel_file(KernelFile *file)
{
    for (size_t i = 0; i < file->test_count; i++)
        free(file->tests[i].arguments);
    free(file->tests);
    free(file->missing_includes);
    free(file->used_paths);
    arena_free(&file->arena);
    free(file);
}

const FileArgument *initial_argument(const FileTest *test, unsigned index)
{
    const FileArgument *found = NULL;
    for (size_t i = 0; i < test->argument_count; i++)
        if (test->arguments[i].index == index && (!found || found->is_output))
            found = &test->arguments[i];
    return found;
}

bool is_kernel_file_name(const char *path)
{
    return has_file_ending(path, ".cl") || has_file_ending(path, ".program_test");
}
