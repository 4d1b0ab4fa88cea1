// A 16-bit floating-point format, by the C library's arithmetic rather than the support code's.
#pragma once

#include <math.h>
#include <stdint.h>

namespace model {

template <int Fraction> struct SmallFloat {
  static constexpr int bias = (1 << (14 - Fraction)) - 1, infinity = (2 * bias + 1) << Fraction;
  uint16_t bits;

  float widened() const {
    const int magnitude = bits & 0x7fff, exponent = magnitude >> Fraction, digits = magnitude % (1 << Fraction);
    const float finite = ldexpf(exponent ? digits + (1 << Fraction) : digits, (exponent ? exponent : 1) - bias - Fraction);
    return copysignf(magnitude < infinity ? finite : magnitude == infinity ? INFINITY : NAN, bits >> 15 ? -1 : 1);
  }

  static SmallFloat nearest(long double value) {
    if (isnan(value)) return {0x7fff};
    const int exponent = fminl(fmaxl(logbl(value), 1 - bias), bias);
    const long double magnitude = ((exponent + bias - 1) << Fraction) + rintl(ldexpl(fabsl(value), Fraction - exponent));
    return {static_cast<uint16_t>((signbit(value) ? 0x8000 : 0) | static_cast<int>(fminl(magnitude, infinity)))};
  }
};

template <class T> struct alignas(4) Pair {
  T x, y;
  Pair() = default;
  Pair(T x, T y) : x(x), y(y) {}
};

}  // namespace model
