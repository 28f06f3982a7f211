# Folders include each other only as docs/architecture.md says, and never in a circle.
. "$(dirname "$0")/common.bash"

(cd "$tests/.." && grep -rHo '^#include "[a-z-]*/[^"]*' compiler-wrapper feedback runtime toolchain) |
  sed 's/:#include "/ /' >includes
(($(wc -l <includes) > 1000))

not grep -Ev -e '^([a-z-]+)/[^ ]* \1/' -e '^(compiler-wrapper|toolchain)/[^ ]* feedback/formats/' \
  -e '^toolchain/[^ ]* runtime/.*(abi\.h|\.def)$' \
  -e '^runtime/[^ ]* feedback/formats/(environment|trace)\.h$' includes
not grep -P '^feedback/formats/\S* (?!feedback/formats/)' includes

# A file that lies directly in one of the four counts as a folder of its own.
sed -E 's|([a-z-]+/[^/ ]+)[^ ]*|\1|g' includes | tsort >/dev/null
