// Asks for a device attribute, and answers 32 for the warp size. This piece is also C.
// provides: hipify_device_attribute
// requires: warp_host
#if defined(HIP_INCLUDE_HIP_HIP_RUNTIME_API_H) && !defined(HIPIFY_WARP_ATTRIBUTE)
#define HIPIFY_WARP_ATTRIBUTE

static inline hipError_t hipify_device_attribute(int* value, hipDeviceAttribute_t attribute, int device) {
  const hipError_t status = hipDeviceGetAttribute(value, attribute, device);
  if (status == hipSuccess && attribute == hipDeviceAttributeWarpSize) *value = hipify_warp_size(*value);
  return status;
}

#endif
