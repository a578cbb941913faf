"""Faults for the cases of cases/extension."""

FAULTS = {
    "extension/built-in-functions": "drops=clEnqueueNDRangeKernel",
    "extension/command-buffer-replay": "drops=clCommandNDRangeKernelKHR",
    "extension/command-buffer-transfers": "drops=clCommandCopyBufferRectKHR",
    "extension/device-uuid": "refuses=clCreateBuffer",
    "extension/entry-points": "refuses=clGetExtensionFunctionAddressForPlatform",
    "extension/intel-sub-group-*": "drops=clEnqueueNDRangeKernel",
    "extension/pointer-list-at-page-end": "refuses=clSetKernelExecInfo",
    "extension/queue-with-properties": "garbles=clGetCommandQueueInfo",
    "extension/sub-group-sizes": "garbles=clGetDeviceInfo query=16648",
    "extension/sub-group-*": "drops=clEnqueueNDRangeKernel",
    "extension/suggested-local-size": "refuses=clGetKernelSuggestedLocalWorkSizeKHR",
    "extension/usm-allocations": "refuses=clMemBlockingFreeINTEL",
    "extension/usm-commands": "drops=clEnqueueMemFillINTEL",
    "extension/usm-in-kernels": "drops=clEnqueueNDRangeKernel",
    "info/clGetCommandBufferInfoKHR": "garbles=clGetCommandBufferInfoKHR",
    "info/clGetKernelSubGroupInfo": "garbles=clGetKernelSubGroupInfo",
    "info/clGetKernelSubGroupInfoKHR": "garbles=clGetKernelSubGroupInfoKHR",
    "info/clGetMemAllocInfoINTEL": "garbles=clGetMemAllocInfoINTEL",
}
