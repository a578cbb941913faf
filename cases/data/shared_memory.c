#include "shared_memory.h"

enum { BLOCK_BYTES = 9001, FROM = 37, TO = 4099, LENGTH = 3001 };

static const Grain *const grains[] = {&coarse_grain, &fine_grain, &atomic_grain, &system_grain};

static void require_allocated(Test *t, const Grain *grain)
{
    require(t, grain != &system_grain, "It needs memory from clSVMAlloc.");
}

static void run_on_each_grain(Test *t, const char *variant, Part *part)
{
    for (size_t i = 0; i < COUNT_OF(grains); i++)
        run_part(t, label("%s%s%s", grains[i]->name, *variant ? ", " : "", variant).text, part,
                 grains[i]);
}

static void allocate_aligned(Test *t, const void *grain)
{
    require_grain(t, grain);
    for (size_t asked = 0; asked <= largest_type_bytes(t); asked = asked ? 4 * asked : 2) {
        size_t alignment = asked ? asked : largest_type_bytes(t);
        /* Small blocks in a row, as a lone one may be aligned by luck. */
        for (size_t bytes = 1; bytes < 50; bytes += 24) {
            Number rest = with_operand(t, address_of(allocate_shared(t, grain, bytes, asked)), "%",
                                       alignment);
            expect_that(t, called(with_operand(t, rest, "==", 0),
                                  "a block with an alignment of %zu lies at a multiple of %zu",
                                  asked, alignment));
        }
    }
}

static void alignments(Test *t)
{
    require_grain(t, &coarse_grain);
    run_part(t, coarse_grain.name, allocate_aligned, &coarse_grain);
    run_part(t, fine_grain.name, allocate_aligned, &fine_grain);
}

static void copy_with_host(Test *t, const void *grain)
{
    Buffer *block = shared_block(t, grain, old_bytes(BLOCK_BYTES));
    Buffer *source = host_copy(t, new_bytes(BLOCK_BYTES)),
           *seen = host_copy(t, unread_bytes(BLOCK_BYTES));
    Grid expected = grid_of(t, unread_bytes(BLOCK_BYTES), 1, 0, 0);
    uint8_t *bytes = bytes_in(t, old_bytes(BLOCK_BYTES));
    copy_shared(t, block, TO, source, FROM, LENGTH);
    memcpy(bytes + TO, bytes_in(t, new_bytes(BLOCK_BYTES)) + FROM, LENGTH);
    copy_shared(t, seen, 1, block, TO - FROM, LENGTH);
    memcpy(expected.bytes + 1, bytes + TO - FROM, LENGTH);
    expect_grid(t, "The host's bytes", seen, expected);
    expect_shared(t, grain, block, bytes);
}

static void copy_between_blocks(Test *t, const void *grain)
{
    Buffer *source = shared_block(t, grain, new_bytes(BLOCK_BYTES));
    Buffer *target = shared_block(t, grain, old_bytes(BLOCK_BYTES));
    uint8_t *bytes = bytes_in(t, old_bytes(BLOCK_BYTES));
    copy_shared(t, target, BLOCK_BYTES - LENGTH, source, FROM, LENGTH);
    memcpy(bytes + BLOCK_BYTES - LENGTH, bytes_in(t, new_bytes(BLOCK_BYTES)) + FROM, LENGTH);
    copy_shared(t, target, TO - LENGTH, target, TO, LENGTH); /* they touch, and do not overlap */
    memcpy(bytes + TO - LENGTH, bytes + TO, LENGTH);
    expect_shared(t, grain, target, bytes);
}

static void copy_on_the_host(Test *t, const void *unused)
{
    (void)unused;
    Buffer *target = host_copy(t, unread_bytes(LENGTH));
    await(t, call(t, OPENCL("clEnqueueSVMMemcpy", with_object("target", target),
                            with_data("data", new_bytes(LENGTH)), with_number("size", LENGTH))));
    expect_data(t, "The host's bytes", target, new_bytes(LENGTH));
}

static void fill_with_each_size(Test *t, const void *grain)
{
    require_allocated(t, grain); /* for its alignment */
    Buffer *block = shared_block(t, grain, old_bytes(BLOCK_BYTES));
    uint8_t *bytes = bytes_in(t, old_bytes(BLOCK_BYTES));
    for (size_t size = 1; size <= largest_type_bytes(t); size *= 2) {
        Data pattern = sequence(TYPE_UCHAR, size, 128, 1);
        call(t, OPENCL("clEnqueueSVMMemFill", with_object("pointer", block),
                       with_number("pointer_offset", account_for_fill(t, bytes, pattern)),
                       with_data("pattern", pattern), with_number("size", FILL_REPEATS * size)));
    }
    expect_shared(t, grain, block, bytes);
}

