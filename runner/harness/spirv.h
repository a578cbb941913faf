/* Small SPIR-V modules, assembled word by word, since no compiler for them can be counted on. */
#pragma once

#include "harness/calls.h"

/* A module has one kernel, which is `kernel void store(global uint *out) { *out = 42; }`. */
#define SPIRV_KERNEL "store"
enum { SPIRV_VALUE = 42 };

/* With specialization constants, it stores these four as uint instead, the float by its bits. */
enum { SPIRV_UINT_ID = 101, SPIRV_UCHAR_ID, SPIRV_BOOL_ID, SPIRV_FLOAT_ID };
#define SPIRV_DEFAULTS UINTS(SPIRV_VALUE, 7, 0, 0x3F800000)

typedef struct {
    bool has_specialization;
    const char *extension; /* for an OpExtension, or NULL */
} SpirvOptions;

/* Skips unless clCreateProgramWithIL takes SPIR-V. For clCreateProgramWithILKHR, require the
 * extension cl_khr_il_program instead. */
void require_spirv(Test *t);
/* Words of TYPE_UINT, for the device's address bits and the oldest version that it lists. */
Data spirv_module(Test *t, SpirvOptions options);
