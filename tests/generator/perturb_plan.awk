# Adds sites to each region's tail and takes some away, as a careless edit might. Needs `seed`.

function print_tail(    percent, site, sites) {
  percent = 1 + int(rand() ^ 3 * 50)
  for (site = 0; site < 300; site++)
    if ((site in tail) != (rand() * 100 < percent))
      sites = sites (sites == "" ? "" : " ") site
  print "tail = '" sites "'"
  split("", tail)
}

BEGIN { srand(seed) }

/^tail = / {
  gsub(/'/, "")
  for (field = 3; field <= NF; field++) {
    ends = split($field, range, "-")
    for (site = range[1] + 0; site <= range[ends] + 0; site++)
      tail[site]
  }
  next
}

/^\[/ {
  if (in_region) print_tail()
  in_region = /^\[regions\./
}

{ print }
