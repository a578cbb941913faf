typedef struct {
    uint first, second, third;
} Triple;

// Writes what it was given, with 0 for a NULL buffer.
kernel void object_arguments(global uint *out, global const uint *plain, constant uint *fixed,
                             volatile local uint *room, uchar words, uint4 vector, Triple triple)
{
    out[0] = plain ? plain[get_global_id(0)] : 0;
    out[1] = fixed ? fixed[get_global_id(0)] : 0;
    for (uint i = 0; i < words; i++)
        room[i] = i + 1;
    out[2] = room[words - 1];
    out[3] = vector.w;
    out[4] = triple.third;
}

// Drivers store arguments in another way where they know the size of each.
kernel void object_is_null(global uint *out, global uint *maybe, uint number)
{
    out[0] = maybe == 0;
    out[1] = number;
}

// All items would load from one address, which tempts a compiler to load before it has asked.
kernel void object_guarded_load(global uint *out, global uint *maybe, uint otherwise)
{
    out[0] = maybe ? *maybe : otherwise;
}
