/* Writes one launch: its arguments, and its memory before and after. See capture/records.h. */
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "capture/layer/layer.h"

enum { MILLISECONDS_FOR_A_USER_EVENT = 500 };

typedef struct {
    cl_mem handle;
    cl_mem_object_type type;
    size_t bytes;
    size_t region[3]; /* of an image */
    bool is_part;     /* a sub-buffer, whose parent holds its contents */
} Memory;

struct Recording {
    cl_command_queue queue;
    char folder[64];
    Memory memories[2 * MOST_ARGUMENTS]; /* each may bring a parent */
    int count;
    FILE *described; /* a JSON object for each of them */
    char *description;
    size_t description_length;
};

static size_t image_number(cl_mem image, cl_image_info query)
{
    size_t number = 0;
    next.clGetImageInfo(image, query, sizeof number, &number, NULL);
    return number;
}

static void describe_image(Memory *memory, FILE *json)
{
    cl_mem image = memory->handle;
    cl_image_format format = {0};
    next.clGetImageInfo(image, CL_IMAGE_FORMAT, sizeof format, &format, NULL);
    size_t width = image_number(image, CL_IMAGE_WIDTH),
           height = image_number(image, CL_IMAGE_HEIGHT);
    size_t depth = image_number(image, CL_IMAGE_DEPTH),
           layers = image_number(image, CL_IMAGE_ARRAY_SIZE);
    size_t *region = memory->region;
    region[0] = width;
    region[1] = memory->type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? layers : height ? height : 1;
    region[2] = memory->type == CL_MEM_OBJECT_IMAGE2D_ARRAY ? layers : depth ? depth : 1;
    memory->bytes = region[0] * region[1] * region[2] * image_number(image, CL_IMAGE_ELEMENT_SIZE);
    fprintf(json,
            "\"image_type\": %u, \"order\": %u, \"channel_type\": %u, \"width\": %zu, "
            "\"height\": %zu, \"depth\": %zu, \"layers\": %zu, ",
            memory->type, format.image_channel_order, format.image_channel_data_type, width, height,
            depth, layers);
}

/* Adds it on first use, behind its parent. */
static int number_of(Recording *recording, cl_mem handle)
{
    for (int i = 0; i < recording->count; i++)
        if (recording->memories[i].handle == handle)
            return i;
    Memory memory = {handle};
    cl_mem parent = NULL;
    size_t origin = 0;
    next.clGetMemObjectInfo(handle, CL_MEM_TYPE, sizeof memory.type, &memory.type, NULL);
    next.clGetMemObjectInfo(handle, CL_MEM_SIZE, sizeof memory.bytes, &memory.bytes, NULL);
    next.clGetMemObjectInfo(handle, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof(void *), &parent, NULL);
    next.clGetMemObjectInfo(handle, CL_MEM_OFFSET, sizeof origin, &origin, NULL);
    memory.is_part = parent && memory.type == CL_MEM_OBJECT_BUFFER;
    int parent_number = memory.is_part ? number_of(recording, parent) : 0;

    fputs(recording->count ? ", {" : "{", recording->described);
    if (memory.is_part)
        fprintf(recording->described, "\"parent\": %d, \"origin\": %zu, ", parent_number, origin);
    else if (memory.type != CL_MEM_OBJECT_BUFFER)
        describe_image(&memory, recording->described);
    fprintf(recording->described, "\"bytes\": %zu}", memory.bytes);
    recording->memories[recording->count] = memory;
    return recording->count++;
}

static cl_uint sampler_number(cl_sampler sampler, cl_sampler_info query)
{
    cl_uint number = 0;
    next.clGetSamplerInfo(sampler, query, sizeof number, &number, NULL);
    return number;
}

