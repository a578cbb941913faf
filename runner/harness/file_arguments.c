#include "harness/file_arguments.h"

#include "kernel_file/outputs.h"
#include "kernel_file/parameters.h"
#include "model/comparison.h"

/* Where an index's object stands in the list of objects: with the entry that it starts out as. */
static size_t place_of_argument(const FileTest *test, unsigned index)
{
    return (size_t)(initial_argument(test, index) - test->arguments);
}

static unsigned owner_of(const FileTest *test, unsigned index)
{
    const FileArgument *initial = initial_argument(test, index);
    return initial->kind == ARGUMENT_ALIAS ? initial->parent : index;
}

static bool is_read_back(const FileTest *test, unsigned index)
{
    for (size_t i = 0; i < test->argument_count; i++)
        if (test->arguments[i].is_output && owner_of(test, test->arguments[i].index) == index)
            return true;
    return false;
}

static Data starting_data(const FileArgument *argument)
{
    return argument->is_output ? sentinel(argument->data.type, argument->data.count)
                               : argument->data;
}

static Buffer *make_image(Test *t, const FileArgument *argument, bool is_written)
{
    cl_image_desc shape = {.image_type = argument->image_type,
                           .image_width = argument->width,
                           .image_height = argument->height,
                           .image_depth = argument->depth,
                           .image_array_size = argument->array_size};
    return image_of_shape(t, argument->format, shape, starting_data(argument),
                          is_written ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY);
}

static Buffer *make_sub_buffer(Test *t, Buffer *parent, const FileArgument *argument)
{
    uint64_t alignment = MAX_OF(device_limit(t, "mem_base_addr_align") / 8, 1);
    require(t, argument->origin % alignment == 0,
            "On this device a sub-buffer starts at a multiple of %" PRIu64 " bytes.", alignment);
    return sub_buffer(t, parent, argument->origin, argument->bytes);
}

/* Makes it on first use, so that a parent is there before its sub-buffers and aliases. NULL for an
 * argument that is no object. */
static Buffer *object_of(Test *t, const FileTest *test, Buffer **objects, unsigned index)
{
    const FileArgument *argument = initial_argument(test, index);
    Buffer **object = &objects[place_of_argument(test, index)];
    if (*object)
        return *object;
    if (argument->kind == ARGUMENT_BUFFER)
        *object = buffer(t, starting_data(argument));
    else if (argument->kind == ARGUMENT_IMAGE)
        *object = make_image(t, argument, is_read_back(test, index) || t->request->outputs_folder);
    else if (argument->kind == ARGUMENT_SAMPLER)
        *object = sampler(t, argument->is_normalized, argument->addressing, argument->filter);
    else if (argument->kind == ARGUMENT_ALIAS)
        *object = object_of(t, test, objects, argument->parent);
    else if (argument->kind == ARGUMENT_SUB_BUFFER)
        *object = make_sub_buffer(t, object_of(t, test, objects, argument->parent), argument);
    return *object;
}

static void bind(Test *t, Kernel *kernel, const FileArgument *argument, Buffer *object)
{
    if (argument->kind == ARGUMENT_VALUE)
        set_value(t, kernel, argument->index, argument->data);
    else if (argument->kind == ARGUMENT_NULL_BUFFER && !argument->is_null_pointer)
        set_local(t, kernel, argument->index, data_bytes(&argument->data));
    else
        set_buffer(t, kernel, argument->index, object);
}

/* A kernel may write an image whose contents the file does not check. */
static void make_written_images(Test *t, const KernelFile *file, const FileTest *test,
                                Buffer **objects)
{
    bool has_images = false;
    for (size_t i = 0; i < test->argument_count; i++)
        has_images |= test->arguments[i].kind == ARGUMENT_IMAGE;
    Parameters parameters =
        has_images ? parameters_of(file->source, test->kernel) : (Parameters){0};
    keep(t, parameters.items);
    for (unsigned index = 0; index < parameters.count; index++) {
        const FileArgument *root = root_argument(test, index);
        if (!root || root->kind != ARGUMENT_IMAGE || parameters.items[index].is_only_read)
            continue;
        Buffer **object = &objects[root - test->arguments];
        if (!*object)
            *object = make_image(t, root, true);
    }
}

Buffer **bind_file_arguments(Test *t, const KernelFile *file, const FileTest *test, Kernel *kernel)
{
    uint64_t count = answer_value(ask_kernel(t, kernel, CL_KERNEL_NUM_ARGS, TYPE_UINT, 1), 0).value;
    for (size_t i = 0; i < test->argument_count; i++) {
        const FileArgument *argument = &test->arguments[i];
        if (argument->index >= count && argument->index < FIRST_NAMED_BUFFER)
            give_up(t, "%s:%u: %s has no argument %u", file->name, argument->line, test->kernel,
                    argument->index);
    }
    Buffer **objects = scratch(t, test->argument_count * sizeof *objects);
    make_written_images(t, file, test, objects);
    for (unsigned index = 0; index < count; index++) {
        if (!initial_argument(test, index))
            give_up(t, "%s:%u: this test does not give argument %u of %s", file->name, test->line,
                    index, test->kernel);
        bind(t, kernel, initial_argument(test, index), object_of(t, test, objects, index));
    }
    return objects;
}

static void note_difference(Test *t, const char *what, Buffer *source, const Data *expected)
{
    const void *contents = read_contents(t, source, expected->type);
    size_t other = 0;
    for (size_t i = 0; i < expected->count; i++)
        other += !data_accepts(expected, i, load_element(expected->type, contents, i));
    if (other)
        note(t, "%s has other values than the file, which says that they may vary.", what);
    else
        conclude_right(t, "Every value is as expected.");
}

void check_file_outputs(Test *t, const FileTest *test, Buffer **objects)
{
    for (size_t i = 0; i < test->argument_count; i++) {
        const FileArgument *out = &test->arguments[i];
        Buffer *object = out->is_output ? object_of(t, test, objects, out->index) : NULL;
        Label what =
            out->name ? label("The buffer %s", out->name) : label("Argument %u", out->index);
        if (object && out->may_vary)
            note_difference(t, what.text, object, &out->data);
        else if (object)
            expect_data(t, what.text, object, out->data);
    }
}

void save_file_outputs(Test *t, const FileTest *test, Buffer **objects, const char *prefix)
{
    for (size_t i = 0; i < test->argument_count; i++) {
        unsigned index = test->arguments[i].index;
        const FileArgument *root = root_argument(test, index);
        if (root->kind != ARGUMENT_BUFFER && root->kind != ARGUMENT_IMAGE)
            continue;
        Buffer *object = object_of(t, test, objects, index);
        const char *path = keep(t, format("%s-%u", prefix, index));
        Type type = root->kind == ARGUMENT_IMAGE ? root->data.type : TYPE_UCHAR;
        if (replace_file(path, read_contents(t, object, type), object->bytes))
            give_up(t, "%s cannot be written.", path);
    }
}
