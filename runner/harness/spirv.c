/* The numbers are those of the SPIR-V specification, chapter 3. */
#include "harness/spirv.h"

#include <string.h>

enum {
    OP_EXTENSION = 10,
    OP_MEMORY_MODEL = 14,
    OP_ENTRY_POINT = 15,
    OP_CAPABILITY = 17,
    OP_TYPE_VOID = 19,
    OP_TYPE_BOOL = 20,
    OP_TYPE_INT = 21,
    OP_TYPE_FLOAT = 22,
    OP_TYPE_POINTER = 32,
    OP_TYPE_FUNCTION = 33,
    OP_CONSTANT = 43,
    OP_SPEC_CONSTANT_FALSE = 49,
    OP_SPEC_CONSTANT = 50,
    OP_FUNCTION = 54,
    OP_FUNCTION_PARAMETER = 55,
    OP_FUNCTION_END = 56,
    OP_STORE = 62,
    OP_IN_BOUNDS_PTR_ACCESS_CHAIN = 70,
    OP_DECORATE = 71,
    OP_U_CONVERT = 113,
    OP_BITCAST = 124,
    OP_SELECT = 169,
    OP_LABEL = 248,
    OP_RETURN = 253,
};

enum { MAGIC_NUMBER = 0x07230203, NEWEST_MINOR_VERSION = 6 };
enum { CAPABILITY_ADDRESSES = 4, CAPABILITY_KERNEL = 6, CAPABILITY_INT8 = 39 };
enum { PHYSICAL_32 = 1, PHYSICAL_64 = 2, MEMORY_MODEL_OPENCL = 2, EXECUTION_MODEL_KERNEL = 6 };
enum { CROSS_WORKGROUP = 5, DECORATION_SPEC_ID = 1 };

enum { STORED = 4 };

/* What a module defines. The last three begin a run of STORED ids each. */
enum {
    ID_VOID = 1,
    ID_UINT,
    ID_UCHAR,
    ID_BOOL,
    ID_FLOAT,
    ID_POINTER,
    ID_SIGNATURE,
    ID_KERNEL,
    ID_OUT,
    ID_BLOCK,
    ID_ZERO,
    ID_ONE,
    ID_CONSTANT,
    ID_VALUE = ID_CONSTANT + STORED,
    ID_PLACE = ID_VALUE + STORED,
    ID_BOUND = ID_PLACE + STORED,
};

enum { MOST_WORDS = 256, LONGEST_NAME = 100 };

typedef struct {
    uint32_t words[MOST_WORDS];
    size_t count;
} Module;

/* An instruction's first word holds its length and its opcode. `name` may be NULL. */
static void add(Module *module, const char *name, const uint32_t *words, size_t count)
{
    uint32_t *start = module->words + module->count;
    memcpy(start, words, count * sizeof *words);
    for (size_t i = 0; name && name[i]; i++)
        start[count + i / 4] |= (uint32_t)(unsigned char)name[i] << i % 4 * 8;
    count += name ? strlen(name) / 4 + 1 : 0;
    *start |= (uint32_t)count << 16;
    module->count += count;
}

