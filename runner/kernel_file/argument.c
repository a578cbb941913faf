/* The words of an arg_in or arg_out entry. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "kernel_file/parser.h"
#include "model/image.h"

typedef struct {
    Parser *parser;
    char *rest;
    char *word; /* the one to be read next; "" at the end */
} Words;

static char *take(Words *words)
{
    char *word = words->word, *next = next_word(&words->rest);
    words->word = next ? next : word + strlen(word);
    return word;
}

static Words words_of(Parser *parser, char *text)
{
    Words words = {parser, text, text};
    take(&words);
    return words;
}

static bool is_next(const Words *words, const char *keyword)
{
    return tolower((unsigned char)*words->word) == tolower((unsigned char)*keyword) &&
           equal_ignoring_case(words->word, keyword);
}

static bool take_if(Words *words, const char *keyword)
{
    return is_next(words, keyword) && take(words);
}

static const char *take_after(Words *words, const char *keyword)
{
    if (!take_if(words, keyword))
        reject(words->parser, "expected '%s', not '%.40s'", keyword, words->word);
    return take(words);
}

static size_t take_size(Words *words, const char *keyword)
{
    uint64_t size = parse_size(words->parser, take_after(words, keyword), keyword);
    return (size_t)MIN_OF(size, SIZE_MAX);
}

static const NamedConstant *take_constant(Words *words, const char *keyword,
                                          const NamedConstant *constants)
{
    const char *name = take_after(words, keyword);
    for (; constants->name; constants++)
        if (equal_ignoring_case(name, constants->name))
            return constants;
    reject(words->parser, "unknown %s '%.40s'", keyword, name);
}

/* Takes the word `file` and the name after it, which is in double quotes if it has a space. */
static const char *take_file_name(Words *words)
{
    char *start = words->rest ? words->rest + strspn(words->rest, " \t") : NULL;
    char *end = start && *start == '"' ? strchr(start + 1, '"') : NULL;
    if (end) {
        *end = '\0';
        words->rest = end + 1;
    }
    take(words);
    return end ? start + 1 : take(words);
}

const char *data_file_named_in(char *text)
{
    Words words = words_of(NULL, text);
    while (*words.word && !is_next(&words, "file"))
        take(&words);
    return *words.word ? take_file_name(&words) : NULL;
}

/* Makes one word of "struct { char, int }", in place. */
static void close_up_struct(char *text)
{
    char *to = strstr(text, "struct");
    if (!to)
        return;
    to += strlen("struct");
    const char *from = to + strspn(to, " \t");
    if (*from != '{')
        return;
    int depth = 0;
    do {
        depth += (*from == '{') - (*from == '}');
        if (!isblank((unsigned char)*from))
            *to++ = *from;
    } while (*++from && depth);
    memmove(to, from, strlen(from) + 1);
}

/* Reads "float4", or "float4[8]" where `length` is not NULL. */
static Layout take_type(Words *words, FileArgument *argument, uint64_t *length)
{
    Parser *parser = words->parser;
    char *word = take(words), *bracket = strrchr(word, '[');
    Label written = label("%.60s", word);
    if (length) {
        if (!bracket || !ends_with(word, "]"))
            reject(parser, "a buffer needs its length, as in int[4], not '%s'", written.text);
        word[strlen(word) - 1] = '\0';
        *bracket = '\0';
        *length = parse_size(parser, bracket + 1, "a buffer's length");
    }
    Layout layout;
    const char *problem = parse_layout(word, argument->kind == ARGUMENT_IMAGE, &layout);
    arena_keep(&parser->scratch, layout.slots);
    if (problem)
        reject(parser, "%s '%s'", problem, written.text);
    argument->type_name = kept(parser, copy_text(word));
    return layout;
}

static bool is_at_comparison(const Words *words)
{
    return is_next(words, "tolerance") || is_next(words, "exact") ||
           is_next(words, "signed_zeros") || is_next(words, "may_vary");
}

