# A Makefile that builds a library only if its archive is missing.
# shellcheck source=project.bash
source "$(dirname "$0")/project.bash"

echo "backends = ['speculation']" >parloom.toml
cat >Makefile <<'END'
CFLAGS = -O2
app: main.o libscore.a
	$(CC) $^ -o $@
libscore.a:
	$(MAKE) score.o mix.o
	ar rcs $@ score.o mix.o
END
for options in --no-timing '--no-timing --full'; do
  # shellcheck disable=SC2086
  prints "main.c:$hot_line loop .* parallel" parloom build $options --train './app 600' -- make
  not grep -q 'left serial' "$scratch/said"
  runs_in_parallel ./app
done
