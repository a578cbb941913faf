/* Programs, kernels and their arguments. */
#include <stdlib.h>
#include <string.h>

#include "base/embedded.h"
#include "base/files.h"
#include "harness/calls.h"
#include "opencl/entries.h"

enum { LONGEST_BUILD_LOG = 16384 };

/* The runner adds its own, to gather evidence. */
static const char *with_extra_options(Test *t, const char *options)
{
    const char *extra = t->request->extra_options ? t->request->extra_options : "";
    return keep(t, format("%s%s%s", options, *options && *extra ? " " : "", extra));
}

Program *create_program(Test *t, const char *source, const char *options)
{
    require(t, device_limit(t, "compiler_available"), "The device has no compiler.");
    require(t, !equal(get_text(device(t)->description, "type"), "custom"),
            "A custom device need not run OpenCL C.");
    Program *program =
        call_aside(t, OPENCL("clCreateProgramWithSource", with_text("source", source)));
    program->options = with_extra_options(t, options);
    program->keeps_state = allows_program_variables(options);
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
    log[MIN_OF(strlen(log), LONGEST_BUILD_LOG)] = '\0';
    t->reply.log = *log ? log : NULL;
    record_reply(t);
    return *log != '\0';
}

static cl_int call_build(Test *t, const Program *program, const char *recorded_options)
{
    Argument options = with_text("options", recorded_options ? recorded_options : program->options);
    options.memory = program->options;
    return invoke(t,
                  announce(t, OPENCL("clBuildProgram", with_object("program", program), options)));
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
    record_code(t, first_code);
    next_part(t);
    judge_by(t, RULE_GEN_VALID, STRICTLY);
    t->has_next_expectation = false;
    Program *recorded = create_program(t, source, "");
    record_code(t, call_build(t, recorded, NULL));
    attach_build_log(t, recorded);
    char *message = format("The driver builds nothing: even a one-line kernel gives %s. Check its "
                           "installation and the build log.",
                           code_label(code).text);
    conclude(t, (Outcome){SYMPTOM_REFUSAL, t->stance, message, .has_code = true,
                          .call = "clBuildProgram", .code = code, .is_setup_problem = true});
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

Program *build_source(Test *t, const char *source, const char *options, const char *recorded)
{
    Program *program = create_program(t, source, options);
    return compiled(t, program,
                    call_build(t, program, recorded ? with_extra_options(t, recorded) : NULL));
}

static Kernel *create_kernel(Test *t, Program *program, const char *name)
{
    Kernel *kernel = scratch(t, sizeof *kernel);
    kernel->object =
        call(t, OPENCL("clCreateKernel", with_object("program", program), with_text("name", name)));
    return kernel->object ? kernel : NULL;
}

Kernel *kernel_of(Test *t, Program *program, const char *name)
{
    Kernel *kernel = create_kernel(t, program, name);
    return kernel ? launchable(t, kernel->object, program->options) : NULL;
}

Kernel *launchable(Test *t, Object *object, const char *options)
{
    Kernel *kernel = scratch(t, sizeof *kernel);
    kernel->object = object;
    options = options ? options : "";
    Number limit = answer_value(ask_kernel(t, kernel, CL_KERNEL_WORK_GROUP_SIZE, TYPE_SIZE, 1), 0);
    if (!limit.value) { /* the specification names no minimum, and no launch could be judged */
        judge_by(t, RULE_KQ_WG_SIZE, LOOSELY);
        expect_number(t, limit, IS_AT_LEAST, constant(1, "or no launch is valid"));
        leave(t);
    }
    kernel->limits = (KernelLimits){
        .max_group = limit.value,
        .is_non_uniform = allows_non_uniform_groups(device(t)->description, options),
        .has_uniform_option = has_word(options, "-cl-uniform-work-group-size"),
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
    return build_source(t, kernel_source(t, file), options, NULL);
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
    Program *program =
        call(t, OPENCL("clCreateProgramWithBuiltInKernels", with_text("names", name)));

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
    cl_int code = call_build(t, program, NULL);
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

static void set_argument(Test *t, Kernel *kernel, unsigned index, Argument argument)
{
    call(t, OPENCL("clSetKernelArg", with_object("kernel", kernel->object),
                   with_number("index", index), argument));
}

void set_buffer(Test *t, Kernel *kernel, unsigned index, Buffer *argument)
{
    set_argument(t, kernel, index, with_object("object", argument));
}

void set_value(Test *t, Kernel *kernel, unsigned index, Data value)
{
    set_argument(t, kernel, index, with_data("value", value));
}

void set_local(Test *t, Kernel *kernel, unsigned index, uint64_t bytes)
{
    set_argument(t, kernel, index, with_number("local_bytes", bytes));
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
