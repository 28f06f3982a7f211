# Not parallel: each point is added to the hull of those before it.
unpack() { debian-source qhull .; }
make_inputs() {
  make -C ../clang bin/rbox CC=cc >&2
  ../clang/bin/rbox 40000 D3 t3 >train.txt
  ../clang/bin/rbox 100000 D3 t4 >timed.txt
}
build='mkdir -p bin lib && make -j"$(nproc)" CC="$CC" CC_OPTS1="-O2 -w -Isrc" bin/qdelaunay'
train='bin/qdelaunay Qt i <../inputs/train.txt'
timed=${train//train/timed}
