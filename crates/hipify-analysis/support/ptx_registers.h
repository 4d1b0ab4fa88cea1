// A PTX register holds bits, which each instruction reads as its own type.
// provides: hipify::ptx::as hipify::ptx::set
// requires: base
#if defined(HIPIFY_BASE) && !defined(HIPIFY_PTX_REGISTERS)
#define HIPIFY_PTX_REGISTERS

namespace hipify {
namespace ptx {

template <class To, class From> HIPIFY_DEVICE To as(From from, std::true_type) { return (To)from; }
template <class To, class From> HIPIFY_DEVICE To as(From from, std::false_type) { return hipify::bit_cast<To>(from); }

template <class To, class From> HIPIFY_DEVICE To as(HIPIFY_MAYBE_UNSET From from) {
  const bool same_kind = std::is_floating_point<To>::value == std::is_floating_point<From>::value;
  return ptx::as<To>(from, std::integral_constant<bool, same_kind>());
}

template <class To, class From> HIPIFY_DEVICE void set(To& to, From from) {
  to = ptx::as<typename std::remove_cv<To>::type>(from);
}

}  // namespace ptx
}  // namespace hipify

#endif
