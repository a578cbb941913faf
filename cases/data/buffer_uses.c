#include "base/files.h"
#include "buffers.h"

static void fill_with_each_size(Test *t, const void *kind)
{
    KnownBuffer known = known_buffer(t, kind, old_bytes);
    for (size_t size = 1; size <= largest_type_bytes(t); size *= 2) {
        Data pattern = sequence(TYPE_UCHAR, size, 128, 1);
        start_fill(t, known.object, pattern, account_for_fill(t, known.bytes, pattern),
                   FILL_REPEATS * size, NULL);
    }
    expect_buffer(t, known);
}

/* Drivers split long commands between threads or engines. */
static void fill_and_copy_megabytes(Test *t, const void *argument)
{
    size_t size = *(const size_t *)argument, bytes = (3 * MEBIBYTE / size + 1) * size;
    require(t, bytes + 2 * size <= device_limit(t, "max_mem_alloc_size"),
            "The device cannot allocate megabytes.");
    Buffer *first = bare_buffer(t, bytes + 2 * size), *second = bare_buffer(t, bytes + 2 * size);
    start_fill(t, first, fill(TYPE_UCHAR, 1, 0), 0, bytes + 2 * size, NULL);
    start_fill(t, first, sequence(TYPE_UCHAR, size, 1, 1), size, bytes, NULL);
    call(t,
         OPENCL("clEnqueueCopyBuffer", with_object("object", first), with_object("target", second),
                with_number("offset", size - 1), with_number("size", bytes + 2)));
    expect_data(t, "The byte before the fill", second, fill(TYPE_UCHAR, 1, 0));
    expect_data_at(t, "The fill", second, 1, cycle(TYPE_UCHAR, bytes, 1, 1, size));
    expect_data_at(t, "The byte after the fill", second, 1 + bytes, fill(TYPE_UCHAR, 1, 0));
}

static void fills(Test *t)
{
    require_call(t, "clEnqueueFillBuffer");
    run_on_each_kind(t, "", fill_with_each_size);
    run_part(t, "Megabytes of a short pattern", fill_and_copy_megabytes, &(size_t){2});
    run_part(t, "Megabytes of a long pattern", fill_and_copy_megabytes, &(size_t){64});
}

enum { FIRST = 37, LENGTH = 1201, SECOND = FIRST + LENGTH };

static Buffer *map_range(Test *t, KnownBuffer known, cl_map_flags flags, size_t offset,
                         bool is_blocking)
{
    return call(t, OPENCL("clEnqueueMapBuffer", with_object("object", known.object),
                          with_flag("blocking", is_blocking), with_number("map_flags", flags),
                          with_number("offset", offset), with_number("size", LENGTH)));
}

static void write_mapped(Test *t, KnownBuffer known, Buffer *mapping, size_t offset, Data data)
{
    write_directly(t, mapping, 0, data);
    memcpy(known.bytes + offset, bytes_in(t, data), data.count);
}

static void map_overlapping(Test *t, const void *argument)
{
    static const size_t offsets[] = {FIRST, FIRST + 100, FIRST, BUFFER_BYTES - LENGTH};
    const BufferKind *kind = argument;
    KnownBuffer known = known_buffer(t, kind, old_bytes);
    Data data = new_bytes(LENGTH); /* so that the host's own memory is out of date */
    call(t, OPENCL("clEnqueueWriteBuffer", with_object("object", known.object),
                   with_number("offset", FIRST + 50), with_data("data", data)));
    memcpy(known.bytes + FIRST + 50, bytes_in(t, data), LENGTH);

    Buffer *mappings[COUNT_OF(offsets)], *seen[COUNT_OF(offsets)];
    for (size_t i = 0; i < COUNT_OF(offsets); i++)
        mappings[i] = map_range(t, known, CL_MAP_READ, offsets[i], false);
    finish_queue(t);
    /* Each mapping outlives those before it. */
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        seen[i] = read_directly(t, mappings[i], 0, LENGTH);
        give_back(t, known.object, mappings[i]);
    }
    for (size_t i = 0; i < COUNT_OF(offsets); i++)
        expect_data(t, label("The mapping at %zu", offsets[i]).text, seen[i],
                    values(TYPE_UCHAR, LENGTH, known.bytes + offsets[i]));
    if (kind->flags & CL_MEM_USE_HOST_PTR) {
        judge_by(t, RULE_BUF_MAP, STRICTLY);
        Number place =
            combined(t, address_of(known.host), "+", with_operand(t, known.place, "+", FIRST));
        expect_that(t, called(combined(t, address_of(mappings[0]), "==", place),
                              "the mapping is the offset's place in the host's memory"));
    }
}

static void map_side_by_side(Test *t, const void *kind)
{
    KnownBuffer known = known_buffer(t, kind, old_bytes);
    Buffer *first = map_range(t, known, CL_MAP_WRITE, FIRST, true);
    Buffer *second = map_range(t, known, CL_MAP_READ | CL_MAP_WRITE, SECOND, true);
    /* The bytes that are mapped and not written must stay. */
    write_mapped(t, known, first, FIRST, new_bytes(LENGTH / 2));
    write_mapped(t, known, second, SECOND, new_bytes(LENGTH));
    give_back(t, known.object, second);
    give_back(t, known.object, first);
    expect_buffer(t, known);
}

