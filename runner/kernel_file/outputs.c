#include "kernel_file/outputs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "kernel_file/definitions.h"
#include "kernel_file/layout.h"

/* From here on a value is taken for a marker, such as FLT_MAX, and sets no scale. */
static const double smallest_marker = 1e30;

static bool has_reals(const Layout *layout)
{
    for (size_t i = 0; i < layout->slot_count; i++)
        if (type_is_real(layout->slots[i].type))
            return true;
    return false;
}

void set_contents(FileArgument *argument, const void *bytes, size_t size)
{
    Layout layout;
    bool fits = !parse_layout(argument->type_name, argument->kind == ARGUMENT_IMAGE, &layout) &&
                size % layout.bytes == 0;
    Type type = fits ? storage_type(&layout) : TYPE_UCHAR;
    Tolerance tolerance = argument->data.tolerance;
    argument->data = values(type, size / type_size(type), bytes);
    size_t period = size;
    while (fits && period && period % (2 * layout.bytes) == 0 &&
           memcmp(bytes, (const char *)bytes + period / 2, period / 2) == 0)
        period /= 2;
    argument->data.value_count = period / type_size(type);
    argument->data.tolerance = tolerance;
    argument->data.is_padded =
        fits && !layout.is_struct && layout.slot_count == 3 && argument->kind != ARGUMENT_IMAGE;
    if (!fits) {
        argument->type_name = "uchar";
        argument->may_vary |= has_reals(&layout);
    }
    free(layout.slots);
}

/* Of the largest value. It leaves about half of each type's digits to rounding. */
static double share_for(Type type, Latitude latitude)
{
    return type == TYPE_HALF || latitude.is_rough ? 0x1p-5 : type == TYPE_FLOAT ? 0x1p-12 : 0x1p-26;
}

static bool is_normalized(cl_image_format format)
{
    cl_channel_type type = format.image_channel_data_type;
    return type == CL_UNORM_INT8 || type == CL_UNORM_INT16 || type == CL_SNORM_INT8 ||
           type == CL_SNORM_INT16;
}

/* What the kernel left alone may be any rubbish, so it sets no scale. */
void allow_for_rounding(FileArgument *output, const void *before, Latitude latitude)
{
    Data *data = &output->data;
    Tolerance *tolerance = &data->tolerance;
    if (tolerance->is_exact)
        return;
    if (output->kind == ARGUMENT_IMAGE && is_normalized(output->format))
        tolerance->ulps = MAX_OF(tolerance->ulps, type_size(data->type) == 1 ? 1 : 16);
    double largest = 0;
    for (size_t i = 0; type_is_real(data->type) && i < data->count; i++) {
        uint64_t bits = data_element(data, i);
        double size = fabs(real_of_bits(data->type, bits));
        bool counts = !(data->is_padded && i % 4 == 3) &&
                      !(before && load_element(data->type, before, i) == bits);
        if (counts && size >= smallest_marker)
            tolerance->relative = MAX_OF(tolerance->relative, share_for(data->type, latitude));
        else if (counts && size > largest)
            largest = size;
    }
    double bound = strtod(label("%.2g", largest * share_for(data->type, latitude)).text, NULL);
    tolerance->absolute = MAX_OF(tolerance->absolute, bound);
}

bool holds_inexact_structs(const FileArgument *argument)
{
    Layout layout;
    bool holds = !parse_layout(argument->type_name, false, &layout) && layout.is_struct &&
                 has_reals(&layout);
    free(layout.slots);
    return holds;
}

void require_used_extensions(KernelFile *file)
{
    const FileTest *test = file->tests;
    char *source = source_for_kernels(file->source, test->kernel);
    bool has_doubles = false, has_halves = false;
    for (const FileArgument *each = test->arguments; each < test->arguments + test->argument_count;
         each++) {
        bool has_type = each->type_name && each->kind != ARGUMENT_IMAGE;
        has_doubles |= has_type && strstr(each->type_name, "double");
        has_halves |= has_type && strstr(each->type_name, "half") && strstr(source, "cl_khr_fp16");
    }
    Text names = {0};
    if (has_doubles)
        text_join(&names, " ", "cl_khr_fp64");
    if (has_halves)
        text_join(&names, " ", "cl_khr_fp16");
    arena_keep(&file->arena, names.data);
    if (!file->device_extensions)
        file->device_extensions = names.data;
    free(source);
}

const FileArgument *root_argument(const FileTest *test, unsigned index)
{
    const FileArgument *argument = initial_argument(test, index);
    while (argument && (argument->kind == ARGUMENT_ALIAS || argument->kind == ARGUMENT_SUB_BUFFER))
        argument = initial_argument(test, argument->parent);
    return argument;
}

KernelFile *borrow_kernel_file(const KernelFile *file)
{
    KernelFile *copy = allocate(sizeof *copy);
    *copy = *file;
    copy->arena = (Arena){0};
    copy->tests = NULL;
    copy->missing_includes = NULL;
    copy->used_paths = NULL;
    copy->test_count = copy->missing_include_count = copy->used_path_count = 0;
    for (const FileTest *test = file->tests; test < file->tests + file->test_count; test++) {
        FileTest bare = *test;
        bare.arguments = NULL;
        bare.argument_count = 0;
        FileTest *added = add_file_test(copy, bare);
        for (size_t i = 0; i < test->argument_count; i++)
            add_file_argument(added, test->arguments[i]);
    }
    return copy;
}

void remove_file_argument(FileTest *test, size_t place)
{
    test->argument_count--;
    memmove(test->arguments + place, test->arguments + place + 1,
            (test->argument_count - place) * sizeof *test->arguments);
}

const void *read_bytes(Arena *arena, const char *path, size_t *size)
{
    uint64_t length;
    int file = read_file_size(path, &length) || length > MOST_BYTES_IN_A_TEST
                   ? -1
                   : open_file(path, UV_FS_O_RDONLY);
    if (file < 0)
        return NULL;
    *size = (size_t)length;
    char *bytes = arena_keep(arena, allocate(*size + 1));
    int error = read_at(file, bytes, *size, 0);
    close_file(file);
    return error ? NULL : bytes;
}
