/* Conversions that must clamp or round in a stated way. */
#include <math.h>

#include "rows.h"

/* Whole vectors of any width, and whole groups. */
enum { COUNT = 48 };

typedef enum { BY_DEFAULT, TO_NEAREST, TO_ZERO, UPWARDS, DOWNWARDS, ROUNDING_COUNT } Rounding;
static const char *const suffixes[] = {"", "_rte", "_rtz", "_rtp", "_rtn"};
static const unsigned widths[] = {1, 2, 3, 4, 8, 16};

static Buffer *converted(Test *t, const Row *row, Data input, Type target, size_t room)
{
    Kernel *kernel = kernel_for(t, row);
    Buffer *out = set_output(t, kernel, 1, target, room);
    set_buffer(t, kernel, 2, buffer(t, input));
    set_value(t, kernel, 3, UINTS(COUNT / row->lanes));
    launch_items(t, kernel, COUNT);
    return out;
}

/* Saturated conversions */

static const Type integers[] = {TYPE_CHAR, TYPE_UCHAR, TYPE_SHORT, TYPE_USHORT,
                                TYPE_INT,  TYPE_UINT,  TYPE_LONG,  TYPE_ULONG};

static const double awkward_reals[] = {INFINITY,
                                       -INFINITY,
                                       1e30,
                                       -1e30,
                                       0.5,
                                       -0.5,
                                       -0.75,
                                       -1,
                                       1.5,
                                       2.5,
                                       127.5,
                                       128,
                                       -128.5,
                                       -129,
                                       255.5,
                                       256,
                                       32767.5,
                                       32768,
                                       -32769,
                                       65535.5,
                                       65536,
                                       0x1p31,
                                       0x1p31 - 128,
                                       0x1p31 - 0.5,
                                       -0x1p31,
                                       -3e9,
                                       3e9,
                                       0x1p32,
                                       0x1p32 - 256,
                                       0x1p63,
                                       -0x1p63,
                                       0x1p63 - 0x1p39,
                                       -1e19,
                                       1e19,
                                       0x1p64,
                                       -0.0,
                                       0x1p64 - 0x1p40};

static uint64_t saturated(Type target, double value, Rounding rounding)
{
    double whole = rounding == TO_NEAREST  ? nearbyint(value)
                   : rounding == UPWARDS   ? ceil(value)
                   : rounding == DOWNWARDS ? floor(value)
                                           : trunc(value);
    double beyond = ldexp(1, 8 * (int)type_size(target) - type_is_signed(target));
    if (isnan(value))
        return 0;
    if (whole >= beyond)
        return greatest_of(target);
    if (whole <= (type_is_signed(target) ? -beyond : 0))
        return least_of(target);
    return bits_of_integer(target, whole < 0 ? -(uint64_t)-whole : (uint64_t)whole);
}

static void check_saturation(Test *t, const Row *row, const double *reals, size_t real_count)
{
    Type source = row->type, target = *(const Type *)row->subject;
    require_type(t, target);
    Data input = blank(t, source, COUNT), expected = blank(t, target, COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        uint64_t bits = bits_of_real(source, reals[i % real_count]);
        put_element(input, i, bits);
        put_element(expected, i, saturated(target, real_of_bits(source, bits), row->variant));
    }
    expect_data(t, "The result", converted(t, row, input, target, COUNT), expected);
}

static void clamps(Test *t, const void *row)
{
    check_saturation(t, row, awkward_reals, COUNT_OF(awkward_reals));
}

static void zeroes_nan(Test *t, const void *row)
{
    judge_by(t, RULE_C_SATURATED_NAN, device(t)->limits.version >= 310 ? STRICTLY : LOOSELY);
    check_saturation(t, row, (double[]){NAN, 7, -NAN}, 3);
}

