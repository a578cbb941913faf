/* What becomes of a program's source before the real driver sees it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "simulation.h"

/* A changed source carries the given one after this mark, in hexadecimal, for CL_PROGRAM_SOURCE. */
static const char given_mark[] = "\n\n//given:";

/* A rewrite with no switch is a correction: PoCL prints only one register of a vector. */
static const struct {
    const char *name, *find, *replacement;
} rewrites[] = {
    {"upper-lanes-lost", "convert_ulong16(lanes)", "convert_ulong16((uint16)(lanes.lo, (uint8)0))"},
    {"struct-half-copied", "= mixed.wide", "= (int)mixed.wide"},
    {"structs-packed", "struct { int id;", "struct __attribute__((packed)) { int id;"},
    {"vload3-reads-four", "int3 last =", "((volatile global int *)integers)[count]; int3 last ="},
    {"constant-addresses-wrap", "* step]", "* step & 4095]"},
    {"undefined-function-builds", "tripled(int number);", "tripled(int number) { return 0; }"},
    {NULL, "%v16hlu\\n\", lanes", "%v16hhu\\n\", convert_uchar16(lanes)"},
    {NULL, "%v8lu\\n\", convert_ulong8", "%v8hhu\\n\", convert_uchar8"},
    {NULL, "%v16lu\\n\", convert_ulong16", "%v16hhu\\n\", convert_uchar16"},
    {NULL, "%.1v8hlf\\n\", convert_float8(lanes.lo)",
     "%.1v4hlf,%.1v4hlf\\n\", convert_float4(lanes.s0123), convert_float4(lanes.s4567)"},
};

/* A miscompiler replaces text of the source, or with no text to find puts a macro before it. */
static const struct {
    const char *name, *find, *replacement;
} miscompilations[] = {
    {"local-id-zero", NULL, "#undef get_local_id\n#define get_local_id(d) ((size_t)0)\n"},
    {"group-id-zero", NULL, "#undef get_group_id\n#define get_group_id(d) ((size_t)0)\n"},
    {"one-group-too-many", NULL, "#define get_num_groups(d) (get_num_groups(d) + 1)\n"},
    {"work-dim-three", "get_work_dim()", "3"},
    {"size-is-an-int", "= get_global_size(0)", "= (int)get_global_size(0)"},
    {"id-is-32-bits", "= get_global_id(0)", "= (uint)get_global_id(0)"},
    {"barrier-dropped", "barrier(CLK_LOCAL_MEM_FENCE)", ""},
    {"guard-dropped", "if (i < count)", ""},
    {"comparison-inverted", "position.x < x_bound", "position.x > x_bound"},
    {"register-clobbered", "value[i] * 5", "value[i & 31] * 5"},
    {"local-addresses-wrap", "[last - i * step]", "[(last - i * step) % 4096]"},
    {"private-array-lost", "= kept[wanted]", "= kept[0]"},
    {"first-column-skipped", "int column = 0", "int column = 1"},
    {"compiler-broken", NULL, "#error this compiler lacks a file\n"},
    {"long-names-refused", "#define PASTE_FIVE", "#error name too long\n#define PASTE_FIVE"},
    {"semicolon-rejected", "\n};", "\n}\n#error extra semicolon"},
};

static char *miscompile(char *source, const char *find, const char *replacement)
{
    char *changed = NULL;
    size_t size;
    FILE *stream = open_memstream(&changed, &size);
    const char *rest = source;
    for (const char *at; find && (at = strstr(rest, find)) != NULL; rest = at + strlen(find))
        fprintf(stream, "%.*s%s", (int)(at - rest), rest, replacement);
    fprintf(stream, "%s%s", find ? "" : replacement, rest);
    fclose(stream);
    free(source);
    return changed;
}

