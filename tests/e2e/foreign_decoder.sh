# The decoder of foreign code's memory operands agrees with the processor.
. "$(dirname "$0")/common.bash"

"$clangxx" -std=c++20 -O1 "-I$tests/.." "$programs/foreign/decoder.cpp" \
  "$tests/../runtime/speculate/foreign/x86_64.cpp" -o decoder
prints '^[0-9]{5} instructions agree' ./decoder