static bool describe_argument(Recording *recording, const Argument *argument, unsigned index,
                              FILE *json)
{
    void *handle = argument->kind ? *(void **)argument->value : NULL;
    fprintf(json, "%s{", index ? ", " : "");
    if (argument->kind == MEMORY_OBJECT)
        fprintf(json, "\"memory\": %d, ", number_of(recording, handle));
    if (argument->kind == SAMPLER_OBJECT)
        fprintf(json, "\"normalized\": %u, \"addressing\": %u, \"filter\": %u, ",
                sampler_number(handle, CL_SAMPLER_NORMALIZED_COORDS),
                sampler_number(handle, CL_SAMPLER_ADDRESSING_MODE),
                sampler_number(handle, CL_SAMPLER_FILTER_MODE));
    fprintf(json, "\"is_set\": %s, \"has_value\": %s, \"bytes\": %zu}",
            argument->is_set ? "true" : "false", argument->value ? "true" : "false",
            argument->size);
    char name[32];
    snprintf(name, sizeof name, "value-%u", index);
    return !argument->value ||
           write_record(recording->folder, name, argument->value, argument->size);
}

/* Waiting for good on what the program has yet to release would hang it. */
static bool may_wait_for(const Launch *launch)
{
    if (!has_pending_user_events())
        return true;
    cl_event marker = NULL;
    cl_int status = CL_QUEUED;
    if (next.clEnqueueMarker(launch->queue, &marker) != CL_SUCCESS)
        return false;
    next.clFlush(launch->queue);
    cl_uint ended = 0;
    for (int waited = 0; waited < MILLISECONDS_FOR_A_USER_EVENT && ended <= launch->wait_count;) {
        next.clGetEventInfo(ended < launch->wait_count ? launch->wait_list[ended] : marker,
                            CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
        if (status == CL_COMPLETE) {
            ended++;
        } else {
            nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
            waited++;
        }
    }
    next.clReleaseEvent(marker);
    return ended > launch->wait_count;
}

/* The host may be barred from a buffer, but not from a copy of it. */
static cl_int read_through_a_copy(cl_command_queue queue, const Memory *memory, void *bytes)
{
    cl_context context = NULL;
    cl_event copied = NULL;
    cl_int code;
    next.clGetMemObjectInfo(memory->handle, CL_MEM_CONTEXT, sizeof(void *), &context, NULL);
    cl_mem copy = next.clCreateBuffer(context, CL_MEM_READ_WRITE, memory->bytes, NULL, &code);
    if (code != CL_SUCCESS)
        return code;
    code = memory->type == CL_MEM_OBJECT_BUFFER
               ? next.clEnqueueCopyBuffer(queue, memory->handle, copy, 0, 0, memory->bytes, 0, NULL,
                                          &copied)
               : next.clEnqueueCopyImageToBuffer(queue, memory->handle, copy, (size_t[3]){0},
                                                 memory->region, 0, 0, NULL, &copied);
    if (code == CL_SUCCESS) {
        code = next.clEnqueueReadBuffer(queue, copy, CL_TRUE, 0, memory->bytes, bytes, 1, &copied,
                                        NULL);
        next.clReleaseEvent(copied);
    }
    next.clReleaseMemObject(copy);
    return code;
}

static cl_int read_memory(cl_command_queue queue, const Memory *memory, void *bytes)
{
    cl_mem_flags flags = 0;
    next.clGetMemObjectInfo(memory->handle, CL_MEM_FLAGS, sizeof flags, &flags, NULL);
    if (flags & (CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_WRITE_ONLY))
        return read_through_a_copy(queue, memory, bytes);
    if (memory->type == CL_MEM_OBJECT_BUFFER)
        return next.clEnqueueReadBuffer(queue, memory->handle, CL_TRUE, 0, memory->bytes, bytes, 0,
                                        NULL, NULL);
    return next.clEnqueueReadImage(queue, memory->handle, CL_TRUE, (size_t[3]){0}, memory->region,
                                   0, 0, bytes, 0, NULL, NULL);
}

static bool save_memories(const Recording *recording, const char *moment)
{
    bool is_saved = true;
    for (int i = 0; i < recording->count && is_saved; i++) {
        const Memory *memory = &recording->memories[i];
        if (memory->is_part)
            continue;
        char name[32];
        snprintf(name, sizeof name, "%s-%d", moment, i);
        void *bytes = malloc(memory->bytes + 1);
        is_saved = bytes && read_memory(recording->queue, memory, bytes) == CL_SUCCESS &&
                   write_record(recording->folder, name, bytes, memory->bytes);
        free(bytes);
    }
    return is_saved;
}

bool save_texts(const char *folder, const KernelTexts *texts)
{
    char *working_folder = getcwd(NULL, 0);
    const char *const files[][2] = {
        {"kernel", texts->name},
        {"source", texts->source},
        {"options", texts->options},
        {"device", texts->device},
        {"folder", working_folder ? working_folder : "."},
    };
    bool is_saved = true;
    for (size_t i = 0; i < sizeof files / sizeof *files; i++)
        is_saved &= write_record(folder, files[i][0], files[i][1], strlen(files[i][1]));
    free(working_folder);
    return is_saved;
}

static const char *obstacle_to(const Recording *recording, const Launch *launch)
{
    size_t bytes = 0;
    for (const Memory *each = recording->memories; each < recording->memories + recording->count;
         each++) {
        if (each->type == CL_MEM_OBJECT_PIPE)
            return "it uses a pipe";
        bytes += each->is_part ? 0 : each->bytes;
    }
    if (bytes >> 20 >= MOST_MEBIBYTES_OF_A_LAUNCH)
        return "its memory is above the limit for one launch";
    if (!may_wait_for(launch))
        return "it waited for a user event, and the layer cannot wait with it";
    if (launch->wait_count &&
        next.clWaitForEvents(launch->wait_count, launch->wait_list) != CL_SUCCESS)
        return "an event that it waited for failed";
    if (add_to_counter("launches", 1) > MOST_LAUNCHES ||
        add_to_counter("mebibytes", (2 * bytes + (1 << 19)) >> 20) > MOST_MEBIBYTES)
        return "the capture had reached its limit";
    return NULL;
}

static const char *save_launch(Recording *recording, const Launch *launch, const KernelTexts *texts,
                               const KernelState *state)
{
    static const char failed[] = "its memory could not be read, or the disk is full";
    char *text = NULL;
    size_t length;
    FILE *json = open_memstream(&text, &length);
    if (!json)
        return failed;
    bool is_saved = true;
    fputs("{\"arguments\": [", json);
    for (unsigned i = 0; i < state->argument_count; i++)
        is_saved &= describe_argument(recording, &state->arguments[i], i, json);
    fflush(recording->described);
    fprintf(json, "], \"memories\": [%s]", recording->description);
    print_geometry(json, launch);
    const char *reason = obstacle_to(recording, launch);
    fprintf(json, ", \"number\": %zu}", add_to_counter("order", 1));
    is_saved = fclose(json) == 0 && is_saved && !reason && save_texts(recording->folder, texts) &&
               save_memories(recording, "before") &&
               write_record(recording->folder, "launch.json", text, length);
    free(text);
    return reason || is_saved ? reason : failed;
}

static void free_recording(Recording *recording)
{
    if (recording && recording->described) {
        fclose(recording->described);
        free(recording->description);
    }
    free(recording);
}

Recording *begin_recording(const Launch *launch, const KernelTexts *texts, const char *folder,
                           const char **reason)
{
    KernelState state = copy_of_state(launch->kernel);
    Recording *recording = calloc(1, sizeof *recording);
    if (recording) {
        recording->queue = launch->queue;
        snprintf(recording->folder, sizeof recording->folder, "%s", folder);
        recording->described =
            open_memstream(&recording->description, &recording->description_length);
    }
    *reason = !recording || !recording->described ? "the layer ran out of memory"
              : state.obstacle                    ? state.obstacle
                                                  : save_launch(recording, launch, texts, &state);
    free_state(&state);
    if (!*reason)
        return recording;
    free_recording(recording);
    return NULL;
}

void end_recording(Recording *recording, cl_event event)
{
    if (!event)
        write_record(recording->folder, "refused", "", 0);
    else if (next.clWaitForEvents(1, &event) == CL_SUCCESS && save_memories(recording, "after"))
        write_record(recording->folder, "finished", "", 0);
    free_recording(recording);
}
