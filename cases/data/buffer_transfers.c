#include "buffers.h"

enum { FROM = 37, TO = 2601, LENGTH = 2083 };

static void read_and_write(Test *t, const void *kind)
{
    KnownBuffer known = known_buffer(t, kind, old_bytes);
    Data data = new_bytes(LENGTH);
    call(t, OPENCL("clEnqueueWriteBuffer", with_object("object", known.object),
                   with_number("offset", TO), with_data("data", data)));
    memcpy(known.bytes + TO, bytes_in(t, data), LENGTH);
    Buffer *host = host_copy(t, unread_bytes(BUFFER_BYTES));
    await(t, call(t, OPENCL("clEnqueueReadBuffer", with_object("object", known.object),
                            with_number("offset", TO - FROM), with_object("room", host),
                            with_number("room_offset", 1), with_number("room_bytes", LENGTH))));
    Grid expected = grid_of(t, unread_bytes(BUFFER_BYTES), 1, 0, 0);
    memcpy(expected.bytes + 1, known.bytes + TO - FROM, LENGTH);
    expect_grid(t, "The host's bytes", host, expected);
    expect_buffer(t, known);
}

static void copy_range(Test *t, KnownBuffer target, size_t to, KnownBuffer source, size_t from,
                       size_t size)
{
    call(t, OPENCL("clEnqueueCopyBuffer", with_object("object", source.object),
                   with_object("target", target.object), with_number("offset", from),
                   with_number("target_offset", to), with_number("size", size)));
    memcpy(target.bytes + to, source.bytes + from, size);
}

static void copy(Test *t, const void *kind)
{
    KnownBuffer source = known_buffer(t, kind, new_bytes),
                target = known_buffer(t, kind, old_bytes);
    copy_range(t, target, BUFFER_BYTES - LENGTH, source, FROM, LENGTH);
    expect_buffer(t, target);
    /* Within one buffer, to the bytes just after and just before. */
    copy_range(t, source, FROM + LENGTH, source, FROM, LENGTH);
    copy_range(t, source, TO - 1001, source, TO, 1001);
    expect_buffer(t, source);
}

static KnownBuffer sibling_of(Test *t, KnownBuffer parent, size_t origin, size_t bytes)
{
    parent.object = sub_buffer(t, parent.whole, origin, bytes);
    parent.bytes += origin;
    return parent;
}

/* Equal offsets in two sub-buffers are different bytes of the parent, and do not overlap. */
static void copy_between_siblings(Test *t, const void *unused)
{
    (void)unused;
    size_t origin = sub_buffer_origin(t);
    Data data = old_bytes(3 * origin + 1);
    KnownBuffer parent = {.whole = buffer(t, data), .all = grid_of(t, data, 1, 0, 0)};
    parent.bytes = parent.all.bytes;
    KnownBuffer first = sibling_of(t, parent, origin, origin);
    KnownBuffer second = sibling_of(t, parent, 2 * origin, origin);
    copy_range(t, second, FROM, first, FROM + 1, 1001);
    expect_buffer(t, second);
    call(t, OPENCL("clEnqueueCopyBufferRect", with_object("object", second.object),
                   with_object("target", first.object), with_triple("from", corner),
                   with_triple("to", corner), with_sizes("region", RANGE(7, 5, 3))));
    memcpy(first.bytes, second.bytes, (size_t)7 * 5 * 3);
    expect_buffer(t, first);
}

/* Flags that close a buffer to kernels or the host leave copies and fills free. */
static void copy_despite(Test *t, const void *argument)
{
    require_version(t, 120);
    KnownBuffer closed = known_buffer(t, argument, old_bytes);
    KnownBuffer open = known_buffer(t, buffer_kinds, new_bytes);
    copy_range(t, closed, TO, open, FROM, LENGTH);
    start_fill(t, closed.object, fill(TYPE_UCHAR, 1, 200), FROM, 5, NULL);
    memset(closed.bytes + FROM, 200, 5);
    copy_range(t, open, 0, closed, 0, BUFFER_BYTES);
    expect_buffer(t, open);
}

static void ranges(Test *t)
{
    static const BufferKind closed[] = {
        {"Read-only for kernels", CL_MEM_COPY_HOST_PTR | CL_MEM_READ_ONLY},
        {"Write-only for kernels", CL_MEM_COPY_HOST_PTR | CL_MEM_WRITE_ONLY},
        {"Read-only for the host", CL_MEM_COPY_HOST_PTR | CL_MEM_HOST_READ_ONLY},
        {"Write-only for the host", CL_MEM_HOST_WRITE_ONLY},
        {"Closed to the host", CL_MEM_COPY_HOST_PTR | CL_MEM_HOST_NO_ACCESS},
    };
    run_on_each_kind(t, "read and write", read_and_write);
    run_on_each_kind(t, "copy", copy);
    run_part(t, "Two sub-buffers of one parent", copy_between_siblings, NULL);
    for (size_t i = 0; i < COUNT_OF(closed); i++)
        run_part(t, closed[i].name, copy_despite, &closed[i]);
}

