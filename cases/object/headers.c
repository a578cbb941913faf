#include "objects.h"

enum { MOST_HEADERS = 3 };

typedef struct {
    const char *name, *text;
} EmbeddedHeader;

typedef struct {
    const char *name;
    EmbeddedHeader headers[MOST_HEADERS];
    bool is_angled;
} Inclusion;

static const char plain[] = "#define PLAIN 1\n", nested[] = "uint nested(void) { return 2; }\n";

static const Inclusion inclusions[] = {
    /* As in the specification's example. */
    {"The names are in angle brackets", {{"plain.h", plain}, {"folder/nested.h", nested}}, true},
    {"One includes another, and one is in a folder",
     {{"plain.h", "#include \"inner.h\"\n"}, {"folder/nested.h", nested}, {"inner.h", plain}}},
    {"Two have one name",
     {{"plain.h", plain}, {"folder/nested.h", nested}, {"plain.h", "#define PLAIN 99\n"}}},
};

static void compile_with_headers(Test *t, const void *argument)
{
    const Inclusion *row = argument;
    require_linker(t);
    Program *headers[MOST_HEADERS];
    Buffer *names[MOST_HEADERS];
    size_t count = 0;
    for (; count < MOST_HEADERS && row->headers[count].name; count++) {
        headers[count] = create_program(t, row->headers[count].text, "");
        names[count] = text_on_host(t, row->headers[count].name);
    }
    Program *object = create_program(t, kernel_source(t, "object_headers"),
                                     row->is_angled ? "-D OPTION=3 -D ANGLED" : "-D OPTION=3");
    with_log(t, object,
             OPENCL("clCompileProgram", with_object("program", object),
                    with_text("options", object->options), with_objects("headers", headers, count),
                    with_objects("header_names", names, count)));
    Program *whole = linked(t, "", with_list("inputs", object));
    expect_result(t, "What the headers and the option define",
                  new_kernel(t, whole, "object_headers"), UINTS(1, 2, 3));
}

static void embedded_headers(Test *t)
{
    for (size_t i = 0; i < COUNT_OF(inclusions); i++)
        run_part(t, inclusions[i].name, compile_with_headers, &inclusions[i]);
}

static const Case cases[] = {
    {"object/embedded-headers",
     .asks = "Does a compilation find the headers that it is given as programs?",
     .story = "They are the only portable way to include a file, and drivers imitate them with "
              "temporary folders.",
     .source = "The specification", .rule = RULE_OB_HEADERS, .run = embedded_headers},
};
