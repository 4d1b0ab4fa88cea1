" HIP is written like C++.
runtime! ftplugin/cpp.vim
