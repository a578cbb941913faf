/* Reading undoes writing. */
#include "scratch_folder.h"

#include <math.h>
#include <string.h>

#include "base/embedded.h"
#include "kernel_file/layout.h"
#include "kernel_file/writer.h"
#include "model/comparison.h"
#include "model/image.h"

#define ONE_OF(seed, ...) \
    ((const char *[]){__VA_ARGS__})[below(seed, COUNT_OF(((const char *[]){__VA_ARGS__})))]

static void assert_same_text(const char *a, const char *b)
{
    assert_string_equal(a ? a : "(none)", b ? b : "(none)");
}

static void assert_same_data(const Data *a, const Data *b)
{
    assert_int_equal(a->type, b->type);
    assert_int_equal(a->count, b->count);
    const Tolerance *x = &a->tolerance, *y = &b->tolerance;
    assert_true(x->absolute == y->absolute && x->ulps == y->ulps && x->relative == y->relative);
    assert_true(x->ulps_from_exact == y->ulps_from_exact && x->is_exact == y->is_exact);
    assert_true(x->has_signed_zeros == y->has_signed_zeros && a->is_padded == b->is_padded);
    assert_int_equal(a->struct_size, b->struct_size);
    if (a->struct_size)
        assert_memory_equal(a->is_struct_padding, b->is_struct_padding, a->struct_size);
    for (size_t i = 0; i < a->count; i++) {
        if ((a->is_padded && i % 4 == 3) ||
            (a->struct_size && a->is_struct_padding[i % a->struct_size]))
            continue;
        assert_int_equal(data_element(a, i), data_element(b, i));
        assert_true((a->residuals ? a->residuals[i % a->value_count] : 0) ==
                    (b->residuals ? b->residuals[i % b->value_count] : 0));
    }
}

static void assert_same_argument(const FileArgument *a, const FileArgument *b)
{
    assert_true(a->kind == b->kind && a->index == b->index && a->is_output == b->is_output);
    assert_true(a->image_type == b->image_type && a->array_size == b->array_size);
    assert_true(a->width == b->width && a->height == b->height && a->depth == b->depth);
    assert_memory_equal(&a->format, &b->format, sizeof a->format);
    assert_true(a->is_normalized == b->is_normalized && a->addressing == b->addressing);
    assert_true(a->filter == b->filter && a->is_null_pointer == b->is_null_pointer);
    assert_true(a->parent == b->parent && a->origin == b->origin && a->bytes == b->bytes);
    assert_same_text(a->name, b->name);
    if (a->kind != ARGUMENT_NULL_BUFFER)
        assert_same_data(&a->data, &b->data);
    else if (!a->is_null_pointer)
        assert_int_equal(data_bytes(&a->data), data_bytes(&b->data));
}

static void assert_same_test(const FileTest *a, const FileTest *b)
{
    assert_same_text(a->name, b->name);
    assert_same_text(a->kernel, b->kernel);
    assert_same_text(geometry_label((Geometry){a->global, a->local, a->offset}).text,
                     geometry_label((Geometry){b->global, b->local, b->offset}).text);
    assert_int_equal(a->expects_wrong_data, b->expects_wrong_data);
    assert_int_equal(a->argument_count, b->argument_count);
    for (size_t i = 0; i < a->argument_count; i++)
        assert_same_argument(&a->arguments[i], &b->arguments[i]);
}

/* The reader puts a #line first, for compiler messages. */
static const char *program_of(const KernelFile *file)
{
    return starts_with(file->source, "#line") ? strchr(file->source, '\n') + 1 : file->source;
}

