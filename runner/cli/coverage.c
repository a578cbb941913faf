#include "cli/coverage.h"

#include "base/json.h"
#include "catalogue/catalogue.h"
#include "opencl/calls.h"

static json_t *table_json(const Case *about)
{
    const Table *table = about->table;
    json_t *rows = json_array(), *left_out = json_array();
    for (size_t i = 0; i < table->row_count; i++) {
        const char *const *name = (const void *)((const char *)table->rows + i * table->row_size);
        json_array_append_new(rows, json_text(*name));
    }
    for (size_t i = 0; i < table->left_out_count; i++)
        json_array_append_new(left_out, json_pack("{ss ss}", "what", table->left_out[i].what,
                                                  "reason", table->left_out[i].reason));
    return json_pack("{ss ss ss so so}", "case", about->id, "function", table->function, "kind",
                     table->kind == OF_ERRORS ? "errors" : "queries", "rows", rows, "left_out",
                     left_out);
}

static json_t *names_json(const CallRow *rows)
{
    json_t *names = json_array();
    for (const CallRow *row = rows; row->name; row++)
        if (!array_has_text(names, function_name(row).text))
            json_array_append_new(names, json_text(function_name(row).text));
    return names;
}

json_t *coverage_json(void)
{
    json_t *tables = json_array();
    for (const RegisteredFile *each = registered_files; each->file; each++)
        for (size_t i = 0; i < each->file->count; i++)
            if (each->file->cases[i].table)
                json_array_append_new(tables, table_json(&each->file->cases[i]));
    return json_pack("{so so so}", "core", names_json(call_rows), "extensions",
                     names_json(extension_rows), "tables", tables);
}
