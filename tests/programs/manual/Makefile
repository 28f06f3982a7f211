CFLAGS = -O2

app: app.o

clean:
	rm -f app app.o
