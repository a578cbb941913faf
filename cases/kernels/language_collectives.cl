// Work-group functions, each with its own row of `out`. Each group has `room` places in a row.
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

kernel void language_collectives(global TYPE *out, global const TYPE *terms,
                                 global const TYPE *extremes, global const int *predicates,
                                 uint room)
{
    size_t width = get_local_size(0), height = get_local_size(1), depth = get_local_size(2);
    size_t place = get_group_id(0) * room + get_local_id(0) +
                   width * (get_local_id(1) + height * get_local_id(2));
    size_t row = get_num_groups(0) * room;
    TYPE term = terms[place], x = extremes[place];
    out += place;

    out[0 * row] = work_group_reduce_add(term);
    out[1 * row] = work_group_reduce_min(x);
    out[2 * row] = work_group_reduce_max(x);
    out[3 * row] = work_group_scan_inclusive_add(term);
    out[4 * row] = work_group_scan_inclusive_min(x);
    out[5 * row] = work_group_scan_inclusive_max(x);
    out[6 * row] = work_group_scan_exclusive_add(term);
    out[7 * row] = work_group_scan_exclusive_min(x);
    out[8 * row] = work_group_scan_exclusive_max(x);
#if DIMENSIONS == 1
    out[9 * row] = work_group_broadcast(term, width - 1);
#elif DIMENSIONS == 2
    out[9 * row] = work_group_broadcast(term, width - 1, height / 2);
#else
    out[9 * row] = work_group_broadcast(term, width - 1, height / 2, depth - 1);
#endif
    out[10 * row] = work_group_all(predicates[place]) != 0;
    out[11 * row] = work_group_any(predicates[place]) != 0;
}