static void map_invalidating(Test *t, const void *kind)
{
    require_version(t, 120);
    KnownBuffer known = known_buffer(t, kind, old_bytes);
    Buffer *mapping = map_range(t, known, CL_MAP_WRITE_INVALIDATE_REGION, FIRST, true);
    write_mapped(t, known, mapping, FIRST, new_bytes(LENGTH));
    give_back(t, known.object, mapping);
    expect_buffer(t, known);
}

static void maps(Test *t)
{
    run_on_each_kind(t, "overlapping reads", map_overlapping);
    run_on_each_kind(t, "writes side by side", map_side_by_side);
    run_on_each_kind(t, "invalidated", map_invalidating);
}

typedef struct {
    const BufferKind *kind;
    Program *program;
} Use;

static void change_in_kernel(Test *t, Program *program, KnownBuffer known)
{
    Kernel *kernel = kernel_of(t, program, "data_count_up");
    set_buffer(t, kernel, 0, known.object);
    set_value(t, kernel, 1, UINTS(BUFFER_BYTES));
    launch(t, kernel, (Geometry){RANGE(1), RANGE(1)});
    for (size_t i = 0; i < BUFFER_BYTES; i++)
        known.bytes[i]++;
}

/* Each of the kernel, the parent and a mapping must see what the one before wrote. */
static void take_turns(Test *t, const void *argument)
{
    const Use *use = argument;
    KnownBuffer known = known_buffer(t, use->kind, old_bytes);
    change_in_kernel(t, use->program, known);
    expect_buffer(t, known);

    Data data = new_bytes(known.all.size - LENGTH);
    start_write(t, known.whole, data, NULL);
    memcpy(known.all.bytes, bytes_in(t, data), data.count);
    change_in_kernel(t, use->program, known);
    Buffer *mapping = map_range(t, known, CL_MAP_WRITE, FIRST, true);
    write_mapped(t, known, mapping, FIRST, old_bytes(LENGTH / 2));
    give_back(t, known.object, mapping);
    change_in_kernel(t, use->program, known);
    expect_buffer(t, known);
    if (use->kind->is_over_svm)
        expect_shared(t, &coarse_grain, known.host, known.bytes);
}

static void in_kernels(Test *t)
{
    require(t, device(t)->c_version >= 110, "Storing bytes needs OpenCL C 1.1.");
    Program *program = build_program(t, "data_count_up", "");
    for (size_t i = 0; i < COUNT_OF(buffer_kinds); i++)
        run_part(t, buffer_kinds[i].name, take_turns, &(Use){&buffer_kinds[i], program});
}

static void migrate(Test *t, Buffer *first, Buffer *second, cl_mem_migration_flags flags)
{
    await(t, call(t, OPENCL("clEnqueueMigrateMemObjects", with_list("objects", first, second),
                            with_number("migration_flags", flags))));
}

static void there_and_back(Test *t, const void *kind)
{
    KnownBuffer known = known_buffer(t, kind, old_bytes),
                other = known_buffer(t, buffer_kinds, new_bytes);
    migrate(t, known.object, other.object, 0);
    start_fill(t, known.object, fill(TYPE_UCHAR, 1, 200), FIRST, LENGTH, NULL);
    memset(known.bytes + FIRST, 200, LENGTH);
    migrate(t, other.object, known.object, CL_MIGRATE_MEM_OBJECT_HOST);
    expect_buffer(t, known);
    expect_buffer(t, other);

    /* A sub-buffer's parent keeps the bytes around it. */
    migrate(t, known.object, other.object, CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED);
    start_write(t, known.object, new_bytes(BUFFER_BYTES), NULL);
    memcpy(known.bytes, other.bytes, BUFFER_BYTES);
    expect_buffer(t, known);
}

static void migrate_an_image(Test *t, const void *unused)
{
    (void)unused;
    Data pixels = old_bytes((size_t)4 * 13 * 7);
    Buffer *image = image_2d(t, (cl_image_format){CL_RGBA, CL_UNSIGNED_INT8}, 13, 7, pixels);
    Buffer *other = buffer(t, pixels);
    migrate(t, image, other, 0);
    migrate(t, other, image, CL_MIGRATE_MEM_OBJECT_HOST);
    expect_data(t, "The image", image, pixels);
}

static void migrations(Test *t)
{
    require_call(t, "clEnqueueMigrateMemObjects");
    run_on_each_kind(t, "", there_and_back);
    run_part(t, "An image", migrate_an_image, NULL);
}

static const Case cases[] = {
    {"data/buffer-fills",
     .asks = "Do patterns of every size fill their range of each kind of buffer?",
     .story = "Drivers have a fast path for each size of pattern, which may count on an aligned "
              "start.",
     .source = "The specification", .rule = RULE_BUF_FILL, .run = fills},
    {"data/buffer-maps", .asks = "Can several ranges of each kind of buffer be mapped at once?",
     .story =
         "A driver that maps through a copy must track each range, and write back no more than "
         "was mapped.",
     .source = "The specification", .rule = RULE_BUF_MAP_CONTENTS, .run = maps},
    {"data/buffer-in-kernels",
     .asks = "Do a kernel, a write and a mapping see each other's bytes in each kind of buffer?",
     .story =
         "A driver may keep one copy for the device, one for the host and one for a sub-buffer. "
         "It must know which is the latest.",
     .source = "The specification", .rule = RULE_BUF_CONTENTS, .run = in_kernels},
    {"data/migration", .asks = "Do objects keep their contents on the way to the host and back?",
     .story = "Migration is a hint that few programs give, so its code is seldom run.",
     .source = "The specification", .rule = RULE_MEM_MIGRATE, .run = migrations},
};
