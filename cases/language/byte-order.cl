/*!
#@ asks: Do the usual ways to reverse the bytes of a long agree?
#@ story: A password cracker had to change its 64-bit byte swap for one driver.
#@ source: Apple silicon, 2024: https://github.com/hashcat/hashcat/pull/4110
#@ rule: C-BUILT-IN
#@ needs: full-profile

[config]
name: byte-order
clc_version_min: 11
kernel_name: reverse_bytes
global_size: 3 0 0

[test]
name: six ways for each of three numbers
arg_in: 1 buffer ulong[3] 0x1122334455667788 0x80000000000000fe 0x00000001ff000000
arg_out: 0 buffer ulong[18] repeat 0x8877665544332211 0xfe00000000000080 0x000000ff01000000
!*/

uint reversed_half(uint x)
{
    return bitselect(rotate(x, 24u), rotate(x, 8u), 0x00ff00ffu);
}

// Compilers know these idioms, and replace each with an instruction of their own.
kernel void reverse_bytes(global ulong *out, global const ulong *in)
{
    ulong x = in[get_global_id(0)], shifted = 0;
    out += get_global_id(0);
    for (int i = 0; i < 64; i += 8)
        shifted = shifted << 8 | (x >> i & 0xff);
    out[0] = shifted;
    out[3] = as_ulong(as_uchar8(x).s76543210);
    out[6] = as_ulong(shuffle(as_uchar8(x), (uchar8)(7, 6, 5, 4, 3, 2, 1, 0)));
    out[9] = upsample(reversed_half((uint)x), reversed_half((uint)(x >> 32)));
    out[12] = bitselect(bitselect(rotate(x, 24ul), rotate(x, 8ul), 0x000000ff000000fful),
                        bitselect(rotate(x, 56ul), rotate(x, 40ul), 0x00ff000000ff0000ul),
                        0xffff0000ffff0000ul);
    out[15] = as_ulong(rotate(as_ushort4(x), (ushort4)(8)).wzyx);
}
