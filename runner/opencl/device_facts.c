#include "opencl/device_facts.h"
#include "opencl/entries.h"

#include <stdlib.h>

#include "base/event_pipe.h"
#include "base/json.h"
#include "base/memory.h"
#include "model/element.h"
#include "model/rules.h"

enum { LONGEST_ANSWER = 65536 };

typedef enum { AS_TEXT, AS_WORDS, AS_FLAG, AS_UINT, AS_ULONG, AS_SIZE, AS_SIZES } Form;

typedef struct {
    const char *key;
    cl_uint query;
    Form form;
    unsigned since; /* the OpenCL version that first has the query */
} Fact;

static const Fact platform_facts[] = {
    {"name", CL_PLATFORM_NAME, AS_TEXT, 0},
    {"vendor", CL_PLATFORM_VENDOR, AS_TEXT, 0},
    {"version", CL_PLATFORM_VERSION, AS_TEXT, 0},
    {"profile", CL_PLATFORM_PROFILE, AS_TEXT, 0},
    {"extensions", CL_PLATFORM_EXTENSIONS, AS_WORDS, 0},
};

static const Fact identity_facts[] = {
    {"name", CL_DEVICE_NAME, AS_TEXT, 0},
    {"version", CL_DEVICE_VERSION, AS_TEXT, 0},
    {"driver_version", CL_DRIVER_VERSION, AS_TEXT, 0},
};

static const Fact device_facts[] = {
    {"vendor", CL_DEVICE_VENDOR, AS_TEXT, 0},
    {"vendor_id", CL_DEVICE_VENDOR_ID, AS_UINT, 0},
    {"profile", CL_DEVICE_PROFILE, AS_TEXT, 0},
    {"opencl_c_version", CL_DEVICE_OPENCL_C_VERSION, AS_TEXT, 110},
    {"built_in_kernels", CL_DEVICE_BUILT_IN_KERNELS, AS_WORDS, 120},
    {"extensions", CL_DEVICE_EXTENSIONS, AS_WORDS, 0},
};

static const Fact limit_facts[] = {
    {"max_work_group_size", CL_DEVICE_MAX_WORK_GROUP_SIZE, AS_SIZE, 0},
    {"max_work_item_sizes", CL_DEVICE_MAX_WORK_ITEM_SIZES, AS_SIZES, 0},
    {"max_work_item_dimensions", CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, AS_UINT, 0},
    {"max_compute_units", CL_DEVICE_MAX_COMPUTE_UNITS, AS_UINT, 0},
    {"address_bits", CL_DEVICE_ADDRESS_BITS, AS_UINT, 0},
    {"local_mem_size", CL_DEVICE_LOCAL_MEM_SIZE, AS_ULONG, 0},
    {"global_mem_size", CL_DEVICE_GLOBAL_MEM_SIZE, AS_ULONG, 0},
    {"max_mem_alloc_size", CL_DEVICE_MAX_MEM_ALLOC_SIZE, AS_ULONG, 0},
    {"max_constant_buffer_size", CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, AS_ULONG, 0},
    {"max_parameter_size", CL_DEVICE_MAX_PARAMETER_SIZE, AS_SIZE, 0},
    {"mem_base_addr_align", CL_DEVICE_MEM_BASE_ADDR_ALIGN, AS_UINT, 0},
    {"image_support", CL_DEVICE_IMAGE_SUPPORT, AS_FLAG, 0},
    {"image2d_max_width", CL_DEVICE_IMAGE2D_MAX_WIDTH, AS_SIZE, 0},
    {"image2d_max_height", CL_DEVICE_IMAGE2D_MAX_HEIGHT, AS_SIZE, 0},
    {"single_fp_config", CL_DEVICE_SINGLE_FP_CONFIG, AS_ULONG, 0},
    {"queue_properties", CL_DEVICE_QUEUE_PROPERTIES, AS_ULONG, 0},
    {"endian_little", CL_DEVICE_ENDIAN_LITTLE, AS_FLAG, 0},
    {"available", CL_DEVICE_AVAILABLE, AS_FLAG, 0},
    {"compiler_available", CL_DEVICE_COMPILER_AVAILABLE, AS_FLAG, 0},
    {"linker_available", CL_DEVICE_LINKER_AVAILABLE, AS_FLAG, 120},
    {"non_uniform_work_group_support", CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT, AS_FLAG, 300},
};

/* Zeroed before each query and never filled to its end, so that any answer is terminated. */
typedef struct {
    uint64_t words[LONGEST_ANSWER / sizeof(uint64_t) + 1];
    size_t size;
} Answer;

/* Asks the platform where `device` is NULL. Returns NULL for a refusal. */
static Answer *ask(cl_platform_id platform, cl_device_id device, cl_uint query)
{
    Answer *answer = allocate(sizeof *answer);
    cl_int code =
        device
            ? cl.clGetDeviceInfo(device, query, LONGEST_ANSWER, answer->words, &answer->size)
            : cl.clGetPlatformInfo(platform, query, LONGEST_ANSWER, answer->words, &answer->size);
    answer->size = MIN_OF(answer->size, LONGEST_ANSWER);
    if (code == CL_SUCCESS)
        return answer;
    free(answer);
    return NULL;
}