static void assert_same_file(const KernelFile *a, const KernelFile *b)
{
    assert_same_text(NULL, b->problem);
    assert_same_text(a->about.asks, b->about.asks);
    assert_same_text(a->about.story, b->about.story);
    assert_same_text(a->about.source, b->about.source);
    assert_same_text(a->about.control_of, b->about.control_of);
    assert_true(a->about.rule == b->about.rule && a->about.tags == b->about.tags);
    assert_same_text(program_of(a), program_of(b));
    assert_same_text(a->options, b->options);
    assert_same_text(a->device_extensions, b->device_extensions);
    assert_same_text(a->platform_extensions, b->platform_extensions);
    assert_same_text(a->features, b->features);
    assert_same_text(a->device_pattern, b->device_pattern);
    assert_same_text(a->platform_pattern, b->platform_pattern);
    assert_true(a->oldest_c_version == b->oldest_c_version && a->leniency == b->leniency);
    assert_true(a->newest_c_version == b->newest_c_version && a->needs_images == b->needs_images);
    assert_int_equal(a->needs_full_profile, b->needs_full_profile);
    assert_int_equal(a->needs_float_subnormals, b->needs_float_subnormals);
    assert_int_equal(a->needs_half_subnormals, b->needs_half_subnormals);
    assert_int_equal(a->expects_build_failure, b->expects_build_failure);
    assert_int_equal(a->test_count, b->test_count);
    for (size_t i = 0; i < a->test_count; i++)
        assert_same_test(&a->tests[i], &b->tests[i]);
}

/* Takes over the file. */
static void assert_survives(KernelFile *file)
{
    assert_same_text(NULL, write_kernel_file(file, "first.cl"));
    KernelFile *read = read_kernel_file("first.cl", READ_ALL);
    assert_same_file(file, read);
    assert_same_text(NULL, write_kernel_file(read, "second.cl"));
    char *first = read_text_or_die("first.cl", LARGEST_KERNEL_FILE);
    char *second = read_text_or_die("second.cl", LARGEST_KERNEL_FILE);
    assert_string_equal(first, second);
    free(first);
    free(second);
    free_kernel_file(read);
    free_kernel_file(file);
}

typedef struct {
    uint64_t *seed;
    KernelFile *file;
} Maker;

static void *room(Maker maker, size_t bytes)
{
    return arena_keep(&maker.file->arena, allocate(bytes));
}

static uint64_t any_bits(uint64_t *seed, Type type)
{
    uint64_t sign = (uint64_t)1 << (8 * type_size(type) - 1);
    uint64_t noise = below(seed, 1U << 31) << 33 ^ below(seed, 1U << 31) << 11 ^ below(seed, 2048);
    uint64_t top = type_is_real(type) ? bits_of_real(type, INFINITY) : sign - 1;
    uint64_t quiet_nan = type_is_real(type) ? bits_of_real(type, NAN) : 0;
    uint64_t magnitude = PICK(seed, 0, 1, top - 1, top, top + 1, quiet_nan, top | noise, noise,
                              noise, bits_of_integer(type, noise % 100));
    return (magnitude & (sign - 1)) | (below(seed, 2) ? sign : 0);
}

static Type any_type(uint64_t *seed)
{
    Type type = (Type)below(seed, TYPE_COUNT);
    return type == TYPE_SIZE ? TYPE_FLOAT : type;
}

/* `unit` elements belong together. */
static Data any_data(Maker maker, Type type, size_t unit, size_t length, unsigned index)
{
    size_t count = unit * length;
    uint64_t kind = below(maker.seed, 8);
    if (kind == 0)
        return sentinel(type, count);
    if (kind == 1)
        return cycle(type, count, 5, unit, 1 + below(maker.seed, 50));
    if (kind == 2)
        return random_contents(type, count, index);
    Data data = values(type, count, NULL);
    data.value_count = kind == 3 ? unit * (1 + below(maker.seed, length)) : count;
    void *elements = room(maker, data_bytes(&data));
    for (size_t i = 0; i < data.value_count; i++)
        store_element(type, elements, i, any_bits(maker.seed, type));
    data.values = elements;
    return data;
}

static void add_any_tolerance(Maker maker, Data *data)
{
    static const Tolerance tolerances[] = {
        {.ulps = 3},
        {.is_exact = true},
        {.absolute = 1e-7},
        {.absolute = 0.1, .relative = 1.0 / 3},
        {.ulps = 1, .has_signed_zeros = true},
        {.ulps_from_exact = 2},
        {.ulps_from_exact = 0.5, .has_signed_zeros = true},
        {.ulps_from_exact = 1e-9},
    };
    data->tolerance =
        tolerances[below(maker.seed, type_is_real(data->type) ? COUNT_OF(tolerances) : 2)];
    if (data->tolerance.ulps_from_exact == 0 || data->kind != DATA_VALUES)
        return;
    double *residuals = room(maker, data->value_count * sizeof *residuals);
    for (size_t i = 0; i < data->value_count; i++)
        if (isfinite(real_of_bits(data->type, data_element(data, i))))
            residuals[i] = ((double)below(maker.seed, 15) - 7) / 14;
    data->residuals = residuals;
}

