#include <stdlib.h>

#include "model/device.h"
#include "objects.h"

/* No other case builds this, since a driver may unpack the damage into its cache. */
enum { EXTRA = 23 };

typedef struct {
    const char *name;
    /* What is left of the binary: this share of it, and then so many bytes more. */
    unsigned quarters;
    int bytes;
    bool is_garbage, is_for_thorough_runs;
    const Program *original;
} Damage;

static Binary damaged(Test *t, const Damage *damage)
{
    Binary whole = saved(t, damage->original);
    require_that(t, with_operand(t, whole.size, ">=", 64), "The binary is too short to cut.");
    Number share = with_operand(t, with_operand(t, whole.size, "*", damage->quarters), "/", 4);
    Number left =
        with_operand(t, share, damage->bytes < 0 ? "-" : "+", (uint64_t)abs(damage->bytes));
    /* Other bytes follow, so that a driver cannot succeed by reading past the length. */
    Buffer *bytes = host_room(t, TYPE_UCHAR, whole.size);
    if (!damage->is_garbage)
        call(t, OPENCL("copy_rows", with_object("target", bytes), with_object("data", whole.bytes),
                       with_worked_out(t, "size", left), with_number("rows", 1)));
    return (Binary){bytes, left};
}

static void load_damaged(Test *t, const void *argument)
{
    const Damage *damage = argument;
    Binary binary = damaged(t, damage);
    expect_of_next_call(t, (Expectation){.allowed = CODES(CL_SUCCESS, CL_INVALID_BINARY)});
    Program *program = loaded(t, binary);
    if (!program)
        return;
    expect_of_next_call(t, (Expectation){.allowed = CODES(CL_SUCCESS, CL_INVALID_BINARY,
                                                          CL_BUILD_PROGRAM_FAILURE)});
    if (!succeeds(t, OPENCL("clBuildProgram", with_object("program", program),
                            with_text("options", damage->original->options))))
        return;

    note(t, "The damaged binary is loaded and built.");
    /* Code that is cut short could fault a GPU. */
    if (damage->is_garbage || !is_cpu(device(t)->description))
        return;
    judge_by(t, RULE_OB_BAD_BINARY, MAY_BE_REFUSED);
    expect_adder_works(t, program, EXTRA);
}

static const Damage damages[] = {
    {"Garbage", 4, .is_garbage = true},
    {"The first 16 bytes", 0, 16},
    {"The first half", 2},
    {"The first byte", 0, 1, .is_for_thorough_runs = true},
    {"The first quarter", 1, .is_for_thorough_runs = true},
    {"Three quarters", 3, .is_for_thorough_runs = true},
    {"All but the last byte", 4, -1, .is_for_thorough_runs = true},
};

static void damaged_binaries(Test *t)
{
    Program *original = build_program(t, "object_add", label("-D EXTRA=%d", EXTRA).text);
    for (size_t i = 0; i < COUNT_OF(damages); i++) {
        Damage damage = damages[i];
        damage.original = original;
        if (!damage.is_for_thorough_runs || is_thorough(t))
            run_part(t, damage.name, load_damaged, &damage);
    }
}

static const Case cases[] = {
    {"object/binary-damaged",
     .asks = "Is a binary that was cut short, or is garbage, refused without a crash?",
     .story = "A full disk or a killed process leaves half a file in a cache, and every later "
              "start of the program dies on it.",
     .source = "PoCL, 2026: https://github.com/pocl/pocl/pull/2228", .rule = RULE_OB_BAD_BINARY,
     .run = damaged_binaries},
};
