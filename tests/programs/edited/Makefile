# It knows no header, as is common.
CFLAGS = -O2

app: main.o score.o report.o
	$(CC) $^ -o $@

clean:
	rm -f app *.o
