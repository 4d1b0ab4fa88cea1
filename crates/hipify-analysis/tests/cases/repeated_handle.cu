// file: handles.h
typedef struct CUctx_st* CUcontext;
// file: main.cu
#include "handles.h"
CUcontext context;
