// cuBLAS also takes a data type where it wants a compute type, and hipBLAS does not.
// provides: hipify::compute_type
#if defined(__cplusplus) && defined(__HIP_PLATFORM_AMD__) && !defined(HIPIFY_CALL_COMPUTE_TYPE)
#define HIPIFY_CALL_COMPUTE_TYPE

#include <hip/library_types.h>

namespace hipify {

struct compute_type {
  hipDataType data;

  explicit compute_type(hipDataType type) : data(type) {}

  // A template, so that hipBLAS's header may come later.
  template <class Compute> operator Compute() const {
    return data == HIP_R_16F                        ? Compute::HIPBLAS_COMPUTE_16F
           : data == HIP_R_32I                      ? Compute::HIPBLAS_COMPUTE_32I
           : data == HIP_R_64F || data == HIP_C_64F ? Compute::HIPBLAS_COMPUTE_64F
                                                    : Compute::HIPBLAS_COMPUTE_32F;
  }
};

}  // namespace hipify

#endif
