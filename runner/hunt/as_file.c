#include "hunt/as_file.h"

#include <stdlib.h>
#include <uv.h>

#include "base/files.h"
#include "hunt/interpreter.h"
#include "hunt/printer.h"
#include "kernel_file/writer.h"

enum { LOCAL_BYTES_OF_ANY_DEVICE = 1024 };

static bool has_64_bits(const Records *records, CType type)
{
    for (unsigned i = 0; type.record && i < record_of(records, type)->member_count; i++)
        if (has_64_bits(records, record_of(records, type)->members[i]))
            return true;
    return type.lanes && bits_in(type.element) == 64;
}

static bool asks_much(const Records *records, const Node *node, size_t *local_bytes)
{
    bool does = node->kind == NODE_ATOMIC || has_64_bits(records, node->type);
    if (node->kind == NODE_DECLARE && node->type.space == SPACE_LOCAL)
        *local_bytes += size_in_memory(records, node->type) * MAX_OF(node->buffer_length, 1);
    for (unsigned i = 0; i < node->count; i++)
        does |= asks_much(records, node->children[i], local_bytes);
    return does;
}

bool needs_full_profile(const Tree *tree)
{
    size_t local_bytes = 0;
    return asks_much(&tree->records, tree->program, &local_bytes) ||
           local_bytes > LOCAL_BYTES_OF_ANY_DEVICE;
}

static const char *kept(KernelFile *file, Label text)
{
    return arena_keep(&file->arena, copy_text(text.text));
}

static void add_arguments(KernelFile *file, FileTest *test, unsigned index, CType type,
                          Contents contents)
{
    FileArgument argument = {!type.is_pointer            ? ARGUMENT_VALUE
                             : type.space == SPACE_LOCAL ? ARGUMENT_NULL_BUFFER
                                                         : ARGUMENT_BUFFER,
                             index, .data = contents.before,
                             .type_name = kept(file, number_name(type))};
    add_file_argument(test, argument);
    argument.is_output = true;
    argument.data = contents.after;
    if (contents.after.count)
        add_file_argument(test, argument);
}

static void add_tree(KernelFile *file, Text *source, Tree *tree, const char *suffix)
{
    Interpretation run = interpret(tree, NULL);
    arena_take_over(&file->arena, &run.arena);
    if (run.flaw.kind) {
        file->problem = run.flaw.reason;
        return;
    }
    char *program = print_tree(tree, suffix);
    text_add(source, "%s", program);
    free(program);

    const char *name = kept(file, label("k%s", suffix));
    Geometry geometry = tree->geometry;
    FileTest *test = add_file_test(
        file, (FileTest){name, name, .global = geometry.global, geometry.local, geometry.offset});
    const Node *kernel = kernel_in(tree);
    for (unsigned i = 0; i + 1 < kernel->count; i++)
        add_arguments(file, test, i, kernel->children[i]->type, run.parameters[i]);
    file->needs_full_profile |= needs_full_profile(tree);
    if (contains(kernel, NODE_BARRIER))
        file->about.rule = RULE_C_BARRIER;
}

KernelFile *file_of_trees(Tree *const *trees, size_t count)
{
    KernelFile *file = new_kernel_file("hunted.cl");
    file->about.rule = RULE_C_SEMANTICS;
    file->oldest_c_version = 110;
    Text source = {0};
    for (size_t i = 0; i < count; i++)
        add_tree(file, &source, trees[i], count == 1 ? "" : label("_%zu", i).text);
    file->source = arena_keep(&file->arena, text_finish(&source));
    return file;
}

char *write_file_of_trees(Tree *const *trees, size_t count, Case about, const char *path)
{
    KernelFile *file = file_of_trees(trees, count);
    about.rule = file->about.rule;
    file->about = about;
    char *problem, *text = kernel_file_text(file, &problem);
    char *folder = parent_folder(path);
    int error = make_folders(folder);
    if (text && !error)
        error = write_text(path, text);
    char *complaint = problem || error ? format("%s cannot be written: %s", path,
                                                problem ? problem : uv_strerror(error))
                                       : NULL;
    free(folder);
    free(problem);
    free(text);
    free_kernel_file(file);
    return complaint;
}
