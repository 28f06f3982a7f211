CFLAGS = -O2 -Wall -MMD

lattice: main.o lattice.o
	$(CC) $(LDFLAGS) $^ -o $@

clean:
	rm -f lattice *.o *.d

-include *.d
