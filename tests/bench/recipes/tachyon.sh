# Traces a ray for each pixel. Rays share a serial number and a mailbox of the objects that they met.
unpack() { debian-source --upstream tachyon .; }
make_inputs() { cp ../source/scenes/balls.dat train.dat && cp ../source/scenes/teapot.dat timed.dat; }
build='make -C unix all ARCH=linux CC="$CC" CFLAGS="-O2 -w -DLinux" AR=ar ARFLAGS=r STRIP=true \
  RANLIB=ranlib LIBS="-L. -ltachyon -lm"'
render='-format PPM -o picture >/dev/null && cat picture'
train="compile/linux/tachyon ../inputs/train.dat -res 900 900 $render"
timed="compile/linux/tachyon ../inputs/timed.dat -res 1800 1800 $render"
