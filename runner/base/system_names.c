#include "base/system_names.h"

#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/json.h"
#include "base/memory.h"

void describe_linux(json_t *host, const char *os_release_path)
{
    Label problem;
    char *text = read_text(os_release_path, MEBIBYTE, &problem), *cursor = text;
    for (char *line; (line = next_field(&cursor, "\n")) != NULL;) {
        const char *key = next_field(&line, "=");
        if (!line)
            continue;
        line += strspn(line, "\"'");
        const char *value = next_field(&line, "\"'");
        if (equal(key, "NAME"))
            put_text(host, "os", value);
        else if (equal(key, "VERSION_ID"))
            put_text(host, "os_version", value);
    }
    free(text);
}

static bool put_sysctl(json_t *host, const char *key, SysctlReader *read_sysctl, const char *name)
{
    char value[256] = "";
    if (!read_sysctl(name, value, sizeof value - 1))
        return false;
    put_text(host, key, value);
    return true;
}

static bool put_plist_version(json_t *host, const char *folder, const char *name)
{
    char *path = format("%s/%s", folder, name), *text = read_text(path, MEBIBYTE, &(Label){""});
    char *key = text ? strstr(text, "<key>ProductVersion</key>") : NULL;
    char *value = key ? strstr(key, "<string>") : NULL;
    bool has_version = value != NULL;
    if (has_version) {
        value += strlen("<string>");
        put_text(host, "os_version", next_field(&value, "<"));
    }
    free(text);
    free(path);
    return has_version;
}

/* A program that was built with an older SDK is told 16.0 for macOS 26, and 10.16 for macOS 11, by
 * the sysctl and by SystemVersion.plist alike. The hidden file is spared that. */
void describe_macos(json_t *host, SysctlReader *read_sysctl, const char *core_services_folder)
{
    put_text(host, "os", "macOS");
    put_text(host, "os_version", "");
    if (!put_plist_version(host, core_services_folder, ".SystemVersionPlatform.plist") &&
        !put_sysctl(host, "os_version", read_sysctl, "kern.osproductversion")) /* since 10.13.4 */
        put_plist_version(host, core_services_folder, "SystemVersion.plist");
    put_sysctl(host, "os_build", read_sysctl, "kern.osversion");
    put_sysctl(host, "model", read_sysctl, "hw.model");
    int translated = 0; /* the name is unknown where there is no Rosetta */
    read_sysctl("sysctl.proc_translated", &translated, sizeof translated);
    put(host, "rosetta", json_boolean(translated == 1));
}

void describe_windows(json_t *host, uint32_t revision)
{
    Label release = label("%s", get_text(host, "os_version"));
    const char *last_dot = strrchr(release.text, '.');
    put_text(host, "os", "Windows");
    put_format(host, "os_build", "%s.%" PRIu32, last_dot ? last_dot + 1 : release.text, revision);
    put_format(host, "kernel", "Windows NT %s",
               release.text); /* libuv's name depends on the compiler */
}

Label windows_exception_name(uint32_t exit_status)
{
    static const struct {
        uint32_t code;
        const char *name;
    } exceptions[] = {
        {0x80000002, "EXCEPTION_DATATYPE_MISALIGNMENT"},
        {0x80000003, "EXCEPTION_BREAKPOINT"},
        {0xC0000005, "EXCEPTION_ACCESS_VIOLATION"},
        {0xC0000006, "EXCEPTION_IN_PAGE_ERROR"},
        {0xC000001D, "EXCEPTION_ILLEGAL_INSTRUCTION"},
        {0xC000008E, "EXCEPTION_FLT_DIVIDE_BY_ZERO"},
        {0xC0000094, "EXCEPTION_INT_DIVIDE_BY_ZERO"},
        {0xC0000095, "EXCEPTION_INT_OVERFLOW"},
        {0xC0000096, "EXCEPTION_PRIV_INSTRUCTION"},
        {0xC00000FD, "EXCEPTION_STACK_OVERFLOW"},
        {0xC0000374, "STATUS_HEAP_CORRUPTION"},
        {0xC0000409, "STATUS_STACK_BUFFER_OVERRUN"},
        {0xE06D7363, "unhandled C++ exception"},
    };
    for (size_t i = 0; i < COUNT_OF(exceptions); i++)
        if (exceptions[i].code == exit_status)
            return label("%s", exceptions[i].name);
    return exit_status >> 28 == 0xC ? label("exception 0x%08" PRIX32, exit_status) : (Label){""};
}
