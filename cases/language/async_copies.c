#include "rows.h"

enum { QUARTER = 2048, STRIDE = 3, LONGEST_COPY = 37 };
/* In vectors from the start of a quarter, as in the kernel. */
enum { GLOBAL_START = 2, LOCAL_START = 1 };

typedef struct {
    const char *what;
    bool is_inward;
    size_t stride; /* on the global side */
} Copy;

static const Copy copies[] = {
    {"Local memory after the plain copy", true, 1},
    {"Local memory after the strided copy", true, STRIDE},
    {"Global memory after the plain copy", false, 1},
    {"Global memory after the strided copy", false, STRIDE},
};

static void check_copies(Test *t, const void *argument)
{
    const Row *row = argument;
    Type type = row->type;
    size_t lanes = row->lanes == 3 ? 4 : row->lanes, quarter = QUARTER / type_size(type);
    size_t count = MIN_OF(LONGEST_COPY, ((quarter / lanes - GLOBAL_START) / STRIDE - 1) | 1);
    Data global = random_data(type, 4 * quarter, 1, 127);
    Data local = random_data(type, 4 * quarter, 99991, 127);

    Kernel *kernel = kernel_for(t, row);
    Buffer *memory = buffer(t, global), *image = buffer(t, local);
    set_buffer(t, kernel, 1, memory);
    set_buffer(t, kernel, 2, image);
    set_value(t, kernel, 3, UINTS((uint32_t)count));
    set_value(t, kernel, 4, UINTS(STRIDE));
    Range group =
        group_fits(t, kernel, RANGE(3, 2, 3)) ? RANGE(3, 2, 3) : RANGE(fitting_side(t, kernel, 18));
    launch(t, kernel, (Geometry){.global = group, .local = group});

    for (size_t c = 0; c < COUNT_OF(copies); c++) {
        const Copy *copy = &copies[c];
        size_t first = c * quarter;
        Data expected = blank(t, type, quarter);
        for (size_t i = 0; i < quarter; i++)
            put_element(expected, i, data_element(copy->is_inward ? &local : &global, first + i));
        for (size_t i = 0; i < count * lanes; i++) {
            size_t in_local = LOCAL_START * lanes + i;
            size_t in_global = (GLOBAL_START + i / lanes * copy->stride) * lanes + i % lanes;
            if (copy->is_inward)
                put_element(expected, in_local, data_element(&global, first + in_global));
            else
                put_element(expected, in_global, data_element(&local, first + in_local));
        }
        expected.is_padded = row->lanes == 3;
        expect_data_at(t, copy->what, copy->is_inward ? image : memory, first, expected);
    }
}

static void every_type(Test *t)
{
    static const unsigned widths[] = {1, 2, 3, 4, 8, 16};
    require_c_version(t, 110);
    require_that(t,
                 with_operand(t, device_number(t, CL_DEVICE_LOCAL_MEM_SIZE, TYPE_ULONG),
                              ">=", (uint64_t)8 * QUARTER),
                 "The device has less than 16 KB of local memory.");
    Rows *rows = new_rows(t);
    rows->per_program = 6;
    for (Type type = TYPE_CHAR; type < TYPE_COUNT; type++)
        for (size_t i = 0; type != TYPE_SIZE && i < COUNT_OF(widths); i++) {
            Label name = label("%s%s", type_name(type), lanes_suffix(widths[i]).text);
            if (is_thorough(t) || has_word("uchar3 short float3 long8", name.text))
                add_row(t, rows, (Row){name, type, .lanes = widths[i]}, "COPY(%s)", name.text);
        }
    run_rows(t, rows, "language_copy", label("-D QUARTER=%d", QUARTER).text, check_copies);
}

static const Case cases[] = {
    {"language/async-copies",
     .asks = "Do plain and strided async copies move every type both ways, and nothing else?",
     .story = "Tiled kernels stage their data this way, and a wrong count or stride spoils the "
              "edge of a tile.",
     .source = "The OpenCL C specification", .rule = RULE_C_ASYNC_COPY, .run = every_type},
};
