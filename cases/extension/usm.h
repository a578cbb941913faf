/* cl_intel_unified_shared_memory. The host reaches every kind of it by copies. */
#pragma once

#include "extensions.h"

typedef struct {
    const char *name, *allocator;
    const char *capabilities_name;
    cl_uint capabilities, type, indirect_access;
} MemoryKind;

/* clang-format off */
#define MEMORY_KIND(name, allocator, capabilities, KIND) \
    {name, allocator, #capabilities, capabilities, CL_MEM_TYPE_##KIND##_INTEL, \
     CL_KERNEL_EXEC_INFO_INDIRECT_##KIND##_ACCESS_INTEL}
/* clang-format on */

enum { HOST_MEMORY, DEVICE_MEMORY, SHARED_MEMORY, MEMORY_KIND_COUNT };

static inline const MemoryKind *memory_kind(size_t index)
{
    static const MemoryKind kinds[] = {
        MEMORY_KIND("Host memory", "clHostMemAllocINTEL", CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL,
                    HOST),
        MEMORY_KIND("Device memory", "clDeviceMemAllocINTEL",
                    CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL, DEVICE),
        MEMORY_KIND("Shared memory", "clSharedMemAllocINTEL",
                    CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL, SHARED),
    };
    return &kinds[index];
}

static inline void require_usm(Test *t)
{
    require_extension(t, "cl_intel_unified_shared_memory");
}

static inline Number has_access_to(Test *t, const MemoryKind *kind)
{
    Answer all = answer_to(t, OPENCL("clGetDeviceInfo", with_text("query", kind->capabilities_name),
                                     with_number("query_value", kind->capabilities),
                                     with_room(TYPE_ULONG, 1)));
    return combined(t, answer_value(all, 0), "&",
                    named_constant(CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL));
}

static inline Call allocation_of(Test *t, const MemoryKind *kind, size_t bytes)
{
    require_usm(t);
    require_that(t, has_access_to(t, kind), "The device has no such memory.");
    return kept_call(t, OPENCL(kind->allocator, with_number("size", bytes)));
}

static inline Object *allocated(Test *t, Call request)
{
    Object *memory = call(t, request);
    release_with(memory, "clMemFreeINTEL");
    return memory;
}

static inline Object *usm_copy(Test *t, const MemoryKind *kind, Data contents)
{
    Object *memory = allocated(t, allocation_of(t, kind, data_bytes(&contents)));
    call(t,
         OPENCL("clEnqueueMemcpyINTEL", with_flag("blocking", true), with_object("target", memory),
                with_data("data", contents), with_number("size", data_bytes(&contents))));
    return memory;
}

static inline void expect_usm(Test *t, const char *what, Object *memory, Data expected)
{
    Buffer *copy = host_room(t, expected.type, constant(expected.count, ""));
    call(t, OPENCL("clEnqueueMemcpyINTEL", with_flag("blocking", true), with_object("target", copy),
                   with_object("data", memory), with_number("size", data_bytes(&expected))));
    expect_data(t, what, copy, expected);
}

static inline void run_for_each_kind(Test *t, const char *what, Part *part)
{
    for (size_t i = 0; i < MEMORY_KIND_COUNT; i++)
        run_part(t, label("%s: %s", memory_kind(i)->name, what).text, part, memory_kind(i));
}
