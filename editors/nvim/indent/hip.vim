" HIP is indented like CUDA.
runtime! indent/cuda.vim
