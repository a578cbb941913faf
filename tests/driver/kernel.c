/* Programs and kernels: miscompilation, arguments and kernel queries. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "simulation.h"

/* A miscompiler replaces text of the source, or with no text to find puts a macro before it. */
static const struct {
    const char *name, *find, *replacement;
} miscompilations[] = {
    {"local-id-zero", NULL, "#undef get_local_id\n#define get_local_id(d) ((size_t)0)\n"},
    {"group-id-zero", NULL, "#undef get_group_id\n#define get_group_id(d) ((size_t)0)\n"},
    {"one-group-too-many", "get_num_groups(d)", "(get_num_groups(d) + 1)"},
    {"work-dim-three", "get_work_dim()", "3"},
    {"size-is-an-int", "= get_global_size(0)", "= (int)get_global_size(0)"},
    {"id-is-32-bits", "= get_global_id(0)", "= (uint)get_global_id(0)"},
    {"barrier-dropped", "barrier(CLK_LOCAL_MEM_FENCE)", ""},
    {"guard-dropped", "if (i < count)", ""},
    {"comparison-inverted", "position.x < x_bound", "position.x > x_bound"},
    {"register-clobbered", "value[i] * 5", "value[i & 31] * 5"},
    {"local-addresses-wrap", "[last - i * step]", "[(last - i * step) % 4096]"},
    {"private-array-lost", "= kept[wanted]", "= kept[0]"},
    {"first-column-skipped", "int column = 0", "int column = 1"},
    {"compiler-broken", NULL, "#error this compiler lacks a file\n"},
    {"long-names-refused", "#define PASTE_FIVE", "#error name too long\n#define PASTE_FIVE"},
    {"semicolon-rejected", "\n};", "\n}\n#error extra semicolon"},
};

static char *miscompile(char *source, const char *find, const char *replacement)
{
    char *changed = NULL;
    size_t size;
    FILE *stream = open_memstream(&changed, &size);
    const char *rest = source;
    for (const char *at; find && (at = strstr(rest, find)) != NULL; rest = at + strlen(find))
        fprintf(stream, "%.*s%s", (int)(at - rest), rest, replacement);
    fprintf(stream, "%s%s", find ? "" : replacement, rest);
    fclose(stream);
    free(source);
    return changed;
}

/* Makes each use of these names a compile error. */
static char *without(char *source, const char *names)
{
    char name[64], lines[256];
    for (int length; sscanf(names, "%63s%n", name, &length) == 1; names += length) {
        snprintf(lines, sizeof lines, "#undef %s\n#define %s @not_on_this_device\n", name, name);
        source = miscompile(source, NULL, lines);
    }
    return source;
}

/* Takes from PoCL's language what the simulated version and profile need not have. */
static char *narrow_language(char *source)
{
    int version = device_version(NULL);
    if (simulates("embedded"))
        source = without(source, "long long2 long3 long4 long8 long16 "
                                 "ulong ulong2 ulong3 ulong4 ulong8 ulong16");
    if (simulates("embedded") || simulates("no-doubles"))
        source = without(source, "double double2 double3 double4 double8 double16");
    if (simulates("embedded") || version < 11)
        source = without(source, "atomic_add atomic_sub atomic_xchg atomic_inc atomic_dec "
                                 "atomic_cmpxchg atomic_min atomic_max atomic_and atomic_or "
                                 "atomic_xor");
    if (simulates("embedded") && version < 11)
        source = without(source, "CLK_ADDRESS_CLAMP");
    if (version < 11)
        source = without(source, "int3 uint3 float3 vload3 vstore3");
    if (version < 12)
        source = without(source, "printf");
    return source;
}

char *joined_source(cl_uint count, const char **strings, const size_t *lengths)
{
    char *source = NULL;
    size_t size;
    FILE *stream = open_memstream(&source, &size);
    for (cl_uint i = 0; i < count; i++)
        fwrite(strings[i], 1, lengths && lengths[i] ? lengths[i] : strlen(strings[i]), stream);
    fclose(stream);
    return source;
}

static cl_program create_program(cl_context context, cl_uint count, const char **strings,
                                 const size_t *lengths, cl_int *code)
{
    char *source = joined_source(count, strings, lengths);
    for (size_t i = 0; i < sizeof miscompilations / sizeof *miscompilations; i++)
        if (simulates(miscompilations[i].name))
            source = miscompile(source, miscompilations[i].find, miscompilations[i].replacement);
    source = narrow_language(source);
    cl_program program =
        real.clCreateProgramWithSource(context, 1, (const char **)&source, NULL, code);
    free(source);
    return program;
}

static bool program_source_has(cl_program program, const char *text)
{
    size_t size = 0;
    real.clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, NULL, &size);
    char *source = calloc(size + 1, 1);
    real.clGetProgramInfo(program, CL_PROGRAM_SOURCE, size, source, NULL);
    bool has = strstr(source, text) != NULL;
    free(source);
    return has;
}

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
    if (simulates("no-images") && program_source_has(program, "image2d_t"))
        return CL_BUILD_PROGRAM_FAILURE;
    const char *trigger = switch_text("optimiser-crashes-on");
    if (trigger && program_source_has(program, trigger) &&
        !(options && strstr(options, "-cl-opt-disable")))
        die_of(SIGSEGV);
    cl_int code = real.clBuildProgram(program, count, devices, options, notify, data);
    bool is_too_large =
        code == CL_SUCCESS && simulates("compiler-checks-local-memory") && overfills_local(program);
    return is_too_large ? CL_BUILD_PROGRAM_FAILURE : code;
}

/* PoCL's packages cannot create the built-in kernels that they list, so this driver has its own. */
static cl_program create_built_in(cl_context context, cl_uint count, const cl_device_id *devices,
                                  const char *names, cl_int *code)
{
    (void)names;
    const char *source = "kernel void simulated_built_in(void) {}";
    cl_program program = real.clCreateProgramWithSource(context, 1, &source, NULL, code);
    real.clBuildProgram(program, count, devices, "", NULL, NULL);
    return program;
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
        bool answers = kernel_source_has(kernel, "simulated_built_in") !=
                       simulates("global-size-query-inverted");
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

void patch_kernels(cl_icd_dispatch *table)
{
    table->clCreateProgramWithSource = create_program;
    table->clCreateProgramWithBuiltInKernels = create_built_in;
    table->clBuildProgram = build_program;
    table->clGetKernelWorkGroupInfo = kernel_info;
    table->clSetKernelArg = set_argument;
}
