/* Writes an arg_in or arg_out entry. */
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "base/digest.h"
#include "kernel_file/layout.h"
#include "kernel_file/numbers.h"
#include "kernel_file/writer.h"
#include "kernel_file/writing.h"
#include "model/image.h"

enum { LINE_WIDTH = 96, SHORTEST_REPEATED_LIST = 8 };

static void add_word(Writer *writer, const char *word)
{
    if (writer->text.length - writer->line_start + strlen(word) >= LINE_WIDTH) {
        text_add_bytes(&writer->text, " \\\n", 3);
        writer->line_start = writer->text.length;
        text_add_bytes(&writer->text, "   ", 3);
    }
    text_add_bytes(&writer->text, " ", 1);
    text_add_bytes(&writer->text, word, strlen(word));
}

static void add_size(Writer *writer, const char *keyword, uint64_t size)
{
    add_word(writer, label("%s %" PRIu64, keyword, size).text);
}

static void add_constant(Writer *writer, const char *keyword, const NamedConstant *table,
                         cl_uint value)
{
    const char *name = constant_with_value(table, value)->name;
    if (name)
        add_word(writer, label("%s %s", keyword, name).text);
    else
        cannot_write(writer, "the format has no word for the %s 0x%x", keyword, value);
}

static bool is_plain_name(const char *name)
{
    while (is_name_character(*name) || *name == '-')
        name++;
    return !*name;
}

static void add_index(Writer *writer, const FileTest *test, unsigned index)
{
    const FileArgument *argument = initial_argument(test, index);
    if (index < FIRST_NAMED_BUFFER)
        add_word(writer, label("%u", index).text);
    else if (!argument || !argument->name)
        add_word(writer, label("buffer%u", index - FIRST_NAMED_BUFFER).text);
    else if (is_plain_name(argument->name))
        add_word(writer, argument->name);
    else
        cannot_write(writer, "a buffer's name has only letters, digits, '_' and '-'");
}

/* The values of an argument, in the order in which a file lists them. */
typedef struct {
    const Data *data;
    Layout layout;
    size_t count;
} List;

typedef struct {
    Type type;
    uint64_t bits;
    double residual;
} Value;

static Value value_at(const List *list, size_t index)
{
    const Data *data = list->data;
    Slot slot = slot_of(&list->layout, index);
    size_t size = type_size(data->type), first = slot.offset / size;
    if (!list->layout.is_struct)
        return (Value){slot.type, data_element(data, first),
                       data->residuals ? data->residuals[first % data->value_count] : 0};
    uint64_t bits = 0; /* the host is little-endian, as data files are */
    for (size_t byte = slot.offset + type_size(slot.type); byte-- > slot.offset;)
        bits = bits << 8 | (data_element(data, byte / size) >> (byte % size * 8) & 0xff);
    return (Value){slot.type, bits};
}

static bool repeats_after(const List *list, size_t period)
{
    for (size_t i = period; i < list->count; i++) {
        Value a = value_at(list, i - period), b = value_at(list, i);
        if (a.bits != b.bits || a.residual != b.residual)
            return false;
    }
    return true;
}

/* How many values `repeat` needs, or else all of them. Only a fill, and the period that the data
 * itself has, are tried, which keeps this linear. */
static size_t shortest_period(const List *list)
{
    size_t unit = list->layout.is_struct ? list->layout.slot_count : 1;
    if (list->count < SHORTEST_REPEATED_LIST)
        return list->count;
    if (repeats_after(list, unit))
        return unit;
    const Data *data = list->data;
    uint64_t elements = data->kind == DATA_VALUES     ? data->value_count
                        : data->kind == DATA_SEQUENCE ? data->every * data->period
                                                      : data->count;
    size_t stride = list->layout.bytes / type_size(data->type), period = (size_t)elements;
    if (stride != list->layout.slot_count)
        period = period / stride * list->layout.slot_count;
    /* The reader holds a repeated list of 3-vectors three times over. */
    if (data->is_padded && period && period % 3 == 0 && period / 3 <= list->count / 2 &&
        repeats_after(list, period / 3))
        return period / 3;
    bool is_worth_it = period && period <= list->count / 2 && period % unit == 0;
    return is_worth_it && repeats_after(list, period) ? period : list->count;
}

