/* Each kernel moves `count` packets, and stores whether each call failed. One group runs it. */

typedef struct {
    ushort first, second, third;
} Triple;

/* `action` is read or write. */
#define ONE_BY_ONE(name, Packet, action) \
    kernel void name##_##Packet(action##_only pipe Packet line, global Packet *packets, \
                                global uint *failed, uint count) \
    { \
        for (uint i = 0; i < count; i++) \
            failed[i] = action##_pipe(line, &packets[i]) < 0; \
    }

/* The packets are taken backwards, since their index sets the order. */
#define RESERVED(name, Packet, action, scope) \
    kernel void name##_##Packet(action##_only pipe Packet line, global Packet *packets, \
                                global uint *failed, uint count) \
    { \
        reserve_id_t reservation = scope##reserve_##action##_pipe(line, count); \
        bool is_valid = is_valid_reserve_id(reservation); \
        for (int i = count - 1 - get_local_id(0); i >= 0; i -= get_local_size(0)) \
            failed[i] = !is_valid || action##_pipe(line, reservation, i, &packets[i]) < 0; \
        if (is_valid) \
            scope##commit_##action##_pipe(line, reservation); \
    }

#define KERNELS(Packet) \
    ONE_BY_ONE(put, Packet, write) \
    ONE_BY_ONE(take, Packet, read) \
    RESERVED(put_reserved, Packet, write, ) \
    RESERVED(take_reserved, Packet, read, ) \
    RESERVED(put_by_group, Packet, write, work_group_) \
    RESERVED(take_by_group, Packet, read, work_group_) \
    kernel void count_##Packet(read_only pipe Packet line, global uint *counts) \
    { \
        counts[0] = get_pipe_num_packets(line); \
        counts[1] = get_pipe_max_packets(line); \
    }

KERNELS(uint)
KERNELS(uchar)
KERNELS(uint16)
KERNELS(Triple)
