/* What the table of device queries demands beyond a minimum. */
#pragma once

#include "subjects.h"

static inline void expect_one_of(Test *t, Number value, Number some, Number other)
{
    Number truth =
        combined(t, combined(t, value, "==", some), "||", combined(t, value, "==", other));
    expect_that(t, called(truth, "%s (%" PRIu64 ") is %s or %s", value.what.text, value.value,
                          some.what.text, other.what.text));
}

static inline void expect_at_most_one_bit(Test *t, Number value, const char *meaning)
{
    Number rest = combined(t, value, "&", with_operand(t, value, "-", 1));
    expect_that(t, called(with_operand(t, rest, "==", 0), "%s (%" PRIu64 ") is %s", value.what.text,
                          value.value, meaning));
}

/* The older texts allow a combination. */
static inline void is_one_type(Test *t, Asked asked)
{
    expect_number(t, asked.value, IS_AT_LEAST, constant(1, ""));
    judge_strictly_since(t, 300);
    expect_at_most_one_bit(t, asked.value, "a single type");
    expect_that(t, combined(t, asked.value, "!=", named_constant(CL_DEVICE_TYPE_DEFAULT)));
}

static inline void has_a_side_for_each_dimension(Test *t, Asked asked)
{
    Number dimensions = device_number(t, CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, TYPE_UINT);
    expect_number(t, answer_size(asked.answer), IS_EQUAL_TO,
                  with_operand(t, dimensions, "*", sizeof(size_t)));
    for (size_t d = 0; d < 3; d++)
        expect_number(t, answer_value(asked.answer, d), IS_AT_LEAST, constant(1, ""));
}

static inline void expect_zero_without(Test *t, Number value, Number has_feature)
{
    expect_implied(
        t, called(with_operand(t, value, "!=", 0), "%s is %" PRIu64, value.what.text, value.value),
        has_feature);
}

static inline void is_zero_without_doubles(Test *t, Asked asked)
{
    expect_zero_without(t, asked.value, device_has_doubles(t));
}

static inline void is_zero_without_halves(Test *t, Asked asked)
{
    expect_zero_without(t, asked.value, device_lists(t, "cl_khr_fp16"));
}

static inline void is_32_or_64(Test *t, Asked asked)
{
    expect_one_of(t, asked.value, constant(32, "32"), constant(64, "64"));
}

/* The formula of OpenCL 2.0, which asks less than that of 1.x. */
static inline void is_a_quarter_of_the_memory(Test *t, Asked asked)
{
    Number memory = device_number(t, CL_DEVICE_GLOBAL_MEM_SIZE, TYPE_ULONG);
    Number is_enough = combined(t, with_operand(t, asked.value, ">=", 1 << 30), "||",
                                combined(t, asked.value, ">=", with_operand(t, memory, "/", 4)));
    expect_that(t, called(is_enough, "%s is at least 1 GiB or a quarter of the global memory",
                          asked.answer.query));
}

static inline Number has_read_write_images(Test *t)
{
    Number has_images = device_has_images(t);
    if (device(t)->limits.version < 300)
        return has_images;
    Number count = device_number(t, CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS, TYPE_UINT);
    return called(combined(t, has_images, "&&", count), "%s", has_images.what.text);
}

static inline Number has_images_from_buffers(Test *t)
{
    return device(t)->limits.version < 300 ? device_has_images(t)
                                           : device_lists(t, "cl_khr_image2d_from_buffer");
}

static inline void is_a_power_of_two(Test *t, Asked asked)
{
    expect_at_most_one_bit(t, asked.value, "a power of two");
}

static inline Number has_program_variables(Test *t)
{
    Number version = answer_version(text_of(t, NULL, CL_DEVICE_VERSION));
    Number size = device_number(t, CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE, TYPE_SIZE);
    return called(combined(t, with_operand(t, version, "<", 300), "||", size),
                  "the device has program-scope variables");
}

static inline void has_single_precision(Test *t, Asked asked)
{
    if (device(t)->is_embedded) {
        expect_that(t, has_bit(t, asked.value,
                               named_constant(CL_FP_ROUND_TO_NEAREST | CL_FP_ROUND_TO_ZERO)));
        return;
    }
    require_that(t, text_is(text_of(t, NULL, CL_DEVICE_PROFILE), "FULL_PROFILE"),
                 "The device names no profile.");
    expect_bits(t, asked.value, CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN);
}

static inline void has_double_precision(Test *t, Asked asked)
{
    require_that(t, asked.value, "The device has no doubles.");
    expect_bits(t, asked.value, CL_FP_FMA | CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN | CL_FP_DENORM);
    if (device(t)->limits.version >= 200)
        return;
    assume_number(t, answer_version(text_of(t, NULL, CL_DEVICE_VERSION)), IS_AT_MOST,
                  constant(120, ""));
    expect_bits(t, asked.value, CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF);
}

