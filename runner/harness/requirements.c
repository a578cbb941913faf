/* What a part needs of the device. Each is recorded, so that a reproducer asks it again. */
#include "harness/numbers.h"

enum { LONGEST_EXTENSION_LIST = 32768 };

void require_that(Test *t, Number truth, const char *reason, ...)
{
    FORMAT_ARGUMENTS(message, reason);
    keep(t, message);
    require(t, truth.value, "%s", message);
    if (truth.reading)
        assume_number(t, truth, IS_AT_LEAST, constant(1, ""));
}

void require_version(Test *t, unsigned version)
{
    if (version <= 100)
        return;
    require(t, device(t)->limits.version >= version, "It needs OpenCL %u.%u.", version / 100,
            version / 10 % 10);
    Number stated = answer_version(ask_device(t, CL_DEVICE_VERSION, TYPE_CHAR, 1024));
    assume_number(t, stated, IS_AT_LEAST, constant(version, ""));
}

void require_extension(Test *t, const char *name)
{
    require(t, has_extension(t, name), "The device lacks %s.", name);
    Answer listed = ask_device(t, CL_DEVICE_EXTENSIONS, TYPE_CHAR, LONGEST_EXTENSION_LIST);
    require_that(t, text_has_word(listed, name), "The device lacks %s.", name);
}

void require_images(Test *t)
{
    require_that(t, device_number(t, CL_DEVICE_IMAGE_SUPPORT, TYPE_UINT),
                 "The device has no images.");
}

bool has_feature(Test *t, const char *feature)
{
    if (device(t)->limits.version < 300)
        return device(t)->c_version >= 200;
    const json_t *features = get(device(t)->description, "opencl_c_features");
    return device(t)->c_version >= 200 && (!feature || array_has_text(features, feature));
}

const char *require_feature(Test *t, const char *feature)
{
    require(t, has_feature(t, feature), "The device lacks %s.",
            feature ? feature : "OpenCL C 2.0 and 3.0");
    require_version(t, device(t)->c_version >= 300 ? 300 : 200);
    return device(t)->c_version >= 300 ? "-cl-std=CL3.0" : "-cl-std=CL2.0";
}
