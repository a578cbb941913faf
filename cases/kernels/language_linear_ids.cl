// Each item writes its global and local linear ids, and the enqueued sizes as the digits x, y, z.
kernel void linear_ids(global uint *out)
{
    size_t x = get_global_id(0) - get_global_offset(0), y = get_global_id(1) - get_global_offset(1),
           z = get_global_id(2) - get_global_offset(2);
    size_t place = x + get_global_size(0) * (y + get_global_size(1) * z);
    size_t items = get_global_size(0) * get_global_size(1) * get_global_size(2);
    out[place] = get_global_linear_id();
    out[items + place] = get_local_linear_id();
    out[2 * items + place] = 100 * get_enqueued_local_size(0) + 10 * get_enqueued_local_size(1) +
                             get_enqueued_local_size(2);
}

kernel void enqueued_size_by_item(global uint *out)
{
    out[get_global_id(0)] = get_enqueued_local_size(get_global_id(0));
}
