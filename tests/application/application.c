/* A user's program for the tests of `capture`. Its first argument chooses what it does. It is run
 * from this folder, and prints what it computed. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ITEMS = 64, GROUP = 16, ELEMENTS = 1024 };

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_program program;

static void check(cl_int code)
{
    if (code != CL_SUCCESS)
        exit(100);
}

static void set_up(void)
{
    static char text[8192];
    const char *source = text;
    FILE *file = fopen("kernels.cl", "r");
    if (!file || !fread(text, 1, sizeof text - 1, file) || fclose(file))
        exit(101);
    cl_platform_id platform;
    check(clGetPlatformIDs(1, &platform, NULL));
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, device, 0, NULL);
    program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    check(clBuildProgram(program, 1, &device, "-I . -D STEP=3", NULL, NULL));
}

static cl_mem counting_buffer(cl_mem_flags flags)
{
    cl_int values[ELEMENTS];
    for (int i = 0; i < ELEMENTS; i++)
        values[i] = i;
    return clCreateBuffer(context, flags | CL_MEM_COPY_HOST_PTR, sizeof values, values, NULL);
}

static cl_kernel kernel_with(const char *name, cl_mem buffer)
{
    cl_kernel kernel = clCreateKernel(program, name, NULL);
    check(clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer));
    return kernel;
}

static cl_int launch_on(cl_command_queue on, cl_kernel kernel, size_t group, const cl_event *after)
{
    return clEnqueueNDRangeKernel(on, kernel, 1, NULL, &(size_t){ITEMS}, group ? &group : NULL,
                                  after != NULL, after, NULL);
}

static void print_sum(cl_mem buffer)
{
    cl_uint values[ITEMS], sum = 0;
    check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL));
    for (int i = 0; i < ITEMS; i++)
        sum += values[i];
    printf("%u\n", sum);
}

static void run_plainly(const char *name, size_t group, long times)
{
    cl_mem buffer = counting_buffer(0);
    cl_kernel kernel = kernel_with(name, buffer);
    for (long i = 0; i < times; i++)
        printf("%s", launch_on(queue, kernel, group, NULL) ? "refused\n" : "");
    print_sum(buffer);
}

static void use_every_kind(void)
{
    cl_mem whole = counting_buffer(0), hidden = counting_buffer(CL_MEM_HOST_NO_ACCESS);
    cl_mem part = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                    &(cl_buffer_region){2048, 1024}, NULL);
    struct {
        cl_char sign;
        cl_int offsets[2];
    } settings = {-1, {5, 6}};
    cl_kernel kernel = kernel_with("kinds", whole);
    check(clSetKernelArg(kernel, 1, sizeof(cl_mem), &whole));
    check(clSetKernelArg(kernel, 2, sizeof(cl_mem), &part));
    check(clSetKernelArg(kernel, 3, sizeof(cl_mem), &hidden));
    check(clSetKernelArg(kernel, 4, GROUP * sizeof(cl_int), NULL));
    check(clSetKernelArg(kernel, 5, sizeof settings, &settings));
    check(clSetKernelArg(kernel, 6, sizeof(cl_mem), NULL));
    check(launch_on(queue, kernel, GROUP, NULL));
    print_sum(part);

    float pixels[ITEMS][4] = {{1.5F, 2, 3, 4}, {5, 6, 7, 8}};
    cl_mem image = clCreateImage(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                                 &(cl_image_format){CL_RGBA, CL_FLOAT},
                                 &(cl_image_desc){CL_MEM_OBJECT_IMAGE2D, 8, 8}, pixels, NULL);
    cl_sampler sampler =
        clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, NULL);
    kernel = kernel_with("pixels", whole);
    check(clSetKernelArg(kernel, 1, sizeof(cl_mem), &image));
    check(clSetKernelArg(kernel, 2, sizeof(cl_sampler), &sampler));
    check(launch_on(queue, kernel, GROUP, NULL));
    print_sum(whole);
}

static void *run_on_own_queue(void *name)
{
    cl_command_queue own = clCreateCommandQueue(context, device, 0, NULL);
    cl_kernel kernel = kernel_with(name, counting_buffer(0));
    for (int i = 0; i < 50; i++)
        check(launch_on(own, kernel, GROUP, NULL));
    check(clFinish(own));
    return NULL;
}

static void use_threads_and_a_child(char *self)
{
    pid_t child = fork();
    if (!child) {
        execl(self, self, "once", "roots", NULL);
        _exit(102);
    }
    set_up();
    pthread_t thread;
    pthread_create(&thread, NULL, run_on_own_queue, "add");
    run_on_own_queue("local_ids");
    pthread_join(thread, NULL);
    waitpid(child, NULL, 0);
}

static void wait_for_a_user_event(void)
{
    cl_mem buffer = counting_buffer(0);
    cl_event gate = clCreateUserEvent(context, NULL);
    check(launch_on(queue, kernel_with("add", buffer), GROUP, &gate));
    check(clSetUserEventStatus(gate, CL_COMPLETE));
    check(launch_on(queue, kernel_with("local_ids", buffer), GROUP, NULL));
    print_sum(buffer);
}

static void store_binary(const char *path)
{
    size_t size;
    check(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
    unsigned char *binary = malloc(size);
    check(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
    FILE *file = fopen(path, "wb");
    if (!file || !fwrite(binary, size, 1, file) || fclose(file))
        exit(101);
    free(binary);
}

static void load_binary(const char *path)
{
    enum { LARGEST_BINARY = 16 << 20 };
    unsigned char *binary = malloc(LARGEST_BINARY);
    FILE *file = fopen(path, "rb");
    size_t size = file ? fread(binary, 1, LARGEST_BINARY, file) : 0;
    if (!file || fclose(file))
        exit(101);
    program = clCreateProgramWithBinary(context, 1, &device, &size, (const unsigned char **)&binary,
                                        NULL, NULL);
    check(clBuildProgram(program, 1, &device, "", NULL, NULL));
    free(binary);
}

static cl_program compiled(const char *source, const char *options)
{
    const char *header_text = "int scaled(int value);", *name = "parts/scaled.h";
    cl_program header = clCreateProgramWithSource(context, 1, &header_text, NULL, NULL);
    cl_program part = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    check(clCompileProgram(part, 1, &device, options, 1, &header, &name, NULL, NULL));
    return part;
}

/* Both parts begin with `start`, and the second is compiled with `options`. */
static void link_two_parts(const char *start, const char *options)
{
    char first[256], second[256];
    snprintf(first, sizeof first,
             "%s\n#include \"parts/scaled.h\"\n"
             "kernel void scale(global int *v) { v[get_global_id(0)] = scaled(2); }",
             start);
    snprintf(second, sizeof second, "%s\nint scaled(int value) { return STEP * value; }", start);
    cl_program parts[] = {compiled(first, "-D STEP=3"), compiled(second, options)};
    program = clLinkProgram(context, 1, &device, NULL, 2, parts, NULL, NULL, NULL);
    run_plainly("scale", GROUP, 1);
}