static void add_data_file(Writer *writer, const Data *data)
{
    bool is_whole = data->kind == DATA_VALUES && data->value_count >= data->count;
    void *copy = is_whole ? NULL : data_contents(data);
    const char *bytes = is_whole ? data->values : copy;
    Label name = label("data-%s.bin", digest_label(bytes, data_bytes(data)).text);
    char *path = path_beside(writer->path, name.text);
    if (!is_file(path))
        json_array_append_new(writer->new_files, json_string_nocheck(path));
    int error = replace_file(path, bytes, data_bytes(data));
    if (error)
        cannot_write(writer, "%s: %s", name.text, uv_strerror(error));
    add_word(writer, label("file %s", name.text).text);
    free(path);
    free(copy);
}

static bool is_what_random_means(const FileArgument *argument, const Layout *layout)
{
    const Data *data = &argument->data;
    Data meant = random_contents(storage_type(layout), data->count, argument->index);
    return argument->index < FIRST_NAMED_BUFFER && data->kind == DATA_RANDOM &&
           data->type == meant.type && data->seed == meant.seed && data->range == meant.range;
}

static void add_contents(Writer *writer, const FileArgument *argument, const List *list)
{
    const Data *data = list->data;
    /* A short one is listed, since piglit's `random` is other numbers. */
    if (list->count > writer->longest_list && is_what_random_means(argument, &list->layout)) {
        add_word(writer, "random");
        return;
    }
    size_t count = argument->kind == ARGUMENT_VALUE ? list->count : shortest_period(list);
    if (count > writer->longest_list && writer->path && !data->residuals) {
        add_data_file(writer, data);
        return;
    }
    if (count < list->count)
        add_word(writer, "repeat");
    for (size_t i = 0; i < count && writer->text.length <= LARGEST_KERNEL_FILE; i++) {
        Value value = value_at(list, i);
        bool is_exact = argument->is_output && data->tolerance.ulps_from_exact > 0;
        add_word(writer,
                 element_word(value.type, value.bits, is_exact ? &value.residual : NULL).text);
    }
}

static Label bound_word(double bound, bool needs_point)
{
    Label word = label("%.17g", bound);
    for (int digits = 16; digits >= 6 && strtod(label("%.*g", digits, bound).text, NULL) == bound;)
        word = label("%.*g", digits--, bound);
    if (!needs_point || strchr(word.text, '.'))
        return word;
    return strchr(word.text, 'e') ? label("%.16e", bound) : label("%s.0", word.text);
}

static void add_comparison(Writer *writer, const Data *data)
{
    const Tolerance *tolerance = &data->tolerance;
    if (tolerance->ulps)
        add_word(writer, label("tolerance %" PRIu64 "%s", tolerance->ulps,
                               type_is_real(data->type) ? " ulp" : "")
                             .text);
    if (tolerance->ulps_from_exact != 0)
        add_word(writer,
                 label("tolerance %s ulp", bound_word(tolerance->ulps_from_exact, true).text).text);
    if (tolerance->absolute != 0 && type_is_real(data->type))
        add_word(writer, label("tolerance %s", bound_word(tolerance->absolute, false).text).text);
    if (tolerance->relative != 0)
        add_word(writer,
                 label("tolerance %s relative", bound_word(tolerance->relative, false).text).text);
    if (tolerance->has_signed_zeros)
        add_word(writer, "signed_zeros");
    if (tolerance->is_exact)
        add_word(writer, "exact");
}

static void add_image_shape(Writer *writer, const FileArgument *image)
{
    size_t sides = constant_with_value(image_types, image->image_type)->size;
    add_constant(writer, "image_type", image_types, image->image_type);
    add_size(writer, "image_width", image->width);
    if (sides > 1)
        add_size(writer, "image_height", image->height);
    if (sides > 2)
        add_size(writer, "image_depth", image->depth);
    if (is_image_array(image->image_type))
        add_size(writer, "image_array_size", image->array_size);
    add_constant(writer, "image_channel_order", image_channel_orders,
                 image->format.image_channel_order);
    add_constant(writer, "image_channel_data_type", image_channel_types,
                 image->format.image_channel_data_type);
}

