/* Compiling and linking as separate steps. */
#include "harness/calls.h"

Program *compile_object(Test *t, const char *file, const char *options)
{
    require_call(t, "clCompileProgram");
    require(t, device_limit(t, "linker_available"), "The device has no linker.");
    Program *object = create_program(t, kernel_source(t, file), options);
    Call request = OPENCL("clCompileProgram", with_object("program", object),
                          with_text("options", object->options));
    return compiled(t, object, invoke(t, announce(t, request)));
}

Link link_objects(Test *t, const Program *first, const Program *second)
{
    Program *const inputs[] = {(Program *)first, (Program *)second};
    Announced *announced = announce(t, OPENCL("clLinkProgram", with_text("options", ""),
                                              with_objects("inputs", inputs, second ? 2 : 1)));
    Program *program = announced->made;
    program->options = first->options;
    program->keeps_state = first->keeps_state || (second && second->keeps_state);
    cl_int code = invoke(t, announced);
    bool has_log = program->handle && attach_build_log(t, program);
    return (Link){program->handle ? program : NULL, returned(t, code), has_log};
}
