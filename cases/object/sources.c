#include <string.h>

#include "objects.h"

/* Every way of cutting it gives the text of object_add.cl again. */
typedef struct {
    const char *text;
    size_t first_cut, second_cut, length;
} Cuts;

static Cuts cut_within_words(Test *t)
{
    require_compiler(t);
    const char *text = kernel_source(t, "object_add");
    return (Cuts){text, (size_t)(strstr(text, "rnel void") - text),
                  (size_t)(strstr(text, "bal_id") - text), strlen(text)};
}

static Buffer *piece(Test *t, Cuts cuts, size_t from, size_t to, const char *tail)
{
    return text_on_host(t, keep(t, format("%.*s%s", (int)(to - from), cuts.text + from, tail)));
}

static void expect_whole(Test *t, Cuts cuts, Program *program)
{
    Answer source =
        object_answer(t, "clGetProgramInfo", program, CL_PROGRAM_SOURCE, TYPE_CHAR, 1024);
    expect_that(t, called(text_is(source, cuts.text), "CL_PROGRAM_SOURCE is the strings in a row"));
    expect_adder_works(t, built(t, program, ""), 0);
}

static void without_lengths(Test *t, const void *unused)
{
    (void)unused;
    Cuts cuts = cut_within_words(t);
    Buffer *strings[] = {piece(t, cuts, 0, cuts.first_cut, ""), text_on_host(t, ""),
                         piece(t, cuts, cuts.first_cut, cuts.length, "")};
    expect_whole(t, cuts,
                 call(t, OPENCL("clCreateProgramWithSource",
                                with_objects("source", strings, COUNT_OF(strings)))));
}

static void with_lengths(Test *t, const void *unused)
{
    (void)unused;
    Cuts cuts = cut_within_words(t);
    Buffer *strings[] = {piece(t, cuts, 0, cuts.first_cut, " past the length"),
                         piece(t, cuts, cuts.first_cut, cuts.second_cut, ""),
                         piece(t, cuts, cuts.second_cut, cuts.length, "past the length")};
    Buffer *lengths = HOST_LIST(t, constant(cuts.first_cut, ""), constant(0, ""),
                                constant(cuts.length - cuts.second_cut, ""));
    expect_whole(t, cuts,
                 call(t, OPENCL("clCreateProgramWithSource",
                                with_objects("source", strings, COUNT_OF(strings)),
                                with_object("lengths", lengths))));
}

static void overwritten_before_build(Test *t, const void *unused)
{
    (void)unused;
    Cuts cuts = cut_within_words(t);
    Buffer *string = text_on_host(t, cuts.text);
    Program *program = call(t, OPENCL("clCreateProgramWithSource", with_list("source", string)));
    call(t, OPENCL("copy_rows", with_object("target", string),
                   with_object("data", text_on_host(t, "#error")), with_number("size", 6),
                   with_number("rows", 1)));
    expect_whole(t, cuts, program);
}

static void source_strings(Test *t)
{
    run_part(t, "No lengths, and one string is empty", without_lengths, NULL);
    run_part(t, "Lengths, and one of them is 0", with_lengths, NULL);
    run_part(t, "The string is overwritten before the build", overwritten_before_build, NULL);
}

static void unload_between(Test *t, const void *function)
{
    Program *before = build_program(t, "object_add", "");
    call(t, (Call){function});
    expect_adder_works(t, before, 0);
    call(t, (Call){function});
    /* No other case builds this, so that no cache can stand in for the compiler. */
    cl_uint extra = equal(function, "clUnloadCompiler") ? 0 : 60;
    expect_adder_works(t, build_program(t, "object_add", extra ? "-D EXTRA=60" : ""), extra);
}

static void unload_before_link(Test *t, const void *unused)
{
    (void)unused;
    Program *object = compile_object(t, "object_add", "");
    call(t, (Call){"clUnloadPlatformCompiler"});
    expect_adder_works(t, linked(t, "", with_list("inputs", object)), 0);
}

static void unloading(Test *t)
{
    run_part(t, "clUnloadCompiler", unload_between, "clUnloadCompiler");
    run_part(t, "clUnloadPlatformCompiler", unload_between, "clUnloadPlatformCompiler");
    if (is_thorough(t))
        run_part(t, "Between compiling and linking", unload_before_link, NULL);
}

static const Case cases[] = {
    {"object/source-in-pieces",
     .asks = "Is a source that comes in several strings put together rightly?",
     .story = "Bindings pass strings that have a length and no terminator, and free them at once.",
     .source = "The specification", .rule = RULE_OB_SOURCE, .run = source_strings},
    {"object/build-after-unloading",
     .asks = "Do programs still build and run after the compiler was unloaded?",
     .story =
         "The call is a hint, but a driver that takes it may free what its programs still use.",
     .source = "PoCL, 2024: https://github.com/pocl/pocl/issues/1384", .rule = RULE_OB_UNLOAD,
     .run = unloading},
};
