/* Tripling first makes the order of two launches show. */
kernel void add_step(global uint *values, uint step)
{
    values[get_global_id(0)] = values[get_global_id(0)] * 3 + step;
}

kernel void copy_constants(global uint *target, constant uint *source)
{
    target[get_global_id(0)] = source ? source[get_global_id(0)] : 404;
}

kernel void note_group(global uint *sides)
{
    bool is_first = true;
    for (uint d = 0; d < get_work_dim(); d++)
        is_first &= get_group_id(d) + get_local_id(d) == 0;
    for (uint d = 0; is_first && d < get_work_dim(); d++)
        sides[d] = get_local_size(d);
}

kernel void follow_pointers(global const void *addresses)
{
    size_t address = ((global const size_t *)addresses)[get_global_id(0)];
    ((global uint *)address)[1] += 100;
}
