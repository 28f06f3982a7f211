# Blocks of 1 MB share only a growing bit buffer, so the tail begins inside a callee.
unpack() { debian-source zopfli .; }
configure() {
  cmake -S . -B build -G Ninja -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF \
    -DZOPFLI_BUILD_SHARED=OFF
}
make_inputs() {
  make-input text 5 4000000 >train.txt
  make-input text 6 10000000 >timed.txt
}
build='cmake --build build --target zopfli'
train='build/zopfli --i2 -c ../inputs/train.txt'
timed=${train//train/timed}
