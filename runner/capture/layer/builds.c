/* A compiler may refuse a program or die of it, so each is on disk until its build has succeeded.
 */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/digest.h"
#include "capture/layer/layer.h"

static bool save_build(const char *folder, KernelTexts texts)
{
    char description[64];
    snprintf(description, sizeof description, "{\"is_build\": true, \"number\": %zu}",
             add_to_counter("order", 1));
    return make_record_folder(folder) && save_texts(folder, &texts) &&
           write_record(folder, "launch.json", description, strlen(description));
}

static void forget_build(const char *folder)
{
    static const char *const names[] = {"launch.json", "source"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        char *path = record_path(folder, names[i]);
        if (path)
            unlink(path);
        free(path);
    }
}

static cl_int build_program(cl_program program, cl_uint count, const cl_device_id *devices,
                            const char *options, void(CL_CALLBACK *notify)(cl_program, void *),
                            void *data)
{
    KernelTexts texts = {"build", program ? source_of(program) : NULL,
                         options ? (char *)options : "", ""};
    char folder[64] = "";
    if (texts.source && *texts.source) {
        uint64_t digest = EMPTY_DIGEST;
        digest_add(&digest, texts.source, strlen(texts.source) + 1);
        digest_add(&digest, texts.options, strlen(texts.options));
        snprintf(folder, sizeof folder, "build-%016" PRIx64, digest);
    }
    bool is_saved = *folder && save_build(folder, texts);
    if (*folder) /* a build from source replaces what was compiled before */
        forget_origin(program);
    free(texts.source);
    cl_int code = watched.clBuildProgram(program, count, devices, options, notify, data);
    if (is_saved && code == CL_SUCCESS)
        forget_build(folder);
    return code;
}

void follow_builds(cl_icd_dispatch *table)
{
    table->clBuildProgram = build_program;
}
