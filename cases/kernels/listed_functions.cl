/* One kernel for each extension, chosen by an option. `in` comes from the host, so that nothing is
 * worked out at build time. */
#define KERNEL kernel void use_functions(global uint *out, global const uint *in)

#if defined TRY_BYTE_STORES
#if __OPENCL_VERSION__ == 100
#pragma OPENCL EXTENSION cl_khr_byte_addressable_store : enable
#endif
KERNEL
{
    ((global uchar *)out)[1] = ((global uchar *)out)[2] = in[0];
    ((global ushort *)out)[2] = ((global ushort *)out)[3] = in[0];
    ((global uchar *)out)[8] = ((global uchar *)out)[11] = in[0];
}

#elif defined TRY_DOUBLES
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
KERNEL
{
    double large = in[0]; /* which no float holds */
    out[0] = (uint)(large + 2);
    out[1] = (uint)sqrt(large * large);
    out[2] = (uint)fma(large, large, -(large - 1) * (large + 1));
}

#elif defined TRY_DOT_PRODUCTS
KERNEL
{
    uchar4 ua = as_uchar4(in[0]), ub = as_uchar4(in[1]);
    char4 sa = as_char4(in[0]), sb = as_char4(in[1]);
    vstore4((uint4)(dot(ua, ub), dot(sa, sb), dot(ua, sb), dot(sa, ub)), 0, out);
    vstore4((uint4)(dot_acc_sat(ua, ub, in[2]), dot_acc_sat(sa, sb, (int)in[3]),
                    dot_acc_sat(ua, sb, (int)in[4]), dot_acc_sat(sa, ub, (int)in[5])), 1, out);
}

#elif defined TRY_PACKED_DOT_PRODUCTS
KERNEL
{
    uint a = in[0], b = in[1];
    vstore4((uint4)(dot_4x8packed_uu_uint(a, b), dot_4x8packed_ss_int(a, b),
                    dot_4x8packed_us_int(a, b), dot_4x8packed_su_int(a, b)), 0, out);
    vstore4((uint4)(dot_acc_sat_4x8packed_uu_uint(a, b, in[2]),
                    dot_acc_sat_4x8packed_ss_int(a, b, (int)in[3]),
                    dot_acc_sat_4x8packed_us_int(a, b, (int)in[4]),
                    dot_acc_sat_4x8packed_su_int(a, b, (int)in[5])), 1, out);
}

#elif defined TRY_BIT_FIELDS
KERNEL
{
    uint bits = in[0], none = in[1], four = in[2], all_bits = in[3];
    out[0] = bitfield_insert(bits, 0xFF5u, four, 8);
    out[1] = bitfield_insert(bits, 7u, none, all_bits);
    out[2] = bitfield_insert(bits, 7u, all_bits, none);
    out[3] = bitfield_extract_signed(bits, 28, four);
    out[4] = bitfield_extract_signed(bits, four, none);
    out[5] = bitfield_extract_signed(bits, none, all_bits);
    out[6] = bitfield_extract_unsigned((int)bits, 28, four);
    out[7] = bitfield_extract_unsigned(bits, none, all_bits);
    out[8] = bit_reverse(bits);
    out[9] = bit_reverse((uchar)bits);
    out[10] = bitfield_extract_signed((uchar)bits, four, four);
    out[11] = bitfield_insert((ushort3)((ushort)bits), (ushort3)(1, 2, 3), 12, four).z;
    out[12] = bit_reverse((short2)(0, (short)bits)).y;
}

#elif defined TRY_LONG_BIT_FIELDS
KERNEL
{
    ulong bits = upsample(in[0], in[2]);
    uint none = in[1], all_bits = 2 * in[3];
    out[0] = bitfield_insert(bits, 0x55ul, 28, 8) >> 16;
    out[1] = bitfield_insert(bits, 7ul, none, all_bits);
    out[2] = bitfield_extract_signed(bits, 60, in[2]) >> 32;
    out[3] = bitfield_extract_unsigned(bits, none, all_bits) >> 32;
    out[4] = bit_reverse(bits);
}

#elif defined TRY_HINTS
/* The extension leaves it to the compiler whether OpenCL C has these. */
#ifndef __has_builtin
#define __has_builtin(name) 0
#endif
KERNEL
{
    int value = in[0];
#if __has_builtin(__builtin_expect)
    value = __builtin_expect(value, 0);
#endif
#if __has_builtin(__builtin_assume)
    __builtin_assume(value >= 0);
#endif
    out[0] = value % 4;
}

#elif defined TRY_CLOCK
/* A clock may wrap or stand still, so any reading is right. */
#define PASTE(a, b) a##b
#define READ(function, scope) PASTE(function, scope)()
KERNEL
{
    out[1] = READ(clock_read_hilo_, TRY_CLOCK).lo;
#if !defined __EMBEDDED_PROFILE__ || defined cles_khr_int64
    out[2] = (uint)READ(clock_read_, TRY_CLOCK);
#endif
    out[0] = in[0];
}

#elif defined TRY_ASYNC_BLOCKS
KERNEL
{
    local uint tile[8];
    event_t in_flight = async_work_group_copy_2D2D(tile, 1, in, 2, sizeof(uint), 2, 2, 4, 3, 0);
    wait_group_events(1, &in_flight);
    in_flight = async_work_group_copy_3D3D(out, 1, tile, 1, sizeof(uint), 2, 1, 2, 2, 3, 2, 2, 0);
    wait_group_events(1, &in_flight);
}

#elif defined TRY_ASYNC_FENCE
KERNEL
{
    local uint tile[2];
    event_t copies[2];
    copies[0] = async_work_group_copy(tile, in, 2, 0);
    async_work_group_copy_fence(CLK_LOCAL_MEM_FENCE);
    copies[1] = async_work_group_copy(out, tile, 2, 0);
    wait_group_events(2, copies);
}

#elif defined TRY_GROUP_ARITHMETIC
/* Of three items, the last tells what it saw. */
KERNEL
{
    uint own = in[get_local_id(0)];
    uint8 bitwise = (uint8)(work_group_reduce_and(own), work_group_reduce_or(own),
                            work_group_reduce_xor(own), work_group_reduce_mul(own),
                            work_group_scan_exclusive_and(own), work_group_scan_exclusive_xor(own),
                            work_group_scan_exclusive_mul(own), work_group_scan_inclusive_or(own));
    int3 logical = (int3)(work_group_reduce_logical_and(own), work_group_reduce_logical_or(own & 16),
                          work_group_scan_exclusive_logical_xor(own));
    if (get_local_id(0) == 2) {
        vstore8(bitwise, 0, out);
        vstore3(as_uint3(logical != 0) & 1u, 0, out + 8);
    }
}
#endif
