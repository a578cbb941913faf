// Each name begins with the one before it. The function `member_of` is no kernel.
constant uint primes[4] = {2, 3, 5, 7};

uint member_of(uint index)
{
    return primes[index % 4];
}

kernel void member(global uint *out, uint first, uint second)
{
    out[0] = member_of(first) * second;
}

__attribute__((reqd_work_group_size(SIDE, 1, 1))) kernel void member_2(global uint *out)
{
    out[get_global_id(0)] = get_local_size(0);
}

kernel void member_22(global uint *out, local uint *given)
{
    volatile local uint own[64];
    for (uint i = 0; i < 64; i++)
        own[i] = i;
    given[0] = 100;
    out[0] = own[out[0] % 64] + given[0];
}
