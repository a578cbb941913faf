/* The handles that the program holds, and the arguments of its kernels. */
#include <pthread.h>
#include <search.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "capture/layer/layer.h"

typedef struct {
    void *handle;
    ObjectKind kind;
    size_t references;
    KernelState state;
} Object;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* never held while the driver works */
static void *objects;
static atomic_int pending_user_events;

void lock_layer(void)
{
    pthread_mutex_lock(&lock);
}

void unlock_layer(void)
{
    pthread_mutex_unlock(&lock);
}

static int by_handle(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(void *));
}

static Object *find(void *handle)
{
    Object **found = tfind(&handle, &objects, by_handle);
    return found ? *found : NULL;
}

void free_state(KernelState *state)
{
    for (unsigned i = 0; i < state->argument_count; i++)
        free(state->arguments[i].value);
    free(state->arguments);
    *state = (KernelState){0};
}

static void forget(Object *object)
{
    tdelete(object, &objects, by_handle);
    free_state(&object->state);
    free(object);
}

void note_object(void *handle, ObjectKind kind)
{
    Object *object = calloc(1, sizeof *object);
    lock_layer();
    if (find(handle))
        forget(find(handle));
    if (object)
        *object = (Object){handle, kind, 1};
    if (object && !tsearch(object, &objects, by_handle))
        free(object);
    unlock_layer();
}

/* Before the driver's release, since another thread may get the same handle right after it. */
static void count_reference(void *handle, int change)
{
    lock_layer();
    Object *object = find(handle);
    if (object && (object->references += change) == 0)
        forget(object);
    unlock_layer();
}

#define COUNTING(function, type, change) \
    static cl_int count_##function(type handle) \
    { \
        count_reference(handle, change); \
        return watched.function(handle); \
    }
COUNTING(clRetainMemObject, cl_mem, 1)
COUNTING(clReleaseMemObject, cl_mem, -1)
COUNTING(clRetainSampler, cl_sampler, 1)
COUNTING(clReleaseSampler, cl_sampler, -1)
COUNTING(clRetainKernel, cl_kernel, 1)
COUNTING(clReleaseKernel, cl_kernel, -1)

static void store_argument(KernelState *state, unsigned index, size_t size, const void *value)
{
    static const char no_room[] = "it has more arguments than the layer can keep";
    if (index >= state->argument_count) {
        Argument *more =
            index < MOST_ARGUMENTS ? realloc(state->arguments, (index + 1) * sizeof *more) : NULL;
        if (!more) {
            state->obstacle = no_room;
            return;
        }
        memset(more + state->argument_count, 0, (index + 1 - state->argument_count) * sizeof *more);
        state->arguments = more;
        state->argument_count = index + 1;
    }
    Argument *argument = &state->arguments[index];
    free(argument->value);
    *argument = (Argument){true, size, value && size ? malloc(size) : NULL};
    if (argument->value)
        memcpy(argument->value, value, size);
    else if (value)
        state->obstacle = no_room;
}

static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    cl_int code = watched.clSetKernelArg(kernel, index, size, value);
    lock_layer();
    if (code == CL_SUCCESS && find(kernel))
        store_argument(&find(kernel)->state, index, size, value);
    unlock_layer();
    return code;
}

static cl_int with_shared_memory(cl_kernel kernel, cl_int code)
{
    lock_layer();
    if (code == CL_SUCCESS && find(kernel))
        find(kernel)->state.obstacle = "it uses shared virtual memory";
    unlock_layer();
    return code;
}

static cl_int set_pointer(cl_kernel kernel, cl_uint index, const void *pointer)
{
    return with_shared_memory(kernel, watched.clSetKernelArgSVMPointer(kernel, index, pointer));
}

static cl_int set_details(cl_kernel kernel, cl_kernel_exec_info name, size_t size,
                          const void *value)
{
    return with_shared_memory(kernel, watched.clSetKernelExecInfo(kernel, name, size, value));
}

KernelState copy_of_state(cl_kernel kernel)
{
    lock_layer();
    KernelState state = find(kernel) ? find(kernel)->state : (KernelState){0};
    KernelState copy = {.identity = state.identity, .obstacle = state.obstacle};
    for (unsigned i = state.argument_count; i-- > 0;) {
        const Argument *argument = &state.arguments[i];
        if (argument->is_set)
            store_argument(&copy, i, argument->size, argument->value);
        bool may_be_handle = argument->value && argument->size == sizeof(void *);
        const Object *object = may_be_handle ? find(*(void **)argument->value) : NULL;
        if (object && i < copy.argument_count)
            copy.arguments[i].kind = object->kind;
    }
    unlock_layer();
    return copy;
}

static cl_kernel clone_kernel(cl_kernel kernel, cl_int *code)
{
    cl_kernel clone = watched.clCloneKernel(kernel, code);
    KernelState state = copy_of_state(kernel);
    lock_layer();
    if (find(clone))
        find(clone)->state = state;
    else
        free_state(&state);
    unlock_layer();
    return clone;
}

static cl_int create_kernels(cl_program program, cl_uint room, cl_kernel *kernels, cl_uint *count)
{
    cl_uint own_count = 0;
    count = count ? count : &own_count;
    cl_int code = watched.clCreateKernelsInProgram(program, room, kernels, count);
    for (cl_uint i = 0; code == CL_SUCCESS && kernels && i < *count && i < room; i++)
        note_object(kernels[i], KERNEL_OBJECT);
    return code;
}

uint64_t identity_of(cl_kernel kernel)
{
    lock_layer();
    const Object *object = find(kernel);
    uint64_t identity = object ? object->state.identity : 0;
    unlock_layer();
    return identity;
}

void set_identity(cl_kernel kernel, uint64_t identity)
{
    lock_layer();
    if (find(kernel))
        find(kernel)->state.identity = identity;
    unlock_layer();
}

void note_user_event(void)
{
    pending_user_events++;
}

bool has_pending_user_events(void)
{
    return pending_user_events > 0;
}

static cl_int end_user_event(cl_event event, cl_int status)
{
    cl_int code = watched.clSetUserEventStatus(event, status);
    pending_user_events -= code == CL_SUCCESS;
    return code;
}

void follow_objects(cl_icd_dispatch *table)
{
    table->clRetainMemObject = count_clRetainMemObject;
    table->clReleaseMemObject = count_clReleaseMemObject;
    table->clRetainSampler = count_clRetainSampler;
    table->clReleaseSampler = count_clReleaseSampler;
    table->clRetainKernel = count_clRetainKernel;
    table->clReleaseKernel = count_clReleaseKernel;
    table->clSetKernelArg = set_argument;
    table->clSetKernelArgSVMPointer = set_pointer;
    table->clSetKernelExecInfo = set_details;
    table->clCloneKernel = clone_kernel;
    table->clCreateKernelsInProgram = create_kernels;
    table->clSetUserEventStatus = end_user_event;
}
