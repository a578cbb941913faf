#include "extensions.h"

typedef struct {
    const char *extension;
    const char *functions; /* those of every published revision, with spaces between them */
} EntryPoints;

static const EntryPoints listed[] = {
    {"cl_khr_command_buffer",
     "clCreateCommandBufferKHR clFinalizeCommandBufferKHR clRetainCommandBufferKHR "
     "clReleaseCommandBufferKHR clEnqueueCommandBufferKHR clGetCommandBufferInfoKHR "
     "clCommandBarrierWithWaitListKHR clCommandCopyBufferKHR clCommandCopyBufferRectKHR "
     "clCommandCopyBufferToImageKHR clCommandCopyImageKHR clCommandCopyImageToBufferKHR "
     "clCommandFillBufferKHR clCommandFillImageKHR clCommandNDRangeKernelKHR"},
    {"cl_khr_command_buffer_multi_device", "clRemapCommandBufferKHR"},
    {"cl_khr_command_buffer_mutable_dispatch",
     "clUpdateMutableCommandsKHR clGetMutableCommandInfoKHR"},
    {"cl_khr_create_command_queue", "clCreateCommandQueueWithPropertiesKHR"},
    {"cl_khr_external_memory",
     "clEnqueueAcquireExternalMemObjectsKHR clEnqueueReleaseExternalMemObjectsKHR"},
    {"cl_khr_external_semaphore", "clGetSemaphoreHandleForTypeKHR"},
    {"cl_khr_il_program", "clCreateProgramWithILKHR"},
    {"cl_khr_semaphore",
     "clCreateSemaphoreWithPropertiesKHR clEnqueueWaitSemaphoresKHR clEnqueueSignalSemaphoresKHR "
     "clGetSemaphoreInfoKHR clRetainSemaphoreKHR clReleaseSemaphoreKHR"},
    {"cl_khr_subgroups", "clGetKernelSubGroupInfoKHR"},
    {"cl_khr_suggested_local_work_size", "clGetKernelSuggestedLocalWorkSizeKHR"},
    {"cl_khr_terminate_context", "clTerminateContextKHR"},
    {"cl_ext_buffer_device_address", "clSetKernelArgDevicePointerEXT"},
    {"cl_ext_device_fission", "clCreateSubDevicesEXT clRetainDeviceEXT clReleaseDeviceEXT"},
    {"cl_ext_image_requirements_info", "clGetImageRequirementsInfoEXT"},
    {"cl_ext_migrate_memobject", "clEnqueueMigrateMemObjectEXT"},
    {"cl_arm_import_memory", "clImportMemoryARM"},
    {"cl_arm_shared_virtual_memory",
     "clSVMAllocARM clSVMFreeARM clEnqueueSVMFreeARM clEnqueueSVMMemcpyARM clEnqueueSVMMemFillARM "
     "clEnqueueSVMMapARM clEnqueueSVMUnmapARM clSetKernelArgSVMPointerARM clSetKernelExecInfoARM"},
    {"cl_intel_create_buffer_with_properties", "clCreateBufferWithPropertiesINTEL"},
    {"cl_intel_subgroups", "clGetKernelSubGroupInfoKHR"},
    {"cl_intel_unified_shared_memory",
     "clHostMemAllocINTEL clDeviceMemAllocINTEL clSharedMemAllocINTEL clMemFreeINTEL "
     "clMemBlockingFreeINTEL clGetMemAllocInfoINTEL clSetKernelArgMemPointerINTEL "
     "clEnqueueMemFillINTEL clEnqueueMemcpyINTEL clEnqueueMigrateMemINTEL clEnqueueMemAdviseINTEL"},
    {"cl_pocl_content_size", "clSetContentSizeBufferPoCL"},
};

static void handed_out(Test *t, const void *argument)
{
    const EntryPoints *entry_points = argument;
    require_extension(t, entry_points->extension);
    char *rest = keep(t, copy_text(entry_points->functions));
    for (const char *name; (name = next_field(&rest, " ")) != NULL;) {
        Object *function =
            call(t, OPENCL("clGetExtensionFunctionAddressForPlatform", with_text("name", name)));
        expect_that(t, called(with_operand(t, address_of(function), "!=", 0),
                              "the platform hands out %s", name));
    }
}

static void entry_points(Test *t)
{
    for (size_t i = 0; i < COUNT_OF(listed); i++)
        run_part(t, listed[i].extension, handed_out, &listed[i]);
}

static const Case cases[] = {
    {"extension/entry-points",
     .asks = "Does the platform hand out every function of each extension that the device lists?",
     .story = "A program that has seen the extension in the list calls the pointer unchecked.",
     .source = "Khronos's registry of extensions", .rule = RULE_EXT_LISTED, .run = entry_points},
};
