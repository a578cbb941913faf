/* Builds that include a header from the host's file system. */
#include <string.h>

#include "base/files.h"
#include "harness/calls.h"

/* Makes the header, and returns the options that find it. */
static const char *place_header(Test *t, const char *parent, Header header)
{
    const char *folder = keep(t, format("%s/%s", parent, header.folder));
    const char *path = keep(t, format("%s/%s.h", folder, header.name));
    if (make_folders(folder) || write_text(path, header.text))
        return NULL;
    const char *quote = strchr(header.folder, ' ') ? "\"" : "";
    return keep(t, format("-I %s%s%s", quote, folder, quote));
}

typedef struct {
    Program *program;
    Header header;
    const char *parent;
} HeaderBuild;

static void build_beside_header(Test *t, const void *argument)
{
    const HeaderBuild *job = argument;
    Program *program = job->program;
    const char *include = place_header(t, job->parent, job->header);
    require(t, include, "No header can be written to the temporary folder.");
    const char *options =
        keep(t, format("%s%s%s", include, *program->options ? " " : "", program->options));
    /* The step leaves out the temporary path: a reproducer makes a folder of its own. */
    Argument given = with_text("options", program->options);
    given.memory = options;
    Call request = OPENCL("clBuildProgram", with_object("program", program), given,
                          (Argument){{"header", VALUE_HEADER, .header = job->header}});
    compiled(t, program, invoke(t, announce(t, request)));
}

Program *build_with_header(Test *t, const char *file, Header header)
{
    Program *program = create_program(t, kernel_source(t, file), "");
    HeaderBuild job = {program, header, keep(t, make_temporary_folder())};
    bool is_built = run_guarded(t, build_beside_header, &job);
    remove_tree(job.parent);
    if (!is_built)
        leave(t);
    return program;
}