static void fill_with_structs(Maker maker, FileArgument *argument, size_t length)
{
    const char *name = ONE_OF(maker.seed, "struct{char,double}", "packed_struct{uchar,float,half}",
                              "struct{int3,struct{short,pad[3],long}[2]}");
    Layout layout;
    assert_null(parse_layout(name, false, &layout));
    bool *is_padding = memset(room(maker, layout.bytes), true, layout.bytes);
    for (size_t i = 0; i < layout.slot_count; i++)
        memset(is_padding + layout.slots[i].offset, false, type_size(layout.slots[i].type));
    argument->data = any_data(maker, TYPE_UCHAR, layout.bytes, length, argument->index);
    argument->data.is_struct_padding = is_padding;
    argument->data.struct_size = layout.bytes;
    argument->type_name = below(maker.seed, 2) ? name : NULL;
    free(layout.slots);
}

static void fill_with_elements(Maker maker, FileArgument *argument, size_t length)
{
    if (!below(maker.seed, 4)) {
        fill_with_structs(maker, argument, length);
        return;
    }
    size_t lanes = (size_t)PICK(maker.seed, 1, 1, 2, 3, 4, 8, 16);
    argument->data =
        any_data(maker, any_type(maker.seed), lanes == 3 ? 4 : lanes, length, argument->index);
    argument->data.is_padded = lanes == 3;
    if (argument->is_output && below(maker.seed, 4))
        add_any_tolerance(maker, &argument->data);
}

static const NamedConstant *any_constant(uint64_t *seed, const NamedConstant *table)
{
    size_t count = 1;
    while (table[count].name)
        count++;
    return &table[below(seed, count)];
}

static void make_image(Maker maker, FileArgument *image)
{
    uint64_t *seed = maker.seed;
    const NamedConstant *type = any_constant(seed, image_types), *channel;
    do {
        channel = any_constant(seed, image_channel_types);
        image->format.image_channel_order = any_constant(seed, image_channel_orders)->value;
        image->format.image_channel_data_type = channel->value;
    } while (!pixel_bytes(image->format));
    image->image_type = type->value;
    image->width = 1 + below(seed, 4);
    image->height = type->size > 1 ? 2 : 0;
    image->depth = type->size > 2 ? 3 : 0;
    image->array_size = is_image_array(type->value) ? 5 : 0;
    size_t pixels =
        image->width * MAX_OF(image->height, 1) * MAX_OF(image->depth + image->array_size, 1);
    Type element = channel->size == 1 ? TYPE_UCHAR : channel->size == 2 ? TYPE_HALF : TYPE_FLOAT;
    image->data =
        any_data(maker, element, pixel_bytes(image->format) / channel->size, pixels, image->index);
}

static void add_any_argument(Maker maker, FileTest *test, unsigned index, const FileArgument *pool)
{
    uint64_t *seed = maker.seed;
    FileArgument argument = {(ArgumentKind)below(seed, ARGUMENT_SUB_BUFFER + 1), index};
    if (argument.kind == ARGUMENT_BUFFER || argument.kind == ARGUMENT_IMAGE)
        argument.is_output = below(seed, 2);
    if (argument.kind == ARGUMENT_VALUE) {
        fill_with_elements(maker, &argument, 1);
    } else if (argument.kind == ARGUMENT_BUFFER) {
        fill_with_elements(maker, &argument,
                           below(seed, 50) ? 1 + below(seed, 20) : LONGEST_WRITTEN_LIST + 1);
    } else if (argument.kind == ARGUMENT_NULL_BUFFER) {
        argument.is_null_pointer = index == 1; /* as the program declares it */
        argument.data = fill(any_type(seed), 1 + below(seed, 100), 0);
    } else if (argument.kind == ARGUMENT_IMAGE) {
        make_image(maker, &argument);
    } else if (argument.kind == ARGUMENT_SAMPLER) {
        argument.is_normalized = below(seed, 2);
        argument.addressing = any_constant(seed, sampler_addressing_modes)->value;
        argument.filter = any_constant(seed, sampler_filter_modes)->value;
    } else {
        argument.parent = pool->index;
        argument.origin = argument.kind == ARGUMENT_SUB_BUFFER ? 4 * below(seed, 4) : 0;
        argument.bytes = argument.kind == ARGUMENT_SUB_BUFFER ? 4 + 4 * below(seed, 4) : 0;
    }
    add_file_argument(test, argument);
    if (argument.bytes)
        add_file_argument(test,
                          (FileArgument){ARGUMENT_BUFFER, index, .is_output = true,
                                         any_data(maker, TYPE_INT, 1, argument.bytes / 4, index)});
}

