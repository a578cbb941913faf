/* Objects that the tables for buffers, images and shared virtual memory have in common. */
#pragma once

#include "harness/errors.h"

/* No extension gives this bit a meaning, in any bit-field. */
#define UNKNOWN_FLAG ((cl_bitfield)1 << 55)

enum { UNKNOWN_NAME = 0x7FFF, HOST_BYTES = 4096 };

/* Far more than any row asks for, so that a driver which goes ahead stays inside. */
static inline Object *host_bytes(Test *t)
{
    return host_room(t, TYPE_UCHAR, constant(HOST_BYTES, ""));
}

static inline Object *small_buffer_with(Test *t, cl_mem_flags flags)
{
    return buffer_with_flags(t, fill(TYPE_UCHAR, SMALL_BUFFER_BYTES, 0),
                             flags | CL_MEM_COPY_HOST_PTR);
}

static inline Object *read_only_buffer(Test *t)
{
    return small_buffer_with(t, CL_MEM_READ_ONLY);
}

static inline Object *write_only_buffer(Test *t)
{
    return small_buffer_with(t, CL_MEM_WRITE_ONLY);
}

static inline Object *host_read_only_buffer(Test *t)
{
    return small_buffer_with(t, CL_MEM_HOST_READ_ONLY);
}

static inline Object *host_write_only_buffer(Test *t)
{
    return small_buffer_with(t, CL_MEM_HOST_WRITE_ONLY);
}

static inline Object *host_no_access_buffer(Test *t)
{
    return small_buffer_with(t, CL_MEM_HOST_NO_ACCESS);
}

static inline Object *buffer_of_bytes(Test *t, Number bytes)
{
    return call(t, OPENCL("clCreateBuffer", with_constant("flags", CL_MEM_READ_WRITE),
                          with_worked_out(t, "size", bytes)));
}

static inline Object *region_of(Test *t, const Object *parent, Number origin, Number bytes)
{
    return call(t, OPENCL("clCreateSubBuffer", with_object("object", parent),
                          with_constant("create_type", CL_BUFFER_CREATE_TYPE_REGION),
                          with_worked_out(t, "origin", origin), with_worked_out(t, "size", bytes)));
}

/* The query is in bits, so as bytes it is a multiple of the alignment. */
static inline Number aligned_origin(Test *t)
{
    return device_number(t, CL_DEVICE_MEM_BASE_ADDR_ALIGN, TYPE_UINT);
}

/* With room in its parent on either side, where a driver that goes past its ends does no harm. */
static inline Object *small_sub_buffer(Test *t)
{
    Number origin = aligned_origin(t);
    return region_of(t, buffer_of_bytes(t, with_operand(t, origin, "*", 3)), origin,
                     constant(SMALL_BUFFER_BYTES, ""));
}

static inline Number above_allocation_limit(Test *t)
{
    Number limit = device_number(t, CL_DEVICE_MAX_MEM_ALLOC_SIZE, TYPE_ULONG);
    require_that(t, with_operand(t, limit, "<", SIZE_MAX), "No size is above the device's limit.");
    return with_operand(t, limit, "+", 1);
}

/* Optional features */

static inline void require_no_images(Test *t)
{
    Number has_images = device_number(t, CL_DEVICE_IMAGE_SUPPORT, TYPE_UINT);
    require_that(t, with_operand(t, has_images, "==", 0), "The device has images.");
}

static inline void require_pipes(Test *t)
{
    require_version(t, 200);
    if (device(t)->limits.version >= 300)
        require_that(t, device_number(t, CL_DEVICE_PIPE_SUPPORT, TYPE_UINT),
                     "The device has no pipes.");
}

static inline Number svm_capabilities(Test *t)
{
    require_version(t, 200);
    return device_number(t, CL_DEVICE_SVM_CAPABILITIES, TYPE_ULONG);
}

static inline void require_svm(Test *t)
{
    require_that(t, svm_capabilities(t), "The device has no shared virtual memory.");
}

static inline void require_no_svm(Test *t)
{
    require_that(t, with_operand(t, svm_capabilities(t), "==", 0),
                 "The device has shared virtual memory.");
}

/* Of HOST_BYTES. The harness does not free it. */
static inline Object *unowned_svm(Test *t)
{
    require_svm(t);
    Object *memory = call(t, OPENCL("clSVMAlloc", with_constant("flags", CL_MEM_READ_WRITE),
                                    with_number("size", HOST_BYTES)));
    require_that(t, with_operand(t, address_of(memory), "!=", 0),
                 "The driver gives no shared virtual memory.");
    return memory;
}

static inline Object *svm_bytes(Test *t)
{
    Object *memory = unowned_svm(t);
    release_with(memory, "clSVMFree");
    return memory;
}

/* Mappings */

/* The object is then never released: the text does not say what that does while it is mapped. */
static inline Object *leave_mapped(Test *t, Call map)
{
    find_argument(&map, "object")->objects[0]->is_let_go = true;
    return call(t, map);
}

static inline void map_once_before(Test *t, Call *request)
{
    leave_mapped(t, *request);
}

static inline void unmap_again(Test *t, const Call *request, Object *mapping)
{
    call(t, OPENCL("clEnqueueUnmapMemObject", *find_argument(request, "object"),
                   with_object("mapping", mapping)));
}