typedef struct {
    size_t origin[AXES], row_pitch, slice_pitch;
} Side;

typedef struct {
    size_t region[AXES];
    Side first, second;
} Rectangle;

static const Rectangle rectangles[] = {
    {{13, 5, 3}, {{3, 2, 1}, 31, 279}, {{5, 1, 2}, 23, 161}},
    /* A pitch of 0 follows from the region. */
    {{11, 4, 2}, {{0, 0, 40}}, {{2, 0, 20}, 17}},
    /* Whole rows, which a driver may join, but not whole slices. */
    {{16, 3, 4}, {{0, 1, 30}, 16, 80}, {{0, 2, 40}, 16, 96}},
    /* The last row ends with the buffer, though a whole pitch would not fit. */
    {{7, 3, 1}, {{0, 50, 0}, 100}, {{0, 24, 0}, 200}},
};

static Grid seen_as(uint8_t *bytes, const Side *side, const size_t *region)
{
    size_t row = side->row_pitch ? side->row_pitch : region[0];
    return (Grid){bytes, 0, {1, row, side->slice_pitch ? side->slice_pitch : row * region[1]}};
}

static void move_rectangles(Test *t, const char *name, KnownBuffer known, Buffer *host,
                            uint8_t *bytes)
{
    for (const Rectangle *box = rectangles; box < rectangles + COUNT_OF(rectangles); box++) {
        const Side *here = &box->first, *there = &box->second;
        call(t,
             OPENCL(name, with_object("object", known.object), with_flag("blocking", true),
                    with_triple("origin", here->origin), with_triple("host_origin", there->origin),
                    with_triple("region", box->region), with_number("row_pitch", here->row_pitch),
                    with_number("slice_pitch", here->slice_pitch),
                    with_number("host_row_pitch", there->row_pitch),
                    with_number("host_slice_pitch", there->slice_pitch),
                    with_object("data", host)));
        Grid ours = seen_as(known.bytes, here, box->region),
             theirs = seen_as(bytes, there, box->region);
        if (equal(name, "clEnqueueReadBufferRect"))
            copy_box(theirs, there->origin, ours, here->origin, box->region);
        else
            copy_box(ours, here->origin, theirs, there->origin, box->region);
    }
}

static void read_rectangles(Test *t, const void *kind)
{
    Data data = unread_bytes(BUFFER_BYTES);
    Buffer *host = host_copy(t, data);
    Grid expected = grid_of(t, data, 1, 0, 0);
    move_rectangles(t, "clEnqueueReadBufferRect", known_buffer(t, kind, old_bytes), host,
                    expected.bytes);
    expect_grid(t, "The host's bytes", host, expected);
}

static void write_rectangles(Test *t, const void *kind)
{
    Data data = new_bytes(BUFFER_BYTES);
    KnownBuffer known = known_buffer(t, kind, old_bytes);
    move_rectangles(t, "clEnqueueWriteBufferRect", known, host_copy(t, data), bytes_in(t, data));
    expect_buffer(t, known);
}

static void copy_rectangles(Test *t, const void *kind)
{
    KnownBuffer source = known_buffer(t, kind, new_bytes),
                target = known_buffer(t, kind, old_bytes);
    for (const Rectangle *box = rectangles; box < rectangles + COUNT_OF(rectangles); box++) {
        const Side *from = &box->first, *to = &box->second;
        call(t, OPENCL("clEnqueueCopyBufferRect", with_object("object", source.object),
                       with_object("target", target.object), with_triple("from", from->origin),
                       with_triple("to", to->origin), with_triple("region", box->region),
                       with_number("row_pitch", from->row_pitch),
                       with_number("slice_pitch", from->slice_pitch),
                       with_number("target_row_pitch", to->row_pitch),
                       with_number("target_slice_pitch", to->slice_pitch)));
        copy_box(seen_as(target.bytes, to, box->region), to->origin,
                 seen_as(source.bytes, from, box->region), from->origin, box->region);
    }
    expect_buffer(t, target);
}

static void each_rectangle(Test *t)
{
    require_call(t, "clEnqueueCopyBufferRect");
    run_on_each_kind(t, "read", read_rectangles);
    run_on_each_kind(t, "write", write_rectangles);
    run_on_each_kind(t, "copy", copy_rectangles);
}

static const Case cases[] = {
    {"data/buffer-ranges",
     .asks = "Do reads, writes and copies move their range of each kind of buffer, and no more?",
     .story = "Where a buffer lives depends on its flags, and each place has its own code. A "
              "sub-buffer adds an origin that is easy to forget.",
     .source = "The specification", .rule = RULE_BUF_TRANSFER, .run = ranges},
    {"data/buffer-rectangles",
     .asks = "Do rectangles of each kind of buffer move by the origins and pitches of both sides?",
     .story = "Solvers exchange the faces of a grid this way. Ten numbers describe each one.",
     .source = "The specification", .rule = RULE_BUF_TRANSFER, .run = each_rectangle},
};