static void map_the_middle(Test *t, const void *grain)
{
    static const struct {
        cl_map_flags flags;
        size_t offset;
    } ranges[] = {{CL_MAP_WRITE, FROM}, {CL_MAP_WRITE_INVALIDATE_REGION, TO}};
    Buffer *block = shared_block(t, grain, old_bytes(BLOCK_BYTES));
    uint8_t *bytes = bytes_in(t, old_bytes(BLOCK_BYTES));
    for (size_t i = 0; i < COUNT_OF(ranges); i++)
        await(t, call(t, OPENCL("clEnqueueSVMMap", with_number("map_flags", ranges[i].flags),
                                with_object("pointer", block),
                                with_number("pointer_offset", ranges[i].offset),
                                with_number("size", LENGTH))));
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        Data data = new_bytes(ranges[i].flags == CL_MAP_WRITE ? LENGTH / 2 : LENGTH);
        write_directly(t, block, ranges[i].offset, data);
        memcpy(bytes + ranges[i].offset, bytes_in(t, data), data.count);
        call(t, OPENCL("clEnqueueSVMUnmap", with_object("pointer", block),
                       with_number("pointer_offset", ranges[i].offset)));
    }
    Buffer *seen = host_copy(t, unread_bytes(BLOCK_BYTES));
    copy_shared(t, seen, 0, block, 0, BLOCK_BYTES);
    expect_data(t, "A copy of the block", seen, values(TYPE_UCHAR, BLOCK_BYTES, bytes));
}

static void migrate(Test *t, const void *grain)
{
    require_allocated(t, grain);
    Buffer *first = shared_block(t, grain, old_bytes(BLOCK_BYTES));
    Buffer *second = shared_block(t, grain, new_bytes(BLOCK_BYTES));
    Buffer *pointers =
        HOST_LIST(t, with_operand(t, address_of(first), "+", TO), address_of(second));
    Buffer *sizes = HOST_LIST(t, constant(LENGTH, ""), constant(0, "")); /* 0 for the whole block */
    judge_by(t, RULE_MEM_MIGRATE, STRICTLY);
    call(t, OPENCL("clEnqueueSVMMigrateMem", with_object("pointers", pointers),
                   with_number("pointers_length", 2), with_object("sizes", sizes)));
    call(t, OPENCL("clEnqueueSVMMigrateMem", with_object("pointers", pointers),
                   with_number("pointers_length", 2),
                   with_constant("migration_flags", CL_MIGRATE_MEM_OBJECT_HOST)));
    expect_shared(t, grain, first, bytes_in(t, old_bytes(BLOCK_BYTES)));
    expect_shared(t, grain, second, bytes_in(t, new_bytes(BLOCK_BYTES)));
}

/* The copy is held back, so a driver that frees at once pulls the block from under it. */
static void free_in_turn(Test *t, const void *grain)
{
    require_allocated(t, grain);
    Buffer *first = shared_block(t, grain, old_bytes(BLOCK_BYTES));
    Buffer *second = shared_block(t, grain, new_bytes(BLOCK_BYTES));
    Buffer *seen = host_copy(t, unread_bytes(BLOCK_BYTES));
    Event *gate = user_event(t);
    call(t, OPENCL("clEnqueueSVMMemcpy", with_object("target", seen), with_object("data", second),
                   with_number("size", BLOCK_BYTES), with_wait_for(gate)));
    first->is_let_go = second->is_let_go = true;
    Event *freed = call(t, OPENCL("clEnqueueSVMFree", with_list("pointers", first, second)));
    end_user_event(t, gate, CL_COMPLETE);
    await(t, freed);
    expect_data(t, "The copy that came first", seen, new_bytes(BLOCK_BYTES));
}

static void commands(Test *t)
{
    require_grain(t, &coarse_grain);
    run_on_each_grain(t, "copies with the host", copy_with_host);
    run_on_each_grain(t, "copies between blocks", copy_between_blocks);
    run_part(t, "A copy from the host to the host", copy_on_the_host, NULL);
    run_on_each_grain(t, "fills", fill_with_each_size);
    run_on_each_grain(t, "maps", map_the_middle);
    run_on_each_grain(t, "migration", migrate);
    run_on_each_grain(t, "an enqueued free", free_in_turn);
}

