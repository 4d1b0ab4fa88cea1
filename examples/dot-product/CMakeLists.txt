cmake_minimum_required(VERSION 3.21)
project(dot_product LANGUAGES CXX CUDA)

add_executable(dot_product dot_product.cu)
set_target_properties(dot_product PROPERTIES CUDA_ARCHITECTURES "80;90")
