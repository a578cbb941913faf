/* Which of OpenCL C's types a device has, and how to launch many items of a plain kernel. */
#pragma once

#include "harness/calls.h"

static inline bool is_long(Type type)
{
    return type == TYPE_LONG || type == TYPE_ULONG;
}

/* NULL for a type that needs no extension in the full profile. */
static inline const char *extension_for(Type type)
{
    return type == TYPE_DOUBLE ? "cl_khr_fp64" : type == TYPE_HALF ? "cl_khr_fp16" : NULL;
}

static inline bool has_type(Test *t, Type type)
{
    return extension_for(type) ? has_extension(t, extension_for(type))
                               : !is_long(type) || device(t)->has_int64;
}

static inline void require_type(Test *t, Type type)
{
    if (extension_for(type))
        require_extension(t, extension_for(type));
    require(t, has_type(t, type), "The device has no 64-bit integers.");
}

/* `abilities` are bits of the type's cl_device_fp_config. Doubles have all that matter here. */
static inline void require_arithmetic(Test *t, Type type, uint64_t abilities)
{
    require_type(t, type);
    if (type != TYPE_FLOAT && type != TYPE_HALF)
        return;
    Number config = type == TYPE_HALF ? device_number(t, CL_DEVICE_HALF_FP_CONFIG, TYPE_ULONG)
                                      : device_number(t, CL_DEVICE_SINGLE_FP_CONFIG, TYPE_ULONG);
    require_that(t, with_operand(t, with_operand(t, config, "&", abilities), "==", abilities),
                 "The device's %s lacks infinities, or does not round to nearest.",
                 type_name(type));
}

static inline void require_c_version(Test *t, unsigned version)
{
    require_version(t, version);
    require(t, device(t)->c_version >= version, "It needs OpenCL C %u.%u.", version / 100,
            version / 10 % 10);
}

/* What follows a type's or a function's name: nothing for a scalar. */
static inline Label lanes_suffix(unsigned lanes)
{
    return lanes > 1 ? label("%u", lanes) : (Label){""};
}

/* The bits of an integer type's least and greatest values. */
static inline uint64_t least_of(Type type)
{
    return type_is_signed(type) ? (uint64_t)1 << (8 * type_size(type) - 1) : 0;
}

static inline uint64_t greatest_of(Type type)
{
    return bits_of_integer(type, least_of(type) - 1);
}

static inline bool is_below(Type type, uint64_t left, uint64_t right)
{
    return type_is_real(type) ? real_of_bits(type, left) < real_of_bits(type, right)
                              : (left ^ least_of(type)) < (right ^ least_of(type));
}

/* Integers wrap around. */
static inline uint64_t sum_of(Type type, uint64_t left, uint64_t right)
{
    return type_is_real(type)
               ? bits_of_real(type, real_of_bits(type, left) + real_of_bits(type, right))
               : bits_of_integer(type, left + right);
}

/* Zeros, for put_element() to replace. They last until the part ends. */
static inline Data blank(Test *t, Type type, size_t count)
{
    return values(type, count, scratch(t, count * type_size(type)));
}

static inline void put_element(Data list, size_t index, uint64_t bits)
{
    store_element(list.type, (void *)list.values, index, bits);
}

/* Enough items for a compiler to run them as the lanes of a vector. Every launch of a kernel has
 * the same groups, since some drivers compile it anew for each size. */
enum { USUAL_GROUP = 8 };

static inline void launch_items(Test *t, Kernel *kernel, size_t count)
{
    Range group = RANGE(fitting_side(t, kernel, USUAL_GROUP));
    launch(t, kernel, (Geometry){.global = RANGE(count), .local = group});
}
