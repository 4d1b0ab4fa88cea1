// CUB's small helpers that hipCUB lacks.
// provides: cub::CurrentDevice cub::DeviceCount cub::DeviceCountUncached cub::DeviceCountCachedValue cub::SwitchDevice
// provides: cub::SyncStream cub::CTA_SYNC_AND cub::CTA_SYNC_OR cub::ThreadTrap cub::EnableIf cub::Equals cub::BFE
// provides: cub::ArrayWrapper cub::BlockScanRunningPrefixOp cub::SmVersion cub::SmVersionUncached cub::PtxVersion
// provides: cub::PtxVersionUncached
// requires: base
#if defined(HIPIFY_AMD) && !defined(HIPIFY_CUB_HELPERS)
#define HIPIFY_CUB_HELPERS

namespace hipcub {

// These three give -1 after an error.
HIPIFY_FALLBACK int CurrentDevice() {
  int device = -1;
  return hipGetDevice(&device) == hipSuccess ? device : -1;
}

HIPIFY_FALLBACK int DeviceCountUncached() {
  int count = -1;
  return hipGetDeviceCount(&count) == hipSuccess ? count : -1;
}

HIPIFY_FALLBACK int DeviceCountCachedValue() {
  static const int count = DeviceCountUncached();
  return count;
}

HIPIFY_FALLBACK int DeviceCount() { return DeviceCountCachedValue(); }
HIPIFY_FALLBACK hipError_t SyncStream(hipStream_t stream) { return hipStreamSynchronize(stream); }

// The GPU's own generation, in CUB's form. Code for AMD is built for the very GPU that runs it, so the two agree.
HIPIFY_FALLBACK hipError_t SmVersion(int& version, int device = CurrentDevice()) {
  int major = 0, minor = 0;
  hipError_t status = hipDeviceGetAttribute(&major, hipDeviceAttributeComputeCapabilityMajor, device);
  if (status == hipSuccess) status = hipDeviceGetAttribute(&minor, hipDeviceAttributeComputeCapabilityMinor, device);
  version = 100 * major + 10 * minor;
  return status;
}
HIPIFY_FALLBACK hipError_t SmVersionUncached(int& version, int device = CurrentDevice()) { return SmVersion(version, device); }
HIPIFY_FALLBACK hipError_t PtxVersion(int& version, int device = CurrentDevice()) { return SmVersion(version, device); }
HIPIFY_FALLBACK hipError_t PtxVersionUncached(int& version, int device = CurrentDevice()) { return SmVersion(version, device); }

// Makes a device the current one for as long as it lives.
class SwitchDevice {
 public:
  SwitchDevice(int device) : before_(CurrentDevice()) { (void)hipSetDevice(device); }
  ~SwitchDevice() { (void)hipSetDevice(before_); }

 private:
  const int before_;
};

HIPIFY_FALLBACK HIPIFY_DEVICE int CTA_SYNC_AND(int predicate) { return __syncthreads_and(predicate); }
HIPIFY_FALLBACK HIPIFY_DEVICE int CTA_SYNC_OR(int predicate) { return __syncthreads_or(predicate); }
HIPIFY_FALLBACK HIPIFY_DEVICE void ThreadTrap() { __builtin_trap(); }

// hipCUB's template takes only unsigned types. Like CUB's, these do not extend the sign of the field.
HIPIFY_DEVICE unsigned BFE(long long source, unsigned start, unsigned count) {
  const unsigned long long field = start < 64 ? static_cast<unsigned long long>(source) >> start : 0;
  return static_cast<unsigned>(count < 64 ? field & ((1ull << count) - 1) : field);
}
HIPIFY_DEVICE unsigned BFE(long source, unsigned start, unsigned count) {
  return BFE(static_cast<long long>(source), start, count);
}
HIPIFY_DEVICE unsigned BFE(int source, unsigned start, unsigned count) {
  return BFE(static_cast<long long>(static_cast<unsigned>(source)), start, count);
}
HIPIFY_DEVICE unsigned BFE(short source, unsigned start, unsigned count) { return BFE(+source, start, count); }
HIPIFY_DEVICE unsigned BFE(signed char source, unsigned start, unsigned count) { return BFE(+source, start, count); }
HIPIFY_DEVICE unsigned BFE(char source, unsigned start, unsigned count) { return BFE(+source, start, count); }

template <bool Condition, class T = void> struct EnableIf {};
template <class T> struct EnableIf<true, T> { using Type = T; };

template <class A, class B> struct Equals {
  static constexpr int VALUE = std::is_same<A, B>::value;
  static constexpr int NEGATE = !VALUE;
};

template <class T, int Count> struct ArrayWrapper {
  T array[Count];
  HIPIFY_ANYWHERE ArrayWrapper() {}
};

// Carries a block's total from one tile of a scan to the next.
template <class T, class Scan> struct BlockScanRunningPrefixOp {
  Scan op;
  T running_total;

  HIPIFY_DEVICE BlockScanRunningPrefixOp(Scan scan) : op(scan) {}
  HIPIFY_DEVICE BlockScanRunningPrefixOp(T start, Scan scan) : op(scan), running_total(start) {}

  HIPIFY_DEVICE T operator()(const T& tile_total) {
    const T before = running_total;
    running_total = op(running_total, tile_total);
    return before;
  }
};

}  // namespace hipcub

#endif
