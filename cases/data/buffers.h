/* Every way to make a buffer, and running one job over them. */
#pragma once

#include "grids.h"
#include "shared_memory.h"

enum { BUFFER_BYTES = 5207, PARENT_MARGIN = 200, PAGE_BYTES = 4096 };

typedef struct {
    const char *name;
    cl_mem_flags flags;
    bool is_sub_buffer, has_properties, is_over_svm;
    size_t misalignment; /* of the host's memory, from the start of a page */
} BufferKind;

static const BufferKind buffer_kinds[] = {
    {"Written after its creation", CL_MEM_READ_WRITE},
    {"Copied", CL_MEM_COPY_HOST_PTR},
    {"Allocated on the host", CL_MEM_ALLOC_HOST_PTR},
    {"Allocated on the host and copied", CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR},
    {"In the host's memory", CL_MEM_USE_HOST_PTR},
    {"At an odd address of the host", CL_MEM_USE_HOST_PTR, .misalignment = 1},
    {"Made with properties", CL_MEM_COPY_HOST_PTR, .has_properties = true},
    {"Over shared memory", CL_MEM_USE_HOST_PTR, .is_over_svm = true},
    {"A sub-buffer", CL_MEM_COPY_HOST_PTR, .is_sub_buffer = true},
    {"A sub-buffer in the host's memory", CL_MEM_USE_HOST_PTR, .is_sub_buffer = true,
     .misalignment = 16},
};

typedef struct {
    Buffer *object;
    uint8_t *bytes; /* what it should hold */
    Buffer *whole;  /* its parent, or itself */
    Grid all;       /* what that should hold */
    Buffer *host;   /* what it was made from */
    Number place;   /* of its first byte in `host` */
} KnownBuffer;

static inline KnownBuffer known_buffer(Test *t, const BufferKind *kind, Data (*contents)(size_t))
{
    size_t origin = kind->is_sub_buffer ? sub_buffer_origin(t) : 0;
    Data data = contents(origin ? origin + BUFFER_BYTES + PARENT_MARGIN : BUFFER_BYTES);
    KnownBuffer known = {.all = grid_of(t, data, 1, 0, 0)};
    Number start = constant(0, "");
    if (kind->is_over_svm) {
        known.host = shared_block(t, &coarse_grain, data);
    } else if (kind->flags & CL_MEM_COPY_HOST_PTR) {
        known.host = host_copy(t, data);
    } else if (kind->flags & CL_MEM_USE_HOST_PTR) {
        known.host = host_room(t, TYPE_UCHAR, constant((size_t)2 * PAGE_BYTES + data.count, ""));
        start = combined(t, constant(PAGE_BYTES + kind->misalignment, ""), "-",
                         with_operand(t, address_of(known.host), "%", PAGE_BYTES));
        call(t, OPENCL("copy_rows", with_object("target", known.host),
                       with_worked_out(t, "target_offset", start), with_data("data", data),
                       with_number("size", data.count), with_number("rows", 1)));
    }
    known.whole =
        call(t, OPENCL(kind->has_properties ? "clCreateBufferWithProperties" : "clCreateBuffer",
                       with_number("flags", kind->flags), with_number("size", data.count),
                       with_object("data", known.host),
                       only_if(start.value, with_worked_out(t, "data_offset", start))));
    if (!known.host)
        start_write(t, known.whole, data, NULL);
    known.object = origin ? sub_buffer(t, known.whole, origin, BUFFER_BYTES) : known.whole;
    known.bytes = known.all.bytes + origin;
    known.place = with_operand(t, start, "+", origin);
    return known;
}

static inline void expect_buffer(Test *t, KnownBuffer known)
{
    expect_grid(t, known.object == known.whole ? "The buffer" : "The parent", known.whole,
                known.all);
}

/* The part's argument is the kind. */
static inline void run_on_each_kind(Test *t, const char *variant, Part *part)
{
    for (const BufferKind *kind = buffer_kinds; kind < buffer_kinds + COUNT_OF(buffer_kinds);
         kind++)
        run_part(t, label("%s%s%s", kind->name, *variant ? ", " : "", variant).text, part, kind);
}
