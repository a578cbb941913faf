/* Blocks of shared virtual memory, of each grain. */
#pragma once

#include "grids.h"

typedef struct {
    const char *name;
    cl_device_svm_capabilities needs;
    cl_svm_mem_flags flags;
} Grain;

static const Grain coarse_grain = {"Coarse-grained", CL_DEVICE_SVM_COARSE_GRAIN_BUFFER};
static const Grain fine_grain = {"Fine-grained", CL_DEVICE_SVM_FINE_GRAIN_BUFFER,
                                 CL_MEM_SVM_FINE_GRAIN_BUFFER};
static const Grain atomic_grain = {"With atomics",
                                   CL_DEVICE_SVM_FINE_GRAIN_BUFFER | CL_DEVICE_SVM_ATOMICS,
                                   CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS};
static const Grain system_grain = {"From malloc", CL_DEVICE_SVM_FINE_GRAIN_SYSTEM};

static inline void require_grain(Test *t, const Grain *grain)
{
    require_call(t, "clSVMAlloc");
    Number offered = device_number(t, CL_DEVICE_SVM_CAPABILITIES, TYPE_ULONG);
    require_that(t,
                 with_operand(t, with_operand(t, offered, "&", grain->needs), "==", grain->needs),
                 "The device has no such shared memory.");
}

static inline Buffer *allocate_shared(Test *t, const Grain *grain, size_t bytes, size_t alignment)
{
    Buffer *block =
        call(t, OPENCL("clSVMAlloc", with_number("flags", CL_MEM_READ_WRITE | grain->flags),
                       with_number("size", bytes), with_number("alignment", alignment)));
    release_with(block, "clSVMFree");
    if (!address_of(block).value) {
        note(t, "clSVMAlloc gave no %zu bytes. The specification lets it fail.", bytes);
        leave(t);
    }
    return block;
}

static inline void copy_shared(Test *t, Buffer *target, size_t to, Buffer *source, size_t from,
                               size_t bytes)
{
    call(t, OPENCL("clEnqueueSVMMemcpy", with_flag("blocking", true), with_object("target", target),
                   only_if(to, with_number("target_offset", to)), with_object("data", source),
                   only_if(from, with_number("data_offset", from)), with_number("size", bytes)));
}

/* Fine-grained memory needs no mapping, and gets none. */
static inline void open_shared(Test *t, const Grain *grain, Buffer *block, cl_map_flags flags)
{
    if (grain != &coarse_grain)
        finish_queue(t);
    else
        call(t,
             OPENCL("clEnqueueSVMMap", with_flag("blocking", true), with_number("map_flags", flags),
                    with_object("pointer", block), with_number("size", block->bytes)));
}

static inline void close_shared(Test *t, const Grain *grain, Buffer *block)
{
    if (grain == &coarse_grain)
        call(t, OPENCL("clEnqueueSVMUnmap", with_object("pointer", block)));
}

static inline Buffer *shared_block(Test *t, const Grain *grain, Data contents)
{
    require_grain(t, grain);
    if (grain == &system_grain)
        return host_copy(t, contents);
    Buffer *block = allocate_shared(t, grain, data_bytes(&contents), 0);
    open_shared(t, grain, block, CL_MAP_WRITE);
    write_directly(t, block, 0, contents);
    close_shared(t, grain, block);
    finish_queue(t);
    return block;
}

static inline void expect_shared(Test *t, const Grain *grain, Buffer *block,
                                 const uint8_t *expected)
{
    open_shared(t, grain, block, CL_MAP_READ);
    Buffer *seen = read_directly(t, block, 0, block->bytes);
    close_shared(t, grain, block);
    expect_data(t, "The shared block", seen, values(TYPE_UCHAR, block->bytes, expected));
}
