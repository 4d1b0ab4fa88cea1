#include <stdio.h>
__device__ unsigned bad, perm;
__global__ void k(){ for(unsigned long long i=blockIdx.x*256+threadIdx.x;i<1ull<<32;i+=65536*256){ float x=__uint_as_float(i), a=__frsqrt_rn(x), b=(float)(1/sqrt((double)x)); if(__float_as_uint(a)!=__float_as_uint(b)&&!(a!=a&&b!=b)) atomicAdd(&bad,1);} }
__global__ void p(unsigned s, float y){ printf("rsqrt mismatches %u perm %x %x lc %x fdividef %g\n",bad,__byte_perm(0x83828180,0,s),__byte_perm(0x83828180,0,0xba98),__funnelshift_lc(1,2,s),__fdividef(y,y)); }
int main(){k<<<65536,256>>>();p<<<1,1>>>(0xba98,1e38f);cudaDeviceSynchronize();}