static const char *any_prose(Maker maker)
{
    Text text = {0};
    for (uint64_t words = PICK(maker.seed, 0, 1, 2, 5, 90); words; words--)
        text_join(&text, ONE_OF(maker.seed, " ", " ", "  ", "\t"), "%s",
                  ONE_OF(maker.seed, "word", "#", "#@", "\\", ":", "a:b", "[test]", "/*!", "50%",
                         "\"", "caf\xc3\xa9", "caf\xe9", "tolerance"));
    return arena_keep(&maker.file->arena, text_finish(&text));
}

static Range any_range(uint64_t *seed, unsigned dims)
{
    return (Range){dims, {PICK(seed, 1, 64, UINT64_MAX), 1 + below(seed, 9), below(seed, 9)}};
}

static void add_any_test(Maker maker)
{
    uint64_t *seed = maker.seed;
    unsigned dims = 1 + (unsigned)below(seed, 3);
    FileTest *test = add_file_test(maker.file, (FileTest){any_prose(maker), "k"});
    test->global = any_range(seed, dims);
    test->local = any_range(seed, below(seed, 2) ? dims : 0);
    test->offset = any_range(seed, below(seed, 2) ? dims : 0);
    test->expects_wrong_data = below(seed, 2);

    FileArgument pool = {ARGUMENT_BUFFER, .data = any_data(maker, TYPE_INT, 1, 8, 0)};
    if (below(seed, 2)) {
        pool.index = FIRST_NAMED_BUFFER;
        pool.name = ONE_OF(seed, "pool", "file");
    }
    add_file_argument(test, pool);
    if (pool.name)
        add_file_argument(test, (FileArgument){ARGUMENT_ALIAS, .parent = pool.index});
    for (unsigned index = 1, count = (unsigned)below(seed, 8); index < count; index++)
        add_any_argument(maker, test, index, &pool);
}

static KernelFile *any_file(uint64_t *seed)
{
    KernelFile *file = new_kernel_file("made");
    Maker maker = {seed, file};
    file->about.asks = below(seed, 2) ? any_prose(maker) : NULL;
    file->about.story = any_prose(maker);
    file->about.source = ONE_OF(seed, NULL, "https://example.org/a#b");
    file->about.control_of = ONE_OF(seed, NULL, "area/case");
    file->about.rule = (Rule)below(seed, RULE_COUNT);
    file->about.tags = below(seed, 2) ? MAY_STALL : 0;
    file->leniency = (Leniency)PICK(seed, STRICTLY, MAY_BE_REFUSED, LOOSELY);
    file->source = ONE_OF(seed, "kernel void k(global int *a, global int *b) {}",
                          "/*! caf\xe9 !*/\n#line 7\nkernel void k(int n, constant int *b);\n",
                          "kernel void k(int n, global int *b) { *b = __LINE__; }\n");
    file->options = ONE_OF(seed, "", "-DA=\"x  y\" -I here", "-DB='\\n' -DC=a?b:c");
    file->device_extensions = ONE_OF(seed, NULL, "cl_a cl_b");
    file->platform_extensions = ONE_OF(seed, NULL, "cl_c");
    file->features = ONE_OF(seed, NULL, "__opencl_c_pipes");
    file->device_pattern = ONE_OF(seed, NULL, "^a\\.[b-d]*");
    file->platform_pattern = ONE_OF(seed, NULL, "x|y");
    file->oldest_c_version = (unsigned)PICK(seed, 0, 110, 200);
    file->newest_c_version = (unsigned)PICK(seed, 0, 300);
    file->needs_images = below(seed, 2);
    file->needs_full_profile = below(seed, 2);
    file->needs_float_subnormals = below(seed, 2);
    file->needs_half_subnormals = below(seed, 2);
    file->expects_build_failure = below(seed, 2);
    for (uint64_t count = below(seed, 4); count; count--)
        add_any_test(maker);
    return file;
}