static inline void is_a_type_of_cache(Test *t, Asked asked)
{
    expect_number(t, asked.value, IS_AT_MOST, named_constant(CL_READ_WRITE_CACHE));
}

static inline void is_a_type_of_local_memory(Test *t, Asked asked)
{
    expect_one_of(t, asked.value, named_constant(CL_LOCAL), named_constant(CL_GLOBAL));
}

static inline void is_true_in_the_full_profile(Test *t, Asked asked)
{
    expect_implied(t, text_is(text_of(t, NULL, CL_DEVICE_PROFILE), "FULL_PROFILE"), asked.value);
}

static inline void goes_with_a_compiler(Test *t, Asked asked)
{
    is_true_in_the_full_profile(t, asked);
    expect_implied(t, device_number(t, CL_DEVICE_COMPILER_AVAILABLE, TYPE_UINT), asked.value);
}

static inline void runs_kernels(Test *t, Asked asked)
{
    expect_bits(t, asked.value, CL_EXEC_KERNEL);
}

static inline void offers_profiling(Test *t, Asked asked)
{
    expect_bits(t, asked.value, CL_QUEUE_PROFILING_ENABLE);
}

static inline void offers_profiling_out_of_order(Test *t, Asked asked)
{
    if (!asked.value.value)
        return;
    assume_number(t, asked.value, IS_AT_LEAST, constant(1, ""));
    expect_bits(t, asked.value, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE);
}

static inline void is_the_platform(Test *t, Asked asked)
{
    expect_first_handle(t, asked.answer, the_platform(t));
}

static inline void is_at_most_the_compute_units(Test *t, Asked asked)
{
    expect_number(t, asked.value, IS_AT_MOST,
                  device_number(t, CL_DEVICE_MAX_COMPUTE_UNITS, TYPE_UINT));
}

static inline void is_coarse_grained_before_3(Test *t, Asked asked)
{
    Number version = answer_version(text_of(t, NULL, CL_DEVICE_VERSION));
    expect_implied(t, called(with_operand(t, version, "<", 300), "the device is of OpenCL 2"),
                   has_bit(t, asked.value, named_constant(CL_DEVICE_SVM_COARSE_GRAIN_BUFFER)));
}

static inline Number requires_ils_and_sub_groups(Test *t)
{
    Number version = answer_version(text_of(t, NULL, CL_DEVICE_VERSION));
    return called(with_operand(t, version, "!=", 300), "its version requires that");
}

static inline void has_sub_groups_where_required(Test *t, Asked asked)
{
    Number has_some = called(with_operand(t, asked.value, ">", 0), "the device has sub-groups");
    expect_implied(t, requires_ils_and_sub_groups(t), has_some);
    expect_implied(t, device_lists(t, "cl_khr_subgroups"), has_some);
}

static inline void goes_with_sub_groups(Test *t, Asked asked)
{
    Number count = device_number(t, CL_DEVICE_MAX_NUM_SUB_GROUPS, TYPE_UINT);
    expect_zero_without(t, asked.value, called(count, "the device has sub-groups"));
    judge_strictly_since(t, 300);
    expect_implied(t, device_lists(t, "cl_khr_subgroups"),
                   called(asked.value, "%s is CL_TRUE", asked.answer.query));
}

static inline void has_spir_v_where_required(Test *t, Asked asked)
{
    expect_implied(t, requires_ils_and_sub_groups(t), text_contains(asked.answer, "SPIR-V_"));
}

/* Orders and scopes are each a ladder. */
static inline void has_the_least_atomics(Test *t, Asked asked)
{
    Number value = asked.value;
    expect_bits(t, value, CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP);
    expect_implied(t, has_bit(t, value, named_constant(CL_DEVICE_ATOMIC_ORDER_SEQ_CST)),
                   has_bit(t, value, named_constant(CL_DEVICE_ATOMIC_ORDER_ACQ_REL)));
    expect_implied(t, has_bit(t, value, named_constant(CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES)),
                   has_bit(t, value, named_constant(CL_DEVICE_ATOMIC_SCOPE_DEVICE)));
}

static inline void has_the_least_fences(Test *t, Asked asked)
{
    has_the_least_atomics(t, asked);
    expect_bits(t, asked.value, CL_DEVICE_ATOMIC_ORDER_ACQ_REL);
}

static inline void needs_generic_addresses(Test *t, Asked asked)
{
    Number has_them = device_number(t, CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT, TYPE_UINT);
    expect_zero_without(t, asked.value, called(has_them, "the device has generic addresses"));
}

static inline void has_queues_to_replace(Test *t, Asked asked)
{
    expect_implied(t, has_bit(t, asked.value, named_constant(CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT)),
                   has_bit(t, asked.value, named_constant(CL_DEVICE_QUEUE_SUPPORTED)));
    needs_generic_addresses(t, asked);
}
