- id: hipify-check
  name: hipify-ls check
  description: Fails on CUDA code that does not port to HIP, or may behave differently there
  entry: hipify-ls check
  language: python
  files: '(?i)(\.(cu|cuh|hip|c|cc|cpp|cxx|h|hh|hpp|hxx|inl|cmake|mk)|(^|/)(CMakeLists\.txt|(GNU)?makefile))$'
  require_serial: true
