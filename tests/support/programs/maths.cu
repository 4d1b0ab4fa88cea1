// Library functions, whose last bits may differ: a double is compared as a float, and a float with the double.
#include <cuComplex.h>
#include <math.h>

#include "harness.cuh"

__device__ uint64_t rounded(double value) { return bits(static_cast<float>(value)); }
__device__ bool is_near(double value, double exact, double scale) {
  return bits(static_cast<float>(exact)) == bits(static_cast<float>(value)) || fabs(value - exact) <= 1e-5 * scale + 1e-37;
}

#define ON_HOST(name, operand, precise, single)                        \
  __host__ __device__ double name##_of(double x) { return precise; }   \
  CASE(name) { return rounded(name##_of(operand)); }                   \
  CASE(name##_of_a_float) {                                            \
    const float x = operand;                                           \
    return is_near(single, name##_of(x), fabs(name##_of(x)));          \
  }
#define ANY (in.a % 2 ? in.da : in.fa)
#define SHARE (in.a % 2 ? in.da : 1 - in.da)
ON_HOST(inverse_root, ANY, rsqrt(x), rsqrtf(x))
ON_HOST(inverse_cube_root, ANY, rcbrt(x), rcbrtf(x))
ON_HOST(sine, ANY, sinpi(x), sinpif(x))
ON_HOST(cosine, ANY, cospi(x), cospif(x))
ON_HOST(scaled_erfc, ANY, erfcx(x), erfcxf(x))
ON_HOST(normal, ANY, normcdf(x), normcdff(x))
ON_HOST(inverse_erf, SHARE, erfinv(x), erfinvf(x))
ON_HOST(inverse_erfc, SHARE, erfcinv(x), erfcinvf(x))
ON_HOST(inverse_normal, SHARE, normcdfinv(x), normcdfinvf(x))
CASE(sine_and_cosine) {
  double sine, cosine;
  sincospi(static_cast<double>(in.fa), &sine, &cosine);
  return both(rounded(sine), rounded(cosine));
}

// CUDA bounds only the absolute error of these, and its jn may give a NaN at 0.
#define ORDER static_cast<int>(in.a % 64)
#define PLACE ((in.b % 4096 + 0.5) / 32 - 64)
CASE(bessel_j) { return llrint(1e6 * jn(ORDER, PLACE)); }
CASE(bessel_j_of_a_float) { return is_near(jnf(ORDER, PLACE), jn(ORDER, PLACE), 10); }
CASE(bessel_y) { return llrint(1e6 * yn(ORDER % 8, fabs(PLACE) + 4)); }
CASE(bessel_edges) { return both(both(rounded(jn(-1, PLACE)), rounded(yn(-1, 1.0))), both(rounded(yn(ORDER, 0.0)), bits(ynf(ORDER, 0)))); }

// The squares of these parts overflow or vanish.
__device__ double part(uint32_t digits, int exponent) { return ldexp(static_cast<int>(digits % 2001) - 1000.5, exponent); }
#define WIDE(range) static_cast<int>(in.hc % (2 * range)) - range
CASE(magnitude) {
  const int exponent = WIDE(900);
  return rounded(ldexp(cuCabs(make_cuDoubleComplex(part(in.a, exponent), part(in.b, exponent))), -exponent));
}
CASE(magnitude_of_floats) {
  const cuFloatComplex z = make_cuFloatComplex(part(in.a, WIDE(100)), part(in.b, WIDE(100)));
  const double exact = cuCabs(make_cuDoubleComplex(z.x, z.y));
  return is_near(cuCabsf(z), exact, exact);
}
CASE(quotient) {
  const cuDoubleComplex z = cuCdiv(make_cuDoubleComplex(part(in.a, WIDE(900)), part(in.b, WIDE(900))),
                                   make_cuDoubleComplex(part(in.c, WIDE(900)), part(in.ha, WIDE(900))));
  return both(llrint(z.x * 314159.2653), llrint(z.y * 314159.2653));
}
CASE(quotient_of_floats) {
  const cuFloatComplex a = make_cuFloatComplex(part(in.a, WIDE(100)), part(in.b, WIDE(100)));
  const cuFloatComplex b = make_cuFloatComplex(part(in.c, WIDE(100)), part(in.ha, WIDE(100))), z = cuCdivf(a, b);
  const cuDoubleComplex exact = cuCdiv(make_cuDoubleComplex(a.x, a.y), make_cuDoubleComplex(b.x, b.y));
  return is_near(z.x, exact.x, cuCabs(exact)) && is_near(z.y, exact.y, cuCabs(exact));
}
CASE(length) {
  const float parts[] = {static_cast<float>(part(in.a, WIDE(100))), static_cast<float>(part(in.b, WIDE(100)))};
  const double exact = hypot(static_cast<double>(parts[0]), static_cast<double>(parts[1]));
  return both(is_near(normf(2, parts), exact, exact), is_near(rnormf(2, parts), 1 / exact, 1 / exact));
}
