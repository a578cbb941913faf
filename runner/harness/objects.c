/* The objects of a case, which the harness names and releases. */
#include <stdio.h>

#include "harness/calls.h"

static const struct {
    const char *name, *release;
} kinds[OBJECT_KIND_COUNT] = {
    {"program", "clReleaseProgram"},
    {"kernel", "clReleaseKernel"},
    {"buffer", "clReleaseMemObject"},
    {"image", "clReleaseMemObject"},
    {"sampler", "clReleaseSampler"},
    {"event", "clReleaseEvent"},
    {"queue", "clReleaseCommandQueue"},
    {"context", "clReleaseContext"},
    {"device", "clReleaseDevice"},
    {"callback"},
    {"answer"},
    {"values"},
};

Object *new_object(Test *t, ObjectKind kind)
{
    Object *object = scratch(t, sizeof *object);
    *object = (Object){.kind = kind, .older = t->newest};
    snprintf(object->name, sizeof object->name, "%s%u", kinds[kind].name, ++t->made[kind]);
    return t->newest = object;
}

void *handle_of(const Object *object)
{
    if (!object)
        return NULL;
    return object->kind >= OBJECT_ANSWER ? object->contents : object->handle;
}

/* A reproducer has a variable of the same name. */
static Object *of_the_session(Test *t, ObjectKind kind, const char *name, void *handle)
{
    Object *object = scratch(t, sizeof *object);
    *object = (Object){.kind = kind, .handle = handle};
    snprintf(object->name, sizeof object->name, "%s", name);
    return object;
}

Object *the_platform(Test *t)
{
    return of_the_session(t, OBJECT_DEVICE, "platform", t->session->platform);
}

Object *the_device(Test *t)
{
    return of_the_session(t, OBJECT_DEVICE, "device", t->session->device_id);
}

Object *the_context(Test *t)
{
    return of_the_session(t, OBJECT_CONTEXT, "context", t->session->context);
}

Object *the_queue(Test *t)
{
    return t->queue ? t->queue : of_the_session(t, OBJECT_QUEUE, "queue", t->session->queue);
}

Object *borrow(Test *t, const Object *list, size_t index, ObjectKind kind)
{
    Call request = OPENCL("handle_in", with_object("list", list), with_number("index", index));
    request.kind_made = &kind;
    Object *object = call_aside(t, request);
    object->is_let_go = true;
    return object;
}

Object *adopt(Test *t, const Object *list, size_t index, ObjectKind kind)
{
    Object *object = borrow(t, list, index, kind);
    object->is_let_go = false;
    return object;
}

void release_with(Object *object, const char *name)
{
    object->handle = handle_of(object);
    object->release = name;
}

static void release(Test *t, Object *object, bool matters)
{
    /* Unlike a reference count, these calls do not wait for the commands that use the object. */
    if (object->release)
        finish_queue(t);
    Call request = OPENCL(object->release ? object->release : kinds[object->kind].release,
                          with_object("object", object));
    request.matters = matters;
    cl_int code = invoke(t, announce(t, request));
    object->handle = NULL;
    returned(t, code);
}

void release_now(Test *t, Object *object)
{
    release(t, object, true);
}

void release_objects_since(Test *t, const Object *kept)
{
    t->has_next_expectation = false;
    while (t->newest != kept) {
        Object *object = t->newest;
        if (object->handle && !object->is_let_go)
            release(t, object, false);
        t->newest = object->older;
    }
}
