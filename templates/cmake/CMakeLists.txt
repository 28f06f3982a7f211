# CC=clang-19 cmake -B build -DCMAKE_BUILD_TYPE=Release
# cmake --build build --target parloom-train    writes parloom.plan, which you commit
# cmake --build build                           builds the parallel program
cmake_minimum_required(VERSION 3.25)
project(App C)
enable_testing()

add_executable(app main.c)

find_package(Parloom REQUIRED)
parloom_parallelize(app TRAIN app 1000000)
