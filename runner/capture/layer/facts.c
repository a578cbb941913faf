/* What the driver tells of a launch's kernel and device. */
#include <stdlib.h>
#include <string.h>

#include "capture/layer/layer.h"

/* Declares `text`, with the answer to a query whose last three arguments are left out. */
#define ASK_TEXT(text, function, ...) \
    size_t text##_size = 0; \
    next.function(__VA_ARGS__, 0, NULL, &text##_size); \
    char *text = calloc(text##_size + 1, 1); \
    if ((text) && text##_size) \
    next.function(__VA_ARGS__, text##_size, text, NULL)

static cl_device_id device_of(const Launch *launch)
{
    cl_device_id device = NULL;
    next.clGetCommandQueueInfo(launch->queue, CL_QUEUE_DEVICE, sizeof(void *), &device, NULL);
    return device;
}

char *source_of(cl_program program)
{
    ASK_TEXT(source, clGetProgramInfo, program, CL_PROGRAM_SOURCE);
    return source;
}

char *options_of(cl_program program, cl_device_id device)
{
    ASK_TEXT(options, clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_OPTIONS);
    return options;
}

KernelTexts texts_of(const Launch *launch)
{
    cl_program program = NULL;
    cl_device_id id = device_of(launch);
    next.clGetKernelInfo(launch->kernel, CL_KERNEL_PROGRAM, sizeof(void *), &program, NULL);
    ASK_TEXT(name, clGetKernelInfo, launch->kernel, CL_KERNEL_FUNCTION_NAME);
    ASK_TEXT(device, clGetDeviceInfo, id, CL_DEVICE_NAME);
    Origin origin = origin_of(program, id);
    KernelTexts texts = {name, origin.source, NULL, device};
    if (origin.source &&
        asprintf(&texts.options, "%s %s", origin.header_options, origin.options) < 0)
        texts.options = NULL;
    free(origin.options);
    free(origin.header_options);
    if (!name || !texts.options || !device)
        free_texts(&texts);
    return texts;
}

void free_texts(KernelTexts *texts)
{
    free(texts->name);
    free(texts->source);
    free(texts->options);
    free(texts->device);
    *texts = (KernelTexts){0};
}

static void print_sizes(FILE *json, const char *key, cl_uint dims, const size_t *sizes)
{
    fprintf(json, ", \"%s\": [", key);
    for (cl_uint d = 0; sizes && d < dims && d < 3; d++)
        fprintf(json, "%s\"%zu\"", d ? ", " : "", sizes[d]);
    fputc(']', json);
}

void print_geometry(FILE *json, const Launch *launch)
{
    print_sizes(json, "global", launch->dims, launch->global);
    print_sizes(json, "local", launch->dims, launch->local);
    print_sizes(json, "offset", launch->dims, launch->offset);
}

static void print_text(FILE *json, const char *key, const char *text)
{
    fprintf(json, ", \"%s\": \"", key);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        fprintf(json, "\\u%04x", *at);
    fputc('"', json);
}

static void print_limits(FILE *json, const Launch *launch)
{
    cl_kernel kernel = launch->kernel;
    cl_device_id device = device_of(launch);
    size_t limit = 0, required[3] = {0};
    cl_ulong local_bytes = 0;
    cl_uint wanted = 0, given = 0;
    next.clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit,
                                  NULL);
    next.clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                                  sizeof required, required, NULL);
    next.clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_LOCAL_MEM_SIZE, sizeof local_bytes,
                                  &local_bytes, NULL);
    next.clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof wanted, &wanted, NULL);
    KernelState state = copy_of_state(kernel);
    for (unsigned i = 0; i < state.argument_count; i++)
        given += state.arguments[i].is_set;
    fprintf(json, ", \"group_limit\": %zu, \"local_bytes\": %zu, \"has_unset_argument\": %s", limit,
            (size_t)local_bytes, given < wanted && !state.obstacle ? "true" : "false");
    print_sizes(json, "required", required[0] ? 3 : 0, required);
    free_state(&state);
}

void tell_failed_launch(const Launch *launch, cl_int code)
{
    char *details = NULL;
    size_t length;
    FILE *json = open_memstream(&details, &length);
    if (!json)
        return;
    bool can_be_ruled_on = launch->dims >= 1 && launch->dims <= 3 && launch->global &&
                           code != CL_INVALID_KERNEL && code != CL_INVALID_COMMAND_QUEUE;
    KernelTexts texts = can_be_ruled_on ? texts_of(launch) : (KernelTexts){0};
    if (texts.name) {
        print_text(json, "kernel", texts.name);
        print_text(json, "device", texts.device);
        print_text(json, "options", texts.options);
        print_geometry(json, launch);
        print_limits(json, launch);
    }
    if (fclose(json) == 0)
        tell_failure("clEnqueueNDRangeKernel", code, details);
    free(details);
    free_texts(&texts);
}