/* Spells a struct of which only the padding is known. */
static char *struct_of_bytes(const Data *data)
{
    Text members = {0};
    for (size_t start = 0, end = 0; start < data->struct_size; start = end) {
        bool is_padding = data->is_struct_padding[start];
        while (end < data->struct_size && data->is_struct_padding[end] == is_padding)
            end++;
        text_join(&members, ",", "%s[%zu]", is_padding ? "pad" : "uchar", end - start);
    }
    char *name = format("struct{%s}", members.data ? members.data : "");
    free(members.data);
    return name;
}

static char *type_of(const FileArgument *argument)
{
    const Data *data = &argument->data;
    if (argument->type_name)
        return copy_text(argument->type_name);
    if (data->is_struct_padding)
        return struct_of_bytes(data);
    size_t lanes = data->is_padded                    ? 3
                   : argument->kind == ARGUMENT_VALUE ? data->count
                   : argument->kind == ARGUMENT_IMAGE
                       ? pixel_bytes(argument->format) / type_size(data->type)
                       : 1;
    if (lanes <= 1)
        return copy_text(type_name(data->type));
    bool is_vector = lanes == 3 ? data->is_padded || argument->kind == ARGUMENT_IMAGE
                                : lanes <= 16 && (lanes & (lanes - 1)) == 0;
    return format(is_vector ? "%s%zu" : "struct{%s[%zu]}", type_name(data->type), lanes);
}

static bool lay_out_list(Writer *writer, const FileArgument *argument, const char *type, List *list)
{
    const Data *data = list->data;
    const char *problem = parse_layout(type, argument->kind == ARGUMENT_IMAGE, &list->layout);
    if (problem)
        cannot_write(writer, "argument %u: %s '%.60s'", argument->index, problem, type);
    else if (!data->count || data_bytes(data) > MOST_BYTES_IN_A_TEST)
        cannot_write(writer, "argument %u must hold from one element to 256 MiB", argument->index);
    else if (data_bytes(data) % list->layout.bytes ||
             (!list->layout.is_struct && storage_type(&list->layout) != data->type))
        cannot_write(writer, "the data of argument %u is not of type %.60s", argument->index, type);
    else
        list->count = data_bytes(data) / list->layout.bytes * list->layout.slot_count;
    return list->count != 0;
}

/* A value, a buffer or an image. */
static void add_data(Writer *writer, const FileArgument *argument)
{
    char *type = type_of(argument);
    List list = {&argument->data};
    if (lay_out_list(writer, argument, type, &list)) {
        if (argument->kind != ARGUMENT_VALUE)
            add_word(writer, argument->kind == ARGUMENT_IMAGE ? "image" : "buffer");
        add_word(writer, type);
        if (argument->kind == ARGUMENT_BUFFER || argument->kind == ARGUMENT_NULL_BUFFER)
            text_add(&writer->text, "[%zu]", list.count / list.layout.slot_count);
        if (argument->kind == ARGUMENT_NULL_BUFFER)
            add_word(writer, "NULL");
        else
            add_contents(writer, argument, &list);
        if (argument->kind == ARGUMENT_IMAGE)
            add_image_shape(writer, argument);
        if (argument->is_output)
            add_comparison(writer, &argument->data);
        if (argument->may_vary)
            add_word(writer, "may_vary");
    }
    free(list.layout.slots);
    free(type);
}

void write_argument(Writer *writer, const FileTest *test, const FileArgument *argument)
{
    writer->line_start = writer->text.length;
    text_add(&writer->text, "%s", argument->is_output ? "arg_out:" : "arg_in:");
    add_index(writer, test, argument->index);
    if (argument->kind == ARGUMENT_SAMPLER) {
        add_size(writer, "sampler normalized_coords", argument->is_normalized);
        add_constant(writer, "addressing_mode", sampler_addressing_modes, argument->addressing);
        add_constant(writer, "filter_mode", sampler_filter_modes, argument->filter);
    } else if (argument->kind == ARGUMENT_ALIAS) {
        add_word(writer, "alias");
        add_index(writer, test, argument->parent);
    } else if (argument->kind == ARGUMENT_SUB_BUFFER) {
        add_word(writer, "sub_buffer");
        add_index(writer, test, argument->parent);
        add_size(writer, "origin", argument->origin);
        add_size(writer, "size", argument->bytes);
    } else if (argument->is_null_pointer) {
        /* piglit hands the size to the driver, which wants that of a pointer. */
        add_word(writer, "buffer ulong[1] NULL");
    } else {
        add_data(writer, argument);
    }
    text_add(&writer->text, "\n");
}
