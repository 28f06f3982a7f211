// The forms that the hot loop takes.
#include "tests/generator/snippet.h"

namespace parloom::generator {

constexpr const char *writeNumbers = R"({ FILE *file = fopen("numbers", "w");
for (u64 k = 0; k < trips; k++) fprintf(file, "%lu\n", mix(k));
fclose(file); })";

constexpr const char *nextRecord =
    R"(__attribute__((noinline)) static u64 *next_record(u64 at, u64 end) {
u64 *record = at < end ? (u64 *)malloc(sizeof *record) : NULL;
if (record) *record = mix(at);
return record; })";

constexpr Snippet table[] = {
    {.code = "for (i = 0; i < trips; i++) { x = mix(i);\n$I}"},
    {.code = "for (int left = trips; left-- > 0;) { i = trips - 1 - left; x = left;\n$I}"},
    {.code = "do { x = seed + i;\n$I} while (++i < trips);"},
    {.code = "for (;; i++) { x = mix(i);\n$I if (i + 1 >= trips) break; }"},
    {.code = "for (u64 sweep = 0; sweep < 2; sweep++)\n"
             "for (i = sweep * trips / 2; i < (sweep + 1) * trips / 2; i++) { x = i + sweep;\n$I}"},
    {.code = "for (u64 row = 0; (row + 1) * (row + 2) / 2 <= trips; row++)\n"
             "for (u64 column = 0; column <= row; column++) {\n"
             "i = row * (row + 1) / 2 + column; x = mix(row) + column;\n$I}"},
    {.code = "for (struct item *item = items; item; item = item->next, i++) { x = item->value;\n"
             "$I item->value = h; }",
     .globals = "static struct item { struct item *next; u64 value; } *items;",
     .setup = "for (u64 k = 0; k < trips; k++) {\n"
              "struct item *item = (struct item *)malloc(sizeof *item);\n"
              "item->next = items; item->value = mix(k); items = item; }",
     .offers = "items->next->value"},
    {.code = R"(numbers = fopen("numbers", "r");
for (char line[40]; fgets(line, 40, numbers); i++) { x = strtoul(line, NULL, 10);
$I})",
     .globals = "static FILE *numbers;",
     .setup = writeNumbers,
     .offers = "getc(numbers)"},
    {.code = R"(freopen("numbers", "r", stdin);
for (u64 number; scanf("%lu", &number) == 1; i++) { x = number;
$I})",
     .setup = writeNumbers,
     .offers = "ftell(stdin)"},
    {.code = "for (u64 *record; (record = next_record(i, trips)); i++) { x = *record; "
             "free(record);\n$I}",
     .globals = nextRecord},
    {.code =
         "{ u64 *record, seen = 0; while ((record = next_record(i, trips))) { x = *record + seen;\n"
         "seen += i; if (++i == trips - seed % 3) break;\n$I free(record); }\n"
         "printf(\"%lu %d\\n\", seen, !record); }",
     .globals = nextRecord},
    {.code = "for (u64 &item : items) { x = item + i;\n$I item = h; i++; }",
     .globals = "static std::list<u64> items;",
     .setup = "items.assign(trips, seed);",
     .offers = "items.back()",
     .needsCxx = true},
    {.code = R"(numbers.open("numbers");
for (u64 number; numbers >> number; i++) { x = number;
$I})",
     .globals = "static std::ifstream numbers;",
     .setup = writeNumbers,
     .offers = "numbers.peek()",
     .needsCxx = true},
};

const std::span<const Snippet> loops = table;

} // namespace parloom::generator
