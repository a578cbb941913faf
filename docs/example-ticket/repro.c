/* Build: cc repro.c -lOpenCL    (macOS: cc repro.c -framework OpenCL; Windows: cl repro.c OpenCL.lib)
 * Its argument may be part of a device's name. It exits with 0 if the driver is right, and 1 if not.
 *
 * large-range/above-int32: Are ids and sizes right just above 2^31 items?
 * Seen on NVIDIA H200 (NVIDIA CUDA, driver 580.178.04): get_global_size(0): 8 of 8 values are
 * wrong. Index 0 is 18446744071562068200 (0xffffffff800000e8); expected 2147483880 (0x800000e8).
 * Rule: API, Executing Kernels (5.8; clEnqueueNDRangeKernel) */
#define CL_TARGET_OPENCL_VERSION 120
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_SILENCE_DEPRECATION
#ifdef __APPLE__
#include <OpenCL/opencl.h>
#else
#include <CL/cl.h>
#endif
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *source1[] = {
    "// The first and last item of four chosen groups store what the work-item functions tell them.\n",
    "// Groups are chosen by group id, so that a wrong global id or size cannot hide itself.\n",
    "// WIDE is the unsigned type that is as wide as the device's size_t.\n",
    "#if __OPENCL_VERSION__ < 110\n",
    "#define get_global_offset(d) 0\n",
    "#endif\n\n",
    "void store(global WIDE *out)\n",
    "{\n",
    "    out[0] = get_global_size(0);\n",
    "    out[8] = get_num_groups(0);\n",
    "    out[16] = get_local_size(0);\n",
    "    out[24] = get_global_offset(0);\n",
    "    out[32] = get_global_id(0);\n",
    "}\n\n",
    "kernel void sample_groups(global WIDE *out, WIDE a, WIDE b, WIDE c, WIDE d, WIDE last_item)\n",
    "{\n",
    "    size_t group = get_group_id(0);\n",
    "    if (group != a && group != b && group != c && group != d)\n",
    "        return;\n",
    "    for (int end = 0; end < 2; end++) {\n",
    "        if (get_local_id(0) != end * last_item)\n",
    "            continue;\n",
    "        if (group == a)\n",
    "            store(out + end);\n",
    "        if (group == b)\n",
    "            store(out + 2 + end);\n",
    "        if (group == c)\n",
    "            store(out + 4 + end);\n",
    "        if (group == d)\n",
    "            store(out + 6 + end);\n",
    "    }\n",
    "}\n",
};

static cl_platform_id platform;
static cl_device_id device;
#define CHECK(call) check(call, __LINE__, #call, 0)
#define MAY_REFUSE(call) check(call, __LINE__, #call, 1)
#define ASSUME(fact) if (!(fact)) return puts("Nothing to check: here it is not so that " #fact) < 0
static void check(cl_int code, int line, const char *call, int may_refuse)
{
    if (code == CL_SUCCESS) return;
    printf("Line %d, %s: expected CL_SUCCESS%s, actual %d\n", line, call,
        may_refuse ? " or a clean error" : "", code);
    exit(may_refuse || (code <= -4 && code >= -6) ? 0 : 1); /* -4 to -6: out of resources */
}

static cl_int wait_for(cl_event event)
{
    cl_int status = 0, code = clWaitForEvents(1, &event);
    clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
    return status < 0 ? status : code;
}

static size_t kernel_limit(cl_kernel kernel)
{
    size_t limit = 0;
    clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit, NULL);
    return limit;
}

