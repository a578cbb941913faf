/* What the layer leaves for `clcanary capture` to turn into kernel files. The layer runs inside the
 * user's program, so it needs the C library alone, and writes memory as it is.
 *
 * The folder that RECORDS_VARIABLE names holds:
 *
 *     failures      a line of JSON for each call that failed
 *     left-out      a line for each reason why a launch is missing: the kernel, a tab, the reason
 *     launch-.../   one launch:
 *         kernel, source, options, device, folder     texts; the last is the working folder
 *         value-N                                     the bytes of argument N
 *         before-N, after-N                           those of memory object N
 *         launch.json                                 written last before the launch
 *         finished, refused                           one of them is written last after it
 *     headers-N/    those that clCompileProgram got as programs; `options` names the folder
 *     build-.../    a build that has not succeeded: source, options, folder and launch.json
 */
#pragma once

#define RECORDS_VARIABLE "CLCANARY_CAPTURE_FOLDER"
#define KERNELS_VARIABLE "CLCANARY_CAPTURE_KERNELS"

enum {
    MOST_LAUNCHES_OF_A_KERNEL = 4,
    MOST_LAUNCHES = 400,
    MOST_MEBIBYTES_OF_A_LAUNCH = 128,
    MOST_MEBIBYTES = 1024,
};
