// The first and last item of four chosen groups store what the work-item functions tell them.
// Groups are chosen by group id, so that a wrong global id or size cannot hide itself.
// WIDE is the unsigned type that is as wide as the device's size_t.
#if __OPENCL_VERSION__ < 110
#define get_global_offset(d) 0
#endif

void store(global WIDE *out)
{
    out[0] = get_global_size(0);
    out[8] = get_num_groups(0);
    out[16] = get_local_size(0);
    out[24] = get_global_offset(0);
    out[32] = get_global_id(0);
}

kernel void sample_groups(global WIDE *out, WIDE a, WIDE b, WIDE c, WIDE d, WIDE last_item)
{
    size_t group = get_group_id(0);
    if (group != a && group != b && group != c && group != d)
        return;
    for (int end = 0; end < 2; end++) {
        if (get_local_id(0) != end * last_item)
            continue;
        if (group == a)
            store(out + end);
        if (group == b)
            store(out + 2 + end);
        if (group == c)
            store(out + 4 + end);
        if (group == d)
            store(out + 6 + end);
    }
}
