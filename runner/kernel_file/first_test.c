#include "kernel_file/first_test.h"

#include <stdlib.h>
#include <string.h>

#include "kernel_file/definitions.h"
#include "kernel_file/layout.h"
#include "kernel_file/outputs.h"
#include "kernel_file/parameters.h"
#include "kernel_file/types.h"

/* A buffer has room for a kernel that takes several elements an item. */
enum { ELEMENTS_PER_ITEM = 4, LISTED_ELEMENTS = 7 };

static unsigned dimensions_used(const char *source)
{
    unsigned dims = 1;
    for (Token token; (token = next_token(&source)).length;) {
        Label name = label("%.*s", (int)token.length, token.start);
        if (!glob_matches("get_*_id", name.text) || !token_is(next_token(&source), "("))
            continue;
        Token number = next_token(&source);
        dims = token_is(number, "2") ? 3 : token_is(number, "1") ? MAX_OF(dims, 2) : dims;
    }
    return dims;
}

/* NULL_RANGE unless the attribute has plain numbers. */
static Range required_group(const char *source)
{
    Token token;
    while ((token = next_token(&source)).length && !token_is(token, "reqd_work_group_size"))
        continue;
    Range group = {MAX_DIMS};
    for (unsigned d = 0; d < MAX_DIMS; d++) {
        next_token(&source);
        token = next_token(&source);
        if (!parse_count(label("%.*s", (int)token.length, token.start).text, &group.size[d]))
            return NULL_RANGE;
    }
    return group;
}

/* The group is always stated, so that two drivers make the same launch. */
static void choose_geometry(FileTest *test, const char *source)
{
    static const uint64_t sides[] = {64, 8, 4}, groups[] = {16, 4, 2};
    Range required = required_group(source);
    unsigned dims = MAX_OF(dimensions_used(source), required.size[2] > 1   ? 3U
                                                    : required.size[1] > 1 ? 2U
                                                                           : 1U);
    test->global.dims = test->local.dims = dims;
    for (unsigned d = 0; d < dims; d++) {
        test->local.size[d] = required.dims ? required.size[d] : groups[dims - 1];
        test->global.size[d] = required.dims ? 2 * required.size[d] : sides[dims - 1];
    }
}

/* Small numbers are safe as indices too. An integer value is taken for a length or a width. */
static void set_values(KernelFile *file, const FileTest *test, FileArgument *argument,
                       size_t length)
{
    Layout layout;
    parse_layout(argument->type_name, argument->kind == ARGUMENT_IMAGE, &layout);
    char *bytes = arena_keep(&file->arena, allocate(length * layout.bytes));
    for (size_t i = 0; i < length * layout.slot_count; i++) {
        Slot slot = slot_of(&layout, i);
        uint64_t number =
            (i / layout.slot_count + i % layout.slot_count + argument->index) % LISTED_ELEMENTS + 1;
        if (argument->kind == ARGUMENT_VALUE && !type_is_real(slot.type))
            number = test->global.size[0];
        uint64_t element, bits = type_is_real(slot.type) ? bits_of_real(slot.type, (double)number)
                                                         : bits_of_integer(slot.type, number);
        store_element(slot.type, &element, 0, bits);
        memcpy(bytes + slot.offset, &element, type_size(slot.type));
    }
    set_contents(argument, bytes, length * layout.bytes);
    argument->data.value_count = argument->data.count / length * MIN_OF(length, LISTED_ELEMENTS);
    free(layout.slots);
}