static void build_with_named_header(const char *options)
{
    const char *source = "#include QUOTED(FOLDER/types.h)\n"
                         "kernel void one(global number *v) { v[get_global_id(0)] = 1; }";
    program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    check(clBuildProgram(program, 1, &device, options, NULL, NULL));
    run_plainly("one", GROUP, 1);
}

int main(int argc, char **argv)
{
    const char *mode = argv[1];
    if (strcmp(mode, "threads") == 0) {
        use_threads_and_a_child(argv[0]);
        return 0;
    }
    set_up();
    if (strcmp(mode, "kinds") == 0) {
        use_every_kind();
        return 7;
    }
    if (strcmp(mode, "user-event") == 0)
        wait_for_a_user_event();
    if (strcmp(mode, "link") == 0) {
        link_two_parts(argv[2], argv[3]);
        return 0;
    }
    if (strcmp(mode, "options") == 0) {
        build_with_named_header(argv[2]);
        return 0;
    }
    if (strcmp(mode, "cache") == 0) {
        if (access(argv[2], R_OK) != 0)
            store_binary(argv[2]);
        load_binary(argv[2]);
        run_plainly("add", GROUP, 1);
        return 0;
    }
    size_t group = strcmp(mode, "odd-group") == 0 ? 7 : strcmp(mode, "no-group") == 0 ? 0 : GROUP;
    for (int i = 2; i < argc; i++)
        run_plainly(argv[i], group, strcmp(mode, "often") == 0 ? 20000 : 1);
    return 0;
}