TEST(any_file_survives_and_is_written_the_same_again)
{
    const char *chosen = getenv("CLCANARY_FUZZ_ROUNDS");
    uint64_t seed = 1;
    for (uint64_t rounds = chosen ? strtoull(chosen, NULL, 10) / 50 : 400; rounds; rounds--)
        assert_survives(any_file(&seed));
    json_t *names = list_folder(".");
    assert_true(glob_matches("data-*.bin", text_of_json(json_array_get(names, 0))));
    json_decref(names);
}

TEST(the_catalogues_files_survive)
{
    for (const EmbeddedFile *entry = embedded_files; entry->path; entry++)
        if (ends_with(entry->path, ".cl"))
            assert_survives(parse_kernel_file(entry->path, entry->text, READ_ALL));
}

static KernelFile *small_file(FileArgument argument)
{
    KernelFile *file = new_kernel_file("made");
    file->source = "code\r\n";
    add_file_argument(add_file_test(file, (FileTest){.kernel = "k", .global = RANGE(4)}), argument);
    return file;
}

TEST(the_text_spells_out_what_piglit_would_take_otherwise)
{
    KernelFile *file = small_file((FileArgument){
        ARGUMENT_BUFFER, .data = VALUES(TYPE_FLOAT, float, 0.1F, -0.0F, 0x1p-100F, -INFINITY)});
    add_file_argument(file->tests,
                      (FileArgument){ARGUMENT_BUFFER, 1, .data = fill(TYPE_INT, 99, 7)});
    add_file_argument(file->tests, (FileArgument){ARGUMENT_VALUE, 2, .data = INTS(1, 2, 3)});
    char *problem, *text = kernel_file_text(file, &problem);
    assert_string_equal(text,
                        "/*!\n[config]\n\n[test]\nname: test 1\nkernel_name: k\ndimensions: 1\n"
                        "global_size: 4 0 0\nlocal_size: NULL\n"
                        "arg_in: 0 buffer float[4] 0.1 -0 0x1p-100 -inf\n"
                        "arg_in: 1 buffer int[99] repeat 7\n"
                        "arg_in: 2 struct{int[3]} 1 2 3\n!*/\n\ncode\n");
    free(text);
    free_kernel_file(file);
}

TEST(what_cannot_be_said_is_refused_and_leaves_nothing)
{
    static const struct {
        const char *story, *options;
        unsigned parent;
        const char *says;
    } rows[] = {
        {"a\nb", "", 0, "the value of '#@ story' holds a line break"},
        {"a !*/", "", 0, "the value of '#@ story' holds '*/', which would end the header"},
        {"a ", "", 0, "the value of '#@ story' begins or ends with a space"},
        {"", "-DA=#", 0, "the value of 'build_options' holds '#', which would start a comment"},
        {"", "-DA=\\", 0,
         "the value of 'build_options' ends with '\\', which would continue the line"},
        {"", "", 5, "it would be malformed: a.cl:12: this test gives no argument 5"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        KernelFile *file =
            small_file((FileArgument){ARGUMENT_BUFFER, .data = sequence(TYPE_INT, 9999, 0, 1)});
        add_file_argument(file->tests, (FileArgument){ARGUMENT_ALIAS, 1, .parent = rows[i].parent});
        file->about.story = rows[i].story;
        file->options = rows[i].options;
        char *problem = write_kernel_file(file, "a.cl");
        assert_same_text(problem, label("cannot write a.cl: %s", rows[i].says).text);
        json_t *names = list_folder(".");
        assert_int_equal(json_array_size(names), 0);
        json_decref(names);
        free(problem);
        free_kernel_file(file);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(any_file_survives_and_is_written_the_same_again),
        IN_A_FOLDER(the_catalogues_files_survive),
        cmocka_unit_test(the_text_spells_out_what_piglit_would_take_otherwise),
        IN_A_FOLDER(what_cannot_be_said_is_refused_and_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
