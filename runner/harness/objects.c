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

static void release(Test *t, Object *object, bool matters)
{
    Call request = OPENCL(kinds[object->kind].release, with_object("object", object));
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
    for (; t->newest != kept; t->newest = t->newest->older)
        if (t->newest->handle && !t->newest->is_let_go)
            release(t, t->newest, false);
}
