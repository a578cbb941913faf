/* Four devices of real Macs, as public reports describe them. The switch "mac=i7,uhd,radeon" makes
 * PoCL's devices those, in that order. POCL_DEVICES must ask it for as many. */
#include <string.h>

#include "simulation.h"

#define KIB UINT64_C(1024)
#define MIB (KIB * KIB)

static const struct Mac {
    const char *key, *name, *driver_version;
    const char *switches[6];
    cl_ulong constant_bytes, largest_buffer;
    cl_uint alignment_bits;
    size_t argument_bytes;
} macs[] = {
    {"m1",
     "Apple M1",
     "1.2 1.0",
     {"gpu", "device-limit=256", "third-side=256", "no-doubles"},
     1024 * MIB,
     2048 * MIB,
     32768,
     4096},
    {"i7",
     "Intel(R) Core(TM) i7-8750H CPU @ 2.20GHz",
     "1.1",
     {"second-side=1", "third-side=1"},
     64 * KIB,
     4096 * MIB,
     1024,
     4096},
    {"uhd",
     "Intel(R) UHD Graphics 630",
     "1.2(Jul  6 2020 11:56:19)",
     {"gpu", "device-limit=256", "third-side=256", "no-doubles", "local-bytes=65536"},
     64 * KIB,
     384 * MIB,
     1024,
     1024},
    {"radeon",
     "AMD Radeon Pro 560X Compute Engine",
     "1.2 (Aug  7 2020 15:44:49)",
     {"gpu", "device-limit=256", "third-side=256", "address-bits=32"},
     64 * KIB,
     1024 * MIB,
     32768,
     1024},
    /* The CPU of an M1, as a program for Intel sees it. */
    {"rosetta",
     "Apple M1",
     "1.1",
     {"second-side=1", "third-side=1"},
     64 * KIB,
     2048 * MIB,
     1024,
     4096},
};

/* A worker opens one device, and lists them one by one, so the last one asked for is the one. */
static const struct Mac *present;

void turn_to_mac_device(cl_device_id device)
{
    const char *keys = switch_text("mac");
    cl_platform_id platform;
    cl_device_id all[COUNT_OF(macs)];
    cl_uint count = 0;
    if (!keys || real.clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(void *), &platform, NULL))
        return;
    real.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, COUNT_OF(all), all, &count);
    for (cl_uint i = 0; i < count && all[i] != device && strchr(keys, ','); i++)
        keys = strchr(keys, ',') + 1;
    for (size_t i = 0; i < COUNT_OF(macs); i++)
        if (strncmp(keys, macs[i].key, strlen(macs[i].key)) == 0)
            present = &macs[i];
}

const char *mac_switch(size_t index)
{
    return !present ? NULL : index ? present->switches[index - 1] : "version=12";
}

cl_int mac_info(cl_device_info query, size_t room, void *out, size_t *size_out)
{
    switch (present ? query : 0) {
    case CL_DEVICE_NAME:
        return ANSWER_TEXT(present->name);
    case CL_DRIVER_VERSION:
        return ANSWER_TEXT(present->driver_version);
    case CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE:
        return ANSWER(cl_ulong, present->constant_bytes);
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
        return ANSWER(cl_ulong, present->largest_buffer);
    case CL_DEVICE_GLOBAL_MEM_SIZE:
        return ANSWER(cl_ulong, 4 * present->largest_buffer);
    case CL_DEVICE_MEM_BASE_ADDR_ALIGN:
        return ANSWER(cl_uint, present->alignment_bits);
    case CL_DEVICE_MAX_PARAMETER_SIZE:
        return ANSWER(size_t, present->argument_bytes);
    case CL_DEVICE_BUILT_IN_KERNELS:
        return ANSWER_TEXT("");
    case CL_DEVICE_QUEUE_PROPERTIES:
        return ANSWER(cl_command_queue_properties, CL_QUEUE_PROFILING_ENABLE);
    default:
        return NOT_A_MAC_QUERY;
    }
}

/* PoCL refuses only what breaks its own alignment, which is finer than some Macs'. */
bool is_misaligned_on_the_mac(size_t origin)
{
    return present && origin % (present->alignment_bits / 8) != 0;
}
