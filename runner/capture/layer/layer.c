/* The functions by which a loader finds a layer. */
#include "capture/layer/layer.h"

#include <pthread.h>
#include <string.h>

#define EXPORTED __attribute__((visibility("default")))

/* From CL/cl_layer.h, which older headers lack. */
enum { LAYER_API_VERSION = 0x4240, LAYER_API_VERSION_100 = 100 };

cl_icd_dispatch next, watched;

EXPORTED cl_int clGetLayerInfo(cl_uint query, size_t room, void *out, size_t *size_out)
{
    const cl_uint version = LAYER_API_VERSION_100;
    if (query != LAYER_API_VERSION || (out && room < sizeof version))
        return CL_INVALID_VALUE;
    if (out)
        memcpy(out, &version, sizeof version);
    if (size_out)
        *size_out = sizeof version;
    return CL_SUCCESS;
}

EXPORTED cl_int clInitLayer(cl_uint count, const cl_icd_dispatch *below, cl_uint *count_out,
                            const cl_icd_dispatch **table_out)
{
    static cl_icd_dispatch table;
    const cl_uint own_count = sizeof table / sizeof(void *);
    if (!below || !count_out || !table_out || !open_records())
        return CL_INVALID_VALUE;
    *count_out = count < own_count ? count : own_count;
    memcpy(&next, below, *count_out * sizeof(void *));
    watched = next;
    watch_all_calls(&watched);
    table = watched;
    follow_objects(&table);
    follow_builds(&table);
    follow_origins(&table);
    follow_launches(&table);
    pthread_atfork(lock_layer, unlock_layer, unlock_layer);
    *table_out = &table;
    return CL_SUCCESS;
}

/* Newer loaders pass over a layer that lacks these two. No property concerns this one. */
EXPORTED cl_int clInitLayerWithProperties(cl_uint count, const cl_icd_dispatch *below,
                                          cl_uint *count_out, const cl_icd_dispatch **table_out,
                                          const cl_ulong *properties)
{
    (void)properties;
    return clInitLayer(count, below, count_out, table_out);
}

/* Each record is on disk already, and the program's other threads may still be in the layer. */
EXPORTED cl_int clDeinitLayer(void)
{
    return CL_SUCCESS;
}
