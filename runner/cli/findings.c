#include "cli/findings.h"

#include <stdlib.h>

#include "base/suggest.h"
#include "base/terminal.h"
#include "catalogue/catalogue.h"
#include "cli/commands.h"
#include "model/device.h"
#include "record/privacy.h"
#include "record/results_file.h"

bool is_a_finding(const json_t *result)
{
    return is_finding(status_from_name(get_text(result, "status")));
}

static const json_t *find_case(const json_t *results, const char *path, const char *id)
{
    const json_t *listing = find_by(get(results, "cases"), "id", id);
    if (listing)
        return listing;
    json_t *ids = json_array();
    FOR_EACH (each, get(results, "cases"))
        json_array_append(ids, get(each, "id"));
    die("%s has no case '%s'.%s", path, id, did_you_mean(id, ids));
}

Finding open_finding(const char *results_path, const char *case_id, const json_t *options)
{
    Finding finding = {read_results(results_path)};
    finding.listing = find_case(finding.results, results_path, case_id);
    finding.folder =
        is_folder(results_path) ? copy_text(results_path) : parent_folder(results_path);
    json_t *devices = chosen_devices(get(finding.results, "devices"), options);
    FOR_EACH (result, get(finding.results, "results")) {
        const json_t *device = find_by(devices, "id", get_text(result, "device"));
        if (!device || !equal(get_text(result, "case"), case_id) || !is_a_finding(result))
            continue;
        if (finding.result)
            die("%s fails on %s %s and on %s %s. Choose with --device.", case_id,
                get_text(finding.device, "id"), device_label(finding.device).text,
                get_text(device, "id"), device_label(device).text);
        finding.result = result;
        finding.device = device;
    }
    json_decref(devices);
    if (!finding.result)
        die("%s is no finding in %s%s.", case_id, results_path,
            get(options, "device") ? " on that device" : "");
    return finding;
}

/* A built-in function that fails leaves a kernel file of its own. */
static char *path_of_witness(const Finding *finding)
{
    FOR_EACH (part, get(finding->result, "parts"))
        if (is_a_finding(part) && *get_text(part, "witness"))
            return format("%s/%s", finding->folder, get_text(part, "witness"));
    return NULL;
}

KernelFile *kernel_file_of(const Finding *finding)
{
    const char *id = get_text(finding->listing, "id"),
               *recorded = get_text(finding->listing, "file");
    if (equal(recorded, label("cases/%s.cl", id).text) && names_catalogue_cases(id))
        return embedded_kernel_file(id, READ_ALL);
    char *path = is_kernel_file_name(recorded) ? expand_path(own_identity(), recorded)
                                               : path_of_witness(finding);
    if (!path)
        die("%s is a case in C, and only a kernel file can be reduced. 'clcanary ticket' writes a "
            "reproducer for it.",
            id);
    KernelFile *file = read_kernel_file(path, READ_ALL);
    free(path);
    return file;
}

void close_finding(Finding *finding)
{
    json_decref(finding->results);
    free(finding->folder);
}
