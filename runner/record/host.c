#include "record/host.h"

#include <uv.h>

#include "base/json.h"
#include "base/memory.h"
#include "base/os.h"

json_t *describe_host(void)
{
    uv_utsname_t system = {0};
    uv_os_uname(&system);
    json_t *host = json_object();
    put_text(host, "os", system.sysname);
    put_text(host, "os_version", system.release);
    put_text(host, "os_build", system.release);
    put_text(host, "arch", system.machine);
    put_format(host, "kernel", "%s %s", system.sysname, system.release);
    os_describe_host(host);

    uv_cpu_info_t *cpus = NULL;
    int cpu_count = 0;
    if (uv_cpu_info(&cpus, &cpu_count) == 0) {
        put_text(host, "cpu", cpu_count ? cpus[0].model : "");
        put(host, "cpu_count", json_integer(cpu_count));
        uv_free_cpu_info(cpus, cpu_count);
    }
    put(host, "memory_bytes", json_count(uv_get_total_memory()));
    return host;
}

static bool matches_any(const char *name, const char *const *patterns, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (glob_matches(patterns[i], name))
            return true;
    return false;
}

json_t *driver_variables(void)
{
    static const char *const steering[] = {
        "OCL_*",
        "OPENCL_*",
        "CL_*",
        "POCL_*",
        "OCLGRIND_*",
        "RUSTICL_*",
        "CLOVER_*",
        "LP_*",
        "MESA_*",
        "GALLIUM_*",
        "GALLIVM_*",
        "DRI_PRIME",
        "AMD_OCL_*",
        "AMD_DEBUG",
        "HSA_*",
        "ROCR_*",
        "GPU_MAX_*",
        "GPU_FORCE_*",
        "GPU_DEVICE_ORDINAL",
        "CUDA_VISIBLE_DEVICES",
        "CUDA_CACHE_*",
        "CUDA_FORCE_PTX_JIT",
        "IGC_*",
        "NEO_*",
        "NEOReadDebugKeys",
        "CLVK_*",
    };
    /* Short prefixes are shared with other programs. */
    static const char *const secret[] = {"*TOKEN*", "*SECRET*", "*PASS*", "*KEY*", "*AUTH*"};
    json_t *variables = json_object();
    uv_env_item_t *items = NULL;
    int count = 0;
    uv_os_environ(&items, &count);
    for (const uv_env_item_t *item = items; item < items + count; item++)
        if (matches_any(item->name, steering, COUNT_OF(steering)) &&
            !matches_any(item->name, secret, COUNT_OF(secret)))
            put_text(variables, item->name, item->value);
    uv_os_free_environ(items, count);
    return variables;
}
