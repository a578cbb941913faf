/* Turns the values that an argument lists, or names, into its Data. */
#include <string.h>

#include "kernel_file/numbers.h"
#include "kernel_file/parser.h"

/* A struct's members may be unaligned. */
static void store_in_slot(char *memory, Slot slot, uint64_t bits)
{
    union {
        uint8_t one;
        uint16_t two;
        uint32_t four;
        uint64_t eight;
    } element;
    store_element(slot.type, &element, 0, bits);
    memcpy(memory + slot.offset, &element, type_size(slot.type));
}

/* How many values to store. Data repeats its own memory, so whole elements must hold padding. */
static size_t stored_count(Parser *parser, const Layout *layout, const Data *data, Contents list)
{
    size_t wanted = data_bytes(data) / layout->bytes * layout->slot_count;
    if (list.origin == FROM_LIST ? list.word_count != wanted : !list.word_count)
        reject(parser, "expected %zu values and found %zu", wanted, list.word_count);
    if (layout->is_struct && list.word_count % layout->slot_count)
        reject(parser, "repeat takes whole structs, of %zu values each", layout->slot_count);
    bool repeats_vectors = data->is_padded && list.origin == FROM_REPEATED_LIST;
    return list.word_count * (repeats_vectors ? 3 : 1);
}

/* next_word() has turned each space between two words into a NUL. */
static const char *word_after(const char *word)
{
    for (word += strlen(word); !*word;)
        word++;
    return word;
}

static void store_list(Parser *parser, const Layout *layout, Data *data, Contents list)
{
    size_t count = stored_count(parser, layout, data, list), size = type_size(data->type);
    bool has_gaps = layout->is_struct || data->is_padded;
    uint64_t bytes =
        has_gaps ? (uint64_t)(count / layout->slot_count) * layout->bytes : count * size;
    char *memory = hold(parser, (size_t)MIN_OF(bytes, MOST_BYTES_IN_A_FILE + 1));
    data->values = memory;
    data->value_count = (size_t)bytes / size;
    double *residuals = data->tolerance.ulps_from_exact > 0
                            ? hold(parser, data->value_count * sizeof *residuals)
                            : NULL;
    data->residuals = residuals;

    const char *word = NULL;
    for (size_t i = 0; i < count; i++) {
        word = i % list.word_count ? word_after(word) : list.first_word;
        Slot slot = slot_of(layout, i);
        uint64_t bits;
        const char *problem = parse_element(slot.type, word, &bits,
                                            residuals ? &residuals[slot.offset / size] : NULL);
        if (problem)
            reject(parser, "'%.40s' %s", word, problem);
        store_in_slot(memory, slot, bits);
    }
}

static void mark_padding(Parser *parser, const Layout *layout, Data *data)
{
    bool *is_padding = memset(hold(parser, layout->bytes), true, layout->bytes);
    for (size_t i = 0; i < layout->slot_count; i++)
        memset(is_padding + layout->slots[i].offset, false, type_size(layout->slots[i].type));
    data->is_struct_padding = is_padding;
    data->struct_size = layout->bytes;
}

void lay_out(Parser *parser, FileArgument *argument, const Layout *layout, uint64_t length,
             Contents contents)
{
    if (!length || length > MOST_BYTES_IN_A_TEST / layout->bytes)
        reject(parser, "an argument holds from one element to 256 MiB");
    Type type = storage_type(layout);
    size_t stride = layout->bytes / type_size(type), count = (size_t)length * stride;
    Data data = contents.origin == FROM_RANDOM ? random_contents(type, count, argument->index)
                                               : values(type, count, NULL);
    data.tolerance = argument->data.tolerance;
    data.is_padded = !layout->is_struct && stride != layout->slot_count;
    if (layout->is_struct)
        mark_padding(parser, layout, &data);
    if (contents.origin == FROM_FILE)
        data.values = read_data_file(parser, contents.first_word, &data);
    else if (contents.origin != FROM_RANDOM)
        store_list(parser, layout, &data, contents);
    argument->data = data;
}
