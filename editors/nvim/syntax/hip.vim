" HIP is written like CUDA.
runtime! syntax/cuda.vim