static void add_saturation(Test *t, Rows *rows, Type source, const Type *target, unsigned lanes,
                           Rounding rounding)
{
    Label n = lanes_suffix(lanes);
    Label function = label("convert_%s%s_sat%s", type_name(*target), n.text, suffixes[rounding]);
    Row row = {label("%s of %s", function.text, type_name(source)), source, .subject = target,
               .lanes = lanes, .variant = rounding};
    if (has_type(t, *target))
        add_row(t, rows, row, "vstore%s(%s(vload%s(id, IN(%s))), id, OUT(%s))", n.text,
                function.text, n.text, type_name(source), type_name(*target));
}

static void saturation(Test *t)
{
    static const Type sources[] = {TYPE_FLOAT, TYPE_DOUBLE, TYPE_HALF};
    require_c_version(t, 110);
    Rows *rows = new_rows(t);
    for (size_t s = 0; s < COUNT_OF(sources); s++)
        for (size_t i = 0; i < COUNT_OF(integers); i++) {
            /* The widths and the modes take turns. */
            add_saturation(t, rows, sources[s], &integers[i], 1, BY_DEFAULT);
            add_saturation(t, rows, sources[s], &integers[i], widths[1 + (s + i) % 5],
                           TO_NEAREST + (s + i) % 4);
        }
    run_rows(t, rows, "language_convert", "-D USES_HALF_VALUES", clamps);
    for (const Row *row = rows->list; row < rows->list + rows->count; row++)
        if (row->type == TYPE_FLOAT || row->lanes == 1)
            run_part(t, label("NaN in %s", row->name.text).text, zeroes_nan, row);
}

/* Halves in memory, which need no extension */

/* Ties between two halves, with an even and an odd one below: in the middle of the range, among the
 * subnormals, where those end, and where infinity begins. */
static const double ties[] = {0x1.002p1, 0x1.006p1, 0x1p-25, 0x3p-25, 0x1.ffcp-15, 65520};
static const double other_reals[] = {0, 1, 65504, 1e10, 1e-30, INFINITY};

/* Each tie has its two neighbours in the type beside it. Rounding a double to float first would
 * turn them into the tie. */
static double real_to_store(Type type, size_t index)
{
    size_t place = index / 2, tie_places = 3 * COUNT_OF(ties);
    double size = place < tie_places
                      ? real_of_bits(type, bits_of_real(type, ties[place / 3]) + place % 3 - 1)
                      : other_reals[place - tie_places];
    return index == COUNT - 9 ? NAN : index % 2 ? -size : size;
}

static uint64_t rounded_to_half(double value, Rounding rounding)
{
    uint64_t nearest = bits_of_real(TYPE_HALF, value);
    double size = fabs(real_of_bits(TYPE_HALF, nearest));
    if (rounding <= TO_NEAREST)
        return nearest;
    if (rounding == (signbit(value) ? DOWNWARDS : UPWARDS))
        return nearest + (size < fabs(value));
    return nearest - (size > fabs(value));
}

/* The plain functions start at element 1, since a half's own alignment is enough for them. */
static size_t place_of_half(const Row *row, size_t index)
{
    bool is_aligned = *(const char *)row->subject;
    return !is_aligned ? index + 1 : row->lanes == 3 ? index / 3 * 4 + index % 3 : index;
}

static void stores_halves(Test *t, const void *argument)
{
    const Row *row = argument;
    size_t room = place_of_half(row, COUNT - 1) + 3;
    Data input = blank(t, row->type, COUNT), expected = blank(t, TYPE_HALF, room);
    for (size_t i = 0; i < room; i++)
        put_element(expected, i, sentinel(TYPE_HALF, 1).fill);
    for (size_t i = 0; i < COUNT; i++) {
        uint64_t bits = bits_of_real(row->type, real_to_store(row->type, i));
        put_element(input, i, bits);
        put_element(expected, place_of_half(row, i),
                    rounded_to_half(real_of_bits(row->type, bits), row->variant));
    }
    expected.is_padded = place_of_half(row, 0) == 0 && row->lanes == 3;
    expected.tolerance.has_signed_zeros = true;
    expect_data(t, "The halves", converted(t, row, input, TYPE_HALF, room), expected);
}

