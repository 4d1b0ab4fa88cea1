// HIP's element-wise operators take any scalar as it is, so they beat the project's own whenever the scalar
// would need a conversion. These pass every other arithmetic type on to the project's operator.
// provides: HIPIFY_ANY_SCALAR_RIGHT HIPIFY_ANY_SCALAR_LEFT
// requires: call_preferred
#ifndef HIPIFY_ANY_SCALAR_RIGHT
#if defined(__cplusplus) && defined(__HIP_PLATFORM_AMD__)
#include <type_traits>

#define HIPIFY_OTHER_SCALAR(Scalar) \
  template <class Other, typename std::enable_if<std::is_arithmetic<Other>::value && !std::is_same<Other, Scalar>::value, Scalar*>::type = nullptr> \
  HIPIFY_PREFERRED __host__ __device__ inline

#define HIPIFY_ANY_SCALAR_RIGHT(Vector, op, Scalar) \
  HIPIFY_OTHER_SCALAR(Scalar) auto operator op(Vector a, Other b) -> decltype(a op static_cast<Scalar>(b)) { \
    return a op static_cast<Scalar>(b); \
  }

#define HIPIFY_ANY_SCALAR_LEFT(Scalar, op, Vector) \
  HIPIFY_OTHER_SCALAR(Scalar) auto operator op(Other a, Vector b) -> decltype(static_cast<Scalar>(a) op b) { \
    return static_cast<Scalar>(a) op b; \
  }
#else
#define HIPIFY_ANY_SCALAR_RIGHT(Vector, op, Scalar)
#define HIPIFY_ANY_SCALAR_LEFT(Scalar, op, Vector)
#endif
#endif
