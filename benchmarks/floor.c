/* The floor for benchmarks/speed.py: builds and launches the kernel files named on standard input,
 * in one process, with no supervisor, no record and no check. It answers each with a line. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "kernel_file/kernel_file.h"
#include "opencl/loader.h"

static cl_device_id chosen_device;
static cl_context context;
static cl_command_queue queue;

static cl_mem bind_argument(cl_kernel kernel, const FileArgument *argument)
{
    size_t bytes = data_bytes(&argument->data);
    void *contents = data_contents(&argument->data);
    cl_mem memory = NULL;
    cl_mem_flags flags = CL_MEM_COPY_HOST_PTR;
    if (argument->kind == ARGUMENT_BUFFER)
        memory = cl.clCreateBuffer(context, flags, bytes, contents, NULL);
    else if (argument->kind == ARGUMENT_IMAGE)
        memory = cl.clCreateImage2D(context, flags, &argument->format, argument->width,
                                    argument->height, 0, contents, NULL);

    if (argument->kind == ARGUMENT_SAMPLER) {
        cl_sampler made = cl.clCreateSampler(context, argument->is_normalized, argument->addressing,
                                             argument->filter, NULL);
        cl.clSetKernelArg(kernel, argument->index, sizeof made, &made);
    } else if (memory) {
        cl.clSetKernelArg(kernel, argument->index, sizeof memory, &memory);
    } else {
        cl.clSetKernelArg(kernel, argument->index, bytes,
                          argument->kind == ARGUMENT_VALUE ? contents : NULL);
    }
    free(contents);
    return memory;
}

static void launch_test(cl_program program, const FileTest *test)
{
    cl_kernel kernel = cl.clCreateKernel(program, test->kernel, NULL);
    cl_mem *memories = allocate(test->argument_count * sizeof *memories);
    for (int is_input = 0; is_input < 2; is_input++) /* so that an input replaces its output */
        for (size_t i = 0; i < test->argument_count; i++)
            if (test->arguments[i].is_output != is_input)
                memories[i] = bind_argument(kernel, &test->arguments[i]);
    size_t global[MAX_DIMS], local[MAX_DIMS], offset[MAX_DIMS];
    for (unsigned d = 0; d < MAX_DIMS; d++) {
        global[d] = (size_t)test->global.size[d];
        local[d] = (size_t)test->local.size[d];
        offset[d] = (size_t)test->offset.size[d];
    }
    cl.clEnqueueNDRangeKernel(queue, kernel, test->dims, test->offset.dims ? offset : NULL, global,
                              test->local.dims ? local : NULL, 0, NULL, NULL);
    cl.clFinish(queue);
    for (size_t i = 0; i < test->argument_count; i++)
        if (memories[i])
            cl.clReleaseMemObject(memories[i]);
    cl.clReleaseKernel(kernel);
    free(memories);
}

static void run_file(const char *path)
{
    KernelFile *file = read_kernel_file(path, READ_ALL);
    cl_program program = cl.clCreateProgramWithSource(context, 1, &file->source, NULL, NULL);
    if (cl.clBuildProgram(program, 1, &chosen_device, file->options, NULL, NULL) == CL_SUCCESS)
        for (size_t i = 0; i < file->test_count; i++)
            launch_test(program, &file->tests[i]);
    cl.clReleaseProgram(program);
    free_kernel_file(file);
}

int main(void)
{
    cl_platform_id platform;
    char *problem = open_loader();
    if (problem || cl.clGetPlatformIDs(1, &platform, NULL) ||
        cl.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &chosen_device, NULL)) {
        free(problem);
        return 1;
    }
    context = cl.clCreateContext(NULL, 1, &chosen_device, NULL, NULL, NULL);
    queue = cl.clCreateCommandQueue(context, chosen_device, 0, NULL);
    for (char path[4096]; fgets(path, sizeof path, stdin);) {
        run_file(trim(path));
        puts("\nfile done");
        fflush(stdout);
    }
    _Exit(0);
}
