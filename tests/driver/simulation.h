/* A test driver: it loads a real one, and changes entries of that driver's dispatch table.
 *
 * Its switches stand in a file beside it, "<library>.conf", separated by white space; some take a
 * value, as in "kernel-limit=128". With none it is a driver without any fault that a public report
 * in the catalogue tells of. With "transparent" it is the real driver, but for the faults of
 * any_call.c. With "real-names" the real driver's known issues apply to it. It shares no logic
 * with the runner, so that the two check each other. */
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_icd.h>
#include <stdbool.h>
#include <stdio.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define BUILT_IN_KERNEL "simulated_built_in"

/* The real driver's entries. */
extern cl_icd_dispatch real;

bool simulates(const char *name);
/* The switch's value, or NULL where it is off. */
const char *switch_text(const char *name);
size_t switch_number(const char *name, size_t otherwise);

/* Answers an info query. */
cl_int answer(const void *value, size_t size, size_t room, void *out, size_t *size_out);
#define ANSWER(type, value) answer(&(type){value}, sizeof(type), room, out, size_out)
#define ANSWER_TEXT(text) answer(text, strlen(text) + 1, room, out, size_out)
/* Gives the reason, where there is room for it, and returns NULL. */
void *refuse(cl_int *code, cl_int reason);
bool kernel_source_has(cl_kernel kernel, const char *text);
bool kernel_options_have(cl_kernel kernel, const char *text);
cl_device_id device_of(cl_kernel kernel);

/* device.c: the device as the application sees it */
int device_version(cl_device_id device); /* 12 for OpenCL 1.2 */
size_t device_size(cl_device_id device, cl_device_info query, int index);
void patch_device(cl_icd_dispatch *table);

/* macs.c */
enum { NOT_A_MAC_QUERY = 1 };
void turn_to_mac_device(cl_device_id device);
bool is_misaligned_on_the_mac(size_t origin);
/* The switches that go with that device, up to a NULL. */
const char *mac_switch(size_t index);
cl_int mac_info(cl_device_info query, size_t room, void *out, size_t *size_out);

/* features.c: what is optional */
bool has_embedded_profile(void);
bool lacks(const char *extension_or_feature);
cl_int feature_info(cl_device_id device, cl_device_info query, size_t room, void *out,
                    size_t *size_out);

/* language.c */
/* Writes lines that take from PoCL's language what the simulated device need not have. */
void narrow_language(FILE *source, cl_context context);
bool asks_for_a_newer_language(const char *options);

/* source.c */
bool program_source_has(cl_program program, const char *text);
void patch_sources(cl_icd_dispatch *table);

/* kernel.c */
size_t kernel_limit(cl_kernel kernel);
size_t kernel_local_bytes(cl_kernel kernel);
void patch_kernels(cl_icd_dispatch *table);

/* launch.c */
void patch_launches(cl_icd_dispatch *table);

/* commands.c */
void patch_commands(cl_icd_dispatch *table);

/* images.c */
void patch_images(cl_icd_dispatch *table);

/* any_call.c */
void patch_any_call(cl_icd_dispatch *table);

/* wild.c: crashes, hangs and noise. `moment` is load, list, exit, build or launch. */
void misbehave_at(const char *moment);
void die_of(int signal_number);
/* Adds a line to the file that the switch `name` gives, for a test to read. */
void record_process(const char *name, int process);
/* Whether this launch is one that an unreliable driver gets wrong. */
bool is_unlucky(cl_kernel kernel);