typedef struct {
    const Grain *grain;
    Program *program;
} Use;

static void point_at(Test *t, Kernel *kernel, Buffer *block, size_t offset)
{
    call(t, OPENCL("clSetKernelArgSVMPointer", with_object("kernel", kernel->object),
                   with_object("pointer", block), with_number("pointer_offset", offset)));
}

static void count_up(Test *t, Kernel *kernel, uint8_t *bytes)
{
    set_value(t, kernel, 1, UINTS(LENGTH));
    launch(t, kernel, (Geometry){RANGE(1), RANGE(1)});
    for (size_t i = 0; i < LENGTH; i++)
        bytes[i]++;
}

static void point_into_the_middle(Test *t, const void *argument)
{
    const Use *use = argument;
    Buffer *block = shared_block(t, use->grain, old_bytes(BLOCK_BYTES));
    uint8_t *bytes = bytes_in(t, old_bytes(BLOCK_BYTES));
    Kernel *kernel = kernel_of(t, use->program, "data_count_up");
    point_at(t, kernel, block, FROM);
    count_up(t, kernel, bytes + FROM);
    copy_shared(t, block, TO, host_copy(t, new_bytes(LENGTH)), 0, LENGTH);
    memcpy(bytes + TO, bytes_in(t, new_bytes(LENGTH)), LENGTH);
    point_at(t, kernel, block, TO - 1);
    count_up(t, kernel, bytes + TO - 1);
    expect_shared(t, use->grain, block, bytes);
}

static void follow_a_stored_pointer(Test *t, const void *argument)
{
    const Use *use = argument;
    Buffer *block = shared_block(t, use->grain, old_bytes(BLOCK_BYTES));
    uint8_t *bytes = bytes_in(t, old_bytes(BLOCK_BYTES));
    Buffer *table = shared_block(t, use->grain, fill(TYPE_SIZE, 2, 0));
    Buffer *pointer = HOST_LIST(t, with_operand(t, address_of(block), "+", TO));
    copy_shared(t, table, 0, pointer, 0, sizeof(void *));

    Kernel *kernel = kernel_of(t, use->program, "count_up_through");
    point_at(t, kernel, table, 0);
    if (use->grain != &system_grain)
        call(t, OPENCL("clSetKernelExecInfo", with_object("kernel", kernel->object),
                       with_constant("name", CL_KERNEL_EXEC_INFO_SVM_PTRS),
                       with_object("value", pointer), with_number("value_bytes", sizeof(void *))));
    count_up(t, kernel, bytes + TO);
    expect_shared(t, use->grain, block, bytes);

    Buffer *stored = host_room(t, TYPE_SIZE, constant(2, ""));
    copy_shared(t, stored, 0, table, 0, stored->bytes);
    Number end = with_operand(t, address_of(block), "+", TO + LENGTH);
    expect_that(t, called(combined(t, answer_value(host_answer(stored, "table"), 1), "==", end),
                          "the pointer that the kernel stored is the host's for that byte"));
}

static void in_kernels(Test *t)
{
    require_grain(t, &coarse_grain);
    Program *program = build_program(t, "data_count_up", require_feature(t, NULL));
    for (size_t i = 0; i < COUNT_OF(grains); i++) {
        Use use = {grains[i], program};
        run_part(t, label("%s, a pointer into the middle", use.grain->name).text,
                 point_into_the_middle, &use);
        run_part(t, label("%s, a stored pointer", use.grain->name).text, follow_a_stored_pointer,
                 &use);
    }
}

static const Case cases[] = {
    {"data/svm-alignment",
     .asks = "Is shared memory aligned as asked, and to the largest type if not?",
     .story = "Kernels load whole vectors from it, which faults on some CPUs if it is not.",
     .source = "The specification", .rule = RULE_SVM_ALLOCATE, .run = alignments},
    {"data/svm-commands",
     .asks = "Do the commands for shared memory work in the middle of a block?",
     .story =
         "The driver must find the block that a pointer lies in, or tell that it is the host's "
         "own. A copy between the two was reported to go wrong.",
     .source = "AMD ROCm, 2020: https://github.com/ROCm/ROCclr/issues/14",
     .rule = RULE_SVM_CONTENTS, .run = commands},
    {"data/svm-in-kernels",
     .asks = "Can a kernel use pointers into shared memory, given or stored?",
     .story = "Sharing lists and trees is what this memory is for. The driver must bring along "
              "blocks that no argument names.",
     .source = "The specification", .rule = RULE_SVM_CONTENTS, .run = in_kernels},
};
