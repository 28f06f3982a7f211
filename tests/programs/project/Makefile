# `make LIBRARY=libscore.so` links the hot function as a shared library.
CFLAGS = -O2 -MMD -fPIC
LIBRARY = libscore.a

app: main.o $(LIBRARY)
	$(CC) $(CFLAGS) main.o -L. -l:$(LIBRARY) -Wl,-rpath,'$$ORIGIN' -o $@

libscore.a: score.o mix.o
	$(AR) rcs $@ $^

libscore.so: score.o mix.o
	$(CC) $(CFLAGS) -shared $^ -o $@

clean:
	rm -f app *.o *.d libscore.*

-include *.d