static Contents take_contents(Words *words)
{
    if (take_if(words, "random"))
        return (Contents){FROM_RANDOM};
    if (is_next(words, "file"))
        return (Contents){FROM_FILE, take_file_name(words)};
    Contents list = {take_if(words, "repeat") ? FROM_REPEATED_LIST : FROM_LIST};
    list.first_word = words->word;
    for (; *words->word && !is_at_comparison(words) && !is_next(words, "image_type"); take(words))
        list.word_count++;
    return list;
}

static double parse_bound(Parser *parser, const char *amount)
{
    char *end;
    double bound = strtod(amount, &end);
    if (*end || !*amount || !(bound >= 0))
        reject(parser, "a tolerance cannot be '%.40s'", amount);
    return bound;
}

/* Without "ulp" a tolerance is absolute, where piglit would read its bits as a count of ulps. */
static void take_tolerance(Words *words, const Layout *layout, Tolerance *tolerance)
{
    Parser *parser = words->parser;
    const char *amount = take_after(words, "tolerance");
    bool is_real = type_is_real(storage_type(layout));
    bool is_relative = take_if(words, "relative");
    bool is_in_ulps = !is_relative && (take_if(words, "ulp") || !is_real);
    if (layout->is_struct)
        reject(parser, "structs are compared byte by byte, with no tolerance");
    if (is_relative && !is_real)
        reject(parser, "a relative tolerance is for half, float and double");
    double *bound = is_relative  ? &tolerance->relative
                    : is_in_ulps ? &tolerance->ulps_from_exact
                                 : &tolerance->absolute;
    if (*bound > 0 || (is_in_ulps && tolerance->ulps))
        reject(parser, "this kind of tolerance is given twice");
    if (is_in_ulps && !(is_real && strchr(amount, '.')))
        tolerance->ulps = parse_size(parser, amount, "this tolerance");
    else
        *bound = parse_bound(parser, amount);
}

static Tolerance take_comparison(Words *words, const Layout *layout, bool is_output)
{
    Tolerance tolerance = {0};
    size_t count = 0;
    for (; is_at_comparison(words) && !is_next(words, "may_vary"); count++) {
        if (!is_output)
            reject(words->parser, "only arg_out takes a tolerance");
        if (take_if(words, "exact"))
            tolerance.is_exact = true;
        else if (take_if(words, "signed_zeros"))
            tolerance.has_signed_zeros = true;
        else
            take_tolerance(words, layout, &tolerance);
    }
    if (tolerance.is_exact && count > 1)
        reject(words->parser, "'exact' stands alone. With a tolerance, use 'signed_zeros'");
    return tolerance;
}

/* Returns the number of pixels. */
static uint64_t take_image_shape(Words *words, FileArgument *image, const Layout *pixel)
{
    const NamedConstant *type = take_constant(words, "image_type", image_types);
    Range sides = RANGE(1, 1, 1);
    image->image_type = type->value;
    sides.size[0] = image->width = take_size(words, "image_width");
    if (type->size > 1)
        sides.size[1] = image->height = take_size(words, "image_height");
    if (type->size > 2)
        sides.size[2] = image->depth = take_size(words, "image_depth");
    if (is_image_array(type->value))
        sides.size[2] = image->array_size = take_size(words, "image_array_size");

    const NamedConstant *order = take_constant(words, "image_channel_order", image_channel_orders);
    const NamedConstant *channel =
        take_constant(words, "image_channel_data_type", image_channel_types);
    image->format = (cl_image_format){order->value, channel->value};
    if (!pixel_bytes(image->format))
        reject(words->parser, "OpenCL has no format %s %s", order->name, channel->name);
    if (pixel_bytes(image->format) != pixel->bytes)
        reject(words->parser, "a pixel of %s %s takes %zu bytes, which the type does not",
               order->name, channel->name, pixel_bytes(image->format));
    return range_volume(sides);
}