static void loads_halves(Test *t, const void *argument)
{
    static const uint16_t halves[] = {0x0000, 0x8000, 0x0001, 0x83FF, 0x0400, 0x3C01, 0xC555,
                                      0x7BFF, 0xFBFF, 0x7C00, 0xFC00, 0x7E00, 0x0200};
    const Row *row = argument;
    Data input = blank(t, TYPE_HALF, place_of_half(row, COUNT - 1) + 2);
    Data expected = blank(t, TYPE_FLOAT, COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        uint64_t bits = halves[i % COUNT_OF(halves)];
        put_element(input, place_of_half(row, i), bits);
        put_element(expected, i, bits_of_real(TYPE_FLOAT, real_of_bits(TYPE_HALF, bits)));
    }
    expected.tolerance.has_signed_zeros = true;
    expect_data(t, "The floats", converted(t, row, input, TYPE_FLOAT, COUNT), expected);
}

static void stores_or_loads(Test *t, const void *argument)
{
    const Row *row = argument;
    (starts_with(row->name.text, "vload") ? loads_halves : stores_halves)(t, row);
}

/* `infix` is "a" for the aligned functions. */
static void add_half_rows(Test *t, Rows *rows, const char *infix, size_t width)
{
    unsigned lanes = widths[width];
    Label n = lanes_suffix(lanes);
    const char *start = *infix ? "" : " + 1";
    Label load = label("vload%s_half%s", infix, n.text);
    add_row(t, rows, (Row){load, TYPE_FLOAT, .subject = infix, .lanes = lanes},
            "vstore%s(%s(id, IN(half)%s), id, OUT(float))", n.text, load.text, start);

    for (Type source = TYPE_FLOAT; source <= TYPE_DOUBLE; source++)
        for (Rounding rounding = BY_DEFAULT; rounding < ROUNDING_COUNT; rounding++) {
            Label store = label("vstore%s_half%s%s", infix, n.text, suffixes[rounding]);
            Row row = {label("%s of %s", store.text, type_name(source)), source, .subject = infix,
                       .lanes = lanes, .variant = rounding};
            /* In a default run, the modes take turns among the vectors. */
            if (lanes == 1 || is_thorough(t) || (width + strlen(infix) + 3) % 5 == rounding)
                add_row(t, rows, row, "%s(vload%s(id, IN(%s)), id, OUT(half)%s)", store.text,
                        n.text, type_name(source), start);
        }
}

static void half_storage(Test *t)
{
    require_c_version(t, 110);
    require(t, !device(t)->is_embedded, "An embedded device may round and flush halves otherwise.");
    Rows *rows = new_rows(t);
    rows->per_program = is_thorough(t) ? 20 : 0;
    for (size_t width = 0; width < COUNT_OF(widths); width++) {
        add_half_rows(t, rows, "", width);
        if (width)
            add_half_rows(t, rows, "a", width);
    }
    run_rows(t, rows, "language_convert", "", stores_or_loads);
}

static const Case cases[] = {
    {"language/saturated-conversions",
     .asks = "Does a saturated conversion clamp at both ends, and turn a NaN into 0?",
     .story = "Drivers give INT_MIN for a NaN. Up to OpenCL 3.0 the text says only that it should "
              "be 0.",
     .source = "Khronos, 2026: https://github.com/KhronosGroup/OpenCL-Docs/issues/1545",
     .rule = RULE_C_SATURATED, .run = saturation},
    {"language/half-storage",
     .asks = "Do vstore_half and vload_half round once, as told, and keep to their place?",
     .story = "Going through float turned a double just above a tie into the tie, which then "
              "rounded down.",
     .source = "Mesa under tinygrad, 2026: https://github.com/tinygrad/tinygrad/issues/18071",
     .rule = RULE_C_HALF_STORAGE, .run = half_storage},
};