static json_t *answer_json(Answer *answer, Form form)
{
    if (form == AS_TEXT)
        return json_text((char *)answer->words);
    if (form == AS_FLAG)
        return json_boolean(load_element(TYPE_UINT, answer->words, 0));
    if (form != AS_WORDS && form != AS_SIZES) {
        Type type = form == AS_UINT ? TYPE_UINT : form == AS_SIZE ? TYPE_SIZE : TYPE_ULONG;
        return json_count(load_element(type, answer->words, 0));
    }
    json_t *list = json_array();
    for (size_t i = 0; form == AS_SIZES && i < answer->size / sizeof(size_t); i++)
        json_array_append_new(list, json_count(load_element(TYPE_SIZE, answer->words, i)));
    char *cursor = form == AS_WORDS ? (char *)answer->words : NULL;
    for (char *word; (word = next_field(&cursor, " ;")) != NULL;)
        if (*word)
            json_array_append_new(list, json_text(word));
    return list;
}

static json_t *add_facts(json_t *object, const Fact *facts, size_t count, cl_platform_id platform,
                         cl_device_id device, unsigned version)
{
    send_doing(device ? "clGetDeviceInfo" : "clGetPlatformInfo");
    for (const Fact *fact = facts; fact < facts + count; fact++) {
        Answer *answer = fact->since <= version ? ask(platform, device, fact->query) : NULL;
        if (answer)
            put(object, fact->key, answer_json(answer, fact->form));
        else if (fact->form == AS_TEXT)
            put_text(object, fact->key, "");
        free(answer);
    }
    return object;
}

json_t *identify_device(cl_platform_id platform, cl_device_id device)
{
    json_t *identity = json_object();
    put(identity, "platform",
        add_facts(json_object(), platform_facts, COUNT_OF(platform_facts), platform, NULL, 0));
    return add_facts(identity, identity_facts, COUNT_OF(identity_facts), NULL, device, 0);
}

static const char *device_type_name(cl_device_id device)
{
    Answer *answer = ask(NULL, device, CL_DEVICE_TYPE);
    cl_device_type type = answer ? answer->words[0] : 0;
    free(answer);
    /* A simulator claims every type; it runs on the CPU. */
    return type & CL_DEVICE_TYPE_CPU      ? "CPU"
           : type & CL_DEVICE_TYPE_GPU    ? "GPU"
           : type & CL_DEVICE_TYPE_CUSTOM ? "custom"
                                          : "accelerator";
}

/* One of the name-and-version lists of OpenCL 3.0, as names or as "major.minor". */
static json_t *versioned_list(cl_device_id device, cl_uint query, bool wants_versions)
{
    json_t *list = json_array();
    Answer *answer = ask(NULL, device, query);
    for (size_t i = 0; answer && i < answer->size / sizeof(cl_name_version); i++) {
        const cl_name_version *item = (const cl_name_version *)answer->words + i;
        Label text = wants_versions ? label("%u.%u", CL_VERSION_MAJOR(item->version),
                                            CL_VERSION_MINOR(item->version))
                                    : label("%.*s", (int)sizeof item->name, item->name);
        json_array_append_new(list, json_text(text.text));
    }
    free(answer);
    return list;
}

static void add_pci_address(json_t *description, cl_device_id device)
{
    enum { DEVICE_PCI_BUS_INFO_KHR = 0x410F }; /* missing from headers before 2021 */
    if (!array_has_text(get(description, "extensions"), "cl_khr_pci_bus_info"))
        return;
    Answer *answer = ask(NULL, device, DEVICE_PCI_BUS_INFO_KHR);
    if (answer) {
        const cl_uint *part = (const cl_uint *)answer->words;
        put_format(description, "pci_address", "%04x:%02x:%02x.%x", part[0], part[1], part[2],
                   part[3]);
    }
    free(answer);
}

json_t *describe_device(const json_t *identity, cl_device_id device)
{
    json_t *description = json_deep_copy(identity);
    unsigned version = parse_opencl_version(get_text(identity, "version"), "OpenCL ");
    add_facts(description, device_facts, COUNT_OF(device_facts), NULL, device, version);
    put_text(description, "type", device_type_name(device));
    put(description, "limits",
        add_facts(json_object(), limit_facts, COUNT_OF(limit_facts), NULL, device, version));
    if (version >= 300) {
        put(description, "opencl_c_versions",
            versioned_list(device, CL_DEVICE_OPENCL_C_ALL_VERSIONS, true));
        put(description, "opencl_c_features",
            versioned_list(device, CL_DEVICE_OPENCL_C_FEATURES, false));
    }
    add_pci_address(description, device);
    return description;
}
