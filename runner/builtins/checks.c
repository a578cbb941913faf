#include "builtins/checks.h"

#include <stdlib.h>
#include <string.h>

#include "harness/test.h"

/* Of the number of constants. */
enum { THOROUGH_FACTOR = 2 };

static Arithmetic arithmetic_by(uint64_t config)
{
    return (Arithmetic){!(config & CL_FP_DENORM), !(config & CL_FP_INF_NAN),
                        !(config & CL_FP_ROUND_TO_NEAREST)};
}

static const Allowances *allowances_of_device(Test *t)
{
    Allowances *allowances = scratch(t, sizeof *allowances);
    *allowances = (Allowances){device(t)->limits.version, device(t)->is_embedded};
    allowances->of_type[TYPE_FLOAT] = arithmetic_by(device_limit(t, "single_fp_config"));
    if (!has_extension(t, "cl_khr_fp16"))
        return allowances;
    /* A driver that will not tell gets every allowance. The queries' own cases judge that. */
    expect_of_next_call(t, (Expectation){.allowed = CODES(CL_SUCCESS, CL_INVALID_VALUE)});
    Answer config = ask_device(t, CL_DEVICE_HALF_FP_CONFIG, TYPE_ULONG, 1);
    allowances->of_type[TYPE_HALF] =
        arithmetic_by(config.contents ? answer_value(config, 0).value : 0);
    return allowances;
}

bool calculates_with(const Form *form, Type type)
{
    bool is_used = form->result.type == type;
    for (size_t i = 0; i < form->argument_count; i++)
        is_used |= form->arguments[i].type == type;
    return is_used && !(type == TYPE_HALF && form->only_stores_half);
}

static bool is_offered(Test *t, const Form *form)
{
    const Device *offered = device(t);
    bool needs_int64 = calculates_with(form, TYPE_LONG) || calculates_with(form, TYPE_ULONG);
    bool needs_rounding = equal(form->option, "-cl-fp32-correctly-rounded-divide-sqrt");
    return offered->c_version >= form->since && (offered->has_int64 || !needs_int64) &&
           (offered->has_doubles || !calculates_with(form, TYPE_DOUBLE)) &&
           (has_extension(t, "cl_khr_fp16") || !calculates_with(form, TYPE_HALF)) &&
           (!*form->extension || has_extension(t, form->extension)) &&
           (!*form->feature ||
            array_has_text(get(offered->description, "opencl_c_features"), form->feature)) &&
           (!needs_rounding ||
            device_limit(t, "single_fp_config") & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT);
}

/* As a kernel file gets them: the driver's default language, unless a later one is needed. */
static const char *options_for(Test *t, const Form *form)
{
    unsigned version = device(t)->c_version;
    if (form->since < 200)
        return form->option;
    return keep(t, format("%s%s-cl-std=CL%u.%u", form->option, *form->option ? " " : "",
                          version / 100, version / 10 % 10));
}

static void choose_inputs(Test *t, Check *check, Standing least, size_t most)
{
    const Form *form = check->form;
    size_t count = is_thorough(t) ? form->input_count : form->usual_input_count;
    size_t *inputs = scratch(t, count * sizeof *inputs);
    check->inputs = inputs;
    for (size_t input = 0; input < count && check->input_count < most; input++)
        if (standing_of(check->allowances, form, input) >= least)
            inputs[check->input_count++] = input;
}

static void add_check(Checks *checks, Check check, unsigned width)
{
    if (!check.input_count)
        return;
    check.width = width;
    checks->items = grow(checks->items, checks->count, sizeof check);
    checks->items[checks->count++] = check;
}

/* Each constant is a call of its own to compile, so a default run folds at one width only. */
static void add_checks_of(Test *t, Checks *checks, const Allowances *allowances, const Form *form)
{
    unsigned widths = is_thorough(t) ? form->widths : form->usual_widths;
    if (!widths || !is_offered(t, form))
        return;
    Check of_data = {form, allowances, .options = options_for(t, form)};
    Check of_constants = of_data;
    of_constants.is_of_constants = true;
    choose_inputs(t, &of_data, MEASURED, SIZE_MAX);
    choose_inputs(t, &of_constants, DEMANDED,
                  form->constant_count * (is_thorough(t) ? THOROUGH_FACTOR : 1));
    bool is_narrowest = true;
    for (size_t i = 0; i < WIDTH_COUNT; i++) {
        if (!(widths >> i & 1))
            continue;
        add_check(checks, of_data, vector_widths[i]);
        if ((is_narrowest && form->is_usually_folded) || is_thorough(t))
            add_check(checks, of_constants, vector_widths[i]);
        is_narrowest = false;
    }
}

static int compare_checks(const void *left, const void *right)
{
    const Check *a = left, *b = right;
    int by_options = strcmp(a->options, b->options);
    return by_options                                 ? by_options
           : a->is_of_constants != b->is_of_constants ? a->is_of_constants - b->is_of_constants
           : a->form != b->form                       ? (a->form > b->form) - (a->form < b->form)
                                                      : (int)a->width - (int)b->width;
}

Checks checks_of_case(Test *t)
{
    require(t, device_limit(t, "compiler_available"), "The device has no compiler.");
    const Allowances *allowances = allowances_of_device(t);
    const char *family = t->request->case_id + strlen("builtin/");
    Form *forms = scratch(t, form_count() * sizeof *forms);
    Checks checks = {0};
    for (size_t i = 0; i < form_count(); i++) {
        forms[i] = form_at(i);
        if (equal(forms[i].family, family))
            add_checks_of(t, &checks, allowances, &forms[i]);
    }
    require(t, checks.count, "%s",
            is_thorough(t) ? "The device has none of these functions." : "It needs --thorough.");
    qsort(keep(t, checks.items), checks.count, sizeof(Check), compare_checks);
    return checks;
}

Aspect aspect_of(const Check *check, size_t input)
{
    bool is_edge = mark_of(check->form, input) == MARK_EDGE;
    return is_edge && !check->is_of_constants ? EDGE_CASES : ORDINARY_INPUTS;
}
