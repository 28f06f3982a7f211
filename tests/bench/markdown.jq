# Numbers and tables in Markdown.

def fixed($digits):
  (. * pow(10; $digits) | round | tostring) as $all
  | ("0" * ($digits + 1 - ($all | length)) // "") + $all
  | .[:-$digits] + "." + .[-$digits:];

def row: "| " + join(" | ") + " |";
def header: row, (["---"] + [.[1:][] | "---:"] | row);
