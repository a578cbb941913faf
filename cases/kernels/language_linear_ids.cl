// Each item writes its global and local linear ids, and the enqueued sizes as digits: x, y, z and
// the first dimension that the launch lacks.
kernel void language_linear_ids(global uint *out)
{
    size_t place = 0, items = 1;
    for (uint d = 0; d < 3; d++) {
        place += items * (get_global_id(d) - get_global_offset(d));
        items *= get_global_size(d);
    }
    out[place] = get_global_linear_id();
    out[items + place] = get_local_linear_id();
    out[2 * items + place] = 1000 * get_enqueued_local_size(0) + 100 * get_enqueued_local_size(1) +
                             10 * get_enqueued_local_size(2) + get_enqueued_local_size(get_work_dim());
}
