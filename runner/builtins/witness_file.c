#include "builtins/witness_file.h"

#include <math.h>

#include "builtins/source.h"
#include "builtins/wording.h"
#include "harness/test.h"
#include "kernel_file/writer.h"

static void add_buffer(Test *t, FileTest *test, const Batch *batch, const Operand *operand,
                       Data data, bool is_output)
{
    unsigned lanes = operand->shape == SHAPE_PACKED ? 1 : lanes_of(batch->check, operand);
    FileArgument argument = {ARGUMENT_BUFFER, (unsigned)test->argument_count,
                             .is_output = is_output, .data = data};
    argument.type_name = keep(t, copy_text(vector_name(operand->type, lanes).text));
    add_file_argument(test, argument);
}

static bool are_all_demanded(const Batch *batch)
{
    const Check *check = batch->check;
    for (size_t i = 0; i < batch->item_count * batch->inputs_per_item; i++)
        if (standing_of(check->allowances, check->form, batch->inputs[i]) != DEMANDED)
            return false;
    return true;
}

/* A buffer has one tolerance, so it gets the widest of its lanes'. No right driver fails that. */
static Data expected_results(Test *t, const Batch *batch)
{
    const Check *check = batch->check;
    const Operand *result = &check->form->result;
    Data data = buffer_contents(t, batch, result);
    if (!type_is_real(result->type))
        return data;
    double *residuals = scratch(t, data.count * sizeof *residuals);
    Tolerance *widest = &data.tolerance;
    bool has_signed_zero = false, has_unsigned_zero = false;
    for (size_t item = 0; item < batch->item_count; item++)
        for (unsigned lane = 0; lane < lanes_of(check, result); lane++) {
            Expected expected = expected_at(batch, item, lane);
            residuals[place_in_buffer(check, result, item, lane)] = expected.residual;
            widest->absolute = fmax(widest->absolute, expected.tolerance.absolute);
            widest->ulps = MAX_OF(widest->ulps, expected.tolerance.ulps);
            widest->ulps_from_exact =
                fmax(widest->ulps_from_exact, expected.tolerance.ulps_from_exact);
            if (real_of_bits(result->type, expected.bits) == 0)
                *(expected.tolerance.has_signed_zeros ? &has_signed_zero : &has_unsigned_zero) =
                    true;
        }
    widest->has_signed_zeros = has_signed_zero && !has_unsigned_zero;
    data.residuals = widest->ulps_from_exact > 0 ? residuals : NULL;
    return data;
}

static bool holds_a_subnormal(const Batch *batch, const Operand *operand)
{
    for (size_t item = 0; item < batch->item_count; item++)
        for (unsigned lane = 0; lane < lanes_of(batch->check, operand); lane++)
            if (is_subnormal(operand->type, bits_at(batch, operand, item, lane)))
                return true;
    return false;
}

static bool relies_on_subnormals(const Batch *batch, Type type)
{
    const Form *form = batch->check->form;
    bool has_one = form->result.type == type && holds_a_subnormal(batch, &form->result);
    for (size_t i = 0; i < form->argument_count; i++)
        has_one |= form->arguments[i].type == type && holds_a_subnormal(batch, &form->arguments[i]);
    return has_one && calculates_with(form, type) &&
           !batch->check->allowances->of_type[type].may_flush;
}

/* So that the file is skipped on a device from which less is asked. */
static void state_needs(Test *t, KernelFile *file, const Batch *batch)
{
    const Form *form = batch->check->form;
    Text extensions = {0};
    text_add(&extensions, "%s", form->extension);
    if (calculates_with(form, TYPE_DOUBLE))
        text_join(&extensions, " ", "cl_khr_fp64");
    if (calculates_with(form, TYPE_HALF))
        text_join(&extensions, " ", "cl_khr_fp16");
    file->device_extensions = keep(t, text_finish(&extensions));
    file->features = form->feature;
    if (form->since > 100)
        file->oldest_c_version =
            form->since < 200 ? form->since : MIN_OF(device(t)->c_version, 300);
    file->needs_full_profile = !device(t)->is_embedded;
    file->needs_float_subnormals = relies_on_subnormals(batch, TYPE_FLOAT);
    file->needs_half_subnormals = relies_on_subnormals(batch, TYPE_HALF);
}

static void add_test(Test *t, KernelFile *file, const Batch *batch, const char *name)
{
    const Check *check = batch->check;
    const Form *form = check->form;
    uint64_t items = check->is_of_constants ? 1 : batch->item_count;
    bool fills_groups = device(t)->limits.max_group >= ITEMS_IN_A_GROUP;
    Range group = RANGE(fills_groups ? MIN_OF(items, ITEMS_IN_A_GROUP) : 1);
    FileTest *test =
        add_file_test(file, (FileTest){name, "witness", .global = RANGE(items), group});
    add_buffer(t, test, batch, &form->result, expected_results(t, batch), are_all_demanded(batch));
    for (size_t i = 0; i < form->argument_count && !check->is_of_constants; i++)
        add_buffer(t, test, batch, &form->arguments[i],
                   buffer_contents(t, batch, &form->arguments[i]), false);
}

const char *witness_text(Test *t, const Batch *batch, Aspect aspect, Rule rule)
{
    Label name = name_of_part(batch->check, aspect);
    KernelFile *file = new_kernel_file("witness.cl");
    file->about = (Case){.asks = keep(t, format("Is this right: %s?", name.text)), .rule = rule};
    file->source = keep(t, witness_source(batch));
    file->options = batch->check->form->option;
    state_needs(t, file, batch);
    add_test(t, file, batch, "witness");
    char *problem, *text = kernel_file_text(file, &problem);
    free_kernel_file(file);
    if (!text)
        give_up(t, "The witness cannot be written: %s", (char *)keep(t, problem));
    return keep(t, text);
}
