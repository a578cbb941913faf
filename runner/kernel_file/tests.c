/* Holds the entries of one test against each other. */
#include <string.h>

#include "kernel_file/declarations.h"
#include "kernel_file/parser.h"

enum { MOST_ARGUMENTS = 512 };

static const FileArgument *buffer_named(const FileTest *test, const char *name)
{
    for (size_t i = 0; i < test->argument_count; i++)
        if (test->arguments[i].name && equal(test->arguments[i].name, name))
            return &test->arguments[i];
    return NULL;
}

static Label argument_label(const FileArgument *argument)
{
    return argument->name ? label("buffer '%.40s'", argument->name)
                          : label("argument %u", argument->index);
}

void add_argument(Parser *parser, char *text, bool is_output)
{
    FileTest *test = parser->test;
    FileArgument argument = parse_argument(parser, text, is_output);
    uint64_t bytes = data_bytes(&argument.data);
    for (size_t i = 0; i < test->argument_count; i++) {
        const FileArgument *other = &test->arguments[i];
        if (other->is_output != is_output)
            continue;
        bytes += data_bytes(&other->data);
        if (other->index == argument.index)
            reject(parser, "%s is given twice, here and on line %u", argument_label(&argument).text,
                   other->line);
    }
    if (bytes > MOST_BYTES_IN_A_TEST || test->argument_count == MOST_ARGUMENTS)
        reject(parser, "a test may have %d arguments, with 256 MiB in all", MOST_ARGUMENTS);
    add_file_argument(test, argument);
}

unsigned index_of_named_buffer(const FileTest *test, const char *name)
{
    const FileArgument *found = buffer_named(test, name);
    if (found)
        return found->index;
    unsigned unused = FIRST_NAMED_BUFFER;
    for (size_t i = 0; i < test->argument_count; i++)
        unused = MAX_OF(unused, test->arguments[i].index + 1);
    return unused;
}

static bool has_parent(const FileArgument *argument)
{
    return argument->kind == ARGUMENT_ALIAS || argument->kind == ARGUMENT_SUB_BUFFER;
}

static void check_parent(Parser *parser, const FileArgument *argument)
{
    const FileArgument *parent = initial_argument(parser->test, argument->parent);
    if (!parent)
        reject(parser, "this test gives no argument %u", argument->parent);
    bool is_alias = argument->kind == ARGUMENT_ALIAS;
    if (parent->kind != ARGUMENT_BUFFER &&
        !(is_alias && (parent->kind == ARGUMENT_SUB_BUFFER || parent->kind == ARGUMENT_IMAGE)))
        reject(parser, "%s is no %s", argument_label(parent).text,
               is_alias ? "buffer, sub-buffer or image" : "buffer");
    size_t room = data_bytes(&parent->data);
    if (!is_alias && (argument->origin > room || argument->bytes > room - argument->origin))
        reject(parser, "the sub-buffer ends past the %zu bytes of %s", room,
               argument_label(parent).text);
}

static void check_is_used(Parser *parser, const FileArgument *named)
{
    const FileTest *test = parser->test;
    for (size_t i = 0; i < test->argument_count; i++)
        if (has_parent(&test->arguments[i]) && test->arguments[i].parent == named->index)
            return;
    reject(parser, "'%.40s' is no index, and no alias or sub_buffer names it", named->name);
}

static void check_output(Parser *parser, const FileArgument *output)
{
    const FileArgument *input = initial_argument(parser->test, output->index);
    const FileArgument *object =
        input->kind == ARGUMENT_ALIAS ? initial_argument(parser->test, input->parent) : input;
    bool is_part = object->kind == ARGUMENT_SUB_BUFFER;
    parser->line = MAX_OF(input->line, output->line);
    if (output->kind != (is_part ? ARGUMENT_BUFFER : object->kind) ||
        data_bytes(&output->data) != (is_part ? object->bytes : data_bytes(&object->data)))
        reject(parser, "arg_in and arg_out of %s differ in kind or size",
               argument_label(output).text);
}

/* Unused sides are written as 0 or 1, so a larger one shows that `dimensions` was forgotten. */
static void check_is_flat(Parser *parser, Range range, const char *key, uint64_t largest_unused)
{
    for (unsigned dims = range.dims; dims > 1; dims--)
        if (range.size[dims - 1] > largest_unused)
            reject(parser, "%s is %s, but only its first side would count. Add 'dimensions: %u'",
                   key, range_label(range).text, dims);
}

static Range in_dimensions(Parser *parser, Range range, const char *key)
{
    unsigned dims = parser->test->dims;
    if (range.dims && range.dims < dims)
        reject(parser, "%s needs a number for each of the %u dimensions", key, dims);
    range.dims = range.dims ? dims : 0;
    return range;
}

static void finish_launch(Parser *parser, FileTest *test)
{
    parser->line = test->line;
    if (!test->kernel || !test->global.dims)
        reject(parser, "this test has no %s", test->kernel ? "global_size" : "kernel_name");
    if (!test->dims) {
        check_is_flat(parser, test->global, "global_size", 1);
        check_is_flat(parser, test->local, "local_size", 1);
        check_is_flat(parser, test->offset, "global_offset", 0);
        test->dims = 1;
    }
    test->global = in_dimensions(parser, test->global, "global_size");
    test->local = in_dimensions(parser, test->local, "local_size");
    test->offset = in_dimensions(parser, test->offset, "global_offset");
}

void finish_test(Parser *parser)
{
    FileTest *test = parser->test;
    finish_launch(parser, test);
    if (!test->name)
        test->name = kept(parser, format("test %zu", parser->file->test_count));
    for (size_t i = 0; i < test->argument_count; i++) {
        const FileArgument *argument = &test->arguments[i];
        parser->line = argument->line;
        if (has_parent(argument))
            check_parent(parser, argument);
        if (argument->name)
            check_is_used(parser, argument);
    }
    for (size_t i = 0; i < test->argument_count; i++)
        if (test->arguments[i].is_output)
            check_output(parser, &test->arguments[i]);
}

void find_null_pointers(KernelFile *file)
{
    json_t *kernels = NULL;
    for (size_t t = 0; t < file->test_count; t++) {
        for (size_t i = 0; i < file->tests[t].argument_count; i++) {
            FileArgument *argument = &file->tests[t].arguments[i];
            if (argument->kind != ARGUMENT_NULL_BUFFER)
                continue;
            kernels = kernels ? kernels : global_parameters_in(file->source);
            argument->is_null_pointer =
                json_is_true(json_array_get(get(kernels, file->tests[t].kernel), argument->index));
        }
    }
    json_decref(kernels);
}
