cd scratch-maths; nvidia-smi -L; nvcc --version | tail -2
for p in intrinsics maths halves probe; do nvcc -std=c++17 -arch=sm_90 $p.cu -o /tmp/$p 2>&1 | head -30 & done
for p in nv_intrinsics nv_maths; do nvcc -std=c++17 -arch=sm_90 -I. -D__HIPCC__ -D__HIP_PLATFORM_NVIDIA__ $p.cu -o /tmp/$p 2>&1 | head -30 & done; wait
/tmp/probe; /tmp/halves | diff - halves.expected
for p in intrinsics maths; do /tmp/$p > $OUT/$p.expected; /tmp/$p "" | cut -d' ' -f3 | gzip > $OUT/$p.gz; /tmp/nv_$p | diff - $OUT/$p.expected; done; wc -l $OUT/*.expected
