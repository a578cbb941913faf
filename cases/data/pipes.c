#include "grids.h"

enum { CAPACITY = 13, SUCCEEDED = 0, FAILED = 1, MOST_IN_A_GROUP = 5 };

typedef struct {
    const char *name; /* in data_pipes.cl */
    size_t bytes;
} Packet;

typedef struct {
    const char *name, *writer, *reader;
    bool is_reserved, is_by_group;
} Way;

typedef struct {
    Program *program;
    const Packet *packet;
    const Way *way;
} Use;

/* Returns whether each packet's call failed. */
static Buffer *move_packets(Test *t, const Use *use, const char *name, Buffer *pipe,
                            Buffer *packets, size_t count)
{
    Kernel *kernel = kernel_of(t, use->program, label("%s_%s", name, use->packet->name).text);
    set_buffer(t, kernel, 0, pipe);
    set_buffer(t, kernel, 1, packets);
    Buffer *outcomes = set_output(t, kernel, 2, TYPE_UINT, count);
    set_value(t, kernel, 3, UINTS((uint32_t)count));
    Range group = RANGE(use->way->is_by_group ? fitting_side(t, kernel, MOST_IN_A_GROUP) : 1);
    launch(t, kernel, (Geometry){group, group});
    return outcomes;
}

static void expect_outcomes(Test *t, const char *what, Buffer *outcomes, size_t count, size_t good)
{
    uint32_t *expected = scratch(t, count * sizeof *expected);
    for (size_t i = 0; i < count; i++)
        expected[i] = i < good ? SUCCEEDED : FAILED;
    expect_data(t, what, outcomes, values(TYPE_UINT, count, expected));
}

/* The bytes of packet `first` and those after it. */
static Data packet_bytes(const Use *use, size_t first, size_t count)
{
    return sequence(TYPE_UCHAR, count * use->packet->bytes, first * use->packet->bytes, 1);
}

/* `good` of the packets have room. */
static void put_in(Test *t, const Use *use, Buffer *pipe, size_t first, size_t count, size_t good)
{
    Buffer *packets = buffer(t, packet_bytes(use, first, count));
    expect_outcomes(t, "The writes that failed",
                    move_packets(t, use, use->way->writer, pipe, packets, count), count, good);
}

static void take_out(Test *t, const Use *use, Buffer *pipe, size_t first, size_t count, size_t good)
{
    Buffer *packets = buffer(t, sentinel(TYPE_UCHAR, count * use->packet->bytes));
    expect_outcomes(t, "The reads that failed",
                    move_packets(t, use, use->way->reader, pipe, packets, count), count, good);
    if (good)
        expect_data(t, "The packets", packets, packet_bytes(use, first, good));
}

static Buffer *new_pipe(Test *t, const Use *use)
{
    return call(t, OPENCL("clCreatePipe", with_number("packet_size", use->packet->bytes),
                          with_number("packets", CAPACITY)));
}

/* More packets go through than the pipe holds, so its store wraps round. */
static void keep_order(Test *t, const void *argument)
{
    const Use *use = argument;
    Buffer *pipe = new_pipe(t, use);
    put_in(t, use, pipe, 0, 9, 9);
    take_out(t, use, pipe, 0, 7, 7);
    put_in(t, use, pipe, 9, 10, 10);
    take_out(t, use, pipe, 7, 12, 12);
}

/* A reservation succeeds or fails as a whole. */
static void run_full_and_empty(Test *t, const void *argument)
{
    const Use *use = argument;
    Buffer *pipe = new_pipe(t, use);
    put_in(t, use, pipe, 0, CAPACITY, CAPACITY);
    put_in(t, use, pipe, CAPACITY, 1, 0);
    take_out(t, use, pipe, 0, CAPACITY, CAPACITY);
    take_out(t, use, pipe, 0, 1, 0);
    put_in(t, use, pipe, 0, 2, 2);
    take_out(t, use, pipe, 0, 3, use->way->is_reserved ? 0 : 2);
}

static void count_packets(Test *t, const void *argument)
{
    const Use *use = argument;
    Buffer *pipe = new_pipe(t, use);
    put_in(t, use, pipe, 0, 9, 9);
    take_out(t, use, pipe, 0, 4, 4);
    Kernel *kernel = kernel_of(t, use->program, label("count_%s", use->packet->name).text);
    set_buffer(t, kernel, 0, pipe);
    Buffer *counts = set_output(t, kernel, 1, TYPE_UINT, 2);
    launch(t, kernel, (Geometry){RANGE(1), RANGE(1)});
    expect_data(t, "The packets held, and the capacity", counts, UINTS(5, CAPACITY));
}

static void pipes(Test *t)
{
    static const Packet packets[] = {{"uint", 4}, {"uchar", 1}, {"uint16", 64}, {"Triple", 6}};
    static const Way ways[] = {
        {"one by one", "put", "take"},
        {"reserved by an item", "put_reserved", "take_reserved", true},
        {"reserved by a group", "put_by_group", "take_by_group", true, true},
    };
    const char *options = require_feature(t, "__opencl_c_pipes");
    Program *program = build_program(t, "data_pipes", options);
    for (const Packet *packet = packets; packet < packets + COUNT_OF(packets); packet++) {
        for (const Way *way = ways; way < ways + COUNT_OF(ways); way++) {
            Use use = {program, packet, way};
            run_part(t, label("%s, %s", packet->name, way->name).text, keep_order, &use);
            if (packet == packets)
                run_part(t, label("Full and empty, %s", way->name).text, run_full_and_empty, &use);
        }
        run_part(t, label("%s, counted", packet->name).text, count_packets,
                 &(Use){program, packet, ways});
    }
}

static const Case cases[] = {
    {"data/pipes",
     .asks = "Does a pipe pass on packets of any size in order, and know when it is full?",
     .story =
         "A pipe is a ring. Its faults show where it wraps round, and with the last packet that "
         "fits.",
     .source = "The specification", .rule = RULE_PIPE_PACKETS, .run = pipes},
};
