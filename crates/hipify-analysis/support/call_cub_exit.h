// CUB's check that ends the program on an error.
// provides: CubDebugExit
#ifndef CubDebugExit
#include <stdlib.h>
#define CubDebugExit(call)                \
  do {                                    \
    if (HipcubDebug((call))) exit(1);     \
  } while (0)
#endif
