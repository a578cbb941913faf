/* Programs, kernels and their arguments. */
#include <stdlib.h>
#include <string.h>

#include "base/embedded.h"
#include "base/files.h"
#include "harness/test.h"

enum { LONGEST_BUILD_LOG = 16384 };

Program *create_program(Test *t, const char *source, const char *options)
{
    require(t, device_limit(t, "compiler_available"), "The device has no compiler.");
    require(t, !equal(get_text(device(t)->description, "type"), "custom"),
            "A custom device need not run OpenCL C.");
    const char *extra = get_text(t->request, "extra_options");
    Program *program = new_object(t, OBJECT_PROGRAM);
    program->options = keep(t, format("%s%s%s", options, *options && *extra ? " " : "", extra));
    bool has_expectation = t->has_next_expectation; /* it is meant for the build */
    t->has_next_expectation = false;
    cl_int code;
    announce(t, "clCreateProgramWithSource", program,
             json_pack("{so}", "source", json_text(source)));
    program->handle = cl.clCreateProgramWithSource(t->session->context, 1, &source, NULL, &code);
    returned(t, code);
    t->has_next_expectation = has_expectation;
    return program;
}

/* The log belongs to the build's step, and fetching it is no part of any verdict. */
bool attach_build_log(Test *t, const Program *program)
{
    cl_device_id id = t->session->device_id;
    size_t size = 0;
    if (cl.clGetProgramBuildInfo(program->handle, id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size) ||
        size > 64 * MEBIBYTE)
        return false;
    char *log = scratch(t, size + 1);
    cl.clGetProgramBuildInfo(program->handle, id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    log = trim(log);
    if (*log)
        amend(json_pack("{so}", "log", json_bytes(log, MIN_OF(strlen(log), LONGEST_BUILD_LOG))));
    return *log != '\0';
}

static cl_int call_build(Test *t, const Program *program)
{
    announce(
        t, "clBuildProgram", NULL,
        json_pack("{ss so}", "program", program->name, "options", json_text(program->options)));
    return cl.clBuildProgram(program->handle, 1, &t->session->device_id, program->options, NULL,
                             NULL);
}

/* A compiler that is missing a file fails every build. That is neither a violation nor a proper
 * refusal, so it is ruled out before a failed build is judged. */
static void rule_out_broken_compiler(Test *t, cl_int first_code)
{
    const char *source = "kernel void nothing(global int *out) { *out = 0; }";
    cl_int code;
    cl_program control = cl.clCreateProgramWithSource(t->session->context, 1, &source, NULL, &code);
    if (code != CL_SUCCESS)
        return;
    code = cl.clBuildProgram(control, 1, &t->session->device_id, "", NULL, NULL);
    cl.clReleaseProgram(control);
    if (code == CL_SUCCESS || is_resource_code(code))
        return;
    /* The case's own build may be one that is allowed to fail, so the reproducer needs this one. */
    amend(json_pack("{si}", "code", first_code));
    next_part(t);
    judge_by(t, RULE_GEN_VALID, STRICTLY);
    t->has_next_expectation = false;
    Program *recorded = create_program(t, source, "");
    amend(json_pack("{si}", "code", call_build(t, recorded)));
    attach_build_log(t, recorded);
    conclude(t, (Verdict){STATUS_FAIL, RULE_GEN_VALID, .is_setup_problem = true,
                          .call = "clBuildProgram", .code = code,
                          .message = format("The driver builds nothing: even a one-line kernel "
                                            "gives %s. Check its installation and the build log.",
                                            code_label(code).text)});
    t->is_halted = true;
    leave(t);
}

Program *compiled(Test *t, Program *program, cl_int code)
{
    attach_build_log(t, program);
    if (code != CL_SUCCESS)
        rule_out_broken_compiler(t, code);
    return returned(t, code) ? program : NULL;
}

Program *build_source(Test *t, const char *source, const char *options)
{
    Program *program = create_program(t, source, options);
    return compiled(t, program, call_build(t, program));
}

static Kernel *create_kernel(Test *t, Program *program, const char *name)
{
    Kernel *kernel = scratch(t, sizeof *kernel);
    kernel->object = new_object(t, OBJECT_KERNEL);
    cl_int code;
    announce(t, "clCreateKernel", kernel->object,
             json_pack("{ss so}", "program", program->name, "name", json_text(name)));
    kernel->object->handle = cl.clCreateKernel(program->handle, name, &code);
    return returned(t, code) ? kernel : NULL;
}

Kernel *kernel_of(Test *t, Program *program, const char *name)
{
    Kernel *kernel = create_kernel(t, program, name);
    if (!kernel)
        return NULL;
    Number limit = answer_value(ask_kernel(t, kernel, CL_KERNEL_WORK_GROUP_SIZE, TYPE_SIZE, 1), 0);
    if (!limit.value) { /* every launch would be judged invalid */
        judge_by(t, RULE_KQ_WG_SIZE, STRICTLY);
        expect_number(t, limit, IS_AT_LEAST, constant(1, ""));
    }
    kernel->limits = (KernelLimits){
        .max_group = limit.value,
        .is_non_uniform = allows_non_uniform_groups(device(t)->description, program->options),
        .has_uniform_option = has_word(program->options, "-cl-uniform-work-group-size"),
    };
    if (!t->has_recorded_group_limit)
        observe(t, "kernel_group_limit", limit.value);
    t->has_recorded_group_limit = true;
    return kernel;
}

const char *kernel_source(Test *t, const char *file)
{
    const char *source = embedded_text(label("cases/kernels/%s.cl", file).text);
    if (!source)
        give_up(t, "There is no file cases/kernels/%s.cl.", file);
    return source;
}

Program *build_program(Test *t, const char *file, const char *options)
{
    return build_source(t, kernel_source(t, file), options);
}

Kernel *build(Test *t, const char *name, const char *options)
{
    Program *program = build_program(t, name, options);
    return program ? kernel_of(t, program, name) : NULL;
}

Kernel *build_for_group(Test *t, const char *name, Range group, const char *options)
{
    Range required = with_three_sides(group);
    Label all =
        label("-D GROUP_X=%" PRIu64 " -D GROUP_Y=%" PRIu64 " -D GROUP_Z=%" PRIu64 "%s%s",
              required.size[0], required.size[1], required.size[2], *options ? " " : "", options);
    /* The kernel's own limit is unknown until it builds, and a size above it need not build. */
    Stance stance = t->stance;
    judge_by(t, stance.rule, MAX_OF(stance.leniency, MAY_BE_REFUSED));
    Kernel *kernel = build(t, name, all.text);
    judge_by(t, stance.rule, stance.leniency);
    kernel->limits.required = required;
    return kernel;
}

Kernel *built_in_kernel(Test *t, const char *name)
{
    require(t, cl.clCreateProgramWithBuiltInKernels, "The loader is older than OpenCL 1.2.");
    Program *program = new_object(t, OBJECT_PROGRAM);
    cl_int code;
    announce(t, "clCreateProgramWithBuiltInKernels", program,
             json_pack("{so}", "names", json_text(name)));
    program->handle = cl.clCreateProgramWithBuiltInKernels(t->session->context, 1,
                                                           &t->session->device_id, name, &code);
    returned(t, code);

    /* The specification never says that such a program counts as built, though it forbids building
     * one. Some drivers want the build. */
    expect_of_next_call(t, (Expectation){.allowed = CODES(CL_SUCCESS),
                                         .tolerated = CODES(CL_INVALID_PROGRAM_EXECUTABLE)});
    Kernel *kernel = create_kernel(t, program, name);
    if (kernel)
        return kernel;
    Stance stance = t->stance;
    judge_by(t, stance.rule, LOOSELY);
    program->options = "";
    Expectation any_outcome = {.allowed = CODES(CL_SUCCESS)};
    expect_of_next_call(t, any_outcome);
    code = call_build(t, program);
    attach_build_log(t, program);
    if (returned(t, code)) {
        expect_of_next_call(t, any_outcome);
        kernel = create_kernel(t, program, name);
    }
    if (!kernel) {
        note(t,
             "The listed built-in kernel cannot be created at all: clCreateKernel returned %s, "
             "and then %s returned %s.",
             code_label(CL_INVALID_PROGRAM_EXECUTABLE).text,
             code ? "clBuildProgram" : "after a build it", code_label(t->last_code).text);
        leave(t);
    }
    note(t, "The driver wants clBuildProgram for a built-in kernel. The specification lists that "
            "call as an error, but does not say that the program is built without it.");
    judge_by(t, stance.rule, stance.leniency);
    return kernel;
}

static void set_argument(Test *t, Kernel *kernel, unsigned index, size_t size, const void *value,
                         const char *key, json_t *description)
{
    announce(t, "clSetKernelArg", NULL,
             json_pack("{ss si so}", "kernel", kernel->object->name, "index", (int)index, key,
                       description));
    returned(t, cl.clSetKernelArg(kernel->object->handle, index, size, value));
}

void set_buffer(Test *t, Kernel *kernel, unsigned index, Buffer *argument)
{
    void *handle = argument ? argument->handle : NULL;
    set_argument(t, kernel, index, sizeof handle, &handle, "object",
                 json_text(argument ? argument->name : NULL));
}

void set_value(Test *t, Kernel *kernel, unsigned index, Data value)
{
    set_argument(t, kernel, index, data_bytes(&value), keep(t, data_contents(&value)), "value",
                 data_json(&value));
}

void set_local(Test *t, Kernel *kernel, unsigned index, uint64_t bytes)
{
    set_argument(t, kernel, index, (size_t)bytes, NULL, "local_bytes", json_count(bytes));
    /* The limit may depend on the kernel's local memory. */
    Answer limit = ask_kernel(t, kernel, CL_KERNEL_WORK_GROUP_SIZE, TYPE_SIZE, 1);
    kernel->limits.max_group = answer_value(limit, 0).value;
}

Buffer *set_output(Test *t, Kernel *kernel, unsigned index, Type type, size_t count)
{
    Buffer *output = buffer(t, sentinel(type, count));
    set_buffer(t, kernel, index, output);
    return output;
}
