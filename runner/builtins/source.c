#include "builtins/source.h"

#include <math.h>
#include <stdlib.h>

static const char argument_names[MOST_OPERANDS] = {'x', 'y', 'z', 'w'};

static Label width_suffix(unsigned lanes)
{
    return lanes == 1 ? (Label){""} : label("%u", lanes);
}

Label vector_name(Type type, unsigned lanes)
{
    return label("%s%s", type_name(type), width_suffix(lanes).text);
}

static Label operand_type(const Check *check, const Operand *operand)
{
    return vector_name(operand->type, lanes_of(check, operand));
}

static Label meaning_of(const Check *check, char letter)
{
    const Form *form = check->form;
    switch (letter) {
    case 'f':
        return expanded(check, form->name);
    case 'n':
        return width_suffix(check->width);
    case 'R':
        return operand_type(check, &form->result);
    default:
        return vector_name(form->type, letter == 'T' ? check->width : 1);
    }
}

Label expanded(const Check *check, const char *text)
{
    Text whole = {0};
    for (; *text; text++)
        if (*text == '$')
            text_add(&whole, "%s", meaning_of(check, *++text).text);
        else
            text_add_bytes(&whole, text, 1);
    Label result = label("%s", whole.data ? whole.data : "");
    free(whole.data);
    return result;
}

static bool is_in_memory(const Operand *operand)
{
    return operand->shape == SHAPE_PACKED || operand->shape == SHAPE_ALIGNED;
}

static Label pointer_type(const Check *check, const Operand *operand)
{
    Label target =
        is_in_memory(operand) ? vector_name(operand->type, 1) : operand_type(check, operand);
    return label("global %s%s *", operand == &check->form->result ? "" : "const ", target.text);
}

static Label real_literal(Type type, double value)
{
    Label cast = type == TYPE_FLOAT ? (Label){""} : label("(%s)", type_name(type));
    if (!isfinite(value))
        return label("%s%s", cast.text,
                     isnan(value) ? "NAN"
                     : value < 0  ? "-INFINITY"
                                  : "INFINITY");
    return type == TYPE_DOUBLE ? label("%a", value) : label("%s%af", cast.text, value);
}

/* The lowest value of a signed type is no literal of that type. */
static Label literal(Type type, uint64_t bits)
{
    if (type_is_real(type))
        return real_literal(type, real_of_bits(type, bits));
    uint64_t top = (uint64_t)1 << (8 * type_size(type) - 1);
    const char *suffix = type_size(type) == 8 ? "L" : "";
    if (!type_is_signed(type))
        return label("%" PRIu64 "U%s", bits, suffix);
    if (bits == top)
        return label("-%" PRIu64 "%s - 1", top - 1, suffix);
    return label("%s%s", element_label(type, bits).text, suffix);
}

static void add_constant(Text *source, const Batch *batch, const Operand *operand, size_t item)
{
    unsigned lanes = lanes_of(batch->check, operand);
    if (lanes > 1)
        text_add(source, "(%s)(", operand_type(batch->check, operand).text);
    for (unsigned lane = 0; lane < lanes; lane++)
        text_add(source, "%s%s", lane ? ", " : "",
                 literal(operand->type, bits_at(batch, operand, item, lane)).text);
    text_add(source, "%s", lanes > 1 ? ")" : "");
}

static void add_calls_on_constants(Text *source, const Batch *batch)
{
    const Check *check = batch->check;
    const Form *form = check->form;
    for (size_t item = 0; item < batch->item_count; item++) {
        text_add(source, "    {\n        const size_t i = %zu;\n", item);
        for (size_t i = 0; i < form->argument_count; i++) {
            text_add(source,
                     "        const %s %c = ", operand_type(check, &form->arguments[i]).text,
                     argument_names[i]);
            add_constant(source, batch, &form->arguments[i], item);
            text_add(source, ";\n");
        }
        text_add(source, "        %s\n    }\n", expanded(check, form->code).text);
    }
}

static void add_call_on_data(Text *source, const Check *check)
{
    const Form *form = check->form;
    text_add(source, "    size_t i = get_global_id(0);\n");
    for (size_t i = 0; i < form->argument_count; i++)
        if (!is_in_memory(&form->arguments[i]))
            text_add(source, "    %s %c = %cs[i];\n", operand_type(check, &form->arguments[i]).text,
                     argument_names[i], argument_names[i]);
    text_add(source, "    %s\n", expanded(check, form->code).text);
}

static size_t arguments_in_buffers(const Check *check)
{
    return check->is_of_constants ? 0 : check->form->argument_count;
}

void add_pragmas(Text *source, const Check *checks, size_t count)
{
    bool needs_double = false, needs_half = false;
    for (size_t i = 0; i < count; i++) {
        needs_double |= calculates_with(checks[i].form, TYPE_DOUBLE);
        needs_half |= calculates_with(checks[i].form, TYPE_HALF);
    }
    if (needs_double)
        text_add(source, "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n");
    if (needs_half)
        text_add(source, "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n");
}

static void add_shared_case(Test *t, Text *source, const Check *check)
{
    const Form *form = check->form;
    Label pointer = pointer_type(check, &form->result);
    text_add(source, "    %sout = (%s)results;\n", pointer.text, pointer.text);
    for (size_t i = 0; i < arguments_in_buffers(check); i++) {
        pointer = pointer_type(check, &form->arguments[i]);
        text_add(source, "    %s%cs = (%s)given%zu;\n", pointer.text, argument_names[i],
                 pointer.text, i);
    }
    if (check->is_of_constants) {
        Batch batch = whole_batch(t, check);
        add_calls_on_constants(source, &batch);
    } else {
        add_call_on_data(source, check);
    }
}

void add_shared_kernel(Test *t, Text *source, const char *name, const Check *checks, size_t count)
{
    text_add(source, "kernel void %s(int which, global uchar *results", name);
    for (int i = 0; i < MOST_OPERANDS; i++)
        text_add(source, ", global const uchar *given%d", i);
    text_add(source, ")\n{\n    switch (which) {\n");
    for (size_t i = 0; i < count; i++) {
        text_add(source, "case %zu: {\n", i);
        add_shared_case(t, source, &checks[i]);
        text_add(source, "    break;\n}\n");
    }
    text_add(source, "    }\n}\n");
}

char *witness_source(const Batch *batch)
{
    const Check *check = batch->check;
    const Form *form = check->form;
    Text source = {0};
    add_pragmas(&source, check, 1);
    text_add(&source, "kernel void witness(%sout", pointer_type(check, &form->result).text);
    for (size_t i = 0; i < arguments_in_buffers(check); i++)
        text_add(&source, ", %s%cs", pointer_type(check, &form->arguments[i]).text,
                 argument_names[i]);
    text_add(&source, ")\n{\n");
    if (check->is_of_constants)
        add_calls_on_constants(&source, batch);
    else
        add_call_on_data(&source, check);
    text_add(&source, "}\n");
    return text_finish(&source);
}
