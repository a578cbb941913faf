/* Builds, arguments and kernel queries. */
#include <signal.h>
#include <string.h>

#include "simulation.h"

static bool overfills_local(cl_program program)
{
    cl_kernel kernels[16];
    cl_uint count = 0;
    bool overfills = false;
    real.clCreateKernelsInProgram(program, sizeof kernels / sizeof *kernels, kernels, &count);
    for (cl_uint i = 0; i < count; i++) {
        overfills |= kernel_local_bytes(kernels[i]) > switch_number("local-bytes", 32768);
        real.clReleaseKernel(kernels[i]);
    }
    return overfills;
}

static cl_int build_program(cl_program program, cl_uint count, const cl_device_id *devices,
                            const char *options, void (*notify)(cl_program, void *), void *data)
{
    misbehave_at("build");
    if (simulates("no-compiler"))
        return CL_COMPILER_NOT_AVAILABLE;
    if (asks_for_a_newer_language(options))
        return CL_BUILD_PROGRAM_FAILURE;
    if (simulates("mac") && options && strstr(options, "  "))
        return CL_INVALID_BUILD_OPTIONS;
    const char *trigger = switch_text("optimiser-crashes-on");
    if (trigger && program_source_has(program, trigger) &&
        !(options && strstr(options, "-cl-opt-disable")))
        die_of(SIGSEGV);
    cl_int code = real.clBuildProgram(program, count, devices, options, notify, data);
    bool is_too_large =
        code == CL_SUCCESS && simulates("compiler-checks-local-memory") && overfills_local(program);
    return is_too_large ? CL_BUILD_PROGRAM_FAILURE : code;
}

static cl_int compile_program(cl_program program, cl_uint count, const cl_device_id *devices,
                              const char *options, cl_uint header_count, const cl_program *headers,
                              const char **names, void (*notify)(cl_program, void *), void *data)
{
    if (simulates("no-compiler"))
        return CL_COMPILER_NOT_AVAILABLE;
    if (asks_for_a_newer_language(options))
        return CL_COMPILE_PROGRAM_FAILURE;
    return real.clCompileProgram(program, count, devices, options, header_count, headers, names,
                                 notify, data);
}

/* PoCL's packages cannot create the built-in kernels that they list, so this driver has its own. */
static cl_program create_built_in(cl_context context, cl_uint count, const cl_device_id *devices,
                                  const char *names, cl_int *code)
{
    if (!count || !devices || !names || strcmp(names, BUILT_IN_KERNEL) != 0)
        return refuse(code, CL_INVALID_VALUE);
    const char *source = "kernel void " BUILT_IN_KERNEL "(void) {}";
    cl_program program = real.clCreateProgramWithSource(context, 1, &source, NULL, code);
    if (!program || real.clBuildProgram(program, count, devices, "", NULL, NULL) == CL_SUCCESS)
        return program;
    real.clReleaseProgram(program);
    return refuse(code, CL_INVALID_DEVICE);
}

static cl_program program_of(cl_kernel kernel)
{
    cl_program program = NULL;
    real.clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof program, &program, NULL);
    return program;
}

cl_device_id device_of(cl_kernel kernel)
{
    cl_device_id device = NULL;
    real.clGetProgramInfo(program_of(kernel), CL_PROGRAM_DEVICES, sizeof device, &device, NULL);
    return device;
}

bool kernel_source_has(cl_kernel kernel, const char *text)
{
    return program_source_has(program_of(kernel), text);
}

bool kernel_options_have(cl_kernel kernel, const char *text)
{
    char options[1024] = "";
    real.clGetProgramBuildInfo(program_of(kernel), device_of(kernel), CL_PROGRAM_BUILD_OPTIONS,
                               sizeof options, options, NULL);
    return strstr(options, text) != NULL;
}

size_t kernel_limit(cl_kernel kernel)
{
    size_t limit = switch_number("kernel-limit", switch_number("device-limit", 1024));
    return kernel_source_has(kernel, "barrier(") ? switch_number("barrier-limit", limit) : limit;
}

size_t kernel_local_bytes(cl_kernel kernel)
{
    cl_ulong bytes = 0;
    real.clGetKernelWorkGroupInfo(kernel, device_of(kernel), CL_KERNEL_LOCAL_MEM_SIZE, sizeof bytes,
                                  &bytes, NULL);
    return bytes + switch_number("local-overhead", 0);
}

static cl_int kernel_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info query,
                          size_t room, void *out, size_t *size_out)
{
    size_t values[3] = {1, 1, 1};
    if (query == CL_KERNEL_GLOBAL_WORK_SIZE) {
        bool answers =
            kernel_source_has(kernel, BUILT_IN_KERNEL) != simulates("global-size-query-inverted");
        return answers ? answer(values, sizeof values, room, out, size_out) : CL_INVALID_VALUE;
    }
    if (query == CL_KERNEL_WORK_GROUP_SIZE)
        values[0] = kernel_limit(kernel);
    else if (query == CL_KERNEL_LOCAL_MEM_SIZE)
        values[0] = simulates("local-memory-uncounted") ? 0 : kernel_local_bytes(kernel);
    else
        return real.clGetKernelWorkGroupInfo(kernel, device, query, room, out, size_out);
    return answer(values, sizeof *values, room, out, size_out);
}

static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    static const cl_uint zero;
    if (simulates("crash-on-unused-image") && index == 0 &&
        kernel_source_has(kernel, "empty_with_image"))
        die_of(SIGSEGV);
    if (simulates("scalars-ignored") && value && size == sizeof zero)
        value = &zero;
    return real.clSetKernelArg(kernel, index, size, value);
}

static cl_kernel create_kernel(cl_program program, const char *name, cl_int *code)
{
    cl_kernel kernel = real.clCreateKernel(program, name, code);
    if (!kernel || !simulates("mac") ||
        kernel_local_bytes(kernel) <= switch_number("local-bytes", 32768))
        return kernel;
    real.clReleaseKernel(kernel);
    return refuse(code, CL_INVALID_KERNEL);
}

void patch_kernels(cl_icd_dispatch *table)
{
    table->clCreateProgramWithBuiltInKernels = create_built_in;
    table->clBuildProgram = build_program;
    table->clCompileProgram = compile_program;
    table->clGetKernelWorkGroupInfo = kernel_info;
    table->clCreateKernel = create_kernel;
    table->clSetKernelArg = set_argument;
}