static FileArgument image_for(const FileTest *test, const char *type, const char *source)
{
    static const struct {
        const char *name;
        cl_mem_object_type type;
        bool has_height, has_depth, has_layers;
    } shapes[] = {
        {"image2d_t", CL_MEM_OBJECT_IMAGE2D, true},
        {"image1d_t", CL_MEM_OBJECT_IMAGE1D},
        {"image1d_buffer_t", CL_MEM_OBJECT_IMAGE1D_BUFFER},
        {"image1d_array_t", CL_MEM_OBJECT_IMAGE1D_ARRAY, .has_layers = true},
        {"image2d_array_t", CL_MEM_OBJECT_IMAGE2D_ARRAY, true, .has_layers = true},
        {"image3d_t", CL_MEM_OBJECT_IMAGE3D, true, true},
    };
    size_t shape = COUNT_OF(shapes) - 1;
    while (shape && !equal(shapes[shape].name, type))
        shape--;
    bool is_unsigned = strstr(source, "_imageui"), is_signed = strstr(source, "_imagei");
    size_t side =
        test->global.dims > 1 ? (size_t)MAX_OF(test->global.size[0], test->global.size[1]) : 8;
    return (FileArgument){
        ARGUMENT_IMAGE,
        .format = {CL_RGBA, is_unsigned ? CL_UNSIGNED_INT32
                            : is_signed ? CL_SIGNED_INT32
                                        : CL_FLOAT},
        .width = (size_t)test->global.size[0],
        .height = shapes[shape].has_height ? side : 0,
        .image_type = shapes[shape].type,
        .depth = shapes[shape].has_depth ? side : 0,
        .array_size = shapes[shape].has_layers ? side : 0,
        .type_name = is_unsigned ? "uint4"
                     : is_signed ? "int4"
                                 : "float4",
    };
}

static void add_argument(KernelFile *file, FileTest *test, const Parameter *parameter,
                         unsigned index, const char *source)
{
    static const ArgumentKind kinds[] = {[PARAMETER_VALUE] = ARGUMENT_VALUE,
                                         [PARAMETER_BUFFER] = ARGUMENT_BUFFER,
                                         [PARAMETER_LOCAL] = ARGUMENT_NULL_BUFFER,
                                         [PARAMETER_IMAGE] = ARGUMENT_IMAGE,
                                         [PARAMETER_SAMPLER] = ARGUMENT_SAMPLER};
    Label type = is_number_type(parameter->type.text) ? parameter->type
                                                      : struct_named(source, parameter->type.text);
    FileArgument argument = {
        kinds[parameter->kind], .addressing = CL_ADDRESS_CLAMP_TO_EDGE, .filter = CL_FILTER_NEAREST,
        .type_name = arena_keep(&file->arena, copy_text(*type.text ? type.text : "uint4"))};
    size_t length =
        ELEMENTS_PER_ITEM *
        (size_t)range_volume(argument.kind == ARGUMENT_BUFFER ? test->global : test->local);
    if (argument.kind == ARGUMENT_IMAGE) {
        argument = image_for(test, parameter->type.text, source);
        length = argument.width * MAX_OF(argument.height, 1) *
                 MAX_OF(argument.depth + argument.array_size, 1);
        file->needs_images = true;
    }
    argument.index = index;
    if (argument.kind == ARGUMENT_VALUE && !*type.text)
        file->problem = arena_keep(
            &file->arena, format("%s: the size of '%s', the type of argument %u, does not show in "
                                 "the source. Write the type out in the signature.",
                                 file->name, parameter->type.text, index));
    else if (argument.kind != ARGUMENT_SAMPLER)
        set_values(file, test, &argument, argument.kind == ARGUMENT_VALUE ? 1 : length);
    add_file_argument(test, argument);
}

void add_first_test(KernelFile *file, const char *kernel)
{
    char *source = source_for_kernels(file->source, kernel);
    Parameters parameters = parameters_of(source, kernel);
    FileTest *test = add_file_test(file, (FileTest){kernel, kernel});
    choose_geometry(test, source);
    if (!parameters.items)
        file->problem = arena_keep(
            &file->arena, format("%s: the signature of '%s' does not show without a preprocessor.",
                                 file->name, kernel));
    for (size_t i = 0; parameters.items && i < parameters.count; i++)
        add_argument(file, test, &parameters.items[i], (unsigned)i, source);
    require_used_extensions(file);
    free(parameters.items);
    free(source);
}
