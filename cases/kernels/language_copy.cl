// One group makes four copies between `memory` and a local array, each in its own quarter of both.
// The local array starts as `image`, and ends there.
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

#define GLOBAL(type, quarter) ((global type *)(memory + quarter * QUARTER) + 2)
#define LOCAL(type, quarter) ((local type *)(bytes + quarter * QUARTER) + 1)
// The first two copies share an event.
#define COPY(type) \
    prefetch(GLOBAL(type, 0), count); \
    events[0] = async_work_group_copy(LOCAL(type, 0), GLOBAL(type, 0), count, 0); \
    events[0] = async_work_group_strided_copy(LOCAL(type, 1), GLOBAL(type, 1), count, stride, events[0]); \
    events[1] = async_work_group_copy(GLOBAL(type, 2), LOCAL(type, 2), count, 0); \
    events[2] = async_work_group_strided_copy(GLOBAL(type, 3), LOCAL(type, 3), count, stride, 0)

kernel void language_copy(int row, global uchar *memory, global uchar *image, uint count, uint stride)
{
    local uchar bytes[4 * QUARTER] __attribute__((aligned(128)));
    size_t id = get_local_id(0) + get_local_size(0) * (get_local_id(1) + get_local_size(1) * get_local_id(2));
    size_t items = get_local_size(0) * get_local_size(1) * get_local_size(2);
    for (size_t i = id; i < 4 * QUARTER; i += items)
        bytes[i] = image[i];
    barrier(CLK_LOCAL_MEM_FENCE);

    event_t events[3];
    switch (row) {
    ROWS
    }
    wait_group_events(3, events);

    barrier(CLK_LOCAL_MEM_FENCE);
    for (size_t i = id; i < 4 * QUARTER; i += items)
        image[i] = bytes[i];
}