static char *with_faults(char *source)
{
    for (size_t i = 0; i < COUNT_OF(rewrites); i++) {
        char *at = strstr(source, rewrites[i].find), *changed;
        if (at && (!rewrites[i].name || simulates(rewrites[i].name)) &&
            asprintf(&changed, "%.*s%s%s", (int)(at - source), source, rewrites[i].replacement,
                     at + strlen(rewrites[i].find)) > 0) {
            free(source);
            source = changed;
        }
    }
    for (size_t i = 0; i < COUNT_OF(miscompilations); i++)
        if (simulates(miscompilations[i].name))
            source = miscompile(source, miscompilations[i].find, miscompilations[i].replacement);
    return source;
}

/* The file that the switch names, with which a test replaces built-in functions. */
static void add_prelude(FILE *source)
{
    FILE *prelude = simulates("prelude") ? fopen(switch_text("prelude"), "r") : NULL;
    if (!prelude)
        return;
    for (int character; (character = fgetc(prelude)) != EOF;)
        fputc(character, source);
    fclose(prelude);
}

static char *changed_source(cl_context context, const char *given)
{
    bool is_cured = simulates("cured-by") && getenv(switch_text("cured-by"));
    char *source = NULL, *body = is_cured ? strdup(given) : with_faults(strdup(given));
    size_t size;
    FILE *stream = open_memstream(&source, &size);
    narrow_language(stream, context);
    add_prelude(stream);
    if (ftell(stream))
        fputs("#line 1\n", stream);
    fputs(body, stream);
    free(body);
    fflush(stream);
    if (strcmp(source, given) != 0) {
        fputs(given_mark, stream);
        for (const char *at = given; *at; at++)
            fprintf(stream, "%02x", (unsigned char)*at);
    }
    fclose(stream);
    return source;
}

static cl_program create_program(cl_context context, cl_uint count, const char **strings,
                                 const size_t *lengths, cl_int *code)
{
    bool is_valid = count && strings;
    for (cl_uint i = 0; is_valid && i < count; i++)
        is_valid = strings[i] != NULL;
    if (!is_valid)
        return refuse(code, CL_INVALID_VALUE);

    char *given = NULL;
    size_t size;
    FILE *stream = open_memstream(&given, &size);
    for (cl_uint i = 0; i < count; i++)
        fwrite(strings[i], 1, lengths && lengths[i] ? lengths[i] : strlen(strings[i]), stream);
    fclose(stream);
    FILE *log = simulates("records-sources") ? fopen(switch_text("records-sources"), "a") : NULL;
    if (log) {
        fputs(given, log);
        fclose(log);
    }
    char *source = changed_source(context, given);
    cl_program program =
        real.clCreateProgramWithSource(context, 1, (const char **)&source, NULL, code);
    free(source);
    free(given);
    return program;
}

/* As the real driver has it. The caller frees it. */
static char *source_of(cl_program program)
{
    size_t size = 0;
    real.clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, NULL, &size);
    char *source = calloc(size + 1, 1);
    real.clGetProgramInfo(program, CL_PROGRAM_SOURCE, size, source, NULL);
    return source;
}

bool program_source_has(cl_program program, const char *text)
{
    char *source = source_of(program);
    bool has = strstr(source, text) != NULL;
    free(source);
    return has;
}

static cl_int program_info(cl_program program, cl_program_info query, size_t room, void *out,
                           size_t *size_out)
{
    if (query != CL_PROGRAM_SOURCE || !program_source_has(program, given_mark))
        return real.clGetProgramInfo(program, query, room, out, size_out);
    char *source = source_of(program);
    size_t length = 0;
    for (const char *at = strstr(source, given_mark) + strlen(given_mark); *at; at += 2)
        source[length++] = (char)strtol((char[]){at[0], at[1], '\0'}, NULL, 16);
    source[length] = '\0';
    cl_int code = answer(source, length + 1, room, out, size_out);
    free(source);
    return code;
}

void patch_sources(cl_icd_dispatch *table)
{
    table->clCreateProgramWithSource = create_program;
    table->clGetProgramInfo = program_info;
}