/* Two devices may share a name, so the type and the driver's version count too. */
static void choose_device(const char *wanted, int is_by_argument)
{
    cl_platform_id platforms[16];
    cl_device_id devices[16];
    cl_uint platform_count = 0, count, seen = 0, best = 0;
    cl_device_type type = 0;
    char name[1024] = "", version[1024] = "", chosen[2100] = "";
    clGetPlatformIDs(16, platforms, &platform_count);
    for (cl_uint p = 0; p < platform_count && p < 16; p++) {
        if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, 16, devices, &count)) continue;
        for (cl_uint d = 0; d < count && d < 16; d++, seen++) {
            clGetDeviceInfo(devices[d], CL_DEVICE_NAME, sizeof name, name, NULL);
            clGetDeviceInfo(devices[d], CL_DEVICE_TYPE, sizeof type, &type, NULL);
            clGetDeviceInfo(devices[d], CL_DRIVER_VERSION, sizeof version, version, NULL);
            cl_uint score = 1 + 4 * !!strstr(name, wanted) + 2 * !!(type & CL_DEVICE_TYPE_GPU);
            if ((score += !strcmp(version, "580.178.04")) <= best) continue;
            best = score, platform = platforms[p], device = devices[d];
            snprintf(chosen, sizeof chosen, "%s, driver %s", name, version);
        }
    }
    if (best < 5) printf("No device is called \"%s\"; there are %u.\n", wanted, seen);
    if (best < 5 && (seen != 1 || is_by_argument)) exit(2);
    printf("Using %s%s\n", best < 5 ? "the only one: " : "", chosen);
}

int main(int argc, char **argv)
{
    cl_int code;
    setvbuf(stdout, NULL, _IONBF, 0);
    choose_device(argc > 1 ? argv[1] : "NVIDIA H200", argc > 1);
    cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)platform, 0};
    cl_context context = clCreateContext(properties, 1, &device, NULL, NULL, &code); CHECK(code);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &code); CHECK(code);

    cl_program program1 = clCreateProgramWithSource(context, sizeof source1 / sizeof *source1,
        source1, NULL, &code); CHECK(code);
    CHECK(clBuildProgram(program1, 1, &device, "-D WIDE=ulong", NULL, NULL));
    cl_kernel kernel1 = clCreateKernel(program1, "sample_groups", &code); CHECK(code);
    cl_ulong *buffer11_data = calloc(40, sizeof *buffer11_data);
    for (size_t i = 0; i < 40; i++) buffer11_data[i] = 0xcdcdcdcdcdcdcdcd;
    cl_mem buffer11 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 320,
        buffer11_data, &code); CHECK(code);
    CHECK(clSetKernelArg(kernel1, 0, sizeof buffer11, &buffer11));
    CHECK(clSetKernelArg(kernel1, 1, sizeof(cl_ulong), (cl_ulong[]){0}));
    CHECK(clSetKernelArg(kernel1, 2, sizeof(cl_ulong), (cl_ulong[]){11930464}));
    CHECK(clSetKernelArg(kernel1, 3, sizeof(cl_ulong), (cl_ulong[]){11930465}));
    CHECK(clSetKernelArg(kernel1, 4, sizeof(cl_ulong), (cl_ulong[]){11930465}));
    CHECK(clSetKernelArg(kernel1, 5, sizeof(cl_ulong), (cl_ulong[]){179}));
    ASSUME(kernel_limit(kernel1) >= 180);
    cl_event event11 = NULL;
    size_t global[] = {2147483880u}, local[] = {180};
    CHECK(clEnqueueNDRangeKernel(queue, kernel1, 1, NULL, global, local, 0, NULL, &event11));
    MAY_REFUSE(wait_for(event11));
    cl_ulong *values11 = memset(malloc(40 * sizeof *values11), 0xEE, 40 * sizeof *values11);
    MAY_REFUSE(clEnqueueReadBuffer(queue, buffer11, CL_TRUE, 0, 40 * sizeof *values11, values11, 0,
        NULL, NULL));
    unsigned wrong = 0;
    for (size_t i = 0; i < 8; i++) {
        cl_ulong expected = 2147483880u, actual = values11[i];
        int differs = actual != expected;
        if (differs ? wrong++ < 4 : i == 0)
            printf("[%u] expected %llu, actual %llu\n", (unsigned)i, (unsigned long long)expected,
                (unsigned long long)actual);
    }
    printf("%s: %u of 8 wrong\n", "get_global_size(0)", wrong);
    if (wrong) return 1;
    puts("The fault did not show.");
    return 0;
}