/* A value, a buffer or an image. */
static void take_data(Words *words, FileArgument *argument)
{
    bool is_buffer = argument->kind == ARGUMENT_BUFFER;
    uint64_t length = 1;
    Layout layout = take_type(words, argument, is_buffer ? &length : NULL);
    if (is_buffer && take_if(words, "NULL"))
        argument->kind = ARGUMENT_NULL_BUFFER;
    Contents contents =
        argument->kind == ARGUMENT_NULL_BUFFER ? (Contents){FROM_RANDOM} : take_contents(words);
    if (argument->kind == ARGUMENT_IMAGE)
        length = take_image_shape(words, argument, &layout);
    argument->data.tolerance = take_comparison(words, &layout, argument->is_output);
    argument->may_vary = argument->is_output && take_if(words, "may_vary");
    lay_out(words->parser, argument, &layout, length, contents);
}

static void take_sampler(Words *words, FileArgument *argument)
{
    argument->kind = ARGUMENT_SAMPLER;
    argument->is_normalized = parse_flag(words->parser, take_after(words, "normalized_coords"));
    argument->addressing = take_constant(words, "addressing_mode", sampler_addressing_modes)->value;
    argument->filter = take_constant(words, "filter_mode", sampler_filter_modes)->value;
}

static unsigned parse_index(Parser *parser, const char *word)
{
    if (isalpha((unsigned char)*word))
        return index_of_named_buffer(parser->test, word);
    uint64_t index = parse_size(parser, word, "the argument's index");
    if (index >= FIRST_NAMED_BUFFER)
        reject(parser, "no kernel has an argument %" PRIu64, index);
    return (unsigned)index;
}

static void take_parent(Words *words, FileArgument *argument)
{
    Parser *parser = words->parser;
    argument->kind = is_next(words, "alias") ? ARGUMENT_ALIAS : ARGUMENT_SUB_BUFFER;
    take(words);
    const char *parent = take(words);
    argument->parent = parse_index(parser, parent);
    if (argument->parent >= FIRST_NAMED_BUFFER && !initial_argument(parser->test, argument->parent))
        reject(parser, "no buffer '%.40s' is given above this line", parent);
    if (argument->kind == ARGUMENT_ALIAS)
        return;
    argument->origin = take_size(words, "origin");
    argument->bytes = take_size(words, "size");
    if (!argument->bytes)
        reject(parser, "a sub-buffer cannot be empty");
}

FileArgument parse_argument(Parser *parser, char *text, bool is_output)
{
    size_t scratch_count = parser->scratch.count;
    close_up_struct(text);
    Words words = words_of(parser, text);
    const char *subject = take(&words);
    FileArgument argument = {
        .index = parse_index(parser, subject), .line = parser->line, .is_output = is_output};

    if (take_if(&words, "buffer")) {
        argument.kind = ARGUMENT_BUFFER;
        take_data(&words, &argument);
    } else if (argument.index >= FIRST_NAMED_BUFFER) {
        reject(parser, "the argument's index must be a whole number, not '%.40s'", subject);
    } else if (take_if(&words, "image")) {
        argument.kind = ARGUMENT_IMAGE;
        take_data(&words, &argument);
    } else if (is_output) {
        reject(parser, "arg_out takes a buffer or an image");
    } else if (take_if(&words, "sampler")) {
        take_sampler(&words, &argument);
    } else if (is_next(&words, "alias") || is_next(&words, "sub_buffer")) {
        take_parent(&words, &argument);
    } else {
        take_data(&words, &argument);
    }
    if (*words.word)
        reject(parser, "unexpected '%.40s' after the argument", words.word);
    if (argument.index >= FIRST_NAMED_BUFFER)
        argument.name = kept(parser, copy_text(subject));
    arena_rewind(&parser->scratch, scratch_count);
    return argument;
}
