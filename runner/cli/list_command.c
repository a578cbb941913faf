#include <string.h>

#include "base/json.h"
#include "base/terminal.h"
#include "catalogue/catalogue.h"
#include "cli/commands.h"

static int list_cases(json_t *options)
{
    Selection selection = select_cases(get(options, "words"));
    size_t width = 0;
    for (size_t i = 0; i < selection.count; i++)
        width = MAX_OF(width, strlen(selection.listings[i].about.id));

    json_t *all = json_array();
    for (size_t i = 0; i < selection.count; i++)
        json_array_append_new(all, to_json(map_listing, &selection.listings[i]));
    if (get_flag(options, "json"))
        print_json(all);
    else
        FOR_EACH (item, all)
            say("%-*s  %s%s", (int)width, get_text(item, "id"), get_text(item, "asks"),
                json_array_size(get(item, "tags")) ? " [may stall a GPU]" : "");
    json_decref(all);
    free_selection(&selection);
    return EXIT_NOTHING_NEW;
}

static const Option options[] = {JSON_OPTION, {0}};

const Command list_command = {
    "list",
    "List cases and the question that each asks",
    "[--json] [SELECTION]...",
    options,
    "SELECTION is as for 'clcanary run'. --json adds each case's story, rule and source.\n\n"
    "Examples:\n"
    "  clcanary list\n"
    "  clcanary list 'work-group/*' --json\n",
    list_cases,
};
