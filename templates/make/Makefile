# make parloom-train    writes parloom.plan, which you commit
# make                  builds the parallel program
# make parloom-check    for CI
CC = parloom-cc
CFLAGS = -O2 -MMD
TRAIN = ./app 1000000
PARLOOM_FLAGS =

app: main.o
	$(CC) $(LDFLAGS) $^ $(LDLIBS) -o $@

# Depfiles name the plan only once there is one.
main.o: $(wildcard parloom.plan)

parloom-train:
	parloom build $(PARLOOM_FLAGS) --clean '$(MAKE) clean' --train '$(TRAIN)' -- $(MAKE) app

parloom-check:
	parloom check $(PARLOOM_FLAGS) --clean '$(MAKE) clean' --train '$(TRAIN)' -- $(MAKE) app

clean:
	rm -f app *.o *.d

.PHONY: parloom-train parloom-check clean
-include *.d
