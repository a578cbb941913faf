/* Tells what the preprocessor knows. In the text, a macro that is not defined stands for itself. */

#define TEXT_OF(words) #words
#define SHOW(macro) #macro "=" TEXT_OF(macro) " "

constant char macros[] =
    SHOW(__ENDIAN_LITTLE__)
    SHOW(__IMAGE_SUPPORT__)
    SHOW(__FAST_RELAXED_MATH__)
    SHOW(__opencl_c_3d_image_writes)
    SHOW(__opencl_c_atomic_order_acq_rel)
    SHOW(__opencl_c_atomic_order_seq_cst)
    SHOW(__opencl_c_atomic_scope_device)
    SHOW(__opencl_c_atomic_scope_all_devices)
    SHOW(__opencl_c_device_enqueue)
    SHOW(__opencl_c_generic_address_space)
    SHOW(__opencl_c_fp64)
    SHOW(__opencl_c_images)
    SHOW(__opencl_c_int64)
    SHOW(__opencl_c_pipes)
    SHOW(__opencl_c_program_scope_global_variables)
    SHOW(__opencl_c_read_write_images)
    SHOW(__opencl_c_subgroups)
    SHOW(__opencl_c_work_group_collective_functions)
    SHOW(__opencl_c_integer_dot_product_input_4x8bit)
    SHOW(__opencl_c_integer_dot_product_input_4x8bit_packed)
    SHOW(cl_khr_3d_image_writes)
    SHOW(cl_khr_async_work_group_copy_fence)
    SHOW(cl_khr_byte_addressable_store)
    SHOW(cl_khr_depth_images)
    SHOW(cl_khr_extended_async_copies)
    SHOW(cl_khr_extended_bit_ops)
    SHOW(cl_khr_fp16)
    SHOW(cl_khr_fp64)
    SHOW(cl_khr_gl_msaa_sharing)
    SHOW(cl_khr_global_int32_base_atomics)
    SHOW(cl_khr_global_int32_extended_atomics)
    SHOW(cl_khr_int64_base_atomics)
    SHOW(cl_khr_int64_extended_atomics)
    SHOW(cl_khr_integer_dot_product)
    SHOW(cl_khr_kernel_clock)
    SHOW(cl_khr_local_int32_base_atomics)
    SHOW(cl_khr_local_int32_extended_atomics)
    SHOW(cl_khr_mipmap_image)
    SHOW(cl_khr_mipmap_image_writes)
    SHOW(cl_khr_subgroup_ballot)
    SHOW(cl_khr_subgroup_clustered_reduce)
    SHOW(cl_khr_subgroup_extended_types)
    SHOW(cl_khr_subgroup_non_uniform_arithmetic)
    SHOW(cl_khr_subgroup_non_uniform_vote)
    SHOW(cl_khr_subgroup_rotate)
    SHOW(cl_khr_subgroup_shuffle)
    SHOW(cl_khr_subgroup_shuffle_relative)
    SHOW(cl_khr_subgroups)
    SHOW(cl_khr_work_group_uniform_arithmetic)
    SHOW(cl_ext_float_atomics)
    SHOW(cl_intel_subgroups);

#ifndef __OPENCL_C_VERSION__
#define LANGUAGE 0
#else
#define LANGUAGE __OPENCL_C_VERSION__
#endif

kernel void info_macros(global uint *numbers, global char *text)
{
    numbers[0] = __OPENCL_VERSION__;
    numbers[1] = LANGUAGE;
    numbers[2] = 8 * sizeof(size_t);
    numbers[3] = 8 * sizeof(global char *);
    numbers[4] = 8 * sizeof(ptrdiff_t);
    numbers[5] = 8 * sizeof(intptr_t);
    numbers[6] = 1;
    numbers[6] = *(volatile global uchar *)&numbers[6];
    for (uint i = 0; i < sizeof macros; i++)
        text[i] = macros[i];
}