#define ADD_NAMED(module, name, ...) \
    add(module, name, (uint32_t[]){__VA_ARGS__}, \
        sizeof((uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t))
#define ADD(module, ...) ADD_NAMED(module, NULL, __VA_ARGS__)

static Answer listed_languages(Test *t)
{
    /* cl_khr_il_program gives the query the same number. */
    return ask_device(t, CL_DEVICE_IL_VERSION, TYPE_CHAR, 4096);
}

void require_spirv(Test *t)
{
    require_version(t, 210);
    require_that(t, text_contains(listed_languages(t), "SPIR-V_"), "The device takes no SPIR-V.");
}

static uint32_t oldest_version(Test *t, unsigned least_minor)
{
    Answer listed = listed_languages(t);
    for (unsigned minor = least_minor; minor <= NEWEST_MINOR_VERSION; minor++) {
        Number is_listed = text_has_word(listed, keep(t, format("SPIR-V_1.%u", minor)));
        if (is_listed.value) {
            assume_number(t, is_listed, IS_AT_LEAST, constant(1, ""));
            return 1U << 16 | minor << 8;
        }
    }
    skip(t, "The device lists no version of SPIR-V from 1.%u to 1.%d.", least_minor,
         NEWEST_MINOR_VERSION);
}

static void declare_specialization_constants(Module *module)
{
    Data defaults = SPIRV_DEFAULTS;
    const uint32_t *value = defaults.values;
    ADD(module, OP_TYPE_INT, ID_UCHAR, 8, 0);
    ADD(module, OP_TYPE_BOOL, ID_BOOL);
    ADD(module, OP_TYPE_FLOAT, ID_FLOAT, 32);
    ADD(module, OP_CONSTANT, ID_UINT, ID_ZERO, 0);
    ADD(module, OP_CONSTANT, ID_UINT, ID_ONE, 1);
    ADD(module, OP_SPEC_CONSTANT, ID_UINT, ID_CONSTANT, value[0]);
    ADD(module, OP_SPEC_CONSTANT, ID_UCHAR, ID_CONSTANT + 1, value[1]);
    ADD(module, OP_SPEC_CONSTANT_FALSE, ID_BOOL, ID_CONSTANT + 2);
    ADD(module, OP_SPEC_CONSTANT, ID_FLOAT, ID_CONSTANT + 3, value[3]);
}

static void store_further_constants(Module *module)
{
    ADD(module, OP_U_CONVERT, ID_UINT, ID_VALUE + 1, ID_CONSTANT + 1);
    ADD(module, OP_SELECT, ID_UINT, ID_VALUE + 2, ID_CONSTANT + 2, ID_ONE, ID_ZERO);
    ADD(module, OP_BITCAST, ID_UINT, ID_VALUE + 3, ID_CONSTANT + 3);
    for (uint32_t i = 1; i < STORED; i++) {
        uint32_t before = i == 1 ? ID_OUT : ID_PLACE + i - 1;
        ADD(module, OP_IN_BOUNDS_PTR_ACCESS_CHAIN, ID_POINTER, ID_PLACE + i, before, ID_ONE);
        ADD(module, OP_STORE, ID_PLACE + i, ID_VALUE + i);
    }
}

Data spirv_module(Test *t, SpirvOptions options)
{
    if (options.extension && strlen(options.extension) > LONGEST_NAME)
        give_up(t, "The name of the SPIR-V extension is too long.");
    /* Kernels have specialization constants since SPIR-V 1.1. */
    uint32_t version = oldest_version(t, options.has_specialization ? 1 : 0);
    Number bits = device_number(t, CL_DEVICE_ADDRESS_BITS, TYPE_UINT);
    assume_number(t, bits, IS_EQUAL_TO, constant(bits.value, ""));

    Module *module = scratch(t, sizeof *module);
    *module = (Module){{MAGIC_NUMBER, version, 0, ID_BOUND, 0}, 5};
    ADD(module, OP_CAPABILITY, CAPABILITY_ADDRESSES);
    ADD(module, OP_CAPABILITY, CAPABILITY_KERNEL);
    if (options.has_specialization)
        ADD(module, OP_CAPABILITY, CAPABILITY_INT8);
    if (options.extension)
        ADD_NAMED(module, options.extension, OP_EXTENSION);
    ADD(module, OP_MEMORY_MODEL, bits.value == 64 ? PHYSICAL_64 : PHYSICAL_32, MEMORY_MODEL_OPENCL);
    ADD_NAMED(module, SPIRV_KERNEL, OP_ENTRY_POINT, EXECUTION_MODEL_KERNEL, ID_KERNEL);
    for (uint32_t i = 0; options.has_specialization && i < STORED; i++)
        ADD(module, OP_DECORATE, ID_CONSTANT + i, DECORATION_SPEC_ID, SPIRV_UINT_ID + i);

    ADD(module, OP_TYPE_VOID, ID_VOID);
    ADD(module, OP_TYPE_INT, ID_UINT, 32, 0);
    ADD(module, OP_TYPE_POINTER, ID_POINTER, CROSS_WORKGROUP, ID_UINT);
    ADD(module, OP_TYPE_FUNCTION, ID_SIGNATURE, ID_VOID, ID_POINTER);
    if (options.has_specialization)
        declare_specialization_constants(module);
    else
        ADD(module, OP_CONSTANT, ID_UINT, ID_CONSTANT, SPIRV_VALUE);

    ADD(module, OP_FUNCTION, ID_VOID, ID_KERNEL, 0, ID_SIGNATURE);
    ADD(module, OP_FUNCTION_PARAMETER, ID_POINTER, ID_OUT);
    ADD(module, OP_LABEL, ID_BLOCK);
    ADD(module, OP_STORE, ID_OUT, ID_CONSTANT);
    if (options.has_specialization)
        store_further_constants(module);
    ADD(module, OP_RETURN);
    ADD(module, OP_FUNCTION_END);
    return values(TYPE_UINT, module->count, module->words);
}
